// What petalscope-acc and petalscope-mpi share: their command line, sampling, and the recording that is
// their answer. They need no display and no GL.
#pragma once

#include <jansson.h>

#include "base/stats.h"
#include "kernels/matmul/matrices.h"

typedef struct {
    int n, first_gpu;
    double budget_ms;
    const char *mode, *record; // each may be NULL
    bool help;
} HelperOptions;

bool helper_parse(int argc, char **argv, HelperOptions *options, Error *error);
void helper_print_usage(const char *program, const char *modes);

typedef struct {
    void *context;

    // Multiplies at that size: ms[0] is end to end, and ms[1] the multiplying alone.
    bool (*run)(void *context, int n, double ms[2], Error *error);
    ProductCheck (*check)(void *context);
    bool quiet; // else it prints a dot for each run, by which the window tells slow from hung
} HelperBenchmark;

typedef struct {
    int n;
    Summary whole, kernel;
    ProductCheck check;
} HelperResult;

// Shrinks the size if need be, warms up, samples and checks. Its choices follow from the times alone, so
// ranks that agree on those stay in step.
bool helper_measure(HelperBenchmark benchmark, const HelperOptions *options, HelperResult *result,
                    Error *error);

// A record of the matmul lesson, with no spans yet. It also prints the result for people.
json_t *helper_record(const char *mode, const HelperOptions *options, const HelperResult *result,
                      const char *device, const char *ran_on);

// Whether the file of --record, if there is one, can take records. For asking before measuring.
bool helper_can_write(const HelperOptions *options, Error *error);

// Takes the array of records, and adds them to that file.
bool helper_write(const HelperOptions *options, json_t *records, Error *error);
