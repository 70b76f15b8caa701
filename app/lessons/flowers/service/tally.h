// The service's running figures. Counts cover every request; times cover the most recent.
#pragma once

#include "app/lessons/flowers/service/request.h"
#include "base/stats.h"

enum { TALLY_REQUESTS = 4096 };

typedef struct {
    long total, outcomes[OUTCOMES];
    long verdicts[OUTCOMES];           // the same with no deadline, so that a late answer can still be wrong
    double latency_ms[TALLY_REQUESTS]; // from the picture being ready, so with its wait in the queue
    double done_ms[TALLY_REQUESTS];
} Tally;

void tally_add(Tally *tally, const Request *request);

Summary tally_latency(const Tally *tally);

// Over the last two seconds, or the last two requests if they are further apart. NaN before there are two.
double tally_per_second(const Tally *tally);
