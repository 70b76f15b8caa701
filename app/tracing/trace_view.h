// The screen of a program's trace: its findings on the ladder, and its timeline.
#pragma once

#include "app/screen/user_view.h"
#include "app/tracing/program_trace.h"

// The trace must outlive it.
UserView *trace_view_open(const ProgramTrace *trace);
