// The flowers' row of the lesson table.
#include "app/lessons/flowers/flowers.h"

static const Mode modes[FLOWERS_MODES] = {
    [FLOWERS_CPU] = {.name = "cpu", .label = "CPU", .summary = "threads and vector instructions"},
    [FLOWERS_TUNED] = {.name = "tuned",
                       .label = "GPU, tuned",
                       .summary = "every stage on the GPU, with pinned buffers and a stream a worker",
                       .gpus = 1},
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
                        .min = 1, .max = 1000, KNOB_STEPS(1, 4, 10, 24, 50, 100, 300, 1000)},
};

const FlowerBackend *flowers_backend(int mode) {
    return mode == FLOWERS_CPU ? flower_cpu_backend() : flower_gpu_backend();
}

Distortion flowers_distortion(const Settings *settings) {
    const double *value = settings->value;
    return (Distortion){(NoiseKind)value[FLOWERS_KIND], value[FLOWERS_NOISE], value[FLOWERS_ROTATE]};
}

// The stages come first, in their order.
static const char *const figures[] = {"upload_ms", "filter_ms", "pyramid_ms", "corners_ms", "describe_ms",
                                      "match_ms",  "verify_ms", "result_ms",  "requests",   "right",
                                      "wrong",     "unknown",   NULL};

const char *flowers_stage_figure(Stage stage) {
    return figures[stage];
}

SpanKind flowers_stage_kind(Stage stage, int mode) {
    if (mode == FLOWERS_CPU)
        return SPAN_CPU_WORK;
    return stage == STAGE_UPLOAD ? SPAN_TO_GPU : stage == STAGE_RESULT ? SPAN_TO_CPU : SPAN_KERNEL;
}

static const char *const variations[] = {"noise=0", "noise=20", "photos=10", NULL};

static void *start(void) {
    return live_create();
}

static bool poll(void *live, const Job *job, Record *record, Fault *fault) {
    int painted = (int)job->settings.value[FLOWERS_PHOTOS];
    if (!shelf_holds(job->setup->shelf, painted))
        live_stop_service(live);
    Database *database = shelf_database(job->setup->shelf, painted, job, fault);
    if (!database)
        return false;
    record->settings.value[FLOWERS_PHOTOS] = fmin(database->count, knobs[FLOWERS_PHOTOS].max);
    if (job->kind == JOB_SHOWN)
        return live_poll(live, job, database, record, fault);
    return flowers_bench(job, database, record, fault);
}

static void stop(void *live) {
    live_destroy(live);
}

static const char *knob_fixed_by(const Setup *setup, int knob) {
    return knob == FLOWERS_PHOTOS && shelf_has_folder(setup->shelf) ? "--db" : NULL;
}

const Lesson flowers_lesson = {
    .name = "flowers",
    .label = "Flowers",
    .key = '1',
    .modes = modes,
    .mode_count = FLOWERS_MODES,
    .first_mode = FLOWERS_TUNED,
    .first_mode_no_gpu = FLOWERS_CPU,
    .knobs = knobs,
    .knob_count = FLOWERS_KNOBS,
    .ladder_heading = "time a picture, lower is better",
    .bench_figures = figures,
    .variations = variations,
    .streams = true,
    .start = start,
    .poll = poll,
    .stop = stop,
    .draw = flowers_draw,
    .title = flowers_title,
    .knob_fixed_by = knob_fixed_by,
};
