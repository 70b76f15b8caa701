#include "app/lessons/vecadd/paging_tracer.h"

#include <string.h>

#include "base/coprocess.h"
#include "base/log.h"

// A trace under way is worth waiting for, since a new helper takes longer.
enum { PATIENCE_S = 30, GRACE_MS = 3000, MOST_EVENTS = 1 << 22 };

struct PagingTracer {
    int gpu, traces;
    Coprocess *helper;
    bool version_checked, given_up;
    PagingAnswer answer;
};

PagingTracer *paging_tracer_new(int gpu) {
    PagingTracer *tracer = g_new0(PagingTracer, 1);
    tracer->gpu = gpu;
    return tracer;
}

static void end_helper(PagingTracer *tracer) {
    g_clear_pointer(&tracer->helper, coprocess_end);
    tracer->version_checked = false;
    tracer->traces = 0;
}

void paging_tracer_free(void *tracer) {
    end_helper(tracer);
    g_free(tracer);
}

static void give_up(PagingTracer *tracer, const Error *cause) {
    complain("warning: petalscope-paging failed, so memory will grow with each trace of page faults: %s",
             cause->text);
    end_helper(tracer);
    tracer->given_up = true;
}

void paging_tracer_start(PagingTracer *tracer) {
    if (tracer->helper || tracer->given_up)
        return;
    Error cause = {"it is missing; run make again"};
    g_autofree char *path = helper_path("petalscope-paging"), *gpu = g_strdup_printf("%d", tracer->gpu);
    tracer->helper =
        path ? coprocess_start((const char *const[]){path, gpu, NULL}, PATIENCE_S, &cause) : NULL;
    if (!tracer->helper)
        give_up(tracer, &cause);
}

static bool check_version(PagingTracer *tracer, Cancel *cancel, Error *error) {
    uint64_t version;
    tracer->version_checked =
        tracer->version_checked ||
        (coprocess_receive(tracer->helper, &version, sizeof version, cancel, 0, error) &&
         (version == PAGING_VERSION || fail(error, "it is from another build")));
    return tracer->version_checked;
}

static bool ask(PagingTracer *tracer, const Run *run, Cancel *cancel, Trace *trace, Error *error) {
    PagingAnswer *answer = &tracer->answer;
    PagingRequest request = {.settings = run->settings};
    g_strlcpy(request.mode, run->mode->name, sizeof request.mode);
    if (!coprocess_send(tracer->helper, &request, sizeof request, error) ||
        !coprocess_receive(tracer->helper, answer, sizeof *answer, cancel, GRACE_MS, error))
        return false;
    int count = answer->trace.count;
    if (count < 0 || count > MOST_EVENTS)
        return fail(error, "it claims %d events", count);
    g_autofree TraceEvent *events = g_new(TraceEvent, count);
    if (!coprocess_receive(tracer->helper, events, count * sizeof *events, cancel, GRACE_MS, error))
        return false;
    *trace = answer->trace;
    trace->events = g_steal_pointer(&events);
    return true;
}

bool paging_tracer_run(PagingTracer *tracer, const Run *run, Cancel *cancel, Trace *trace,
                       uint64_t addresses[VECADD_ARRAYS]) {
    Error cause;
    paging_tracer_start(tracer);
    if (tracer->given_up)
        return false;
    if (check_version(tracer, cancel, &cause) && ask(tracer, run, cancel, trace, &cause)) {
        memcpy(addresses, tracer->answer.addresses, sizeof tracer->answer.addresses);
        if (++tracer->traces == TRACES_PER_HELPER)
            end_helper(tracer);
        return true;
    }
    if (!cancel_raised(cancel))
        give_up(tracer, &cause);
    else if (tracer->version_checked) // its answer would be taken for the next one
        end_helper(tracer);
    return false;
}
