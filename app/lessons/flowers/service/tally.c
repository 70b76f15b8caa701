#include "app/lessons/flowers/service/tally.h"

#include <math.h>

void tally_add(Tally *tally, const Request *request) {
    long at = tally->total++ % TALLY_REQUESTS;
    tally->outcomes[request->outcome]++;
    tally->verdicts[outcome_of(request->truth, request->verdict.photo)]++;
    tally->latency_ms[at] = request->done_ms - request->ready_ms;
    tally->done_ms[at] = request->done_ms;
}

static int kept(const Tally *tally) {
    return (int)MIN(tally->total, TALLY_REQUESTS);
}

Summary tally_latency(const Tally *tally) {
    return summarise(tally->latency_ms, kept(tally));
}

double tally_per_second(const Tally *tally) {
    if (tally->total < 2)
        return NAN;
    double last = tally->done_ms[(tally->total - 1) % TALLY_REQUESTS], span = 0;
    int gaps = 0;
    while (gaps < kept(tally) - 1 && span < 2000)
        span = last - tally->done_ms[(tally->total - 1 - ++gaps) % TALLY_REQUESTS];
    return span > 0 ? gaps * 1e3 / span : NAN;
}
