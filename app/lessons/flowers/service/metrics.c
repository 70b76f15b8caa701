#include "app/lessons/flowers/service/metrics.h"

#include <math.h>

void metrics_add(Metrics *metrics, const Request *request) {
    long at = metrics->total++ % TIMED_REQUESTS;
    metrics->outcomes[request->outcome]++;
    metrics->verdicts[outcome_of(request->truth, request->verdict.photo)]++;
    metrics->latency_ms[at] = request->done_ms - request->ready_ms;
    metrics->done_ms[at] = request->done_ms;
}

static int kept(const Metrics *metrics) {
    return (int)MIN(metrics->total, TIMED_REQUESTS);
}

Summary metrics_latency(const Metrics *metrics) {
    return summarise(metrics->latency_ms, kept(metrics));
}

double metrics_per_second(const Metrics *metrics) {
    if (metrics->total < 2)
        return NAN;
    double last = metrics->done_ms[(metrics->total - 1) % TIMED_REQUESTS], span = 0;
    int gaps = 0;
    while (gaps < kept(metrics) - 1 && span < 2000)
        span = last - metrics->done_ms[(metrics->total - 1 - ++gaps) % TIMED_REQUESTS];
    return span > 0 ? gaps * 1e3 / span : NAN;
}
