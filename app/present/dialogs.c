#include "app/present/dialogs.h"

#include "app/present/menu.h"
#include "app/present/user_commands.h"
#include "app/screen/frame.h"

enum { ITEM_HEIGHT = 46, COLUMN_WIDTH = 340 };

// A click anywhere else closes it.
static Rect draw_dialog(Canvas *canvas, Rect whole, Rect box) {
    canvas_tint(canvas, whole, 0, INK_BACKGROUND, 0.72);
    Rect inside = draw_sheet(canvas, box);
    canvas_target(canvas, whole, COMMAND_CLOSE, 1);
    return inside;
}

static void draw_item(Canvas *canvas, Rect row, const MenuItem *item, bool highlighted) {
    if (highlighted)
        canvas_fill(canvas, row, 10, INK_RAISED);
    row = inset(row, 14, 0);
    cut_right(&row, canvas_text(canvas, row, (TextStyle){.ink = INK_MUTED, .align = ALIGN_RIGHT}, "%s",
                                item->key.text));
    TextStyle style = {
        .size = TEXT_BODY, .ink = item->current ? INK_ACCENT : INK_TEXT, .bold = item->current};
    canvas_text(canvas, row, style, "%s", item->label);
}

static void draw_menu(Canvas *canvas, Rect whole, const Scene *scene) {
    static const char *const headings[MENU_COLUMNS] = {"Lessons", "Modes", "Actions"};
    const State *state = scene->state;
    int rows = 0;
    for (int c = 0; c < MENU_COLUMNS; c++)
        rows = MAX(rows, menu_row_count(state, c));
    double height = fmin(ITEM_HEIGHT, (whole.h - 2 * PADDING) / (rows + 1));
    Rect box = centred(whole, MENU_COLUMNS * COLUMN_WIDTH + 2 * PADDING, (rows + 1) * height + 2 * PADDING);
    if (!isnan(state->menu_at.x)) {
        box.x = fmax(0, fmin(state->menu_at.x, whole.w - box.w - GAP));
        box.y = fmax(0, fmin(state->menu_at.y, whole.h - box.h - GAP));
    }
    Rect inside = draw_dialog(canvas, whole, box);
    for (int c = 0; c < MENU_COLUMNS; c++) {
        Rect column = column_of(inside, c, MENU_COLUMNS, GAP);
        canvas_text(canvas, inset(cut_top(&column, height), 14, 0),
                    (TextStyle){.ink = INK_MUTED, .bold = true}, "%s", headings[c]);
        g_autoptr(GArray) items = menu_items(state, c);
        for (int r = 0; r < (int)items->len; r++) {
            Rect row = cut_top(&column, height);
            draw_item(canvas, row, &g_array_index(items, MenuItem, r),
                      c == state->menu_column && r == state->menu_row);
            canvas_target(canvas, row, COMMAND_MENU_ITEM, r * MENU_COLUMNS + c);
        }
    }
}

static void draw_help_line(Canvas *canvas, Rect row, const char *term, const char *meaning) {
    canvas_text(canvas, cut_left(&row, 170), (TextStyle){.size = TEXT_BODY, .ink = INK_ACCENT, .bold = true},
                "%s", term);
    canvas_text(canvas, row, (TextStyle){.size = TEXT_BODY}, "%s", meaning);
}

// Of UserKeys. A user view lists its own first, and then those that work there too.
static GArray *keys_for_help(const Scene *scene) {
    GArray *keys = g_array_new(false, false, sizeof(UserKey));
    bool on_user_view = scene->state->on_user_view;
    for (int i = 0; on_user_view && scene->user_view->keys[i].key; i++) {
        UserKey own = scene->user_view->keys[i];
        own.key = user_key_shown(&own, scene->state->clicker);
        bool walks_instead = scene->has_tour && g_str_equal(own.key, command_of(COMMAND_WALK, 1).shown);
        if (!walks_instead)
            g_array_append_val(keys, own);
    }
    g_autoptr(GArray) all = commands_in_order();
    for (unsigned i = 0; i < all->len; i++) {
        ListedCommand listed = g_array_index(all, ListedCommand, i);
        bool applies = listed.id == COMMAND_CURE ? on_user_view
                       : listed.id == COMMAND_USER_VIEW
                           ? scene->user_view != NULL
                           : command_applies(scene->state, scene->has_tour, listed.id);
        const char *shown = command_keys_shown(&listed, scene->state->clicker);
        if (shown && applies)
            g_array_append_vals(keys, &(UserKey){shown, NULL, listed.command.help}, 1);
    }
    return keys;
}

static void draw_help(Canvas *canvas, Rect whole, const Scene *scene) {
    enum { ROW = 38 };
    g_autoptr(GArray) all = keys_for_help(scene);
    const UserKey *listed = (const UserKey *)all->data;
    const Lesson *lesson = scene->lesson;
    int count = (int)all->len, key_rows = ceil_div(count, 2);
    int rows = key_rows + (state_shows_lesson(scene->state) ? lesson->knob_count + 3 : 1);
    double row = fmin(ROW, (whole.h - 80) / rows);
    Rect inside = draw_dialog(canvas, whole, centred(whole, 1240, rows * row + 2 * PADDING));

    TextStyle heading = {.size = 28, .bold = true};
    canvas_text(canvas, cut_top(&inside, row), heading, "Keys");
    Rect keys = cut_top(&inside, key_rows * row);
    for (int i = 0; i < count; i++) {
        Rect column = column_of(keys, i / key_rows, 2, GAP);
        draw_help_line(canvas, (Rect){column.x, column.y + i % key_rows * row, column.w, row}, listed[i].key,
                       listed[i].help);
    }
    if (!state_shows_lesson(scene->state))
        return;
    cut_top(&inside, row / 2);
    const Mode *mode = &lesson->modes[scene->mode];
    canvas_text(canvas, cut_top(&inside, 1.5 * row), heading, "%s: %s", mode->label, mode->summary);
    for (int i = 0; i < lesson->knob_count; i++)
        draw_help_line(canvas, cut_top(&inside, row), lesson->knobs[i].name, lesson->knobs[i].help);
}

void draw_dialogs(Canvas *canvas, Rect whole, const Scene *scene) {
    if (scene->state->overlay == OVERLAY_MENU)
        draw_menu(canvas, whole, scene);
    if (scene->state->overlay == OVERLAY_HELP)
        draw_help(canvas, whole, scene);
}
