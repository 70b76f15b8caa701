// Every panel of every rung, at every step: no text is too small, cut short or over another.
#include "app/screen/scene.h"
#include "tests/support/support.h"

enum { MOST_FIGURES = 3, MOST_STEPS_TRIED = 12 };

typedef struct {
    int width, height, zoom_steps;
} Shape;

// 3840×2160 has the layout of 1920×1080.
static const Shape shapes[] = {{1920, 1080, 0}, {1024, 768, 0}, {1920, 1080, 1}};

typedef struct {
    App *app;
    bool own_words_only; // no name of this machine is on screen, so nothing at all may lose a part
    int faults;
} Tour;

static void report(Tour *tour, const char *pane, Shape shape, const char *fault) {
    App *app = tour->app;
    g_auto(Scene) scene = scene_of(&app->setup, &app->state, &app->results);
    json_auto_t *knobs = lesson_settings_json(scene.lesson, &scene.settings);
    g_autofree char *at = json_dumps(knobs, JSON_COMPACT);
    print_error("%s / %s, %s, step %d, %dx%d%s, %s: %s\n", scene.lesson->name, scene_mode(&scene)->name, pane,
                scene_step(&scene) + 1, shape.width, shape.height, shape.zoom_steps ? " zoomed" : "", at,
                fault);
    tour->faults++;
}

static void check_screen(Tour *tour, const char *pane, Shape shape) {
    State *state = &tour->app->state;
    state->zoom_steps = shape.zoom_steps;
    int count, figures = 0;
    const TextNote *notes = screen_notes(tour->app, shape.width, shape.height, &count);
    double scale = fmin(shape.width / 1600.0, shape.height / 1080.0) * state_zoom(state);
    const char *fault = layout_fault((Rect){0, 0, shape.width / scale, shape.height / scale}, notes, count);
    for (const TextNote *note = notes; note < notes + count; note++) {
        figures += note->size == TILE_VALUE_SIZE && note->box.y > shape.height / scale / 2;
        if (!fault && tour->own_words_only && note->elided)
            fault = text_of("'%s' is cut short", note->text);
    }
    if (fault || figures > MOST_FIGURES)
        report(tour, pane, shape, fault ? fault : "it has over three figures");
    state->zoom_steps = 0;
}

static void check_shapes(Tour *tour, const char *pane) {
    for (size_t i = 0; i < G_N_ELEMENTS(shapes); i++)
        check_screen(tour, pane, shapes[i]);
}

// The narrow shape is the tightest, so the steps are tried in that.
static void check_steps(Tour *tour, const char *pane) {
    App *app = tour->app;
    g_auto(Scene) scene = scene_of(&app->setup, &app->state, &app->results);
    Steps steps = scene_steps(&scene);
    int stride = steps.count > MOST_STEPS_TRIED ? steps.count / 3 : 1;
    for (int step = 0; step < steps.count; step += stride) {
        app->state.phase = phase_of_step(steps, step);
        check_screen(tour, pane, shapes[1]);
    }
    app->state.phase = NAN;
}

static void check_panels(Tour *tour, bool thoroughly) {
    State *state = &tour->app->state;
    for (const Panel *panel = state_lesson(state)->panels; panel && panel->name; panel++) {
        state->panel = panel->name;
        if (thoroughly) {
            check_shapes(tour, panel->name);
            check_steps(tour, panel->name);
        } else {
            check_screen(tour, panel->name, shapes[1]);
        }
    }
    state->panel = NULL;
}

// Each key opens a pane, and Escape closes it.
static void check_panes(Tour *tour, const char *keys) {
    g_auto(GStrv) each = g_strsplit(keys, " ", -1);
    for (char **key = each; *key; key++) {
        command_press(tour->app, *key);
        check_shapes(tour, *key);
        command_press(tour->app, "Escape");
    }
}

static void check_rungs(Tour *tour, Settings settings, bool thoroughly) {
    App *app = tour->app;
    app->state.choices[app->state.lesson].settings = settings;
    for (int mode = 0; mode < state_lesson(&app->state)->mode_count; mode++) {
        command_run(app, COMMAND_MODE, mode);
        if (!app->setup.replaying || (state_lesson(&app->state)->streams && mode == 0))
            app_settled(app, true);
        check_panels(tour, thoroughly);
        if (thoroughly)
            check_panes(tour, "k w");
    }
}

static int faults_in_recorded_lesson(const char *name) {
    Tour tour = {start_app(replay_setup(), name), .own_words_only = true};
    const Lesson *lesson = state_lesson(&tour.app->state);
    check_rungs(&tour, lesson_opening_settings(lesson), true);
    check_panes(&tour, "m h o c");
    if (lesson->opening_knobs)
        check_rungs(&tour, lesson_defaults(lesson), false);
    release_early(tour.app);
    return tour.faults;
}

TEST(every_recorded_lesson_is_tidy) {
    int faults = 0;
    for (int l = 0; l < lesson_count(); l++)
        faults += faults_in_recorded_lesson(lesson_at(l)->name);
    assert_int_equal(faults, 0);
}

static void measured_lessons_are_tidy(const Setup *setup) {
    Tour tour = {start_app(setup, "flowers")};
    for (int l = 0; l < lesson_count(); l++) {
        command_run(tour.app, COMMAND_LESSON, l);
        check_rungs(&tour, tour.app->state.choices[l].settings, false);
        assert_tidy_layout(tour.app, 1920, 1080);
    }
    assert_int_equal(tour.faults, 0);
}

TEST(a_laptops_screens_are_tidy) {
    measured_lessons_are_tidy(cpu_setup());
}

TEST(gpu_screens_are_tidy) {
    measured_lessons_are_tidy(gpu_setup());
}

static const char *fault_of(TextStyle style, Rect first, Rect second) {
    Canvas *canvas = keep(canvas_create(), (GDestroyNotify)canvas_destroy);
    cairo_surface_t *pixel =
        keep(cairo_image_surface_create(CAIRO_FORMAT_ARGB32, 1, 1), (GDestroyNotify)cairo_surface_destroy);
    cairo_t *cairo = keep(cairo_create(pixel), (GDestroyNotify)cairo_destroy);
    Rect whole = canvas_begin(canvas, cairo, (CanvasSetup){1920, 1080});
    canvas_text(canvas, first, style, "one text");
    canvas_heading(canvas, second, (TextStyle){.size = 30}, "another text, of several words");
    int count;
    const TextNote *notes = canvas_texts(canvas, &count);
    const char *fault = layout_fault(whole, notes, count);
    return fault ? fault : "none";
}

TEST(each_kind_of_fault_is_found) {
    const Rect above = {100, 100, 600, 40}, below = {100, 200, 600, 40};
    assert_string_equal(fault_of((TextStyle){0}, above, below), "none");
    assert_contains(fault_of((TextStyle){.size = 21}, above, below), "too small");
    assert_contains(fault_of((TextStyle){0}, (Rect){100, 100, 50, 40}, below), "cut short");
    assert_contains(fault_of((TextStyle){0}, above, (Rect){100, 200, 120, 40}), "cut short");
    assert_contains(fault_of((TextStyle){0}, (Rect){1900, 100, 600, 40}, below), "off the screen");
    assert_contains(fault_of((TextStyle){0}, above, above), "overlaps");
}
