// The roofline's ceilings: kernels that do one thing and nothing else.
#pragma once

#include "kernels/rungs/problem.h"

C_API_BEGIN

typedef enum { PEAK_FP32, PEAK_TF32, PEAK_FP16, PEAK_L1, PEAKS } Peak;

// They run on the buffers of any of the lesson's GPU problems, and have no result to check.
GPU_ONLY extern const Problem peak_problems[PEAKS];

// The floating-point operations of one run, or for L1 its bytes.
GPU_ONLY double peak_amount(const void *buffers, Peak peak);

C_API_END
