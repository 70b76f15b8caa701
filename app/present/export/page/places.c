// Which places a page has, their addresses, and the ways from one to the next.
#include "app/present/export/page/places.h"

#include "app/measure/job.h"
#include "app/present/touring.h"
#include "app/screen/scene.h"
#include "base/interrupt.h"

json_t *typed_values(const Lesson *lesson, const Settings *settings) {
    json_t *values = json_array();
    for (int k = 0; k < lesson->knob_count; k++)
        json_array_append_new(values, json_string(knob_typed(&lesson->knobs[k], settings->value[k]).text));
    return values;
}

void reuse_pictures(const Drawing *drawing) {
    Record **latest = &drawing->app->results.latest;
    if (!*latest || !state_shows_lesson(&drawing->app->state))
        return;
    g_auto(Scene) scene = app_scene(drawing->app, true);
    bool any_mode_will_do = scene.source && scene.source->recorded; // its times are not the pictures'
    for (unsigned i = 0; i < drawing->shown_runs->len; i++) {
        Record *shown = drawing->shown_runs->pdata[i];
        if (shown->lesson == (*latest)->lesson && settings_equal(&shown->settings, &(*latest)->settings) &&
            (any_mode_will_do || shown->mode == (*latest)->mode)) {
            record_ref(shown);
            record_unref(*latest);
            *latest = shown;
            return;
        }
    }
    g_ptr_array_add(drawing->shown_runs, record_ref(*latest));
}

// The record's own knobs, and the others as the lesson opens.
static Settings settings_of(const Lesson *lesson, int mode, const Record *record) {
    Settings settings = lesson_opening_settings(lesson);
    for (int k = 0; record && k < lesson->knob_count; k++)
        if (knob_is_recorded(lesson, mode, k))
            settings.value[k] = record->settings.value[k];
    return settings;
}

// Such as memory:strided:stride=32. As in a tour, the rung's knobs that are not named have their defaults.
// Free it.
static char *address_of(const Lesson *lesson, int mode, const Record *record) {
    GString *address = g_string_new(NULL);
    g_string_printf(address, "%s:%s", lesson->name, lesson->modes[mode].name);
    for (int k = 0; record && k < lesson->knob_count; k++) {
        const Knob *knob = &lesson->knobs[k];
        if (knob_is_recorded(lesson, mode, k) && record->settings.value[k] != knob->initial)
            g_string_append_printf(address, ":%s=%s", knob->name,
                                   knob_typed(knob, record->settings.value[k]).text);
    }
    return g_string_free(address, false);
}

static json_t *turned_address(const Recording *recording, const Record *from, int knob, int direction) {
    const Record *next = recording_turned(recording, from, knob, direction);
    g_autofree char *address = next ? address_of(next->lesson, next->mode, next) : NULL;
    return address ? json_string(address) : json_null();
}

// Those that the recording has other values of.
static json_t *turnable_knobs(const Scene *scene) {
    const Lesson *lesson = scene->lesson;
    const Recording *recording = scene->setup->recording;
    const Record *nearest = recording_nearest(recording, lesson, scene->mode, &scene->settings);
    json_t *knobs = json_array();
    for (int k = 0; nearest && k < lesson->knob_count; k++)
        if (knob_is_recorded(lesson, scene->mode, k) &&
            (recording_turned(recording, nearest, k, -1) || recording_turned(recording, nearest, k, 1)))
            json_array_append_new(
                knobs, json_pack("{si ss ss so so}", "index", k, "name", lesson->knobs[k].name, "shown",
                                 knob_shown(&lesson->knobs[k], scene->settings.value[k]).text, "lower",
                                 turned_address(recording, nearest, k, -1), "higher",
                                 turned_address(recording, nearest, k, 1)));
    return knobs;
}

// `plain` is the address of the same place with no guessing.
static void add_lesson_place(const Drawing *drawing, const char *address, const char *plain) {
    g_auto(Scene) scene = app_scene(drawing->app, true);
    json_t *place = json_pack("{ss si so so si}", "plain", plain, "mode", scene.mode, "values",
                              typed_values(scene.lesson, &scene.settings), "knobs", turnable_knobs(&scene),
                              "firstHidden", scene.state->guess.on ? scene.first_hidden : -1);
    add_lesson_views(drawing, place);
    pack_add_place(drawing->pack, address, place);
}

// The same place with the results hidden from that mode on, or with -1, none hidden.
static void add_guess(const Drawing *drawing, const char *plain, const char *suffix, int first_hidden) {
    State *state = &drawing->app->state;
    Guess before = state->guess;
    state->guess = (Guess){first_hidden >= 0, state->lesson, first_hidden};
    g_autofree char *address = g_strconcat(plain, suffix, NULL);
    add_lesson_place(drawing, address, plain);
    state->guess = before;
}

// A trace has a place for each finding. A kernel has the one row that the slide shows.
static void add_user_places(const Drawing *drawing, const char *address) {
    UserView *view = drawing->app->user_view;
    int own_row = view->slides > 0 ? view->place(view).row : 1;
    json_t *rows = json_array();
    for (int row = 1; row <= MAX(1, view->slides); row++)
        json_array_append_new(rows, row == own_row ? json_string(address)
                                                   : json_sprintf("%s:finding=%d", address, row));
    for (int row = 0; row < (int)json_array_size(rows); row++) {
        const char *of_row = json_string_value(json_array_get(rows, row));
        if (view->slides > 0)
            view->act(view, USER_CHOOSE, row);
        json_t *place = json_pack("{ss si sO s[] s[] si}", "plain", of_row, "mode", row, "rows", rows,
                                  "values", "knobs", "firstHidden", -1);
        UserHeading heading = {0};
        view->heading(view, &heading);
        json_object_set_new(place, "label", json_string(heading.status));
        add_user_views(drawing, place);
        pack_add_place(drawing->pack, of_row, place);
    }
    json_decref(rows);
}

void add_slide_places(const Drawing *drawing, const char *address) {
    const State *state = &drawing->app->state;
    if (state->on_user_view) {
        add_user_places(drawing, address);
        return;
    }
    add_lesson_place(drawing, address, address);
    if (state->guess.on)
        add_guess(drawing, address, ":revealed", touring_hidden_after_answer(drawing->app));
    else
        add_guess(drawing, address, ":hiding", state->choices[state->lesson].mode + 1);
}

typedef struct {
    Settings settings;
    int mode;
    char *address;
} Rung;

static int by_settings(const void *a, const void *b) {
    for (int k = 0; k < MAX_KNOBS; k++) {
        double left = ((const Rung *)a)->settings.value[k], right = ((const Rung *)b)->settings.value[k];
        if (left != right)
            return left < right ? -1 : 1;
    }
    return 0;
}

static void clear_rung(void *rung) {
    g_free(((Rung *)rung)->address);
}

// A mode that was never recorded has a place too, which says so.
static GArray *recorded_rungs(const Recording *recording, const Lesson *lesson) {
    GArray *rungs = g_array_new(false, false, sizeof(Rung));
    g_array_set_clear_func(rungs, clear_rung);
    for (int mode = 0; mode < lesson->mode_count; mode++) {
        unsigned before = rungs->len;
        for (unsigned i = 0; i < recording->records->len; i++) {
            const Record *record = recording->records->pdata[i];
            if (record->lesson == lesson && record->mode == mode)
                g_array_append_vals(
                    rungs, &(Rung){settings_of(lesson, mode, record), mode, address_of(lesson, mode, record)},
                    1);
        }
        if (rungs->len == before)
            g_array_append_vals(
                rungs, &(Rung){settings_of(lesson, mode, NULL), mode, address_of(lesson, mode, NULL)}, 1);
    }
    g_array_sort(rungs, by_settings);
    return rungs;
}

bool add_rung_places(const Drawing *drawing, int lesson) {
    App *app = drawing->app;
    g_autoptr(GArray) rungs = recorded_rungs(app->setup.recording, lesson_at(lesson));
    app->state.on_card = false;
    app->state.lesson = lesson;
    for (unsigned i = 0; i < rungs->len && !interrupted(); i++) {
        const Rung *rung = &g_array_index(rungs, Rung, i);
        g_autofree char *doing =
            g_strdup_printf("drawing %s: %u of %u", lesson_at(lesson)->name, i + 1, rungs->len);
        progress_on_terminal(NULL, doing, (double)i / rungs->len);
        app->state.choices[lesson] = (Choice){rung->mode, 0, rung->settings};
        if (i == 0 || by_settings(rung, rung - 1) != 0) {
            app_follow_state(app, false);
            app_settled(app, true);
            reuse_pictures(drawing);
        }
        add_lesson_place(drawing, rung->address, rung->address);
        add_guess(drawing, rung->address, ":hiding", rung->mode + 1);
        add_guess(drawing, rung->address, ":guess", rung->mode);
    }
    progress_on_terminal(NULL, "", 1);
    return !interrupted();
}
