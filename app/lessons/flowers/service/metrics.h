// The service's running figures. Counts cover every request; times cover the most recent.
#pragma once

#include "app/lessons/flowers/service/request.h"
#include "base/stats.h"

enum { TIMED_REQUESTS = 4096 };

typedef struct {
    long total, outcomes[OUTCOMES];
    long verdicts[OUTCOMES];           // the same with no deadline, so that a late answer can still be wrong
    double latency_ms[TIMED_REQUESTS]; // from the picture being ready, so with its wait in the queue
    double done_ms[TIMED_REQUESTS];
} Metrics;

void metrics_add(Metrics *metrics, const Request *request);

Summary metrics_latency(const Metrics *metrics);

// Over the last two seconds, or the last two requests if they are further apart. NaN before there are two.
double metrics_per_second(const Metrics *metrics);
