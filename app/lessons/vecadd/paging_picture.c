// The main picture in managed memory. Each run has its two memories, over a bar of its stages.
#include "app/lessons/vecadd/view.h"
#include "ui/widgets/timeline.h"

enum { BAR_HEIGHT = 40, TOTAL_WIDTH = 150, BAR_BLOCK_HEIGHT = 16 + BAR_HEIGHT + 4 + LINE_HEIGHT };
enum { LEAST_MEMORIES_HEIGHT = 128, MOST_MEMORIES_HEIGHT = 230, CLOSE_UP_HEIGHT = 200, LEAST_TICK_PITCH = 8 };

static const struct {
    const char *name;
    Ink ink;
} looks[VECADD_STAGES] = {[STAGE_PREFETCH] = {"prefetch", INK_TO_GPU},
                          [STAGE_ADD] = {"add", INK_KERNEL},
                          [STAGE_READ] = {"c comes back", INK_TO_CPU}};

// What the runs on screen have in common.
typedef struct {
    const Scene *scene;
    double clock_ms, playhead_ms, faults_per_tick;
} Ruler;

// The step in the middle of the chosen run's first stage.
int paging_still(const Scene *scene) {
    double wanted_ms = paged_stage(scene->record, MIN(paged_stage_at(scene->record, 0), STAGE_READ)).ms * 0.6;
    int step = 0;
    while (step + 1 < TIMELINE_STEPS && vecadd_step_ms(scene, step + 1) <= wanted_ms)
        step++;
    return step;
}

static ShortText faults_of(PagedStage stage) {
    ShortText words = {""};
    if (stage.faults > 0)
        g_snprintf(words.text, sizeof words.text, ", %s %s fault%s", format_count(stage.faults).text,
                   stage.faults_on_cpu ? "CPU" : "GPU", stage.faults == 1 ? "" : "s");
    else if (stage.faults == 0)
        g_strlcpy(words.text, ", no faults", sizeof words.text);
    return words;
}

// Where the CPU fills for both runs, the fill's time tells nothing of how they differ.
static void draw_heading(Canvas *canvas, Rect row, const Scene *scene, const Record *run) {
    const TextStyle style = {.size = TEXT_BODY, .ink = INK_MUTED, .align = ALIGN_RIGHT};
    const Record *before = vecadd_compared_run(scene);
    PagedStage fill = paged_stage(run, STAGE_FILL);
    draw_run_name(canvas, &row, scene, run);
    if (!fill.faults_on_cpu)
        canvas_text(canvas, row, style, "before the clock starts, a kernel fills a and b: %s%s",
                    format_ms(fill.ms).text, faults_of(fill).text);
    else if (before && paged_stage(before, STAGE_FILL).faults_on_cpu &&
             paged_stage(scene->record, STAGE_FILL).faults_on_cpu)
        canvas_text(canvas, row, style, "before the clock starts, the CPU fills a and b");
    else
        canvas_text(canvas, row, style, "before the clock starts, the CPU fills a and b: %s",
                    format_ms(fill.ms).text);
}

// The ticks are spread evenly: only their number is measured.
static void draw_stage(Canvas *canvas, Rect box, Ink ink, double ticks) {
    Rect tick_row = cut_top(&box, 16);
    canvas_fill(canvas, box, 4, ink);
    int count = ticks > 0 ? (int)fmin(ceil(ticks), box.w / 3) : 0;
    for (int i = 0; i < count; i++)
        canvas_fill(canvas, centred(column_of(tick_row, i, count, 0), 3, 13), 1, INK_FAULT);
}

static void draw_stage_key(Canvas *canvas, Rect *row, VecaddStage stage, PagedStage facts) {
    canvas_fill(canvas, centred(cut_left(row, 18), 18, 18), 4, looks[stage].ink);
    cut_left(row, 8);
    cut_left(row,
             canvas_text(canvas, *row, (TextStyle){.size = TEXT_BODY}, "%s %s%s", looks[stage].name,
                         format_ms(facts.ms).text, stage == STAGE_PREFETCH ? "" : faults_of(facts).text) +
                 2 * GAP);
}

static void draw_stages(Canvas *canvas, Rect box, const Ruler *ruler, const Record *run) {
    Rect keys = cut_bottom(&box, LINE_HEIGHT);
    cut_bottom(&box, 4);
    cut_top(&box, 10);
    double per_ms = (box.w - TOTAL_WIDTH) / ruler->clock_ms, end = box.x;
    for (VecaddStage stage = STAGE_PREFETCH; stage < VECADD_STAGES; stage++) {
        PagedStage facts = paged_stage(run, stage);
        if (!(facts.ms > 0 && facts.start_ms + facts.ms <= 1.001 * ruler->clock_ms))
            continue;
        Rect span = {box.x + facts.start_ms * per_ms, box.y, fmax(facts.ms * per_ms - 2, 2), box.h};
        draw_stage(canvas, span, looks[stage].ink, facts.faults / ruler->faults_per_tick);
        draw_stage_key(canvas, &keys, stage, facts);
        end = span.x + span.w;
    }
    double playhead = fmin(end, box.x + ruler->playhead_ms * per_ms);
    canvas_line(canvas, (Point){playhead, box.y}, (Point){playhead, box.y + box.h + 3}, 4, INK_TEXT);
    canvas_text(canvas, (Rect){end + GAP, box.y + 12, TOTAL_WIDTH - GAP, box.h - 8},
                (TextStyle){.size = HEADING_SIZE, .bold = true}, "%s",
                format_ms(record_figure(run, figure_after_fill_ms)).text);
}

// Where there is no room for its memories, a run is only its bar.
static void draw_paged_run(Canvas *canvas, Rect box, const Ruler *ruler, const Record *run) {
    draw_heading(canvas, cut_top(&box, HEADING_HEIGHT), ruler->scene, run);
    draw_stages(canvas, cut_bottom(&box, BAR_BLOCK_HEIGHT), ruler, run);
    if (box.h >= LEAST_MEMORIES_HEIGHT)
        draw_memories(canvas, box, run, ruler->playhead_ms);
}

// A round number, large enough that no two ticks touch.
static double faults_per_tick(const Record *const runs[2], double width_of_ms) {
    double densest = 0;
    for (int i = 0; i < 2; i++)
        for (VecaddStage stage = STAGE_ADD; runs[i] && stage < VECADD_STAGES; stage++)
            densest = fmax(densest, paged_stage(runs[i], stage).faults / paged_stage(runs[i], stage).ms);
    return fmax(1, axis_step(densest * LEAST_TICK_PITCH, width_of_ms));
}

static void draw_footnote(Canvas *canvas, Rect row, const Ruler *ruler) {
    const Record *record = ruler->scene->record;
    TextStyle style = {.ink = INK_MUTED, .align = ALIGN_RIGHT};
    if (!paging_is_traced(record)) {
        const char *why = record_text(record, figure_trace_missing);
        canvas_text(canvas, row, (TextStyle){.ink = INK_WARNING, .may_elide = true},
                    "schematic, and faults were not counted: %s", *why ? why : "the recording lacks them");
        return;
    }
    cut_right(&row, canvas_text(canvas, row, style, "one traced run; times are medians, and vary"));
    canvas_fill(canvas, centred(cut_left(&row, 18), 3, 18), 1, INK_FAULT);
    canvas_text(canvas, inset(row, 8, 0), (TextStyle){.ink = INK_MUTED},
                "over a bar, a tick is %s page fault%s", format_count(ruler->faults_per_tick).text,
                ruler->faults_per_tick == 1 ? "" : "s");
}

static void draw_alone(Canvas *canvas, Rect box, const Ruler *ruler, double least_height) {
    const Record *run = ruler->scene->record;
    bool trickles = paged_stage(run, STAGE_ADD).bytes > 0 && record_series(run, figure_close_up)->rows > 0;
    if (trickles && box.h >= least_height + GAP + CLOSE_UP_HEIGHT) {
        draw_close_up(canvas, cut_bottom(&box, fmax(CLOSE_UP_HEIGHT, 0.36 * box.h)), run);
        cut_bottom(&box, GAP);
    }
    double most_height = HEADING_HEIGHT + MOST_MEMORIES_HEIGHT + BAR_BLOCK_HEIGHT;
    draw_paged_run(canvas, centred(box, box.w, fmin(box.h, most_height)), ruler, run);
}

void draw_paging(Canvas *canvas, Rect box, const Scene *scene) {
    const Record *const runs[2] = {vecadd_compared_run(scene), scene->record};
    double clock_ms = vecadd_clock_ms(scene);
    Ruler ruler = {scene, clock_ms, vecadd_playhead_ms(scene, scene_phase(scene)),
                   faults_per_tick(runs, (box.w - TOTAL_WIDTH) / clock_ms)};
    draw_footnote(canvas, cut_bottom(&box, LINE_HEIGHT - 4), &ruler);
    cut_bottom(&box, 6);
    double bar_alone = HEADING_HEIGHT + BAR_BLOCK_HEIGHT, whole = bar_alone + LEAST_MEMORIES_HEIGHT;
    if (!runs[0]) {
        draw_alone(canvas, box, &ruler, whole);
        return;
    }
    double half = (box.h - GAP) / 2;
    draw_paged_run(canvas, cut_top(&box, half >= whole ? half : bar_alone), &ruler, runs[0]);
    cut_top(&box, GAP);
    draw_paged_run(canvas, box, &ruler, runs[1]);
}
