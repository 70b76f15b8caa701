// A student's file: its text, and the comment that says how to launch its kernel.
#pragma once

#include "app/homework/verdict.h"

// In UTF-8, with line feeds. The error gives the cause alone. Free it.
char *submission_read(const char *path, Error *error);

// Fills the verdict's exercise and launch from its text, or gives it a mistake.
bool submission_read_launch(Verdict *verdict);

// Apart by commas. Free it.
char *exercise_names(void);
