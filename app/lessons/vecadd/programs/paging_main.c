// petalscope-paging: traces vector adds in managed memory for the window.
// app/lessons/vecadd/paging_tracer.h says why.
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "app/lessons/vecadd/programs/paging.h"
#include "app/record/knob.h"
#include "app/record/rung_file.h"
#include "base/log.h"
#include "kernels/device/device.h"

enum { WARM_UP_SIZE = 4096 };

static bool send_bytes(const void *bytes, size_t size, Error *error) {
    return send(STDIN_FILENO, bytes, size, MSG_NOSIGNAL) == (ssize_t)size ||
           fail(error, "standard input is not a socket that petalscope listens on");
}

// Attaching to CUPTI is slow, so it is done before anyone waits for a trace. Page faults stay off: a trace of
// them that sees none takes 2 s to end.
static bool get_ready(int gpu, Error *error) {
    DeviceInfo device;
    Trace nothing;
    if (device_count(error) == 0 || !device_open(gpu, &device, error) || !trace_begin(false, error) ||
        !trace_end(&nothing, error))
        return false;
    g_free(nothing.events);
    return send_bytes(&(uint64_t){PAGING_VERSION}, sizeof(uint64_t), error);
}

// Loads the kernels, at a size that costs nothing.
static bool warm_up(const Problem *problem, void *buffers, Run run, Error *error) {
    double ms[MAX_PHASES];
    run.settings.value[VECADD_KNOB_N] = MIN(run.settings.value[VECADD_KNOB_N], WARM_UP_SIZE);
    return problem->reset(buffers, &run, error) && problem_time(problem, buffers, &run, false, ms, error);
}

static bool trace_on(const Problem *problem, void *buffers, const Run *run, PagingAnswer *answer,
                     Error *error) {
    double ms[MAX_PHASES];
    Error later;
    if (!warm_up(problem, buffers, *run, error) || !problem->reset(buffers, run, error) ||
        !trace_begin(true, error))
        return false;
    bool ran = problem_time(problem, buffers, run, true, ms, error);
    if (!trace_end(&answer->trace, ran ? error : &later) || !ran)
        return false;
    managed_addresses(buffers, answer->addresses);
    return true;
}

// Its buffers are freed before the answer goes, so that only one of the two programs holds managed memory.
static bool trace_and_answer(const Problem *problem, const Run *run, Error *error) {
    PagingAnswer answer = {0};
    void *buffers = problem->open(run, error);
    bool traced = buffers && trace_on(problem, buffers, run, &answer, error);
    problem->close(buffers);
    g_autofree TraceEvent *events = answer.trace.events;
    return traced && send_bytes(&answer, sizeof answer, error) &&
           send_bytes(events, answer.trace.count * sizeof *events, error);
}

static bool answer_to(const PagingRequest *request, const GArray *modes, Error *error) {
    for (unsigned i = 0; i < modes->len; i++) {
        const Mode *mode = &g_array_index(modes, Mode, i);
        const RungCode *rung = rung_code_of(mode->source.path);
        if (strncmp(mode->name, request->mode, sizeof request->mode) == 0 && rung &&
            rung->problem == &addition_in_managed_memory)
            return trace_and_answer(rung->problem, &(Run){mode, rung->code, request->settings}, error);
    }
    return fail(error, "'%.40s' is no rung in managed memory", request->mode);
}

int main(int argc, char **argv) {
    Error error = {"usage: petalscope-paging GPU; petalscope starts it"};
    double gpu;
    if (argc != 2 || !knob_parse(&(Knob){"the GPU", .max = 999}, argv[1], &gpu, &error)) {
        complain("%s", error.text);
        return STATUS_USAGE;
    }
    static const GArray *modes; // they last as long as the program
    modes = rung_files_of("vecadd", &error);
    bool well = modes && get_ready((int)gpu, &error);
    for (PagingRequest request;
         well && recv(STDIN_FILENO, &request, sizeof request, MSG_WAITALL) == sizeof request;)
        well = answer_to(&request, modes, &error);
    if (!well)
        complain("petalscope-paging: %s", error.text);
    return well ? STATUS_OK : STATUS_FAILED;
}
