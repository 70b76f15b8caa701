// A source text as lines for the code pane, and the difference between two.
#pragma once

#include "app/record/mode.h"
#include "ui/widgets/code.h"

// Every line as it is, as an array of CodeLine.
GArray *source_split(Source source);

// Both in one, with what was removed and added; and only those lines, each with its neighbours.
GArray *source_merged(const GArray *before, const GArray *after);
GArray *source_changes(const GArray *before, const GArray *after);
