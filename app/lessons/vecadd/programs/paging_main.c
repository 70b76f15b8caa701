// petalscope-paging: traces vector adds in managed memory for the window. app/lessons/vecadd/tracer.h says
// why.
#include <stdio.h>
#include <sys/socket.h>
#include <unistd.h>

#include "app/lessons/vecadd/programs/paging.h"
#include "app/record/knob.h"
#include "base/log.h"
#include "kernels/device/device.h"
#include "kernels/device/resources.h"

static bool say(const void *bytes, size_t size, Error *error) {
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
    return say(&(uint64_t){PAGING_GREETING}, sizeof(uint64_t), error);
}

static bool trace_on(void *resources, VecaddRun run, PagingAnswer *answer, Error *error) {
    double ms[VECADD_PHASES];
    Error later;
    if (!vecadd_warm_up(resources, run, error) || !vecadd_kernels.reset(resources, error) ||
        !trace_begin(true, error))
        return false;
    bool ran = vecadd_kernels.run(resources, run, ms, error);
    if (!trace_end(&answer->trace, ran ? error : &later) || !ran)
        return false;
    vecadd_kernels.addresses(resources, answer->addresses);
    return true;
}

// Its buffers are freed before the answer goes, so that only one of the two programs holds managed memory.
static bool answer_to(VecaddRun run, Error *error) {
    PagingAnswer answer = {0};
    void *resources = vecadd_kernels.open(run.n, true, error);
    bool traced = resources && trace_on(resources, run, &answer, error);
    resources_close(resources);
    g_autofree TraceEvent *events = answer.trace.events;
    return traced && say(&answer, sizeof answer, error) &&
           say(events, answer.trace.count * sizeof *events, error);
}

int main(int argc, char **argv) {
    Error error = {"usage: petalscope-paging GPU; petalscope starts it"};
    double gpu;
    if (argc != 2 || !knob_parse(&(Knob){"the GPU", .max = 999}, argv[1], &gpu, &error)) {
        complain("%s", error.text);
        return STATUS_USAGE;
    }
    bool well = get_ready((int)gpu, &error);
    for (VecaddRun run; well && recv(STDIN_FILENO, &run, sizeof run, MSG_WAITALL) == sizeof run;)
        well = answer_to(run, &error);
    if (!well)
        complain("petalscope-paging: %s", error.text);
    return well ? STATUS_OK : STATUS_FAILED;
}
