// The flower service. Sources make requests, and workers classify them:
//
//     free ──► source ──► ready ──► worker ──► free
//
// A fixed set of requests goes round the two queues, so memory is bounded and a slow worker holds the
// sources back. One thread owns the service and makes all these calls.
#pragma once

#include "app/lessons/flowers/service/classifier.h"
#include "app/lessons/flowers/service/history.h"
#include "app/lessons/flowers/service/metrics.h"

enum { MAX_SOURCES = 16, MAX_WORKERS = 16 };

typedef struct Service Service;

typedef struct {
    const FlowerRung *rung;
    Distortion distortion;
    double deadline_ms;
    double per_second; // 0 is flat out
} ServiceConfig;

// A finished request, kept for display.
typedef struct {
    Picture *picture; // the caller's to release
    Request request;  // without its pixels
} Sample;

// With `has_gpu`, requests are in pinned memory. Nothing flows until it is configured. Until the service
// stops, only it may touch `history`.
Service *service_start(Database *database, int sources, int workers, bool has_gpu, History *history,
                       Error *error);

// Every request that was made is answered first.
void service_stop(Service *service);

// Starts the metrics afresh. Requests under way finish, and count in the history alone.
bool service_configure(Service *service, ServiceConfig config, Error *error);

// Under a heavy load, holds the sources back, so that something else can be timed fairly.
void service_hold(Service *service, bool held);

// Between these two, the service gives the GPU no work, at any load. The counters would count it, and CUPTI
// 13.0 can crash if one thread launches a graph while another traces. A service on the CPU goes on.
void service_leave_gpu(Service *service);
void service_return_to_gpu(Service *service);

// Copies both. False if a worker has failed.
bool service_metrics(Service *service, Metrics *metrics, History *history, Error *error);

// Asks for the next request that finishes to be set aside. It costs its worker no copy on the host.
void service_want_sample(Service *service);
bool service_take_sample(Service *service, Sample *sample);
