// What petalscope-acc and petalscope-mpi share: their command line, sampling, and the recording that is
// their answer. They need no display and no GL.
#pragma once

#include "app/lessons/matmul/shared.h"
#include "app/record/recording.h"

// The lesson without its views. Its rungs are those of the real one.
extern Lesson helper_lesson;

typedef struct {
    const char *program; // as the heads of its rungs name it
    int n, first_gpu;
    double budget_ms;
    const char *mode, *record; // each may be NULL
    bool help;
} HelperOptions;

bool helper_parse(const char *program, int argc, char **argv, HelperOptions *options, Error *error);
void helper_print_usage(const HelperOptions *options, const char *command);

// Whether the rung is this program's, and the command line asks for it.
bool helper_runs(const HelperOptions *options, const Mode *mode);

typedef struct {
    void *context;

    // Multiplies at that size: ms[0] is end to end, and ms[1] the multiplying alone.
    bool (*run)(void *context, int n, double ms[2], Error *error);
    bool (*check)(void *context, Check *check, Error *error);
    bool has_timeline; // of its last run, which should therefore be a typical one
    bool quiet;        // else it prints a dot for each run, by which the window tells slow from hung
} HelperBenchmark;

typedef struct {
    int n;
    Summary whole, kernel;
    Check check;
} HelperResult;

// Shrinks the size if need be, warms up, samples and checks. The driver goes by its own clock, but these
// choices follow from the runs' times alone, so ranks that agree on those stay in step.
bool helper_measure(HelperBenchmark benchmark, const HelperOptions *options, HelperResult *result,
                    Error *error);

// A record with no spans yet. `gpu` is NULL where the host multiplied. It also prints the result for people.
Record *helper_record(const Mode *mode, const HelperOptions *options, const HelperResult *result,
                      const DeviceInfo *gpu, const char *ran_on);

// Whether the file of --record, if there is one, can take records. For asking before measuring.
bool helper_can_write(const HelperOptions *options, Error *error);

// Adds the records to that file.
bool helper_write(const HelperOptions *options, const Recording *recording, Error *error);
