#include "app/present/menu.h"

MenuColumn menu_column(const State *state, int column) {
    static const char *const headings[MENU_COLUMNS] = {"Lessons", "Modes", "Actions"};
    MenuColumn menu = {.heading = headings[column]};
    const Lesson *lesson = state_lesson(state);
    for (int i = 0; column == MENU_LESSONS && i < lesson_count(); i++)
        menu.items[menu.count++] =
            (MenuItem){lesson_at(i)->label, {lesson_at(i)->key}, COMMAND_LESSON, i, i == state->lesson};
    for (int i = 0; column == MENU_MODES && i < lesson->mode_count; i++)
        menu.items[menu.count++] =
            (MenuItem){lesson->modes[i].label, "", COMMAND_MODE, i, i == state->choices[state->lesson].mode};
    for (CommandId id = 0; column == MENU_ACTIONS && id < COMMANDS; id++) {
        if (id == COMMAND_HELP) { // some keyboards have no key of their own for these
            menu.items[menu.count++] = (MenuItem){"Larger text", "+", COMMAND_ZOOM, 1};
            menu.items[menu.count++] = (MenuItem){"Smaller text", "−", COMMAND_ZOOM, -1};
        }
        if (!command_at(id)->menu_label)
            continue;
        MenuItem *item = &menu.items[menu.count++];
        *item = (MenuItem){.label = command_at(id)->menu_label, .command = id, .argument = 1};
        g_strlcpy(item->key, command_at(id)->shown, sizeof item->key);
    }
    return menu;
}

void menu_open(State *state, Point at) {
    state->overlay = OVERLAY_MENU;
    state->menu_at = at;
    state->menu_column = MENU_LESSONS;
    state->menu_row = state->lesson;
}

void menu_move(State *state, int columns, int rows) {
    state->menu_column = (state->menu_column + columns + MENU_COLUMNS) % MENU_COLUMNS;
    int count = menu_column(state, state->menu_column).count;
    if (count > 0)
        state->menu_row = (MIN(state->menu_row, count - 1) + rows + count) % count;
}
