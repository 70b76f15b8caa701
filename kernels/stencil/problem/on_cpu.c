#include <stdlib.h>
#include <string.h>

#include "base/host.h"
#include "kernels/stencil/problem/blur.h"

static size_t pixels_of(const Run *run) {
    return (size_t)blur_side(run) * blur_side(run);
}

// The buffers are the input, and right after it the output.
static uint8_t *output_of(const void *buffers, const Run *run) {
    return (uint8_t *)buffers + pixels_of(run);
}

static void *open_buffers(const Run *run, Error *error) {
    if (!host_has_room(2.0 * (double)pixels_of(run), error))
        return NULL;
    uint8_t *buffers = malloc(2 * pixels_of(run));
    if (buffers)
        blur_fill_input(buffers, blur_side(run));
    else
        fail(error, "out of host memory");
    return buffers;
}

static bool reset(void *buffers, const Run *run, UNUSED Error *error) {
    memset(output_of(buffers, run), 0, pixels_of(run));
    return true;
}

static bool call_rung(void *buffers, const Run *run, UNUSED Error *error) {
    ((BlurOnCpu *)run->code)(buffers, output_of(buffers, run), blur_side(run), blur_side(run));
    return true;
}

static bool check(void *buffers, const Run *run, Check *result, UNUSED Error *error) {
    *result = blur_check(run->mode, buffers, output_of(buffers, run), blur_side(run));
    return true;
}

static int repeats(const Run *run) {
    return repeats_for(pixels_of(run));
}

void blur_corner_on_cpu(const void *buffers, const Run *run, int shown, uint8_t *rgb) {
    const uint8_t *out = output_of(buffers, run);
    for (int i = 0; i < shown * shown; i++)
        memset(rgb + (ptrdiff_t)3 * i, out[i / shown * blur_side(run) + i % shown], 3);
}

const Problem blur_on_cpu = {.timing = TIMED_ON_CPU,
                             .buffer_knobs = 1 << STENCIL_N,
                             .open = open_buffers,
                             .close = free,
                             .reset = reset,
                             .run = call_rung,
                             .check = check,
                             .repeats = repeats};
