// petalscope-paging: traces vector adds in managed memory for the window. app/lessons/vecadd/tracer.h says
// why.
#include <stdio.h>
#include <sys/socket.h>
#include <unistd.h>

#include "app/helpers/paging.h"
#include "app/knob.h"
#include "app/log.h"
#include "kernels/device/device.h"
#include "kernels/device/rig.h"

static bool say(const void *bytes, size_t size, Fault *fault) {
    return send(STDIN_FILENO, bytes, size, MSG_NOSIGNAL) == (ssize_t)size ||
           fail(fault, "standard input is not a socket that petalscope listens on");
}

// Attaching to CUPTI is slow, so it is done before anyone waits for a trace. Page faults stay off: a trace of
// them that sees none takes 2 s to end.
static bool get_ready(int gpu, Fault *fault) {
    DeviceInfo device;
    Trace nothing;
    if (device_count(fault) == 0 || !device_open(gpu, &device, fault) || !trace_begin(false, fault) ||
        !trace_end(&nothing, fault))
        return false;
    g_free(nothing.events);
    return say(&(uint64_t){PAGING_GREETING}, sizeof(uint64_t), fault);
}

static bool trace_on(void *rig, VecaddRun run, PagingAnswer *answer, Fault *fault) {
    double ms[VECADD_PHASES];
    Fault later;
    if (!vecadd_warm_up(rig, run, fault) || !vecadd_kernels.reset(rig, fault) || !trace_begin(true, fault))
        return false;
    bool ran = vecadd_kernels.run(rig, run, ms, fault);
    if (!trace_end(&answer->trace, ran ? fault : &later) || !ran)
        return false;
    vecadd_kernels.addresses(rig, answer->addresses);
    g_strlcpy(answer->kernel, answer->trace.kernel.name, sizeof answer->kernel);
    return true;
}

// The rig closes before the answer goes, so that only one of the two programs holds managed memory.
static bool answer_to(VecaddRun run, Fault *fault) {
    PagingAnswer answer = {0};
    void *rig = vecadd_kernels.open(run.n, true, fault);
    bool traced = rig && trace_on(rig, run, &answer, fault);
    rig_close(rig);
    g_autofree TraceEvent *events = answer.trace.events;
    return traced && say(&answer, sizeof answer, fault) &&
           say(events, answer.trace.count * sizeof *events, fault);
}

int main(int argc, char **argv) {
    Fault fault = {"usage: petalscope-paging GPU; petalscope starts it"};
    double gpu;
    if (argc != 2 || !knob_parse(&(Knob){"the GPU", .max = 999}, argv[1], &gpu, &fault)) {
        complain("%s", fault.text);
        return STATUS_USAGE;
    }
    bool well = get_ready((int)gpu, &fault);
    for (VecaddRun run; well && recv(STDIN_FILENO, &run, sizeof run, MSG_WAITALL) == sizeof run;)
        well = answer_to(run, &fault);
    if (!well)
        complain("petalscope-paging: %s", fault.text);
    return well ? STATUS_OK : STATUS_FAILED;
}
