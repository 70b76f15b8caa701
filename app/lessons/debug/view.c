// A bug in three steps: the symptom, the tool's report with its cause, and the fix.
#include "app/lessons/debug/view.h"

#include "app/screen/source.h"

enum { HEADING_HEIGHT = 42, STEP_TILE_HEIGHT = TILE_HEIGHT, LEAST_HEIGHT_WITH_TILES = 740, WIDE_TILE = 430 };

Steps debug_steps(const Scene *scene) {
    bool known = debug_bug_of(scene_mode(scene)) < BUGS;
    return known ? (Steps){DEBUG_STEPS, STEP_FIX, .waits = true} : (Steps){0};
}

// The steps so far, in a few words each. Those to come give nothing away.
static void draw_step_tiles(Canvas *canvas, Rect row, const Scene *scene) {
    int current = scene_step(scene);
    for (int step = 0; step < DEBUG_STEPS; step++) {
        Rect box = column_of(row, step, DEBUG_STEPS, GAP), inside = draw_panel(canvas, box, NULL);
        Tile tile = debug_step_tile(scene, step, inside.w >= WIDE_TILE);
        if (step == current)
            canvas_outline(canvas, inset(box, 1.5, 1.5), RADIUS, 3, INK_ACCENT);
        canvas_text(canvas, cut_top(&inside, 30),
                    (TextStyle){TEXT_BODY, step == current ? INK_ACCENT : INK_MUTED, .bold = true}, "%s",
                    tile.label);
        if (step == current + 1 && !scene->as_slide)
            canvas_text(canvas, inside, (TextStyle){TEXT_BODY, INK_MUTED}, "] shows it");
        if (step > current)
            continue;
        canvas_text(canvas, cut_bottom(&inside, 28), (TextStyle){TEXT_BODY, INK_MUTED}, "%s", tile.note);
        canvas_text(canvas, inside, (TextStyle){36, tile.ink, .bold = true}, "%s", tile.value);
    }
}

static void draw_command(Canvas *canvas, Rect row, const char *tool, const Scene *scene) {
    canvas_text(canvas, row, (TextStyle){TEXT_BODY, INK_TEXT, .mono = true}, "$ %s%s%spetalscope-debug %s",
                *tool ? "compute-sanitizer --tool " : "", tool, *tool ? " " : "", scene_mode(scene)->name);
}

// A square for each answer. Their count is measured, and their places are not.
static void draw_answers(Canvas *canvas, Rect box, int wrong) {
    enum { COLUMNS = 32, ROWS = BUG_FEATURES / COLUMNS };
    double side = fmin(box.w / COLUMNS, box.h / ROWS);
    box = centred(box, side * COLUMNS, side * ROWS);
    for (int i = 0; i < BUG_FEATURES; i++) {
        int column = i / ROWS, row = i % ROWS;
        Rect cell = inset((Rect){box.x + side * column, box.y + side * row, side, side}, 3, 3);
        if (wrong < 0) {
            canvas_outline(canvas, cell, 5, 2, INK_BAR);
        } else if (i < BUG_FEATURES - wrong) {
            canvas_fill(canvas, cell, 5, INK_KERNEL);
        } else {
            canvas_tint(canvas, cell, 5, INK_FAULT, 0.25);
            Rect cross = inset(cell, side / 5, side / 5);
            canvas_line(canvas, (Point){cross.x, cross.y}, (Point){cross.x + cross.w, cross.y + cross.h}, 3,
                        INK_FAULT);
            canvas_line(canvas, (Point){cross.x + cross.w, cross.y}, (Point){cross.x, cross.y + cross.h}, 3,
                        INK_FAULT);
        }
    }
}

static void draw_symptom(Canvas *canvas, Rect heading, Rect box, const Scene *scene) {
    int wrong = debug_wrong_matches(scene->record);
    draw_command(canvas, heading, "", scene);
    canvas_heading(canvas, cut_top(&box, 110),
                   (TextStyle){44, wrong ? INK_BAD : INK_TEXT, .bold = true, .mono = true},
                   record_text(scene->record, figure_symptom));
    canvas_text(canvas, cut_bottom(&box, 56), (TextStyle){26, INK_MUTED, ALIGN_CENTRE},
                "Each square is one thread's search for its best match%s",
                wrong < 0   ? ". No answer came back."
                : wrong > 0 ? ". A cross is a wrong answer."
                            : ". All are right.");
    draw_answers(canvas, box, wrong);
}

// Cuts the room for those lines off the top of the box, and draws them.
static void draw_lines_on_top(Canvas *canvas, Rect *box, const GArray *lines, double row_height, bool plain) {
    Rect room = {box->x, box->y, box->w, lines->len * row_height};
    while (room.h < box->h / 2 && code_pages(canvas, room, lines) > 1) // a line has wrapped
        room.h += row_height;
    draw_code(canvas, cut_top(box, fmin(room.h, box->h / 2)), lines, 0, plain);
}

// Which cell a thread reads first has nothing to do with the race, so that sum is left out.
static const char *without_detail(const char *text) {
    g_autoptr(GRegex) read = g_regex_new("Bits (other = tile)\\[.*\\]", 0, 0, NULL);
    g_autofree char *brief = g_regex_replace(read, text, -1, 0, "\\1[…]", 0, NULL);
    return brief ? interned(brief) : text;
}

// How many kernels begin in the first `count` lines.
static int kernels_in(const GArray *lines, unsigned count) {
    int kernels = 0;
    for (unsigned i = 0; i < count; i++)
        kernels += g_str_has_prefix(g_array_index(lines, CodeLine, i).text, "__global__");
    return kernels;
}

// Of a bug's kernels, the lines that the report names; and `with_fix`, those that change or come just before
// a new one.
static GArray *lines_that_matter(const Mode *mode, const Record *record, bool with_fix) {
    static const char *const notes[] = {
        [CODE_ADDED] = "the fix", [CODE_REMOVED] = "the bug", [CODE_MARKED] = "reported"};
    g_autoptr(GArray) all = debug_fixed_kernels(mode, record);
    GArray *lines = g_array_new(false, false, sizeof(CodeLine));
    for (unsigned i = 0; i < all->len; i++) {
        CodeLine line = g_array_index(all, CodeLine, i);
        bool before_new = i + 1 < all->len && g_array_index(all, CodeLine, i + 1).change == CODE_ADDED;
        line.note = with_fix && record ? notes[line.change] : NULL;
        if (line.note && kernels_in(all, all->len) > 1) {
            g_autofree char *note = g_strdup_printf("%s in kernel %d", line.note, kernels_in(all, i));
            line.note = interned(note);
        }
        if (line.change == CODE_MARKED)
            line.text = without_detail(line.text);
        if (with_fix ? line.change != CODE_SAME || before_new : line.change == CODE_MARKED)
            g_array_append_val(lines, line);
    }
    return lines;
}

static void draw_report(Canvas *canvas, Rect heading, Rect box, const Scene *scene, Bug bug) {
    g_autoptr(GArray) report = debug_report_lines(scene->record, true);
    g_autoptr(GArray) named = lines_that_matter(scene_mode(scene), scene->record, false);
    draw_command(canvas, heading, mode_says(scene_mode(scene), "tool"), scene);
    draw_lines_on_top(canvas, &box, report, 37, true);
    cut_top(&box, 6);
    draw_lines_on_top(canvas, &box, named, 42, false);
    cut_top(&box, 8);
    Rect row = cut_top(&box, HEADING_HEIGHT);
    cut_right(&row,
              canvas_text(canvas, row, (TextStyle){.ink = INK_MUTED, .align = ALIGN_RIGHT}, "schematic") +
                  GAP);
    canvas_text(canvas, row, (TextStyle){26, INK_BAD, .bold = true}, "%s", debug_story(bug)->cause);
    debug_draw_cause(canvas, inset(box, 0, 4), bug, false);
}

static void draw_fix(Canvas *canvas, Rect heading, Rect box, const Scene *scene, Bug bug) {
    g_autoptr(GArray) lines = lines_that_matter(scene_mode(scene), scene->record, true);
    canvas_text(canvas, heading, (TextStyle){TEXT_BODY, INK_MUTED}, "%s", debug_story(bug)->task);
    draw_lines_on_top(canvas, &box, lines, 46, false);
    cut_top(&box, GAP);
    canvas_fill(canvas, centred(box, 2, box.h), 0, INK_GRID);
    for (int fixed = 0; fixed < 2; fixed++) {
        Rect half = column_of(box, fixed, 2, 3 * GAP);
        canvas_text(canvas, cut_top(&half, HEADING_HEIGHT),
                    (TextStyle){30, fixed ? INK_GOOD : INK_BAD, .bold = true},
                    fixed ? "fixed" : "with the bug");
        debug_draw_cause(canvas, inset(half, 0, 6), bug, fixed);
    }
}

// The tool's name, what it looks for, and its verdict on the fixed kernels.
static void draw_tool(Canvas *canvas, Rect row, const Mode *mode, bool clean) {
    cut_left(&row,
             canvas_text(canvas, row, (TextStyle){36, .bold = true}, "%s", mode_says(mode, "tool")) + GAP);
    if (clean)
        canvas_text(canvas, row, (TextStyle){30, INK_GOOD, ALIGN_RIGHT, .bold = true}, "✓ finds none");
    canvas_text(canvas, row, (TextStyle){28, INK_MUTED}, "looks for %s",
                debug_story(debug_bug_of(mode))->looked_for);
}

// Each tool in a row of its own, over its last line or the fix that it led to.
static void draw_three_tools(Canvas *canvas, Rect heading, Rect box, const Scene *scene) {

    bool with_fixes = scene_step(scene) == STEP_FIX;
    g_autoptr(GArray) report = debug_report_lines(scene->record, true);
    canvas_text(canvas, heading, (TextStyle){TEXT_BODY, INK_MUTED}, "%s",
                with_fixes ? "each tool, and the fix that it led to"
                           : "what each tool of compute-sanitizer says");
    if (!scene->record->ok && !with_fixes) {
        draw_code(canvas, box, report, 0, true);
        return;
    }
    double height = box.h / BUG_FIXED;
    for (int m = 0; m < scene->lesson->mode_count; m++) {
        const Mode *mode = &scene->lesson->modes[m];
        Bug bug = debug_bug_of(mode);
        if (bug >= BUG_FIXED)
            continue;
        Rect row = cut_top(&box, height);
        canvas_fill(canvas, cut_top(&row, 1.5), 0, INK_GRID);
        row = inset(row, 0, 12);
        draw_tool(canvas, cut_top(&row, 56), mode, scene->record->ok);
        g_autoptr(GArray) lines =
            with_fixes ? lines_that_matter(mode, NULL, true) : g_array_new(false, false, sizeof(CodeLine));
        if (!with_fixes && bug < report->len)
            g_array_append_vals(lines, &g_array_index(report, CodeLine, bug), 1);
        draw_code(canvas, row, lines, 0, !with_fixes);
    }
}

void debug_draw_steps(Canvas *canvas, Rect area, const Scene *scene) {
    Bug bug = debug_bug_of(scene_mode(scene));
    if (bug == BUGS) {
        debug_draw_whole_report(canvas, area, scene);
        return;
    }
    if (draw_why_empty(canvas, area, scene, scene->record))
        return;
    if (area.h >= LEAST_HEIGHT_WITH_TILES) {
        draw_step_tiles(canvas, cut_top(&area, STEP_TILE_HEIGHT), scene);
        cut_top(&area, GAP);
    }
    Rect box = draw_panel(canvas, area, NULL), heading = cut_top(&box, HEADING_HEIGHT);
    int step = scene_step(scene);
    if (step == STEP_SYMPTOM) {
        draw_step_label(canvas, &heading, scene, debug_wrong_matches(scene->record) > 0 ? "schematic" : NULL);
        draw_symptom(canvas, heading, box, scene);
    } else if (bug == BUG_FIXED) {
        draw_step_label(canvas, &heading, scene, NULL);
        draw_three_tools(canvas, heading, box, scene);
    } else if (step == STEP_REPORT) {
        draw_step_label(canvas, &heading, scene, NULL);
        draw_report(canvas, heading, box, scene, bug);
    } else {
        draw_step_label(canvas, &heading, scene, "schematic");
        draw_fix(canvas, heading, box, scene, bug);
    }
}

void debug_draw_whole_report(Canvas *canvas, Rect area, const Scene *scene) {
    enum { REPORT_HEIGHT = 256 };
    if (draw_why_empty(canvas, area, scene, scene->record))
        return;
    g_autoptr(GArray) report = debug_report_lines(scene->record, false);
    Rect box = draw_panel(canvas, cut_top(&area, REPORT_HEIGHT), "what compute-sanitizer says");
    draw_code(canvas, box, report, 0, true);
    cut_top(&area, GAP);

    bool fixed = debug_bug_of(scene_mode(scene)) == BUG_FIXED;
    const Mode *mode = &scene->lesson->modes[fixed ? scene_mode_named(scene, "race") : scene->mode];
    g_autoptr(GArray) whole = debug_fixed_kernels(mode, scene->record),
                      near_changes = source_changes(whole, 1);
    box = draw_panel(canvas, area,
                     fixed ? "the last of the three fixes (+)"
                           : "the lines that it names (>), and the fix (− and +)");
    draw_code(canvas, box, code_pages(canvas, box, whole) == 1 ? whole : near_changes, 0, false);
}
