// Takes specks out of a picture. The network was trained on clean photos, and specks mislead it.
#pragma once

#include "base/picture.h"

// The picture itself where it has none, or else a mended copy. The caller owns a reference.
Picture *picture_without_specks(Picture *picture);
