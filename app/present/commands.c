#include "app/present/commands.h"

#include <string.h>

#include "app/present/menu.h"
#include "app/present/touring.h"
#include "app/present/user_commands.h"
#include "app/screen/against.h"

enum { MIN_ZOOM_STEPS = -3, MAX_ZOOM_STEPS = 2 };

static Choice *choice_of(App *app) {
    return &app->state.choices[app->state.lesson];
}

// A paused screen would not show what was just asked for.
static void resume(App *app) {
    app->state.paused = false;
    app->state.step = app->state.first_step = 0;
}

// A tour's title and baseline were for its own screen.
static void start_over(App *app) {
    app->state.title = NULL;
    app->awaited.mode = -1;
    app_start_over(app);
}

// Another lesson opens on its main panel, even if it has one of the same name. A panel with a key of its own
// stays chosen, for when its lesson comes back.
static void choose_lesson(App *app, int lesson) {
    if (lesson != app->state.lesson && !lesson_keyed_panel(app->state.panel))
        app->state.panel = NULL;
    app->state.lesson = lesson;
    app->state.on_user_view = app->state.on_card = false;
    start_over(app);
}

// The user's own file stands between the last lesson and the first.
static void move_lesson(App *app, int direction) {
    int places = lesson_count() + (app->user_view != NULL);
    int next = ((app->state.on_user_view ? lesson_count() : app->state.lesson) + direction + places) % places;
    if (next == lesson_count())
        return_to_user_view(app, 0);
    else
        choose_lesson(app, next);
}

static void choose_mode(App *app, int mode) {
    choice_of(app)->mode = mode;
    start_over(app);
}

static void choose_knob(App *app, int knob) {
    choice_of(app)->knob = knob;
}

static void move_mode(App *app, int direction) {
    int mode = choice_of(app)->mode + direction;
    if (mode >= 0 && mode < state_lesson(&app->state)->mode_count)
        choose_mode(app, mode);
}

static void move_knob(App *app, int direction) {
    int count = state_lesson(&app->state)->knob_count;
    if (count > 0)
        choose_knob(app, (choice_of(app)->knob + direction + count) % count);
}

static void turn(App *app, int direction) {
    const Lesson *lesson = state_lesson(&app->state);
    Choice *choice = choice_of(app);
    if (lesson->knob_count == 0)
        return;
    const Knob *knob = &lesson->knobs[choice->knob];
    const char *fixed_by = lesson_knob_fixed_by(lesson, &app->setup, choice->knob);
    if (fixed_by) {
        app_toast(app, false, "%s sets %s", fixed_by, knob->name);
        return;
    }
    double *value = &choice->settings.value[choice->knob];
    const Record *recorded = setup_stand_in(&app->setup, lesson, choice->mode, &choice->settings);
    if (recorded && knob_is_recorded(lesson, choice->mode, choice->knob)) {
        const Record *next = recording_turned(app->setup.recording, recorded, choice->knob, direction);
        for (int k = 0; next && k < lesson->knob_count; k++)
            if (knob_is_recorded(lesson, choice->mode, k))
                choice->settings.value[k] = next->settings.value[k];
        if (!next)
            app_toast(app, false, "The recording has no %s value of %s", direction > 0 ? "higher" : "lower",
                      knob->name);
    } else {
        *value = knob_turned(knob, *value, direction);
    }
    resume(app);
}

static void walk(App *app, int direction) {
    int mode = choice_of(app)->mode + direction, lesson = app->state.lesson + direction;
    if (app->tour) {
        touring_go(app, int_clamp(app->tour_step + direction, 0, (int)app->tour->len - 1));
    } else if (mode >= 0 && mode < state_lesson(&app->state)->mode_count) {
        choose_mode(app, mode);
    } else if (lesson >= 0 && lesson < lesson_count()) {
        choose_lesson(app, lesson);
        choose_mode(app, direction > 0 ? 0 : lesson_at(lesson)->mode_count - 1);
    }
}

static void step(App *app, int direction) {
    State *state = &app->state;
    if (state->words || state->code != CODE_PANE_OFF) {
        int *page = state->words ? &state->words_page : &state->code_page;
        *page = MAX(0, *page + direction);
        return;
    }
    g_auto(Scene) scene = scene_of(&app->setup, state, &app->results);
    Steps steps = scene_steps(&scene);
    if (steps.count > 0)
        state->phase = phase_of_step(steps, step_at_phase(steps, scene_phase(&scene)) + direction);
    state->paused = state->paused || !steps.waits;
    state->step += direction;
}

static void zoom(App *app, int direction) {
    app->state.zoom_steps = int_clamp(app->state.zoom_steps + direction, MIN_ZOOM_STEPS, MAX_ZOOM_STEPS);
}

// Where a picture waits for a key, there is nothing to pause, so Space takes the next step.
static void pause_or_resume(App *app, G_GNUC_UNUSED int unused) {
    g_auto(Scene) scene = scene_of(&app->setup, &app->state, &app->results);
    if (scene_steps(&scene).waits && !app->state.paused)
        step(app, 1);
    else if (app->state.paused || app->state.first_step > 0)
        resume(app);
    else
        app->state.paused = true;
}

static void reset(App *app, G_GNUC_UNUSED int unused) {
    const Lesson *lesson = state_lesson(&app->state);
    app_retry_gpu(app);
    *choice_of(app) = (Choice){.mode = lesson_first_mode(lesson, app->setup.machine.gpu_count > 0),
                               .settings = lesson_defaults(lesson)};
    g_clear_pointer(&app->baselines[app->state.lesson], record_unref);
    start_over(app);
    app_follow_state(app, true);
}

// On the mode and knobs that are pinned already, it lets go.
static void toggle_baseline(App *app, G_GNUC_UNUSED int unused) {
    Record **baseline = &app->baselines[app->state.lesson];
    const Record *record = app_record(app);
    bool same = record && *baseline && (*baseline)->mode == record->mode &&
                record_is_at(*baseline, &record->settings);
    g_clear_pointer(baseline, record_unref);
    if (record && !same)
        *baseline = record_without_pictures(record);
    app_toast(app, false, *baseline ? "Pinned as the baseline" : "No baseline is pinned");
}

// NULL is the main one.
static void show_panel(App *app, const char *name) {
    app->state.panel = name;
    app->state.phase = NAN;
    app->state.first_step = 0;
}

static void uncover_panel(State *state) {
    state->code = CODE_PANE_OFF;
    state->counters = state->words = false;
}

// A panel's own key works in any lesson, but leaves another lesson's screen as it is.
static void toggle_keyed_panel(App *app, const Lesson *owner, const char *name) {
    State *state = &app->state;
    bool here = owner == state_lesson(state), covered = !state_shows_panel(state) || state->words;
    if (!here && lesson_panel(state_lesson(state), state->panel))
        return;
    show_panel(app, g_strcmp0(state->panel, name) == 0 && !(here && covered) ? NULL : name);
    if (here)
        uncover_panel(state);
}

// From the code, the counters or the words, it first goes back to the panel that they cover.
static void next_panel(App *app, G_GNUC_UNUSED int unused) {
    State *state = &app->state;
    const Panel *panel = state_panel(state);
    if (panel && state_shows_panel(state) && !state->words)
        show_panel(app, panel[1].name || panel == against_panel || !app->setup.against ? panel[1].name
                                                                                       : against_panel->name);
    uncover_panel(state);
}

static void toggle_counters(App *app, G_GNUC_UNUSED int unused) {
    app->state.counters = !app->state.counters;
    app->state.code = CODE_PANE_OFF;
}

static void toggle_words(App *app, G_GNUC_UNUSED int unused) {
    app->state.words = !app->state.words;
    app->state.words_page = 0;
}

static void press_lesson_key(App *app, int index) {
    const Lesson *owner;
    const LessonKey *key = lesson_key_at(index, &owner);
    if (key->panel) {
        toggle_keyed_panel(app, owner, key->panel);
        return;
    }
    if (owner != state_lesson(&app->state)) {
        app_toast(app, true, "%s", key->elsewhere);
        return;
    }
    g_auto(Scene) scene = scene_of(&app->setup, &app->state, &app->results);
    KeyEffect effect = {choice_of(app)->settings};
    Error error;
    if (!key->press(&scene, &effect, &error)) {
        app_toast(app, !error.refused, "%s", error.text);
        return;
    }
    choice_of(app)->settings = effect.settings;
    if (effect.message)
        app_toast(app, false, "%s", effect.message);
    if (effect.action) {
        scheduler_send(app->scheduler, effect.action);
        resume(app);
        app_follow_state(app, true);
    }
}

static void toggle_timing(App *app, G_GNUC_UNUSED int unused) {
    app->state.timing = !app->state.timing;
}

static void screenshot(App *app, G_GNUC_UNUSED int unused) {
    app_save_screenshot(app, false);
}

static void save_set(App *app, G_GNUC_UNUSED int unused) {
    app_save_screenshot(app, true);
}

static void cycle_code(App *app, G_GNUC_UNUSED int unused) {
    app->state.code = (app->state.code + 1) % CODE_PANES;
    app->state.code_page = 0;
    app->state.counters = false;
}

static void toggle_guess(App *app, G_GNUC_UNUSED int unused) {
    int still_hidden = touring_hidden_after_answer(app);
    if (still_hidden >= 0)
        app->state.guess = (Guess){true, app->state.lesson, still_hidden};
    else
        app->state.guess = (Guess){!app->state.guess.on, app->state.lesson, choice_of(app)->mode + 1};
}

static void unzoom(App *app, G_GNUC_UNUSED int unused) {
    app->state.timeline_from = app->state.timeline_cut = 0;
}

static void add_to_tour(App *app, G_GNUC_UNUSED int unused) {
    touring_append(app);
}

static void toggle_theme(App *app, G_GNUC_UNUSED int unused) {
    app->state.theme = app->state.theme == THEME_DARK ? THEME_LIGHT : THEME_DARK;
}

static void toggle_blank(App *app, G_GNUC_UNUSED int unused) {
    app->state.blank = !app->state.blank;
}

static void toggle_full_screen(App *app, G_GNUC_UNUSED int unused) {
    app->state.full_screen = !app->state.full_screen;
}

static void toggle_menu(App *app, G_GNUC_UNUSED int unused) {
    if (app->state.overlay == OVERLAY_MENU)
        app->state.overlay = OVERLAY_NONE;
    else
        menu_open(&app->state, (Point){NAN, NAN});
}

static void run_menu_item(App *app, int place) {
    g_autoptr(GArray) items = menu_items(&app->state, place % MENU_COLUMNS);
    if (place / MENU_COLUMNS >= (int)items->len) // a click on the last lesson's menu
        return;
    MenuItem item = g_array_index(items, MenuItem, place / MENU_COLUMNS);
    app->state.overlay = OVERLAY_NONE;
    command_run(app, item.command, item.argument);
}

static void toggle_help(App *app, G_GNUC_UNUSED int unused) {
    app->state.overlay = app->state.overlay == OVERLAY_HELP ? OVERLAY_NONE : OVERLAY_HELP;
}

static void close_topmost(App *app, G_GNUC_UNUSED int unused) {
    State *state = &app->state;
    if (state->overlay != OVERLAY_NONE)
        state->overlay = OVERLAY_NONE;
    else if (state->words)
        state->words = false;
    else if (state->timing)
        state->timing = false;
    else if (state->counters)
        state->counters = false;
    else
        state->code = CODE_PANE_OFF;
}

static void quit(App *app, G_GNUC_UNUSED int unused) {
    app->state.quit = true;
}

static const Command commands[COMMANDS] = {
    [COMMAND_LESSON] = {choose_lesson, {NULL}, "1, 2, …", "choose a lesson"},
    [COMMAND_MOVE_LESSON] = {move_lesson, {"less <", "greater >"}, "<  >", "the lesson before, or the next"},
    [COMMAND_MODE] = {choose_mode},
    [COMMAND_KNOB] = {choose_knob},
    [COMMAND_MOVE_MODE] = {move_mode, {"Up", "Down"}, "↑  ↓", "choose a mode", .repeats = true},
    [COMMAND_MOVE_KNOB] = {move_knob, {"shift+Tab", "Tab"}, "Tab", "choose a knob", .repeats = true},
    [COMMAND_TURN] =
        {turn, {"Left shift+Left", "Right shift+Right"}, "←  →", "turn the knob", .repeats = true},
    [COMMAND_WALK] = {walk,
                      {"Page_Up Prior", "Page_Down Next"},
                      "PgUp  PgDn",
                      "walk the tour, or every mode",
                      .repeats = true},
    [COMMAND_STEP] =
        {step, {"bracketleft [", "bracketright ]"}, "[  ]", "step, or turn a page", .repeats = true},
    [COMMAND_ZOOM] = {zoom, {"minus -", "plus equal +"}, "+  −", "text size", .repeats = true},
    [COMMAND_PAUSE] = {pause_or_resume, {NULL, "space"}, "Space", "pause and go on", "Pause", .waits = true},
    [COMMAND_RESET] = {reset, {NULL, "r"}, "R", "reset the lesson", "Reset the lesson"},
    [COMMAND_BASELINE] =
        {toggle_baseline, {NULL, "b"}, "B", "pin this as the baseline", "Pin as the baseline", .waits = true},
    [COMMAND_LESSON_KEY] = {press_lesson_key},
    [COMMAND_TIMING] = {toggle_timing, {NULL, "o"}, "O", "timing overlay", "Timing overlay"},
    [COMMAND_SCREENSHOT] = {screenshot, {NULL, "s"}, "S", "save a screenshot", "Screenshot", .waits = true},
    [COMMAND_SAVE_SET] =
        {save_set, {NULL, "shift+s"}, "Shift+S", "save PNG, PDF and CSV", "PNG, PDF and CSV", .waits = true},
    [COMMAND_CODE] = {cycle_code, {NULL, "c"}, "C", "code: the change, then all", "Code"},
    [COMMAND_PANEL] = {next_panel, {NULL, "z"}, "Z", "the next panel", "Next panel"},
    [COMMAND_COUNTERS] = {toggle_counters, {NULL, "k"}, "K", "hardware counters", "Counters"},
    [COMMAND_WORDS] = {toggle_words, {NULL, "w"}, "W", "what the words here mean", "Words"},
    [COMMAND_GUESS] = {toggle_guess, {NULL, "g"}, "G", "hide what comes next", "Guess first"},
    [COMMAND_ADD_TO_TOUR] = {add_to_tour, {NULL, "a"}, "A", "add this to your tour", "Add to the tour"},
    [COMMAND_CURE] = {open_lesson_of_finding, {NULL, "l"}, "L", "the lesson about a finding", .waits = true},
    [COMMAND_USER_VIEW] = {return_to_user_view, {NULL, "y"}, "Y", "back to your own code"},
    [COMMAND_TIMELINE] = {unzoom},
    [COMMAND_THEME] = {toggle_theme, {NULL, "t"}, "T", "dark or light", "Dark or light"},
    [COMMAND_FULL_SCREEN] = {toggle_full_screen, {NULL, "f"}, "F", "full screen", "Full screen"},
    [COMMAND_BLANK] = {toggle_blank, {NULL, "period . Decimal"}, ".", "blank the screen"},
    [COMMAND_MENU] = {toggle_menu, {NULL, "m"}, "M", "menu, as a right click"},
    [COMMAND_MENU_ITEM] = {run_menu_item, {NULL, "Return"}},
    [COMMAND_HELP] = {toggle_help, {NULL, "question ? h"}, "?  H", "this help", "Help"},
    [COMMAND_CLOSE] = {close_topmost, {NULL, "Escape"}, "Esc", "close what is open"},
    [COMMAND_QUIT] = {quit, {NULL, "q"}, "Q", "quit", "Quit", .waits = true},
};

Command command_of(CommandId id, int argument) {
    if (id != COMMAND_LESSON_KEY)
        return commands[id];
    const LessonKey *key = lesson_key_at(argument, NULL);
    return (Command){press_lesson_key, {NULL, key->key}, key->shown,
                     key->help,        key->menu_label,  .waits = !key->panel};
}

GArray *commands_in_order(void) {
    GArray *all = g_array_new(false, false, sizeof(ListedCommand));
    for (CommandId id = 0; id < COMMANDS; id++) {
        if (id != COMMAND_LESSON_KEY)
            g_array_append_vals(all, &(ListedCommand){id, 1, commands[id]}, 1);
        for (int i = 0; id == COMMAND_LESSON_KEY && lesson_key_at(i, NULL); i++)
            g_array_append_vals(all, &(ListedCommand){id, i, command_of(id, i)}, 1);
    }
    return all;
}

void command_run(App *app, CommandId id, int argument) {
    if (!user_view_takes(app, id, argument) &&
        (!app->state.on_card || command_applies(&app->state, app->tour, id)))
        commands[id].run(app, argument);
    app->changed = app->has_undrawn_input = true;
    app_follow_state(app, false);
}

static bool lists_key(const char *keys, const char *key) {
    g_auto(GStrv) names = g_strsplit(keys ? keys : "", " ", -1);
    for (char **name = names; *name; name++)
        if (g_ascii_strcasecmp(*name, key) == 0)
            return true;
    return false;
}

bool command_of_key(const char *key, CommandId *id, int *argument) {
    *id = COMMAND_LESSON;
    for (*argument = 0; *argument < lesson_count(); ++*argument)
        if (*key && g_str_equal(key, lesson_key(lesson_at(*argument)).text))
            return true;
    *id = COMMAND_LESSON_KEY;
    for (*argument = 0; lesson_key_at(*argument, NULL); ++*argument)
        if (lists_key(lesson_key_at(*argument, NULL)->key, key))
            return true;
    for (*id = 0; *id < COMMANDS; ++*id)
        for (*argument = -1; *argument <= 1; *argument += 2)
            if (lists_key(commands[*id].keys[*argument > 0], key))
                return true;
    return false;
}

CommandId command_with_clicker(CommandId id, const char *key) {
    bool shifted = g_ascii_strncasecmp(key, "shift+", strlen("shift+")) == 0;
    return id == COMMAND_TURN && !shifted ? COMMAND_WALK : id;
}

const char *command_keys_shown(const ListedCommand *listed, bool clicker) {
    if (clicker && listed->id == COMMAND_TURN)
        return "Shift+←  →";
    return clicker && listed->id == COMMAND_WALK ? "←  →" : listed->command.shown;
}

char *command_key_list(void) {
    GString *list = g_string_new(NULL);
    for (int i = 0; i < lesson_count() && *lesson_key(lesson_at(i)).text; i++)
        g_string_append_printf(list, "%s ", lesson_key(lesson_at(i)).text);
    g_autoptr(GArray) all = commands_in_order();
    for (unsigned i = 0; i < 2 * all->len; i++) {
        const char *keys = g_array_index(all, ListedCommand, i / 2).command.keys[i % 2];
        if (keys)
            g_string_append_printf(list, "%s ", keys);
    }
    return g_strchomp(g_string_free(list, false));
}

void command_press(App *app, const char *key) {
    State *state = &app->state;
    CommandId id;
    int argument;
    if (!command_of_key(key, &id, &argument)) {
        if (state->blank)
            command_run(app, COMMAND_BLANK, 1);
        return;
    }
    bool in_menu = state->overlay == OVERLAY_MENU;
    if (state->clicker && !in_menu)
        id = command_with_clicker(id, key);
    // Any key brings the screen back. One that walks does no more, so the class sees the slide that it left.
    if (state->blank && id != COMMAND_BLANK) {
        command_run(app, COMMAND_BLANK, 1);
        if (id == COMMAND_WALK)
            return;
    }
    if (in_menu && (id == COMMAND_MOVE_MODE || id == COMMAND_TURN || id == COMMAND_MOVE_KNOB)) {
        menu_move(state, id == COMMAND_MOVE_MODE ? 0 : argument, id == COMMAND_MOVE_MODE ? argument : 0);
        app->changed = true;
    } else if (id == COMMAND_MENU_ITEM) {
        if (in_menu)
            command_run(app, id, state->menu_row * MENU_COLUMNS + state->menu_column);
    } else {
        // Whoever picks a lesson or walks on wants to see it.
        if (id == COMMAND_LESSON || id == COMMAND_MOVE_LESSON || id == COMMAND_WALK)
            state->overlay = OVERLAY_NONE;
        command_run(app, id, argument);
    }
}

bool command_key_waits(const char *key) {
    CommandId id;
    int argument;
    return command_of_key(key, &id, &argument) && command_of(id, argument).waits;
}
