#include <stdlib.h>
#include <string.h>

#include "base/host.h"
#include "kernels/histogram/problem/count.h"

typedef struct {
    unsigned bins[BIN_COUNT];
    uint8_t in[];
} Buffers;

static void *open_buffers(const Run *run, Error *error) {
    int n = count_size(run);
    if (!host_has_room(n, error))
        return NULL;
    Buffers *buffers = malloc(sizeof *buffers + n);
    if (!buffers) {
        fail(error, "out of host memory");
        return NULL;
    }
    ByteInput input = count_input(run);
    const uint8_t *flower = grey_flower();
    for (int i = 0; i < n; i++)
        buffers->in[i] = input_byte(input, flower, i);
    return buffers;
}

static bool reset(void *context, UNUSED const Run *run, UNUSED Error *error) {
    Buffers *buffers = context;
    memset(buffers->bins, 0xff, sizeof buffers->bins);
    return true;
}

static bool call_rung(void *context, const Run *run, UNUSED Error *error) {
    Buffers *buffers = context;
    ((CountOnCpu *)run->code)(buffers->in, buffers->bins, count_size(run));
    return true;
}

static bool check(void *context, const Run *run, Check *result, UNUSED Error *error) {
    const Buffers *buffers = context;
    result->ok =
        memcmp(buffers->bins, true_counts(count_input(run), count_size(run)), sizeof buffers->bins) == 0;
    return true;
}

static int repeats(const Run *run) {
    return repeats_for((size_t)count_size(run));
}

const Problem count_on_cpu = {.timing = TIMED_ON_CPU,
                              .buffer_knobs = 1 << HISTOGRAM_INPUT | 1 << HISTOGRAM_N,
                              .open = open_buffers,
                              .close = free,
                              .reset = reset,
                              .run = call_rung,
                              .check = check,
                              .repeats = repeats};
