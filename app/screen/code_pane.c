// The code pane: what this mode changed, why that helps, and what its kernel takes of the GPU.
#include <string.h>

#include "app/screen/frame.h"
#include "app/screen/source.h"

static void draw_facts(Canvas *canvas, Rect row, const Record *record) {
    if (*record_text(record, figure_kernel))
        canvas_text(canvas, row, (TextStyle){.size = TEXT_BODY, .ink = INK_ACCENT, .may_elide = true},
                    "%s: %s registers, %s shared, %s occupancy", record_text(record, figure_kernel),
                    format_count(record_figure(record, figure_registers)).text,
                    format_bytes(record_figure(record, figure_shared_bytes)).text,
                    format_percent(record_figure(record, figure_occupancy)).text);
}

// The mode before, if it is in the same group; or -1.
static int predecessor(const Lesson *lesson, int mode) {
    return mode > 0 && g_strcmp0(lesson->modes[mode].group, lesson->modes[mode - 1].group) == 0 ? mode - 1
                                                                                                : -1;
}

// Braces and empty lines do not count.
static bool has_line(const GArray *lines, CodeChange change) {
    for (unsigned i = 0; i < lines->len; i++)
        if (g_array_index(lines, CodeLine, i).change == change &&
            strlen(g_array_index(lines, CodeLine, i).text) > 8)
            return true;
    return false;
}

// A record shows the code that was measured. Where it has none, this build's stands in.
static Source source_of(const Scene *scene, int mode) {
    const Record *record = mode == scene->mode ? scene->source : scene->rungs[mode];
    return record && record->source.text ? record->source : scene->lesson->modes[mode].source;
}

// False where a difference would say little: nothing is left of the mode before, or it is too long to take
// in.
static bool draw_change(Canvas *canvas, Rect heading, Rect box, const Scene *scene, const GArray *own) {
    enum { MOST_LINES_COMPARED = 500 };
    int before = predecessor(scene->lesson, scene->mode);
    if (before < 0)
        return false;
    g_autoptr(GArray) earlier = source_split(source_of(scene, before));
    if (MAX(earlier->len, own->len) > MOST_LINES_COMPARED)
        return false;
    g_autoptr(GArray) whole = source_merged(earlier, own), near = source_changes(earlier, own);
    GArray *changes = code_pages(canvas, box, whole) == 1 ? whole : near;
    if (near->len == 0 || !has_line(whole, CODE_SAME) || code_pages(canvas, box, changes) > 1)
        return false;
    canvas_text(canvas, heading, (TextStyle){.ink = INK_MUTED}, "what changed from %s",
                scene->lesson->modes[before].name);
    draw_code(canvas, box, changes, 0, false);
    return true;
}

static void draw_file(Canvas *canvas, Rect heading, Rect box, const Scene *scene, const GArray *own) {
    Source source = source_of(scene, scene->mode);
    int pages = code_pages(canvas, box, own), page = (scene->state->code_page % pages + pages) % pages;
    TextStyle style = {.ink = INK_ACCENT, .align = ALIGN_RIGHT};
    if (pages > 1)
        cut_right(&heading, canvas_text(canvas, heading, style, "page %d of %d%s", page + 1, pages,
                                        scene->as_slide ? "" : ": [ and ] turn") +
                                GAP);
    canvas_text(canvas, heading, (TextStyle){.ink = INK_MUTED, .may_elide = true}, "%s",
                source.path ? source.path : "the recording has no code for this rung");
    draw_code(canvas, box, own, page, false);
}

void draw_code_pane(Canvas *canvas, Rect area, const Scene *scene) {
    Rect inside = draw_panel(canvas, area, NULL), heading = cut_top(&inside, LINE_HEIGHT + 8);
    draw_facts(canvas, cut_bottom(&inside, LINE_HEIGHT + 4), scene->record);
    canvas_paragraph(canvas, cut_bottom(&inside, 104), (TextStyle){.size = TEXT_BODY},
                     scene_mode(scene)->why);
    canvas_fill(canvas, centred(cut_bottom(&inside, 8), inside.w, 1.5), 0, INK_GRID);
    g_autoptr(GArray) own = source_split(source_of(scene, scene->mode));
    if (scene->state->code == CODE_PANE_WHOLE || !draw_change(canvas, heading, inside, scene, own))
        draw_file(canvas, heading, inside, scene, own);
}
