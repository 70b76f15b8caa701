// Programs include this out of habit. What they use of it is in cuda_runtime.h.
#pragma once

#include "cuda_runtime.h"
