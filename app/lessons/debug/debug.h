// Lesson 8: three planted bugs under compute-sanitizer. Its modes are the Bugs.
#pragma once

#include "app/lessons/debug/figures.h"
#include "app/measure/job.h"
#include "kernels/debug/bugs.h"

extern Lesson debug_lesson;

// measure.c. The bug of that mode; BUGS for one that only a recording knows.
Bug debug_bug_of(const Mode *mode);

// compute-sanitizer's path, or NULL.
const char *debug_sanitizer(void);

// Sets the texts "report" (the first finding and the summary) and "line" (the source line that it names), and
// the figure "findings", which is NaN if the tool did not finish. True if it is that bug's finding.
bool debug_read_report(Record *record, Bug bug, const char *output);

bool debug_poll(void *unused, const Job *job, Record *record, Error *error);
