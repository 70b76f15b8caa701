#include "app/present/menu.h"

#include "app/present/user_commands.h"

static void add_item(GArray *items, MenuItem item) {
    g_array_append_val(items, item);
}

static void add_actions(GArray *items, const State *state) {
    g_autoptr(GArray) commands = commands_in_order();
    for (unsigned i = 0; i < commands->len; i++) {
        ListedCommand listed = g_array_index(commands, ListedCommand, i);
        if (listed.id == COMMAND_HELP) { // some keyboards have no key of their own for these
            add_item(items, (MenuItem){"Larger text", {"+"}, COMMAND_ZOOM, 1});
            add_item(items, (MenuItem){"Smaller text", {"−"}, COMMAND_ZOOM, -1});
        }
        if (!listed.command.menu_label || !command_applies(state, false, listed.id))
            continue;
        MenuItem item = {
            .label = listed.command.menu_label, .command = listed.id, .argument = listed.argument};
        g_strlcpy(item.key.text, listed.command.shown, sizeof item.key.text);
        add_item(items, item);
    }
}

GArray *menu_items(const State *state, int column) {
    GArray *items = g_array_new(false, false, sizeof(MenuItem));
    const Lesson *lesson = state_lesson(state);
    for (int i = 0; column == MENU_LESSONS && i < lesson_count(); i++)
        add_item(items, (MenuItem){lesson_at(i)->label, lesson_key(lesson_at(i)), COMMAND_LESSON, i,
                                   i == state->lesson && state_shows_lesson(state)});
    for (int i = 0; column == MENU_MODES && state_shows_lesson(state) && i < lesson->mode_count; i++)
        add_item(items,
                 (MenuItem){
                     lesson->modes[i].label, {""}, COMMAND_MODE, i, i == state->choices[state->lesson].mode});
    if (column == MENU_ACTIONS)
        add_actions(items, state);
    return items;
}

int menu_row_count(const State *state, int column) {
    g_autoptr(GArray) items = menu_items(state, column);
    return (int)items->len;
}

void menu_open(State *state, Point at) {
    state->overlay = OVERLAY_MENU;
    state->menu_at = at;
    state->menu_column = MENU_LESSONS;
    state->menu_row = state->lesson;
}

void menu_move(State *state, int columns, int rows) {
    state->menu_column = (state->menu_column + columns + MENU_COLUMNS) % MENU_COLUMNS;
    int count = menu_row_count(state, state->menu_column);
    if (count > 0)
        state->menu_row = (MIN(state->menu_row, count - 1) + rows + count) % count;
}
