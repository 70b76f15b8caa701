// The left panel: a rung for each mode, and the knobs below.
#include "app/record/recording.h"
#include "app/screen/against.h"
#include "app/screen/frame.h"
#include "app/screen/targets.h"

enum { KNOB_HEIGHT = 31, LEAST_RUNG_HEIGHT = 29, ROOMY_RUNG_HEIGHT = 44, LEAST_KNOBS = 2 };

static ShortText format_on_ladder(const Lesson *lesson, double amount) {
    return lesson->ladder_rate ? format_precise(amount) : format_ms(amount);
}

static Bar rung_of(const Scene *scene, int mode, bool marked) {
    const Lesson *lesson = scene->lesson;
    const Record *record = scene->rungs[mode], *tried = results_rung(scene->results, mode);
    bool chosen = mode == scene->mode;
    double amount = record_figure(record, lesson_ladder_figure(lesson));
    Bar bar = {.label = lesson->modes[mode].label,
               .group = lesson->modes[mode].group,
               .value = format_on_ladder(lesson, amount),
               .unit = lesson->ladder_rate ? lesson->ladder_rate->unit : NULL,
               .amount = amount,
               .ink = chosen ? INK_ACCENT : INK_BAR,
               .chosen = chosen,
               .faint = true,
               .one_scale = lesson->ladder_rate || lesson->ladder_time};
    const Record *other = scene_counterpart(scene, mode).other;
    if (other) {
        bar.other.amount = record_figure(other, lesson_ladder_figure(lesson));
        bar.other.value = format_on_ladder(lesson, bar.other.amount);
        bar.other.name = machine_names(record, other).other;
    }
    if (lesson->dwarfs && lesson->dwarfs(&lesson->modes[mode], scene_mode(scene))) {
        bar.amount = NAN;
        bar.other.amount = 0;
    }
    if (lesson->ladder_words) {
        bar.amount = NAN;
        bar.value = record ? lesson->ladder_words(record) : bar.value;
    }
    bool absent = setup_why_unavailable(scene->setup, lesson, mode) &&
                  !setup_stand_in(scene->setup, lesson, mode, &scene->settings);
    if (!record && (absent || (tried && tried->problem)))
        bar.value = (ShortText){"not run"};
    if (mode >= scene->first_hidden)
        bar.value = (ShortText){"?"};
    if (record && marked) {
        ShortText plain = bar.value;
        g_snprintf(bar.value.text, sizeof bar.value.text, "%s %s", record->recorded ? "◆" : "●", plain.text);
    }
    return bar;
}

static void draw_knob(Canvas *canvas, Rect row, const Scene *scene, int index) {
    const Knob *knob = &scene->lesson->knobs[index];
    bool chosen = !scene->as_slide && index == scene->state->choices[scene->state->lesson].knob;
    bool fixed = lesson_knob_fixed_by(scene->lesson, scene->setup, index);
    const Record *latest = scene->results->latest;
    double value = (fixed && latest ? &latest->settings : &scene->settings)->value[index];
    canvas_target(canvas, row, TARGET_KNOB, index);
    bool used = mode_uses_knob(&scene->lesson->modes[scene->mode], index);
    TextStyle style = {.ink = chosen ? INK_ACCENT
                              : used ? INK_TEXT
                                     : INK_MUTED,
                       .align = ALIGN_RIGHT,
                       .bold = used};
    ShortText shown = fixed && !latest ? format_count(NAN) : knob_shown(knob, value);
    cut_right(&row, canvas_text(canvas, row, style, chosen ? "‹ %s ›" : "%s", shown.text) + 10);
    canvas_text(canvas, row, (TextStyle){.ink = chosen ? INK_TEXT : INK_MUTED}, "%s", knob->name);
}

// Of the rungs from `first` up to `end`, with their groups' headings.
static double rungs_height(const Lesson *lesson, int first, int end, double each) {
    double height = (end - first) * each;
    for (int mode = first; mode < end; mode++) {
        const char *group = lesson->modes[mode].group;
        if (group && (mode == first || g_strcmp0(group, lesson->modes[mode - 1].group) != 0))
            height += GROUP_HEADING_HEIGHT;
    }
    return height;
}

// Where a knob that has been turned would be cut off, those before it that have not give way.
static void make_room_for_turned_knobs(GArray *knobs, const Scene *scene, int chosen, int room) {
    Settings usual = lesson_defaults(scene->lesson);
    int last_turned = -1;
    for (int i = (int)knobs->len - 1; i >= 0; i--) {
        int k = g_array_index(knobs, int, i);
        if (scene->settings.value[k] != usual.value[k]) {
            last_turned = MAX(last_turned, i);
        } else if (last_turned >= room && k != chosen) {
            g_array_remove_index(knobs, i);
            last_turned--;
        }
    }
}

// A slide lists only the knobs that the rung uses. The window lists the others too, where there is room.
static GArray *listed_knobs(const Scene *scene, int room) {
    int chosen = scene->state->choices[scene->state->lesson].knob;
    bool lists_all = !scene->as_slide && scene->lesson->knob_count <= room;
    GArray *knobs = g_array_new(false, false, sizeof(int));
    for (int k = 0; k < scene->lesson->knob_count; k++)
        if (lists_all || mode_uses_knob(scene_mode(scene), k) || (!scene->as_slide && k == chosen))
            g_array_append_val(knobs, k);
    make_room_for_turned_knobs(knobs, scene, chosen, room);
    // Those that still do not fit scroll with the chosen one.
    while ((int)knobs->len > room)
        g_array_remove_index(knobs, g_array_index(knobs, int, room) <= chosen ? 0 : knobs->len - 1);
    return knobs;
}

// They keep the same room from rung to rung, so that the rungs stand still.
static void draw_knobs(Canvas *canvas, Rect *inside, const Scene *scene) {
    const Lesson *lesson = scene->lesson;
    double spare = inside->h - rungs_height(lesson, 0, lesson->mode_count, ROOMY_RUNG_HEIGHT) - GAP;
    int room = MIN(lesson->knob_count, MAX(LEAST_KNOBS, (int)(spare / KNOB_HEIGHT)));
    if (room == 0)
        return;
    Rect rows = cut_bottom(inside, room * KNOB_HEIGHT + GAP);
    g_autoptr(GArray) knobs = listed_knobs(scene, room);
    for (unsigned i = knobs->len; i-- > 0;)
        draw_knob(canvas, cut_bottom(&rows, KNOB_HEIGHT), scene, g_array_index(knobs, int, i));
    if (knobs->len > 0)
        canvas_fill(canvas, centred(cut_bottom(&rows, GAP), rows.w, 1.5), 0, INK_GRID);
}

// A ladder with both live and recorded rungs names the machine that the badge does not.
static bool draw_sources(Canvas *canvas, Rect *inside, const Scene *scene) {
    const Record *of_source[2] = {NULL, NULL};
    for (int mode = 0; mode < scene->lesson->mode_count; mode++) {
        // A recorded curve can be on a plot even where its rung has no figure at this size.
        const Record *record = scene->rungs[mode]
                                   ? scene->rungs[mode]
                                   : setup_stand_in(scene->setup, scene->lesson, mode, &scene->settings);
        if (record && (!of_source[record->recorded] || scene->lesson->modes[mode].gpus))
            of_source[record->recorded] = record;
    }
    if (!of_source[1] ||
        (!of_source[0] && !scene_why_unavailable(scene))) // a mode with no figures has no badge to name it
        return false;
    const Record *other = of_source[!(scene->source && scene->source->recorded)];
    canvas_text(canvas, cut_bottom(inside, LINE_HEIGHT),
                (TextStyle){.ink = other->recorded ? INK_WARNING : INK_GOOD, .may_elide = true},
                other->recorded ? "◆ %s" : "● %s", device_in_brief(other->device).text);
    return true;
}

// Where a recording mixes machines, the badge names only the chosen mode's processor, and this the other.
static void draw_other_processor(Canvas *canvas, Rect *inside, const Scene *scene) {
    if (!scene->source || !scene->source->recorded)
        return;
    const Record *other = scene->recorded_on[!record_ran_on_gpu(scene->source)];
    g_autofree char *mixed = recording_mixed_machines(scene->setup->recording, scene->lesson);
    if (other && mixed)
        canvas_text(canvas, cut_bottom(inside, LINE_HEIGHT),
                    (TextStyle){.ink = INK_WARNING, .may_elide = true}, "%s: %s",
                    record_ran_on_gpu(other) ? "GPU" : "CPU", device_in_brief(other->device).text);
}

static void draw_more_rungs(Canvas *canvas, Rect row, const char *arrow, int count) {
    if (count > 0)
        canvas_text(canvas, row, (TextStyle){.ink = INK_MUTED}, "%s %d more", arrow, count);
}

// Where not all the rungs fit, those furthest from the chosen one are left out.
static void draw_rungs(Canvas *canvas, Rect box, const Scene *scene, const Bar *bars) {
    const Lesson *lesson = scene->lesson;
    int first = 0, end = lesson->mode_count;
    if (rungs_height(lesson, first, end, LEAST_RUNG_HEIGHT) > box.h) {
        Rect more = cut_bottom(&box, GROUP_HEADING_HEIGHT);
        while (end - first > 1 && rungs_height(lesson, first, end, LEAST_RUNG_HEIGHT) > box.h) {
            if (scene->mode - first > end - 1 - scene->mode)
                first++;
            else
                end--;
        }
        draw_more_rungs(canvas, column_of(more, 0, 2, 0), "↑", first);
        draw_more_rungs(canvas, column_of(more, 1, 2, 0), "↓", lesson->mode_count - end);
    }
    g_autofree Rect *rows = g_new(Rect, lesson->mode_count);
    draw_bars(canvas, box, bars + first, end - first, rows);
    for (int mode = first; mode < end; mode++)
        canvas_target(canvas, rows[mode - first], TARGET_MODE, mode);
}

void draw_ladder(Canvas *canvas, Rect box, const Scene *scene) {
    const Lesson *lesson = scene->lesson;
    Rect inside =
        draw_panel(canvas, box, lesson->ladder_heading ? lesson->ladder_heading : "time, lower is better");
    draw_knobs(canvas, &inside, scene);
    bool mixed = draw_sources(canvas, &inside, scene);
    draw_other_processor(canvas, &inside, scene);
    draw_against_key(canvas, &inside, scene);
    g_autofree Bar *bars = g_new(Bar, lesson->mode_count);
    for (int mode = 0; mode < lesson->mode_count; mode++)
        bars[mode] = rung_of(scene, mode, mixed);
    draw_rungs(canvas, inside, scene, bars);
}
