// The files of assets/exercises, which are built into the program: each exercise's starter, and our own
// rungs.
#pragma once

#include "kernels/exercises/exercise.h"

// Free it.
char *exercise_starter(const Exercise *exercise);

// The text of our rung of that number, from 0; or NULL after the last. Free it and the name.
char *exercise_rung(const Exercise *exercise, int number, char **name);
