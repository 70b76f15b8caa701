// A source text as lines for the code pane, and the difference between two. All are arrays of CodeLine.
#pragma once

#include "app/record/mode.h"
#include "ui/widgets/code.h"

// Every line as it is, with its number.
GArray *source_split(Source source);

// The share of `after`'s code that `before` has too, from 0 to 1. Comments and lone braces do not count.
double source_likeness(const GArray *before, const GArray *after);

// All of `after`, with the code that each of its functions has lost and gained since `before`. A function
// that has only moved is unchanged. The old comments, and the functions that are gone, are left out.
GArray *source_merged(const GArray *before, const GArray *after);

enum { WHOLE_FUNCTIONS = -1 };

// Only the changes of those merged lines, with so many lines around each. New comments are there, unmarked.
// It is empty where no code has changed.
GArray *source_changes(const GArray *merged, int lines_around);
