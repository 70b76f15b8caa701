// The flowers' row of the lesson table.
#include "app/lessons/flowers/flowers.h"

static const Mode modes[RUNGS] = {
    [RUNG_CPU] = {"cpu", "CPU", "threads and vector instructions"},
    [RUNG_NAIVE] = {"naive", "naive", "allocates for each request, and does it all the plain way", .gpus = 1,
                    .restless = true},
    [RUNG_REUSE] = {"reuse", "reuse buffers", "keeps its GPU buffers between requests", .gpus = 1,
                    .restless = true},
    [RUNG_ON_DEMAND] = {"on-demand", "draw on demand", "the window draws only new results", .gpus = 1},
    [RUNG_FLOAT] = {"float", "float maths", "luminance in float, not double", .gpus = 1},
    [RUNG_PRECOMPUTE] = {"precompute", "precompute", "each pixel becomes luminance once", .gpus = 1},
    [RUNG_PINNED] = {"pinned", "pinned", "asynchronous copies from pinned memory", .gpus = 1},
    [RUNG_FUSED] = {"fused", "fused", "tiles in shared memory, and one launch for the database", .gpus = 1},
    [RUNG_GRAPH] = {"graph", "graph", "a CUDA graph replays the launches", .gpus = 1},
    [RUNG_TUNED] = {"tuned", "tuned", "batches under load, and matches on tensor cores", .gpus = 1},
};

static const Knob knobs[FLOWERS_KNOBS] = {
    [FLOWERS_NOISE] = {"noise", "percent of pixels turned white, or a quarter of the Gaussian's sigma", " %",
                       .initial = 5, .max = 100, .fractions = true,
                       KNOB_STEPS(0, 5, 10, 20, 30, 40, 45, 50, 55, 60, 70, 80, 90, 100)},
    [FLOWERS_KIND] = {"kind", "the kind of noise", KNOB_CHOICES("specks", "gaussian")},
    [FLOWERS_ROTATE] = {"rotate", "degrees that each request is turned, one way or the other", "°",
                        .max = 180, .fractions = true, KNOB_STEPS(0, 15, 30, 45, 60, 90, 135, 180)},
    [FLOWERS_DEADLINE] = {"deadline", "milliseconds after which a verdict is late", " ms", .initial = 100,
                          .min = 0.01, .max = 60000, .fractions = true,
                          KNOB_STEPS(0.1, 0.2, 0.3, 0.5, 1, 2, 5, 10, 20, 50, 100, 200, 500, 1000)},
    [FLOWERS_RATE] = {"rate", "requests a second; 0 is flat out", " /s", .initial = 20, .max = 1e6,
                      .zero_name = "flat out", KNOB_STEPS(0, 1, 5, 20, 50, 100, 200, 500, 1000, 2000, 5000)},
    [FLOWERS_SOURCES] = {"sources", "threads that make requests", .initial = 4, .min = 1, .max = MAX_SOURCES,
                         KNOB_STEPS(1, 2, 3, 4, 6, 8, 12, 16)},
    [FLOWERS_WORKERS] = {"workers", "threads that classify them", .initial = 4, .min = 1, .max = MAX_WORKERS,
                         KNOB_STEPS(1, 2, 3, 4, 6, 8, 12, 16)},
    [FLOWERS_PHOTOS] = {"photos", "painted flowers in the database, when there is no --db", .initial = 24,
                        .min = 1, .max = 10000, KNOB_STEPS(1, 4, 10, 24, 50, 100, 300, 1000, 10000)},
};

Distortion flowers_distortion(const Settings *settings) {
    const double *value = settings->value;
    return (Distortion){(NoiseKind)value[FLOWERS_KIND], value[FLOWERS_NOISE], value[FLOWERS_ROTATE]};
}

// The stages come first, in their order.
static const char *const figures[] = {"upload_ms", "filter_ms", "pyramid_ms", "corners_ms", "describe_ms",
                                      "match_ms",  "verify_ms", "result_ms",  "requests",   "right",
                                      "wrong",     "unknown",   "link_per_s", NULL};

const char *flowers_stage_figure(Stage stage) {
    return figures[stage];
}

SpanKind flowers_stage_kind(Stage stage, int mode) {
    if (mode == RUNG_CPU)
        return SPAN_CPU_WORK;
    return stage == STAGE_UPLOAD ? SPAN_TO_GPU : stage == STAGE_RESULT ? SPAN_TO_CPU : SPAN_KERNEL;
}

static const char *const variations[] = {"noise=20", "photos=10", "photos=100", NULL};

static void *start(void) {
    return live_create();
}

static bool poll(void *live, const Job *job, Record *record, Error *error) {
    int painted = (int)job->settings.value[FLOWERS_PHOTOS];
    if (!library_holds(job->setup->library, painted))
        live_stop_service(live);
    Database *database = library_database(job->setup->library, painted, job, error);
    if (!database)
        return false;
    record->settings.value[FLOWERS_PHOTOS] =
        fmin(database->count - database->added, knobs[FLOWERS_PHOTOS].max);
    bool measured = (job->kind == JOB_SHOWN ? live_poll : live_bench)(live, job, database, record, error);
    record_set_figure(record, "database_photos", database->count);
    return measured;
}

static void stop(void *live) {
    live_destroy(live);
}

static const char *knob_fixed_by(const Setup *setup, int knob) {
    return knob == FLOWERS_PHOTOS && library_has_folder(setup->library) ? "--db" : NULL;
}

const Lesson flowers_lesson = {
    .name = "flowers",
    .label = "Flowers",
    .key = '1',
    .modes = modes,
    .mode_count = RUNGS,
    .first_mode = RUNG_TUNED,
    .first_mode_no_gpu = RUNG_CPU,
    .knobs = knobs,
    .knob_count = FLOWERS_KNOBS,
    .ladder_heading = "one picture, lower is better",
    .bench_figures = figures,
    .variations = variations,
    .streams = true,
    .live_knobs = 1 << FLOWERS_DEADLINE | 1 << FLOWERS_RATE | 1 << FLOWERS_SOURCES,
    .other_view = "the service",
    .pick_deadline = flowers_pick_deadline,
    .pick_addition = flowers_pick_addition,
    .start = start,
    .poll = poll,
    .stop = stop,
    .draw = flowers_draw,
    .title = flowers_title,
    .knob_fixed_by = knob_fixed_by,
};
