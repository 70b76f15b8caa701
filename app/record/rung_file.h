// Reads rungs from their files. The build embeds each lesson's folder under kernels/, so a build with no CUDA
// knows every rung, and what is on screen cannot drift from what runs. docs/adding-a-mode.md describes a
// file's head.
#pragma once

#include <glib.h>
#include <jansson.h>

#include "app/record/mode.h"

// Each rung of that lesson, in no order, with only its name, head and source filled in. An array of Mode.
GArray *rung_files_of(const char *lesson, Error *error);

// The head and source of one file. False where it has a head that cannot be read.
bool rung_file_parse(const char *path, const char *text, Mode *mode, Error *error);

// Some lines of an embedded file, given as "kernels/debug/bugs.cu 10-22". The text is NULL where there are
// none.
Source source_lines(const char *path_and_range);
