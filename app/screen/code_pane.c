// The code pane: what this mode changed, or its whole file, and what its kernel takes of the GPU.
#include "app/screen/frame.h"
#include "app/screen/source.h"

enum { MOST_LINES_COMPARED = 500, HEADING_HEIGHT = 40 };

// Where less of a rung than this is in another, their difference is harder to read than the rung itself.
static const double LEAST_LIKENESS = 0.3;

// A record shows the code that was measured. Where it has none, this build's stands in; and where they are
// the same, this build knows best on which line of the file it starts.
static Source source_of(const Scene *scene, int mode) {
    const Record *record = mode == scene->mode ? scene->source : scene->rungs[mode];
    Source built = scene->lesson->modes[mode].source;
    return record && record->source.text && record->source.text != built.text ? record->source : built;
}

// Rungs of different groups solve the problem in different ways, whatever lines they share.
static double likeness_to(const Scene *scene, int mode, const GArray *own) {
    if (g_strcmp0(scene->lesson->modes[mode].group, scene_mode(scene)->group) != 0)
        return 0;
    g_autoptr(GArray) other = source_split(source_of(scene, mode));
    return MAX(other->len, own->len) <= MOST_LINES_COMPARED ? source_likeness(other, own) : 0;
}

// The rung that this one's code grew from: its rival, or else the most alike of those before it; or -1.
static int origin_of(const Scene *scene, const GArray *own) {
    int rival = lesson_rival(scene->lesson, scene->mode), origin = -1;
    if (rival >= 0 && rival < scene->mode && likeness_to(scene, rival, own) >= LEAST_LIKENESS)
        return rival;
    double most = LEAST_LIKENESS;
    for (int mode = 0; mode < scene->mode; mode++) {
        double likeness = likeness_to(scene, mode, own);
        origin = likeness >= most ? mode : origin;
        most = fmax(most, likeness);
    }
    return origin;
}

// With as much around each change as the fewest pages hold. NULL where no code has changed.
static GArray *changes_from(Canvas *canvas, Rect box, Source origin, const GArray *own) {
    static const int lines_around[] = {WHOLE_FUNCTIONS, 12, 6, 3, 1};
    g_autoptr(GArray) earlier = source_split(origin), merged = source_merged(earlier, own);
    g_autoptr(GArray) best = NULL;
    int fewest_pages = G_MAXINT;
    for (size_t i = 0; i < G_N_ELEMENTS(lines_around) && fewest_pages > 1; i++) {
        g_autoptr(GArray) changes = source_changes(merged, lines_around[i]);
        int pages = code_pages(canvas, box, changes);
        if (changes->len > 0 && pages < fewest_pages) {
            fewest_pages = pages;
            g_clear_pointer(&best, g_array_unref);
            best = g_steal_pointer(&changes);
        }
    }
    return g_steal_pointer(&best);
}

// Cuts "page 1 of 3" off the right of the row, with a dot for each page.
static void draw_page_number(Canvas *canvas, Rect *row, const Scene *scene, int page, int pages) {
    enum { MOST_DOTS = 12, DOT_PITCH = 20 };
    if (!scene->as_slide)
        cut_right(row, canvas_text(canvas, *row, (TextStyle){.ink = INK_MUTED, .align = ALIGN_RIGHT},
                                   "[ and ] turn") +
                           GAP);
    TextStyle style = {TEXT_BODY, INK_ACCENT, ALIGN_RIGHT, .bold = true};
    cut_right(row, canvas_text(canvas, *row, style, "page %d of %d", page + 1, pages) + GAP / 2.0);
    for (int i = pages - 1; i >= 0 && pages <= MOST_DOTS; i--) {
        Rect dot = cut_right(row, DOT_PITCH);
        canvas_dot(canvas, (Point){dot.x + dot.w / 2, dot.y + dot.h / 2}, i == page ? 7 : 5,
                   i == page ? INK_ACCENT : INK_BAR);
    }
    cut_right(row, GAP);
}

// Cuts its row off the bottom of the box, if the record has a kernel.
static void draw_kernel_facts(Canvas *canvas, Rect *box, const Record *record) {
    if (!*record_text(record, figure_kernel))
        return;
    double shared_bytes = record_figure(record, figure_shared_bytes);
    Rect row = cut_bottom(box, LINE_HEIGHT);
    canvas_fill(canvas, centred(cut_bottom(box, 12), box->w, 1.5), 0, INK_GRID);
    canvas_text(canvas, row, (TextStyle){.ink = INK_MUTED, .may_elide = true},
                "%s: %s registers, %s shared memory, at most %s occupancy",
                record_text(record, figure_kernel),
                format_count(record_figure(record, figure_registers)).text,
                shared_bytes == 0 ? "no" : format_bytes(shared_bytes).text,
                format_percent(record_figure(record, figure_occupancy)).text);
}

void draw_code_pane(Canvas *canvas, Rect area, const Scene *scene) {
    Rect box = draw_panel(canvas, area, NULL), heading = cut_top(&box, HEADING_HEIGHT);
    cut_top(&box, 6);
    draw_kernel_facts(canvas, &box, scene->record);

    Source source = source_of(scene, scene->mode);
    g_autoptr(GArray) own = source_split(source);
    int origin = scene->state->code == CODE_PANE_CHANGES ? origin_of(scene, own) : -1;
    g_autoptr(GArray) changes = origin >= 0 ? changes_from(canvas, box, source_of(scene, origin), own) : NULL;
    const GArray *lines = changes ? changes : own;

    int pages = code_pages(canvas, box, lines), page = (scene->state->code_page % pages + pages) % pages;
    if (pages > 1)
        draw_page_number(canvas, &heading, scene, page, pages);
    TextStyle style = {TEXT_BODY, INK_MUTED, .bold = true, .may_elide = true};
    if (changes)
        canvas_text(canvas, heading, style, "what changed from %s: − removed, + added",
                    scene->lesson->modes[origin].name);
    else
        canvas_text(canvas, heading, style, "%s",
                    source.path ? source.path : "the recording has no code for this rung");
    draw_code(canvas, box, lines, page, false);
}
