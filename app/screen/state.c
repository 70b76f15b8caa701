#include "app/screen/state.h"

#include "app/screen/against.h"

State state_new(bool has_gpu) {
    State state = {.choices = g_new(Choice, lesson_count()), .phase = NAN};
    for (int i = 0; i < lesson_count(); i++)
        state.choices[i] = (Choice){.mode = lesson_first_mode(lesson_at(i), has_gpu),
                                    .settings = lesson_defaults(lesson_at(i))};
    return state;
}

State state_copy(const State *state) {
    State copy = *state;
    copy.choices = g_memdup2(state->choices, lesson_count() * sizeof(Choice));
    return copy;
}

void state_clear(State *state) {
    g_clear_pointer(&state->choices, g_free);
}

const Panel *screen_panel(const Lesson *lesson, const char *name) {
    return g_strcmp0(name, against_panel->name) == 0 ? against_panel : lesson_panel(lesson, name);
}

const Panel *state_panel(const State *state) {
    const Panel *chosen = screen_panel(state_lesson(state), state->panel);
    return chosen ? chosen : state_lesson(state)->panels;
}

bool state_hides_pictures(const State *state) {
    const Panel *panel = state_panel(state);
    bool has_pictures = panel == state_lesson(state)->panels || panel->shows_pictures;
    return !has_pictures || !state_shows_panel(state);
}
