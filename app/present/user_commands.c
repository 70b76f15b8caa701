#include "app/present/user_commands.h"

static const struct {
    CommandId id;
    UserAction action;
} actions[] = {{COMMAND_MODE, USER_CHOOSE}, {COMMAND_KNOB, USER_PICK},      {COMMAND_MOVE_MODE, USER_MOVE},
               {COMMAND_TURN, USER_TURN},   {COMMAND_STEP, USER_STEP},      {COMMAND_WALK, USER_PAGE},
               {COMMAND_PANEL, USER_PANEL}, {COMMAND_CODE, USER_CODE},      {COMMAND_COUNTERS, USER_COUNTERS},
               {COMMAND_RESET, USER_RESET}, {COMMAND_TIMELINE, USER_RESET}, {COMMAND_CLOSE, USER_CLOSE}};

static bool command_is_general(CommandId id) {
    static const CommandId general[] = {
        COMMAND_LESSON,    COMMAND_MOVE_LESSON, COMMAND_ZOOM,  COMMAND_SCREENSHOT,
        COMMAND_SAVE_SET,  COMMAND_WORDS,       COMMAND_THEME, COMMAND_FULL_SCREEN,
        COMMAND_MENU,      COMMAND_MENU_ITEM,   COMMAND_HELP,  COMMAND_QUIT,
        COMMAND_USER_VIEW, COMMAND_CURE,        COMMAND_BLANK, COMMAND_ADD_TO_TOUR};
    for (size_t i = 0; i < G_N_ELEMENTS(general); i++)
        if (general[i] == id)
            return true;
    return false;
}

bool command_applies(const State *state, bool has_tour, CommandId id) {
    if (state_shows_lesson(state) || (id == COMMAND_WALK && has_tour))
        return true;
    return state->on_card ? id == COMMAND_CLOSE || (command_is_general(id) && id != COMMAND_WORDS)
                          : command_is_general(id);
}

bool user_view_takes(App *app, CommandId id, int argument) {
    const State *state = &app->state;
    bool is_for_a_sheet = (id == COMMAND_CLOSE && (state->words || state->overlay != OVERLAY_NONE)) ||
                          (id == COMMAND_STEP && state->words);
    if (!state->on_user_view || command_applies(state, app->tour, id) || is_for_a_sheet)
        return false;
    for (size_t i = 0; i < G_N_ELEMENTS(actions); i++)
        if (actions[i].id == id)
            app->user_view->act(app->user_view, actions[i].action, argument);
    return true;
}

void return_to_user_view(App *app, G_GNUC_UNUSED int unused) {
    if (!app->user_view) {
        app_toast(app, false, "Y goes back to the file of `petalscope try`, or to a trace");
        return;
    }
    app->state.on_user_view = true;
    app->state.on_card = false;
    app->awaited.mode = -1;
    app->state.title = NULL;
}

void open_lesson_of_finding(App *app, G_GNUC_UNUSED int unused) {
    UserHeading heading = {0};
    if (app->state.on_user_view)
        app->user_view->heading(app->user_view, &heading);
    int lesson = heading.lesson ? lesson_index(heading.lesson) : -1;
    int mode = lesson >= 0 ? lesson_mode_index(lesson_at(lesson), heading.mode) : -1;
    if (mode < 0) {
        app_toast(app, false, "L opens the lesson about a finding in your own code, and there is none here");
        return;
    }
    app->state.choices[lesson].mode = mode;
    command_run(app, COMMAND_LESSON, lesson);
}
