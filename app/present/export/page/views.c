// The views of one place.
#include "app/present/export/page/places.h"
#include "app/screen/against.h"
#include "app/screen/scene.h"

enum { MOST_PAGES = 40, MOST_USER_STEPS = 24 };

char *drawing_elements(const Drawing *drawing) {
    App *app = drawing->app;
    app_draw_slide(app, drawing->canvas, NULL, (CanvasSetup){app->width, app->height, .svg = drawing->svg});
    return svg_elements(drawing->svg);
}

static int draw_screen(const Drawing *drawing) {
    g_autofree char *elements = drawing_elements(drawing);
    return pack_add_screen(drawing->pack, elements);
}

static int screen_at(const json_t *screens, size_t index) {
    return (int)json_integer_value(json_array_get(screens, index));
}

// Only the pane knows how many pages it has. They go round, so the last is the one before the first comes
// again.
static json_t *draw_pages(const Drawing *drawing, int *page) {
    json_t *screens = json_array();
    for (*page = 0; *page < MOST_PAGES; ++*page) {
        int screen = draw_screen(drawing);
        if (*page > 0 && screen == screen_at(screens, 0))
            break;
        json_array_append_new(screens, json_integer(screen));
    }
    *page = 0;
    return screens;
}

static json_t *draw_words(const Drawing *drawing) {
    State *state = &drawing->app->state;
    state->words = true;
    json_t *screens = draw_pages(drawing, &state->words_page);
    state->words = false;
    return screens;
}

// `first` is the screen that it opens on. With a `step_ms` of 0 it does not play.
static json_t *view_of(json_t *screens, int first, double step_ms, json_t *words) {
    return json_pack("{so si si so}", "screens", screens, "first", first, "stepMs", (int)step_ms, "words",
                     words);
}

static json_t *draw_lesson_view(const Drawing *drawing) {
    State *state = &drawing->app->state;
    g_auto(Scene) scene = app_scene(drawing->app, true);
    Steps steps = scene_steps(&scene);
    json_t *words = draw_words(drawing);
    if (state->code != CODE_PANE_OFF && !state->timing)
        return view_of(draw_pages(drawing, &state->code_page), 0, 0, words);
    if (steps.count <= 1)
        return view_of(json_pack("[i]", draw_screen(drawing)), 0, 0, words);
    json_t *screens = json_array();
    for (int step = 0; step < steps.count; step++) {
        state->phase = phase_of_step(steps, step);
        json_array_append_new(screens, json_integer(draw_screen(drawing)));
    }
    state->phase = NAN;
    int first = step_at_phase(steps, scene_phase(&scene));
    return view_of(screens, first, steps.waits ? 0 : app_round_ms(steps) / steps.count, words);
}

static const char *view_name(const State *state) {
    if (state->timing)
        return "timing";
    if (state->code != CODE_PANE_OFF)
        return state->code == CODE_PANE_CHANGES ? "code" : "whole-code";
    return state->counters ? "counters" : state_panel(state) ? state_panel(state)->name : "main";
}

// Unless the place has it already.
static void add_lesson_view(const Drawing *drawing, json_t *views) {
    const char *name = view_name(&drawing->app->state);
    if (!json_object_get(views, name))
        json_object_set_new(views, name, draw_lesson_view(drawing));
}

static void add_panel(const Drawing *drawing, json_t *place, const char *name) {
    State *state = &drawing->app->state;
    state->panel = name;
    add_lesson_view(drawing, json_object_get(place, "views"));
    json_array_append_new(json_object_get(place, "panels"), json_string(view_name(state)));
}

static void open_place(json_t *place, const char *view, bool words, int page) {
    json_object_update_new(place, json_pack("{s{} s[] ss sb si}", "views", "panels", "view", view, "words",
                                            words, "page", page));
}

void add_lesson_views(const Drawing *drawing, json_t *place) {
    State *state = &drawing->app->state, before = *state;
    open_place(place, view_name(state), state->words, state->words ? state->words_page : state->code_page);
    json_t *views = json_object_get(place, "views");
    add_lesson_view(drawing, views);

    state->first_step = 0;
    state->timing = state->counters = false;
    state->code = CODE_PANE_OFF;
    const Panel *panels = state_lesson(state)->panels;
    add_panel(drawing, place, NULL);
    for (int i = 1; panels && panels[i].name; i++)
        add_panel(drawing, place, panels[i].name);
    if (panels && drawing->app->setup.against)
        add_panel(drawing, place, against_panel->name);
    state->panel = NULL;
    state->counters = true;
    add_lesson_view(drawing, views);
    state->counters = false;
    for (state->code = CODE_PANE_CHANGES; state->code < CODE_PANES; state->code++)
        add_lesson_view(drawing, views);
    *state = before;
}

// Its steps either go round or come to an end.
static json_t *draw_user_steps(const Drawing *drawing) {
    UserView *view = drawing->app->user_view;
    json_t *screens = json_pack("[i]", draw_screen(drawing));
    size_t taken = 0;
    while (json_array_size(screens) < MOST_USER_STEPS) {
        view->act(view, USER_STEP, 1);
        int screen = draw_screen(drawing);
        if (screen == screen_at(screens, 0))
            return screens;
        if (screen == screen_at(screens, taken))
            break;
        json_array_append_new(screens, json_integer(screen));
        taken++;
    }
    for (; taken > 0; taken--)
        view->act(view, USER_STEP, -1);
    return screens;
}

static const char *user_panel_name(const UserView *view) {
    const char *name = view->place(view).panel;
    return name ? name : "main";
}

void add_user_views(const Drawing *drawing, json_t *place) {
    UserView *view = drawing->app->user_view;
    open_place(place, user_panel_name(view), false, 0);
    json_t *views = json_object_get(place, "views");
    for (const char *name; !json_object_get(views, name = user_panel_name(view));
         view->act(view, USER_PANEL, 1)) {
        json_t *words = draw_words(drawing);
        json_object_set_new(views, name, view_of(draw_user_steps(drawing), 0, 0, words));
        json_array_append_new(json_object_get(place, "panels"), json_string(name));
    }
}
