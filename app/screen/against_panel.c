// Which optimisations matter more on which machine. Each gain is a ratio within one machine.
#include <stdlib.h>

#include "app/screen/against.h"
#include "app/screen/tiles.h"

enum {
    NAME_WIDTH = 300,
    VERDICT_WIDTH = 250,
    VALUE_WIDTH = 180,
    MOST_ROW_HEIGHT = 120,
    LEAST_ROW_HEIGHT = 58
};

// What one rung gains over the one that it grew from.
typedef struct {
    int mode, from;
    double own_gain, other_gain;
    double ratio; // of those two; exactly 1 where they are alike within the noise
    MachineNames names;
    bool on_gpu;
} Change;

static bool are_of_one_machine(const Record *a, const Record *b) {
    return a && b && a->recorded == b->recorded && g_str_equal(a->device, b->device);
}

// The rung that it is an optimisation of, or -1. Rungs of different groups may be timed in different ways.
static int rung_before(const Lesson *lesson, int mode) {
    int rival = lesson_rival(lesson, mode), from = rival >= 0 && rival < mode ? rival : mode - 1;
    bool one_scale = lesson->ladder_rate || lesson->ladder_time;
    return from >= 0 && (one_scale || g_strcmp0(lesson->modes[from].group, lesson->modes[mode].group) == 0)
               ? from
               : -1;
}

static void add_change(GArray *changes, const Scene *scene, int mode, int from) {
    const Record *own = scene->rungs[mode], *own_from = scene->rungs[from];
    const Record *other = scene_counterpart(scene, mode).other,
                 *other_from = scene_counterpart(scene, from).other;
    if (!are_of_one_machine(own, own_from) || !are_of_one_machine(other, other_from))
        return;
    double own_gain = speedup_over(own, own_from), other_gain = speedup_over(other, other_from);
    Change change = {mode,
                     from,
                     gain_beyond_noise(own_gain, own, own_from),
                     gain_beyond_noise(other_gain, other, other_from),
                     .names = machine_names(own, other),
                     .on_gpu = record_ran_on_gpu(own)};
    // Four times go into it, so it must stand out from the noise of both pairs.
    double ratio = change.own_gain == change.other_gain ? 1 : own_gain / other_gain;
    change.ratio = gain_beyond_noise(gain_beyond_noise(ratio, own, own_from), other, other_from);
    g_array_append_val(changes, change);
}

static GArray *changes_of(const Scene *scene) {
    GArray *changes = g_array_new(false, false, sizeof(Change));
    for (int mode = 0; mode < scene->lesson->mode_count; mode++)
        if (rung_before(scene->lesson, mode) >= 0)
            add_change(changes, scene, mode, rung_before(scene->lesson, mode));
    return changes;
}

static const Change *change_at(const GArray *changes, int index) {
    return &g_array_index(changes, Change, index);
}

// Of the changes on the GPUs, or where none of those differs, on the CPUs. NULL where all are alike.
static const Change *most_different(const GArray *changes) {
    const Change *most = NULL;
    for (int i = 0; i < (int)changes->len; i++) {
        const Change *change = change_at(changes, i);
        if (change->ratio != 1 &&
            (!most || (change->on_gpu == most->on_gpu ? fabs(log(change->ratio)) > fabs(log(most->ratio))
                                                      : change->on_gpu)))
            most = change;
    }
    return most;
}

static bool only_loses(const Change *change) {
    return fmax(change->own_gain, change->other_gain) <= 1;
}

// A change that loses speed matters more where it loses more, and any other where it gains more.
static bool matters_more_on_own(const Change *change) {
    return (change->own_gain > change->other_gain) != only_loses(change);
}

static const char *verdict_on(const Change *change) {
    return only_loses(change)                                ? "costs more on"
           : fmin(change->own_gain, change->other_gain) <= 1 ? "helps only on"
                                                             : "matters more on";
}

static const char *where_it_matters_more(const Change *change) {
    return (matters_more_on_own(change) ? &change->names.own : &change->names.other)->text;
}

static void write_title(const Scene *scene, char title[TITLE_SIZE]) {
    g_autoptr(GArray) changes = changes_of(scene);
    const Change *most = most_different(changes);
    if (most)
        g_snprintf(title, TITLE_SIZE, "“%s” %s the %s", scene->lesson->modes[most->mode].label,
                   verdict_on(most), where_it_matters_more(most));
    else
        g_strlcpy(title,
                  changes->len > 0 ? "Each change gains as much on one machine as on the other"
                                   : "There are no gains to compare here",
                  TITLE_SIZE);
}

static void write_sentence(G_GNUC_UNUSED const Scene *scene, char sentence[SENTENCE_SIZE]) {
    g_strlcpy(sentence,
              "Each bar is one machine against itself: the speed after a change, over the speed before it.",
              SENTENCE_SIZE);
}

// Gains multiply, so the scale is logarithmic. `least` and `most` are logarithms too.
typedef struct {
    double least, most;
} LogRange;

static double place_on(LogRange range, Rect track, double gain) {
    return track.x + (track.w - VALUE_WIDTH) * (log(gain) - range.least) / (range.most - range.least);
}

static void draw_gain(Canvas *canvas, Rect track, LogRange range, double gain, Ink ink, const char *machine) {
    double start = place_on(range, track, 1), end = place_on(range, track, gain);
    Rect bar = {fmin(start, end), track.y, fmax(4, fabs(end - start)), track.h};
    canvas_fill(canvas, inset(bar, 0, 3), 5, ink);
    if (canvas_is_pointed_at(canvas, track))
        canvas_hint(canvas, "on the %s: %s", machine, format_gain(gain).text);
    cut_left(&track, bar.x + bar.w + 10 - track.x);
    canvas_text(canvas, track, (TextStyle){.size = track.h >= 40 ? 26 : TEXT_SMALL}, "%s",
                format_gain(gain).text);
}

static void draw_two_lines(Canvas *canvas, Rect box, TextStyle style, const char *upper, const char *lower) {
    box = centred(box, box.w, 54);
    canvas_text(canvas, cut_top(&box, box.h / 2), style, "%s", upper);
    canvas_text(canvas, box, (TextStyle){.ink = INK_MUTED, .align = style.align, .may_elide = true}, "%s",
                lower);
}

static void draw_change(Canvas *canvas, Rect row, const Scene *scene, LogRange range, const Change *change) {
    const Mode *modes = scene->lesson->modes;
    bool chosen = change->mode == scene->mode;
    if (chosen)
        canvas_fill(canvas, inset(row, -10, 0), 10, INK_RAISED);
    g_autofree char *than = g_strconcat("after ", modes[change->from].label, NULL);
    draw_two_lines(canvas, cut_left(&row, NAME_WIDTH), (TextStyle){.size = TEXT_BODY, .bold = true},
                   modes[change->mode].label, than);
    Rect verdict = cut_right(&row, VERDICT_WIDTH);
    if (change->ratio == 1)
        canvas_text(canvas, verdict, (TextStyle){.ink = INK_MUTED, .align = ALIGN_RIGHT}, "alike on both");
    else
        draw_two_lines(canvas, verdict, (TextStyle){.align = ALIGN_RIGHT, .bold = true}, verdict_on(change),
                       where_it_matters_more(change));
    row = centred(row, row.w - GAP, fmin(row.h - 6, 84));
    draw_gain(canvas, cut_top(&row, row.h / 2), range, change->own_gain, INK_ACCENT, change->names.own.text);
    draw_gain(canvas, row, range, change->other_gain, INK_OTHER_MACHINE, change->names.other.text);
}

static LogRange range_of(const GArray *changes) {
    LogRange range = {0, log(2)};
    for (int i = 0; i < (int)changes->len; i++) {
        const Change *change = change_at(changes, i);
        range.least = fmin(range.least, log(fmin(change->own_gain, change->other_gain)));
        range.most = fmax(range.most, log(fmax(change->own_gain, change->other_gain)));
    }
    return range;
}

// Where not all fit, those furthest from the chosen rung are left out, but never the one that the title
// names.
static void keep_nearest(GArray *changes, int chosen, int room) {
    int named = most_different(changes) ? most_different(changes)->mode : -1;
    while ((int)changes->len > MAX(1, room)) {
        int furthest = -1;
        for (int i = 0; i < (int)changes->len; i++)
            if (change_at(changes, i)->mode != named &&
                (furthest < 0 || abs(change_at(changes, i)->mode - chosen) >
                                     abs(change_at(changes, furthest)->mode - chosen)))
                furthest = i;
        g_array_remove_index(changes, furthest);
    }
}

static void draw(Canvas *canvas, Rect area, const Scene *scene) {
    g_autoptr(GArray) changes = changes_of(scene);
    Rect inside = draw_panel(canvas, area, NULL);
    if (changes->len == 0) {
        draw_notice(canvas, inside, INK_MUTED,
                    scene->setup->against
                        ? "A gain needs two rungs that both machines have run at these knobs."
                        : "Start with --against FILE to set a second machine's recording beside this one.",
                    NAN);
        return;
    }
    Rect heading = cut_top(&inside, LINE_HEIGHT + 6);
    LogRange range = range_of(changes);
    int all = (int)changes->len;
    keep_nearest(changes, scene->mode, (int)(inside.h / LEAST_ROW_HEIGHT));
    TextStyle style = {.ink = INK_MUTED, .align = ALIGN_RIGHT};
    if ((int)changes->len < all)
        cut_right(&heading, canvas_text(canvas, heading, style, "%u of %d changes", changes->len, all));
    canvas_text(canvas, heading, (TextStyle){.ink = INK_MUTED},
                "gain on a log scale; the lower bar is the second machine's");
    double height = fmin(MOST_ROW_HEIGHT, inside.h / changes->len);
    for (int i = 0; i < (int)changes->len; i++)
        draw_change(canvas, cut_top(&inside, height), scene, range, change_at(changes, i));
}

const Panel against_panel[] = {{"against", draw, .title = write_title, .sentence = write_sentence}, {0}};
