// The flower service. This header is what its files share.
#pragma once

#include "app/lessons/flowers/figures.h"
#include "app/lessons/flowers/recent.h"
#include "app/lessons/flowers/rungs.h"
#include "app/measure/job.h"

extern Lesson flowers_lesson;

enum {
    FLOWERS_NOISE,
    FLOWERS_KIND,
    FLOWERS_ROTATE,
    FLOWERS_DEADLINE,
    FLOWERS_RATE,
    FLOWERS_SOURCES,
    FLOWERS_WORKERS,
    FLOWERS_PHOTOS,
    FLOWERS_KNOBS
};

Distortion flowers_distortion(const Settings *settings);
const Figure *flowers_stage_figure(Stage stage);

// live.c: the running service, and the requests on show.
typedef struct LiveService LiveService;
LiveService *live_create(void);
void live_destroy(LiveService *live);
void live_stop_service(LiveService *live);
bool live_poll(LiveService *live, const Job *job, Database *database, Record *record, Error *error);

// flowers_bench and flowers_count, with the service out of its way.
bool live_bench(LiveService *live, const Job *job, Database *database, Record *record, Error *error);

// bench.c: one request at a time, and for `bench` also under load. The `service` that runs meanwhile may be
// NULL.
bool flowers_bench(const Job *job, Database *database, Service *service, Record *record, Error *error);

// Adds the hardware counters of one whole request. The GPU must have no other work.
bool flowers_count(const Job *job, Database *database, Record *record, Error *error);

enum { LONE_LATENCIES = 80 }; // the most in the series "lone_latencies"

// Sets the series "latencies" to an even sample of them.
enum { LATENCY_SAMPLE = 200 };
void flowers_set_latencies(Record *record, const double *ms, int count);

// classify.c
int flowers_classify(const Setup *setup, int mode, const Settings *settings, char **paths, RowFormat format);
