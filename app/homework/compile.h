// Compiles a student's file for the CPU runner, and turns what the compiler says into a mistake on a line.
#pragma once

#include "app/homework/step.h"

// False only if that could not be done. A file that does not compile gets a mistake.
bool homework_compile(const Checking *checking, Error *error);
