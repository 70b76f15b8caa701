// A schematic of three jobs, with time running down: the data commutes for each, or it stays on the GPU.
#include "app/lessons/offload/offload.h"

enum { KERNEL_WIDTH = 92 };

// A job that commutes takes three slots of time: its two copies and its kernel.
enum { SLOTS = 3 * JOBS_SHOWN };

typedef struct {
    double cpu_x, gpu_x; // of the two upright lines
    double y, slot;      // where the next event goes, and how long each takes
} Sequence;

static Sequence start_sequence(Canvas *canvas, Rect column, const char *name, Ink ink) {
    canvas_text(canvas, cut_top(&column, LINE_HEIGHT + 4),
                (TextStyle){.size = 28, .ink = ink, .align = ALIGN_CENTRE, .bold = true}, "%s", name);
    Rect names = cut_top(&column, LINE_HEIGHT), cpu = cut_left(&names, 64),
         gpu = cut_right(&names, KERNEL_WIDTH);
    TextStyle style = {.size = TEXT_BODY, .align = ALIGN_CENTRE};
    canvas_text(canvas, cpu, style, "CPU");
    canvas_text(canvas, gpu, style, "GPU");
    Sequence sequence = {centre_of(cpu).x, centre_of(gpu).x, column.y, column.h / SLOTS};
    canvas_line(canvas, (Point){sequence.cpu_x, column.y}, (Point){sequence.cpu_x, column.y + column.h}, 3,
                INK_BAR);
    canvas_line(canvas, (Point){sequence.gpu_x, column.y}, (Point){sequence.gpu_x, column.y + column.h}, 3,
                INK_BAR);
    return sequence;
}

static void draw_copy(Canvas *canvas, Sequence *sequence, bool to_gpu) {
    double from_x = to_gpu ? sequence->cpu_x : sequence->gpu_x,
           to_x = to_gpu ? sequence->gpu_x : sequence->cpu_x;
    double clear = to_gpu ? 6 : -6;
    Point from = {from_x + clear, sequence->y + sequence->slot * 0.2},
          to = {to_x - clear, sequence->y + sequence->slot * 0.72};
    canvas_arrow(canvas, from, to, 5, to_gpu ? INK_TO_GPU : INK_TO_CPU);
    sequence->y += sequence->slot;
}

static void draw_job(Canvas *canvas, Sequence *sequence, int job) {
    Rect box = {sequence->gpu_x - KERNEL_WIDTH / 2.0, sequence->y, KERNEL_WIDTH, sequence->slot};
    canvas_fill(canvas, inset(box, 0, 1.5), 6, INK_KERNEL);
    canvas_text(canvas, box, (TextStyle){.ink = INK_ON_CHART, .align = ALIGN_CENTRE, .bold = true}, "job %d",
                job + 1);
    sequence->y += sequence->slot;
}

// `slots` of time from `y` down, between the two lines.
static void draw_remark(Canvas *canvas, const Sequence *sequence, double y, int slots, double right_margin,
                        const char *remark) {
    Rect box = {sequence->cpu_x + 6, y, sequence->gpu_x - sequence->cpu_x - 6 - right_margin,
                slots * sequence->slot};
    canvas_paragraph(canvas, box, (TextStyle){.size = TEXT_BODY, .ink = INK_ACCENT, .align = ALIGN_CENTRE},
                     remark);
}

void draw_resident(Canvas *canvas, Rect box, const Scene *scene) {
    int last_job = scene_step(scene);
    canvas_text(canvas, cut_top(&box, LINE_HEIGHT + 2), (TextStyle){.size = 26},
                "Three jobs in a row; time runs down");
    Rect heading = cut_top(&box, LINE_HEIGHT), keys = cut_bottom(&box, LINE_HEIGHT);
    draw_step_label(canvas, &heading, scene, "schematic");
    draw_legend_key(canvas, &keys, INK_TO_CPU, "download");
    draw_legend_key(canvas, &keys, INK_KERNEL, "kernel");
    draw_legend_key(canvas, &keys, INK_TO_GPU, "upload");
    cut_bottom(&box, 6);

    Sequence commuting = start_sequence(canvas, column_of(box, 0, 2, box.w / 14), "pooled", INK_MUTED);
    for (int job = 0; job <= last_job; job++) {
        draw_copy(canvas, &commuting, true);
        draw_job(canvas, &commuting, job);
        draw_copy(canvas, &commuting, false);
    }
    Sequence staying =
        start_sequence(canvas, column_of(box, 1, 2, box.w / 14), scene_mode(scene)->label, INK_ACCENT);
    draw_copy(canvas, &staying, true);
    draw_remark(canvas, &staying, staying.y, JOBS_SHOWN, KERNEL_WIDTH / 2.0, "the data stays");
    for (int job = 0; job <= last_job; job++)
        draw_job(canvas, &staying, job);
    if (last_job < JOBS_SHOWN - 1)
        return;
    draw_copy(canvas, &staying, false);
    draw_remark(canvas, &staying, staying.y, SLOTS - JOBS_SHOWN - 2, 6, "both copies are outside the clock");
}
