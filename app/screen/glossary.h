// The terms that several lessons use, in a second-year student's words.
#pragma once

#include "app/record/lesson.h"

// The Words of the lesson and of the common glossary that are in the text, in the order in which they first
// come there. Where both have a term, the lesson's counts.
GPtrArray *glossary_find(const Lesson *lesson, const char *text);
