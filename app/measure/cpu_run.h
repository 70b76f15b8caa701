// Runs a GPU rung on the CPU runner, in petalscope-cpu. docs/cpu-runner.md describes its report.
#pragma once

#include "app/record/lesson.h"

// Runs it and checks its result. The report's "ok" is true if that is right and the runner found no problem.
json_t *cpu_run_check(const Lesson *lesson, int mode, const Settings *settings, Error *error);

// Lists each request that the warps of block 0 make, for a picture. The answer is kept, and must not be
// changed or freed. NULL where the runner cannot run the rung, or finds a problem in it.
const json_t *cpu_run_watch(const Lesson *lesson, int mode, const Settings *settings);

// For one of a report's requests.
bool request_is(const json_t *request, const char *space, const char *operation);
int request_number(const json_t *request, const char *field);

// The element of the array that the lane touched, or -1 for an idle lane.
long request_element(const json_t *request, int lane);
