// What lies over a lesson: the menu, help and the timing overlay.
#include "app/present/menu.h"
#include "app/screen/frame.h"
#include "app/screen/spans.h"

enum { ITEM_HEIGHT = 46, COLUMN_WIDTH = 340 };

static Rect draw_sheet(Canvas *canvas, Rect box) {
    canvas_begin_layer(canvas);
    canvas_fill(canvas, box, RADIUS, INK_PANEL);
    canvas_outline(canvas, box, RADIUS, 2, INK_BAR);
    return inset(box, PADDING + 6, PADDING - 4);
}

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
    cut_right(&row,
              canvas_text(canvas, row, (TextStyle){.ink = INK_MUTED, .align = ALIGN_RIGHT}, "%s", item->key));
    TextStyle style = {
        .size = TEXT_BODY, .ink = item->current ? INK_ACCENT : INK_TEXT, .bold = item->current};
    canvas_text(canvas, row, style, "%s", item->label);
}

void draw_menu(Canvas *canvas, Rect whole, const Scene *scene) {
    const State *state = scene->state;
    MenuColumn columns[MENU_COLUMNS];
    int rows = 0;
    for (int c = 0; c < MENU_COLUMNS; c++) {
        columns[c] = menu_column(state, c);
        rows = MAX(rows, columns[c].count);
    }
    Rect box =
        centred(whole, MENU_COLUMNS * COLUMN_WIDTH + 2 * PADDING, (rows + 1) * ITEM_HEIGHT + 2 * PADDING);
    if (!isnan(state->menu_at.x)) {
        box.x = fmax(0, fmin(state->menu_at.x, whole.w - box.w - GAP));
        box.y = fmax(0, fmin(state->menu_at.y, whole.h - box.h - GAP));
    }
    Rect inside = draw_dialog(canvas, whole, box);
    for (int c = 0; c < MENU_COLUMNS; c++) {
        Rect column = column_of(inside, c, MENU_COLUMNS, GAP);
        canvas_text(canvas, inset(cut_top(&column, ITEM_HEIGHT), 14, 0),
                    (TextStyle){.ink = INK_MUTED, .bold = true}, "%s", columns[c].heading);
        for (int r = 0; r < columns[c].count; r++) {
            Rect row = cut_top(&column, ITEM_HEIGHT);
            draw_item(canvas, row, &columns[c].items[r], c == state->menu_column && r == state->menu_row);
            canvas_target(canvas, row, COMMAND_MENU_ITEM, c * MENU_ROWS + r);
        }
    }
}

static void draw_help_line(Canvas *canvas, Rect row, const char *term, const char *meaning) {
    canvas_text(canvas, cut_left(&row, 170), (TextStyle){.size = TEXT_BODY, .ink = INK_ACCENT, .bold = true},
                "%s", term);
    canvas_text(canvas, row, (TextStyle){.size = TEXT_BODY}, "%s", meaning);
}

void draw_help(Canvas *canvas, Rect whole, const Scene *scene) {
    enum { ROW = 38 };
    const Command *listed[COMMANDS];
    int count = 0;
    for (CommandId id = 0; id < COMMANDS; id++)
        if (command_at(id)->shown)
            listed[count++] = command_at(id);
    const Lesson *lesson = scene->lesson;
    int key_rows = ceil_div(count, 2), rows = key_rows + lesson->knob_count + 3;
    double row = fmin(ROW, (whole.h - 80) / rows);
    Rect inside = draw_dialog(canvas, whole, centred(whole, 1240, rows * row + 2 * PADDING));

    TextStyle heading = {.size = 28, .bold = true};
    canvas_text(canvas, cut_top(&inside, row), heading, "Keys");
    Rect keys = cut_top(&inside, key_rows * row);
    for (int i = 0; i < count; i++) {
        Rect column = column_of(keys, i / key_rows, 2, GAP);
        draw_help_line(canvas, (Rect){column.x, column.y + i % key_rows * row, column.w, row},
                       listed[i]->shown, listed[i]->help);
    }
    cut_top(&inside, row / 2);
    const Mode *mode = &lesson->modes[scene->mode];
    canvas_text(canvas, cut_top(&inside, 1.5 * row), heading, "%s: %s", mode->label, mode->summary);
    for (int i = 0; i < lesson->knob_count; i++)
        draw_help_line(canvas, cut_top(&inside, row), lesson->knobs[i].name, lesson->knobs[i].help);
}

static void draw_window_status(Canvas *canvas, Rect row, const WindowStatus *window) {
    TextStyle style = {.ink = INK_MUTED, .may_elide = true};
    cut_left(&row, canvas_text(canvas, row, style, "%s frames a second, %s each · ",
                               format_count(window->frames_per_s).text, format_ms(window->frame_ms).text));
    if (window->why_no_interop)
        canvas_text(canvas, row, style, "pictures go through the host: %s", window->why_no_interop);
    else
        canvas_text(canvas, row, style, "pictures written by CUDA into OpenGL: %s",
                    format_count((double)window->interop_count).text);
}

void draw_timing(Canvas *canvas, Rect area, const Scene *scene) {
    Rect inside = draw_sheet(canvas, cut_bottom(&area, 400));
    if (scene->window)
        draw_window_status(canvas, cut_bottom(&inside, LINE_HEIGHT + 6), scene->window);
    draw_run(canvas, inside, scene);
}
