// Describes the flowers' lesson, and registers it.
#include "app/lessons/flowers/views.h"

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
                        .min = 1, .max = 100000, KNOB_STEPS(1, 4, 10, 24, 50, 100, 300, 1000, 10000, 100000)},
};

Distortion flowers_distortion(const Settings *settings) {
    const double *value = settings->value;
    return (Distortion){(NoiseKind)value[FLOWERS_KIND], value[FLOWERS_NOISE], value[FLOWERS_ROTATE]};
}

// The stages come first, in their order.
static const Figure *const figures[] = {
    figure_upload_ms, figure_filter_ms, figure_pyramid_ms, figure_corners_ms,   figure_describe_ms,
    figure_match_ms,  figure_verify_ms, figure_result_ms,  figure_requests,     figure_right,
    figure_wrong,     figure_unknown,   figure_link_per_s, figure_p99_known_ms, NULL};

const Figure *flowers_stage_figure(Stage stage) {
    return figures[stage];
}

static const char *const variations[] = {
    "noise=20", "photos=10", "photos=100", "noise=20 photos=300", "noise=20 photos=10000", NULL};

static const char *const rung_keys[] = {
    // What a title calls it, where that is not "GPU" or "CPU".
    "subject",
    // The rung that it equals when there is no window.
    "without-window",
    // What its picture shows.
    "shrinks: allocating|drawing|filter|upload|gaps|launching|match|waking|verify|result|photos",
    // Its function of that name writes the window's pictures.
    "interop: show", NULL};

static void *start(void) {
    return live_create();
}

static bool poll(void *live, const Job *job, Record *record, Error *error) {
    // Beside a recording only the pictures are shown, and a laptop would take minutes to paint more.
    enum { MOST_BESIDE_A_RECORDING = 300 };
    int painted = (int)job->settings.value[FLOWERS_PHOTOS];
    if (job->stands_in)
        painted = MIN(painted, MOST_BESIDE_A_RECORDING);
    if (!library_holds(setup_data_of(job->setup, &flowers_lesson), painted))
        live_stop_service(live);
    Database *database = library_database(setup_data_of(job->setup, &flowers_lesson), painted, job, error);
    if (!database)
        return false;
    record->settings.value[FLOWERS_PHOTOS] =
        fmin(database->count - database->added, knobs[FLOWERS_PHOTOS].max);
    bool measured = (job->kind == JOB_SHOWN ? live_poll : live_bench)(live, job, database, record, error);
    record_set_figure(record, figure_database_photos, database->count);
    return measured;
}

static void stop(void *live) {
    live_destroy(live);
}

static const char *knob_fixed_by(const Setup *setup, int knob) {
    return knob == FLOWERS_PHOTOS && library_has_folder(setup_data_of(setup, &flowers_lesson)) ? "--db"
                                                                                               : NULL;
}

static void *open_library(const Setup *setup, Error *error) {
    flowers_prepare_rungs();
    return library_open(setup->photo_folder, error);
}

static void close_library(void *library) {
    library_close(library);
}

static const LessonKey keys[] = {
    {"v", "V", "flowers: pictures or service", .panel = "service", .hint = "the service"},
    {"d", "D", "flowers: a telling deadline", .press = flowers_pick_deadline,
     .elsewhere = "Only the flowers have a deadline"},
    {"e", "E", "flowers: add this picture", "Add this picture", .press = flowers_pick_addition,
     .elsewhere = "Only the flowers have a database"},
    {0}};

static const LessonCommand classify = {.name = "classify",
                                       .usage = "classify FILE|DIR...",
                                       .help =
                                           "name the database photo that each picture shows, and its species",
                                       .needs = "a picture, a folder of them, or --inbox",
                                       .run = flowers_classify};

static const Panel panels[] = {{.name = "pictures", .draw = flowers_draw_pictures},
                               {.name = "change",
                                .draw = flowers_draw_change,
                                .steps = flowers_change_steps,
                                .title = flowers_change_title,
                                .sentence = flowers_change_sentence},
                               {.name = "stages",
                                .draw = flowers_draw_stages,
                                .steps = flowers_stages_steps,
                                .title = flowers_stages_title,
                                .sentence = flowers_stages_sentence,
                                .shows_pictures = true},
                               {.name = "recent",
                                .draw = flowers_draw_recent,
                                .title = flowers_recent_title,
                                .sentence = flowers_recent_sentence,
                                .shows_pictures = true},
                               {.name = "service",
                                .draw = flowers_draw_service,
                                .title = flowers_service_title,
                                .sentence = flowers_service_sentence},
                               {.name = "species",
                                .draw = flowers_draw_species,
                                .title = flowers_species_title,
                                .sentence = flowers_species_sentence,
                                .shows_pictures = true,
                                .is_costly = true},
                               {0}};

Lesson flowers_lesson = {
    .name = "flowers",
    .label = "Flowers",
    .place = 1,
    .first_mode = "tuned",
    .first_mode_no_gpu = "cpu",
    .rung_keys = rung_keys,
    .knobs = knobs,
    .knob_count = FLOWERS_KNOBS,
    .ladder_heading = "one picture, lower is better",
    .bench_figures = figures,
    .variations = variations,
    .opening_knobs = "noise=20",
    .streams = true,
    .live_knobs = 1 << FLOWERS_DEADLINE | 1 << FLOWERS_RATE | 1 << FLOWERS_SOURCES,
    .size_knob = "photos",
    .keys = keys,
    .command = &classify,
    .open = open_library,
    .close = close_library,
    .start = start,
    .poll = poll,
    .stop = stop,
    .panels = panels,
    .title = flowers_title,
    .sentence = flowers_sentence,
    .words = flowers_words,
    .knob_fixed_by = knob_fixed_by,
};
REGISTER_LESSON(flowers_lesson)
