// Breaks a listing's lines into rows of a given width, and those into pages.
#pragma once

#include "ui/widgets/code.h"

// An array of CodeLine, none wider than `columns`. Where a line is too wide, its whole paragraph or list of
// arguments is filled again.
GArray *code_rows(const GArray *lines, int columns);

// One past the last row of the page that starts at `start`.
int code_page_end(const GArray *rows, int start, int rows_on_a_page);
