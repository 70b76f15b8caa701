// The left panel: a rung for each mode, and the knobs below.
#include "app/control/commands.h"
#include "app/view/frame.h"

enum { KNOB_HEIGHT = 34, LEAST_RUNG_HEIGHT = 36, LEAST_KNOBS = 2 };

static Bar rung_of(const Scene *scene, int mode) {
    const Lesson *lesson = scene->lesson;
    const Record *record = scene->rungs[mode], *tried = scene->board->rungs[mode];
    bool chosen = mode == scene->mode;
    double amount = record_figure(record, lesson->ladder_rate ? lesson->ladder_rate : "median_ms");
    Bar bar = {.label = lesson->modes[mode].label,
               .group = lesson->modes[mode].group,
               .value = lesson->ladder_rate ? format_number(amount) : format_ms(amount),
               .amount = amount,
               .ink = chosen ? INK_ACCENT : INK_BAR,
               .chosen = chosen,
               .faint = true};
    if (!record && (tried || mode_obstacle(&lesson->modes[mode], &scene->setup->machine)))
        bar.value = (Figure){"not here"};
    return bar;
}

static void draw_knob(Canvas *canvas, Rect row, const Scene *scene, int index) {
    const Knob *knob = &scene->lesson->knobs[index];
    bool chosen = !scene->as_slide && index == scene->state->choices[scene->state->lesson].knob;
    bool fixed = lesson_knob_fixed_by(scene->lesson, scene->setup, index);
    const Record *latest = scene->board->latest;
    double value = (fixed && latest ? &latest->settings : scene->settings)->value[index];
    canvas_target(canvas, row, COMMAND_KNOB, index);
    TextStyle style = {.ink = chosen ? INK_ACCENT : INK_TEXT, .align = ALIGN_RIGHT, .bold = true};
    Figure shown = fixed && !latest ? format_count(NAN) : knob_shown(knob, value);
    cut_right(&row, canvas_text(canvas, row, style, chosen ? "‹ %s ›" : "%s", shown.text) + 10);
    canvas_text(canvas, row, (TextStyle){.ink = chosen ? INK_TEXT : INK_MUTED}, "%s", knob->name);
}

// Where the rungs leave too little room for all, the knobs scroll with the chosen one.
static void draw_knobs(Canvas *canvas, Rect *inside, const Scene *scene) {
    const Lesson *lesson = scene->lesson;
    double rungs_need =
        lesson->mode_count * LEAST_RUNG_HEIGHT + (lesson->modes[0].group ? 4 * LINE_HEIGHT : 0);
    int shown =
        MIN(lesson->knob_count, MAX(LEAST_KNOBS, (int)((inside->h - rungs_need - GAP) / KNOB_HEIGHT)));
    if (shown == 0)
        return;
    int first = MAX(0, scene->state->choices[scene->state->lesson].knob - shown + 1);
    Rect rows = cut_bottom(inside, shown * KNOB_HEIGHT);
    canvas_fill(canvas, centred(cut_bottom(inside, GAP), inside->w, 1.5), 0, INK_GRID);
    for (int i = first; i < first + shown; i++)
        draw_knob(canvas, cut_top(&rows, KNOB_HEIGHT), scene, i);
}

void draw_ladder(Canvas *canvas, Rect box, const Scene *scene) {
    const Lesson *lesson = scene->lesson;
    Rect inside = draw_panel(canvas, box, lesson->ladder_heading), rows[MAX_MODES];
    draw_knobs(canvas, &inside, scene);
    Bar bars[MAX_MODES];
    for (int mode = 0; mode < lesson->mode_count; mode++)
        bars[mode] = rung_of(scene, mode);
    draw_bars(canvas, inside, bars, lesson->mode_count, rows);
    for (int mode = 0; mode < lesson->mode_count; mode++)
        canvas_target(canvas, rows[mode], COMMAND_MODE, mode);
}
