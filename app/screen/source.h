// The lines of the compiled source that belong to a mode. The build embeds every file that has marks,
// `// [mode other-mode]` to `// [/mode other-mode]`, so what is on screen cannot drift from what runs.
#pragma once

#include "ui/widgets/code.h"

// As CodeLines, without the tracing and error checks that would hide the point. Empty where nothing is
// marked.
GArray *source_of(const char *lesson, const char *mark);

// Both in one, with what was removed and added; and only those lines, each with its neighbours.
GArray *source_merged(const GArray *before, const GArray *after);
GArray *source_changes(const GArray *before, const GArray *after);

// That line of an embedded file, as source_of would show it; or NULL. `file` is the end of its path. Free it.
char *source_line(const char *file, int number);
