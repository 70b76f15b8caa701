// Lesson 10: a 5 × 5 blur, from a C loop to NPP.
#pragma once

#include "app/lessons/stencil/figures.h"
#include "app/measure/driver.h"
#include "kernels/stencil/problem/blur.h"

extern Lesson stencil_lesson;

// The names of a record's pictures: the top left corners of the input, and of the rung's own result.
#define INPUT_PICTURE "input"
#define BLURRED_PICTURE "blurred"

// experiment.c
extern const Experiment stencil_experiment;
Picture *blur_input_corner(int side);
void pixel_loads_add_to_record(Record *record);
