// The terms that several lessons use, in a second-year student's words.
#pragma once

#include "app/record/lesson.h"

// Those of a screen's own Words and of the common glossary that are in the text, in the order in which they
// first come there. Where both have a term, the screen's counts.
GPtrArray *glossary_find(const Word *own, const char *text);
