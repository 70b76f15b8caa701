// The slow habits that a trace shows, each with the time that it took. docs/your-own-code.md gives the rules.
#pragma once

#include "app/record/lesson.h"
#include "app/tracing/periods.h"
#include "app/tracing/program_trace.h"

enum { MOST_FINDINGS = 7 };

typedef struct {
    const char *label;
    char title[TITLE_SIZE], sentence[SENTENCE_SIZE];
    const char *lesson, *mode; // the rung that cures it
    Periods *when;
    double cost_ms; // the length of that
} TraceFinding;

typedef struct {
    Interval work;  // from the start of the GPU's first work to the end of its last; zeros if it did none
    double busy_ms; // within that
    double kernels;
    double moved_bytes;                   // over the link
    TraceFinding findings[MOST_FINDINGS]; // the costliest first
    int count;
} Analysis;

Analysis analyse_trace(const ProgramTrace *trace);
void analysis_clear(Analysis *analysis);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Analysis, analysis_clear)
