// The ladder, as the service runs it. These results are good for the rest of the program.
#pragma once

#include "kernels/flowers/problem/backend.h"

// Works out each rung, and tells the window which of them redraw without pause. The others call it too.
void flowers_prepare_rungs(void);

// NULL for a mode that only a recording knows.
const FlowerRung *flowers_rung(int mode);

// The highest that matches every photo, on the GPU or on the CPU.
const FlowerRung *flowers_top_rung(bool on_gpu);
