// The code pane: what this mode changed, why that helps, and what its kernel takes of the GPU.
#include "app/screen/frame.h"
#include "app/screen/reasons.h"
#include "app/screen/source.h"

static void draw_facts(Canvas *canvas, Rect row, const Record *record) {
    if (*record_text(record, "kernel"))
        canvas_text(canvas, row, (TextStyle){.size = TEXT_BODY, .ink = INK_ACCENT, .may_elide = true},
                    "%s: %s registers, %s shared, %s occupancy", record_text(record, "kernel"),
                    format_count(record_figure(record, "registers")).text,
                    format_bytes(record_figure(record, "shared_bytes")).text,
                    format_percent(record_figure(record, "occupancy")).text);
}

// The mode before in the same group, unless this one is the first or a library's.
static int predecessor(const Lesson *lesson, int mode) {
    return mode > 0 && g_strcmp0(lesson->modes[mode].group, lesson->modes[mode - 1].group) == 0 ? mode - 1
                                                                                                : -1;
}

static bool has_line(const GArray *lines, CodeChange change) {
    for (unsigned i = 0; i < lines->len; i++)
        if (g_array_index(lines, CodeLine, i).change == change && *g_array_index(lines, CodeLine, i).text)
            return true;
    return false;
}

void draw_code_pane(Canvas *canvas, Rect area, const Scene *scene) {
    const Lesson *lesson = scene->lesson;
    Rect inside = draw_panel(canvas, area, NULL), heading = cut_top(&inside, LINE_HEIGHT + 8);
    draw_facts(canvas, cut_bottom(&inside, LINE_HEIGHT + 4), scene->record);
    canvas_paragraph(canvas, cut_bottom(&inside, 104), (TextStyle){.size = TEXT_BODY},
                     reason_for(lesson->name, lesson->modes[scene->mode].name));
    canvas_fill(canvas, centred(cut_bottom(&inside, 8), inside.w, 1.5), 0, INK_GRID);

    // A difference says little where nothing is left of the mode before, or where it is too long to take in.
    int before = scene->state->code == CODE_PANE_WHOLE ? -1 : predecessor(lesson, scene->mode);
    g_autoptr(GArray) own = source_of(lesson->name, lesson->modes[scene->mode].name);
    g_autoptr(GArray) earlier = source_of(lesson->name, lesson->modes[MAX(before, 0)].name);
    g_autoptr(GArray) whole = source_merged(earlier, own), near = source_changes(earlier, own);
    GArray *changes = code_fits(canvas, inside, whole) ? whole : near;
    bool as_change =
        before >= 0 && near->len > 0 && has_line(whole, CODE_SAME) && code_fits(canvas, inside, changes);
    if (as_change)
        canvas_text(canvas, heading, (TextStyle){.ink = INK_MUTED}, "what changed from %s",
                    lesson->modes[before].name);
    else
        canvas_text(canvas, heading, (TextStyle){.ink = INK_MUTED}, "the lines of %s",
                    lesson->modes[scene->mode].name);
    draw_code(canvas, inside, as_change ? changes : own, false);
}
