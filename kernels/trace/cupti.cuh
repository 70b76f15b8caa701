// CUPTI's activity records, as TraceEvents.
#pragma once

#include "kernels/device/glib.cuh"

#include "kernels/trace/trace.h"

// False when CUPTI is absent, refused or taken. `why_not` is also filled when only page faults are missing.
bool cupti_begin(bool *has_faults, Error *why_not);

// On the clock of the events below.
double cupti_now_ms(void);

// This thread's calls in between belong to that step.
void cupti_enter_step(unsigned step);
void cupti_leave_step(void);

typedef struct {
    TraceEvent event; // its lane is set only for faults and migrations
    int step;         // -1 for those
} Activity;

// The GPU must be idle. Appends Activities, and leaves out other threads' work.
void cupti_end(GArray *activities, Error *trouble);
