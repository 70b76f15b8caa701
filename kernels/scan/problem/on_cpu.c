#include <stdlib.h>
#include <string.h>

#include "base/host.h"
#include "kernels/scan/problem/scan.h"

// The buffers are the input, and right after it the output.
static unsigned *output_of(void *buffers, const Run *run) {
    return (unsigned *)buffers + scan_size(run);
}

static void *open_buffers(const Run *run, Error *error) {
    int n = scan_size(run);
    if (!host_has_room(2.0 * sizeof(unsigned) * n, error))
        return NULL;
    unsigned *in = malloc(2 * sizeof(unsigned) * n);
    if (!in)
        fail(error, "out of host memory");
    for (int i = 0; in && i < n; i++)
        in[i] = scan_input(i);
    return in;
}

static bool reset(void *buffers, const Run *run, UNUSED Error *error) {
    memset(output_of(buffers, run), 0xff, sizeof(unsigned) * scan_size(run));
    return true;
}

static bool call_rung(void *buffers, const Run *run, UNUSED Error *error) {
    ((ScanOnCpu *)run->code)(buffers, output_of(buffers, run), scan_size(run));
    return true;
}

static bool check(void *buffers, const Run *run, Check *result, UNUSED Error *error) {
    const unsigned *out = output_of(buffers, run);
    int n = scan_size(run), mistakes = 0;
    for (int i = 0; i < n; i++)
        mistakes += !scan_is_right_at(out, i);
    result->ok = mistakes == 0;
    return true;
}

static int repeats(const Run *run) {
    return repeats_for((size_t)scan_size(run));
}

const Problem scan_on_cpu = {.timing = TIMED_ON_CPU,
                             .buffer_knobs = 1 << SCAN_N,
                             .open = open_buffers,
                             .close = free,
                             .reset = reset,
                             .run = call_rung,
                             .check = check,
                             .repeats = repeats};
