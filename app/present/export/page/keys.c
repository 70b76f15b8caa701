#include "app/present/export/page/keys.h"

#include "app/present/commands.h"

static const char *const actions[COMMANDS] = {[COMMAND_LESSON] = "lesson",
                                              [COMMAND_MOVE_LESSON] = "moveLesson",
                                              [COMMAND_MOVE_MODE] = "moveMode",
                                              [COMMAND_MOVE_KNOB] = "moveKnob",
                                              [COMMAND_TURN] = "turn",
                                              [COMMAND_WALK] = "walk",
                                              [COMMAND_STEP] = "step",
                                              [COMMAND_ZOOM] = "zoom",
                                              [COMMAND_PAUSE] = "play",
                                              [COMMAND_RESET] = "reset",
                                              [COMMAND_CODE] = "code",
                                              [COMMAND_PANEL] = "panel",
                                              [COMMAND_COUNTERS] = "counters",
                                              [COMMAND_WORDS] = "words",
                                              [COMMAND_GUESS] = "guess",
                                              [COMMAND_THEME] = "theme",
                                              [COMMAND_FULL_SCREEN] = "fullScreen",
                                              [COMMAND_BLANK] = "blank",
                                              [COMMAND_HELP] = "help",
                                              [COMMAND_CLOSE] = "close"};

static json_t *action_of(const char *key, bool clicker) {
    CommandId id;
    int argument;
    command_of_key(key, &id, &argument);
    if (clicker)
        id = command_with_clicker(id, key);
    if (id == COMMAND_LESSON_KEY && lesson_key_at(argument, NULL)->panel)
        return json_pack("[ss]", "togglePanel", lesson_key_at(argument, NULL)->panel);
    return json_pack("[si]", actions[id] ? actions[id] : "needsTheWindow", argument);
}

json_t *page_keys(bool clicker) {
    g_autofree char *list = command_key_list(), *lower = g_ascii_strdown(list, -1);
    g_auto(GStrv) names = g_strsplit(lower, " ", -1);
    json_t *keys = json_pack("{s[si]}", "n", "notes", 1);
    for (char **name = names; *name; name++)
        if (!g_str_equal(*name, "return")) // it presses the button that has the focus
            json_object_set_new(keys, *name, action_of(*name, clicker));
    return keys;
}

static void add_row(GString *rows, const char *keys, const char *help) {
    g_autofree char *row = g_markup_printf_escaped("<tr><th>%s</th><td>%s</td></tr>\n", keys, help);
    g_string_append(rows, row);
}

char *page_key_help(bool clicker) {
    GString *rows = g_string_new(NULL);
    g_autoptr(GArray) all = commands_in_order();
    for (unsigned i = 0; i < all->len; i++) {
        ListedCommand listed = g_array_index(all, ListedCommand, i);
        bool shows_a_panel = listed.id == COMMAND_LESSON_KEY && lesson_key_at(listed.argument, NULL)->panel;
        const char *keys = command_keys_shown(&listed, clicker);
        if (actions[listed.id] || shows_a_panel)
            add_row(rows, keys, listed.id == COMMAND_PAUSE ? "play and pause" : listed.command.help);
    }
    add_row(rows, "N", "the lecturer's notes");
    return g_string_free(rows, false);
}
