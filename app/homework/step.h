// Runs one step of a check in a confined helper program, and reads its report. programs/helper.h is the other
// side.
#pragma once

#include "app/homework/verdict.h"
#include "base/cancel.h"

// One check under way.
typedef struct {
    Verdict *verdict;
    const char *folder; // its scratch folder
    bool trust;
    int gpu; // its number
    Cancel *cancel;
} Checking;

typedef struct {
    json_t *report; // all its lines as one object, in which a later field replaces an earlier one
    GString *output;
    int status; // 128 and more for a signal
    bool timed_out;
} StepResult;

void step_result_clear(StepResult *result);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(StepResult, step_result_clear)

// False if it was cancelled, or failed through no fault of the kernel's.
bool step_run(const Checking *checking, const char *helper, const char *step, StepResult *result,
              Error *error);

// A file of the scratch folder. One that cannot be read gives "". Free it.
char *step_read(const Checking *checking, const char *name);
bool step_write(const Checking *checking, const char *name, const char *text, Error *error);

// The report comes from a process that has run the student's code, so nothing in it is taken on trust.
double report_number(const json_t *object, const char *name); // from 0 to 2^53; 0 where it is missing

// Gives the verdict the report's problem. False if there is one.
bool report_take_problem(const json_t *report, Verdict *verdict);
