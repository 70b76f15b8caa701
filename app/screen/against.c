#include "app/screen/against.h"

#include "app/screen/tiles.h"

enum { STRIP_HEIGHT = 82, KEY_SIDE = 18 };

Counterpart scene_counterpart(const Scene *scene, int mode) {
    if (!scene->setup->against)
        return (Counterpart){NULL, "--against FILE gives a second recording to compare with"};
    return counterpart_in(scene->setup->against, scene->rungs[mode]);
}

MachineNames machine_names(const Record *own, const Record *other) {
    MachineNames names = {device_in_brief(own->device), device_in_brief(other->device)};
    if (g_str_equal(names.own.text, names.other.text)) {
        g_strlcat(names.own.text, own->recorded ? " (first)" : " (live)", sizeof names.own.text);
        g_strlcat(names.other.text, own->recorded ? " (second)" : " (recorded)", sizeof names.other.text);
    }
    return names;
}

static void draw_key(Canvas *canvas, Rect *row, Ink ink) {
    canvas_fill(canvas, centred(cut_left(row, KEY_SIDE), KEY_SIDE, KEY_SIDE), 4, ink);
    cut_left(row, 10);
}

// Free it.
static char *speed_in_words(const Record *record) {
    const Figure *figure = lesson_ladder_figure(record->lesson);
    double amount = record_figure(record, figure), share = record_figure(record, figure_limit_share);
    g_autofree char *speed = record->lesson->ladder_rate
                                 ? g_strdup_printf("%s %s", format_precise(amount).text, figure->unit)
                                 : g_strdup(format_ms(amount).text);
    if (record_is_cached(record))
        return g_strdup_printf("%s, from a cache", speed);
    return isnan(share) ? g_strdup_printf("%s, with no known ceiling", speed)
                        : g_strdup_printf("%s, %s of its ceiling", speed, format_percent(share).text);
}

static void draw_machine(Canvas *canvas, Rect box, Ink ink, const char *name, const char *remark,
                         const Record *record) {
    g_autofree char *speed = speed_in_words(record);
    Rect row = cut_top(&box, box.h / 2);
    draw_key(canvas, &row, ink);
    canvas_text(canvas, row, (TextStyle){.ink = INK_MUTED, .may_elide = true}, "%s%s", name, remark);
    canvas_text(canvas, (Rect){row.x, box.y, row.w, box.h}, (TextStyle){.size = 26, .bold = true}, "%s",
                speed);
}

static void draw_verdict(Canvas *canvas, Rect box, const Record *own, const Record *other) {
    double gain = gain_beyond_noise(speedup_over(own, other), own, other);
    bool other_code = records_differ_in_code(own, other);
    TextStyle style = {.ink = other_code ? INK_WARNING : INK_MUTED, .align = ALIGN_RIGHT};
    g_autofree char *named = g_strconcat(machine_names(own, other).own.text, " is", NULL);
    const char *subject = canvas_text_width(canvas, style, named) <= box.w ? named : "the first is";
    canvas_text(canvas, cut_top(&box, box.h / 2), style, "%s",
                other_code  ? "their code differs"
                : gain == 1 ? "within the noise"
                            : subject);
    canvas_text(canvas, box, (TextStyle){26, INK_ACCENT, ALIGN_RIGHT, .bold = true}, "%s",
                format_gain(gain).text);
}

void draw_against_strip(Canvas *canvas, Rect *area, const Scene *scene) {
    enum { VERDICT_WIDTH = 210 };
    if (!scene->setup->against || scene->hidden)
        return;
    Rect strip = cut_top(area, STRIP_HEIGHT), inside = inset(strip, PADDING, 8);
    cut_top(area, GAP / 2.0);
    canvas_fill(canvas, strip, RADIUS, INK_PANEL);
    Counterpart counterpart = scene_counterpart(scene, scene->mode);
    const Record *own = scene->record, *other = counterpart.other;
    if (!other) {
        canvas_text(canvas, inside, (TextStyle){.size = TEXT_BODY, .ink = INK_MUTED}, "Not compared: %s",
                    counterpart.why_not);
        return;
    }
    MachineNames names = machine_names(own, other);
    g_autofree char *recorded = g_strconcat(" · ◆ ", other->date, NULL);
    double width = (inside.w - VERDICT_WIDTH) / 2 - GAP;
    draw_machine(canvas, cut_left(&inside, width), INK_ACCENT, names.own.text, "", own);
    cut_left(&inside, GAP);
    draw_machine(canvas, cut_left(&inside, width), INK_OTHER_MACHINE, names.other.text, recorded, other);
    draw_verdict(canvas, cut_right(&inside, VERDICT_WIDTH), own, other);
}

void draw_against_key(Canvas *canvas, Rect *ladder, const Scene *scene) {
    int named = -1; // a GPU, where there is one
    for (int mode = 0; mode < scene->lesson->mode_count; mode++)
        if (scene_counterpart(scene, mode).other && (named < 0 || record_ran_on_gpu(scene->rungs[mode])))
            named = mode;
    if (named < 0)
        return;
    Rect row = cut_bottom(ladder, LINE_HEIGHT);
    canvas_fill(canvas, centred(cut_left(&row, 28), 28, OTHER_BAR_HEIGHT), 3, INK_OTHER_MACHINE);
    cut_left(&row, 10);
    canvas_text(canvas, row, (TextStyle){.ink = INK_MUTED, .may_elide = true}, "%s",
                machine_names(scene->rungs[named], scene_counterpart(scene, named).other).other.text);
}
