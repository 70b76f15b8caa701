// Vector add's row of the lesson table.
#include "app/lessons/vecadd/view.h"
#include "app/measure/ceilings.h"

static const char *why_unavailable(const Mode *mode, const Machine *machine) {
    return !mode_has(mode, "needs", "paging") || machine->gpu.pages_on_demand
               ? NULL
               : "this system cannot page managed memory on demand, as under WSL and on Jetson";
}

static const Knob knobs[VECADD_KNOBS] = {
    [VECADD_KNOB_N] = {"n", "floats in each array", .initial = 0x1p24, .min = 1, .max = 0x1p40,
                       KNOB_STEPS(0x1p10, 0x1p14, 0x1p18, 0x1p20, 0x1p22, 0x1p24, 0x1p25, 0x1p26, 0x1p28)},
    [VECADD_KNOB_STREAMS] = {"streams", "streams that take the chunks in turn", .initial = 4, .min = 1,
                             .max = VECADD_MAX_STREAMS, KNOB_STEPS(1, 2, 3, 4, 8, 16)},
    [VECADD_KNOB_CHUNKS] = {"chunks", "pieces that the arrays are cut into", .initial = 8, .min = 1,
                            .max = MOST_CHUNKS, KNOB_STEPS(1, 2, 4, 8, 16, 32, 64, 256)},
    [VECADD_KNOB_WORK] = {"work", "additions for each element", .initial = 1, .min = 1,
                          .max = VECADD_MAX_WORK, KNOB_STEPS(1, 256, 1024, 4096, 8192)},
    [VECADD_KNOB_FILL] = {"fill", "who fills a and b for prefetch", .initial = FILL_ON_GPU,
                          KNOB_CHOICES("gpu", "cpu")},
};

static const Figure *const figures[] = {figure_init_ms,
                                        figure_prefetch_ms,
                                        figure_read_ms,
                                        figure_after_fill_ms,
                                        figure_to_gpu_ms,
                                        figure_to_cpu_ms,
                                        figure_overlap_ms,
                                        figure_both_ways_ms,
                                        figure_gpu_faults,
                                        figure_cpu_faults,
                                        figure_migrated_to_gpu_bytes,
                                        figure_migrated_to_cpu_bytes,
                                        CEILING_FIGURES,
                                        NULL};

static const char *const variations[] = {"n=2^14",
                                         "n=2^18",
                                         "n=2^20",
                                         "n=2^22",
                                         "n=2^26",
                                         "streams=1",
                                         "streams=2",
                                         "streams=8",
                                         "chunks=1",
                                         "chunks=2",
                                         "chunks=4",
                                         "chunks=16",
                                         "chunks=32",
                                         "chunks=256",
                                         "work=1024",
                                         "work=4096",
                                         "work=8192",
                                         "work=4096 streams=1",
                                         "work=4096 streams=2",
                                         "work=4096 chunks=2",
                                         "work=4096 chunks=4",
                                         "work=4096 chunks=1",
                                         "work=4096 chunks=16",
                                         "work=4096 chunks=32",
                                         "work=4096 chunks=256",
                                         "work=4096 streams=8",
                                         "fill=cpu",
                                         "fill=cpu work=1024",
                                         "fill=cpu work=4096",
                                         "fill=cpu work=8192",
                                         "fill=cpu work=4096 n=2^20",
                                         "fill=cpu work=4096 n=2^22",
                                         NULL};

static const Requirement requirements[] = {
    {"managed memory", "three live vecadd modes; the recording stands in",
     "use Linux itself, not WSL, with a desktop or server GPU", .mode = "cpu-init"},
    {0}};

static const Panel panels[] = {{"moves", vecadd_draw, .steps = vecadd_steps},
                               {"timeline", draw_timeline_panel, .steps = timeline_panel_steps,
                                .title = timeline_panel_title, .sentence = timeline_panel_sentence},
                               {0}};

static const Word words[] = {
    {"fill", "To write the first values into a and b. That is when their pages are made.", "fill(s|ed|ing)?"},
    {"prefetch", "To ask for managed memory to be moved before it is needed.", "prefetch(es|ed|ing)?"},
    {"chunk", "One piece of the arrays, which is copied and added by itself."},
    {"engine", "A part of the GPU that works by itself. One copies each way, and the cores run kernels."},
    {"migration", "A move of some pages of managed memory from one processor to the other."},
    {"work", "The knob that repeats the addition, so that the kernel takes longer on the same data."},
    {0}};

Lesson vecadd_lesson = {
    .name = "vecadd",
    .label = "Vector add",
    .place = 2,
    .knobs = knobs,
    .knob_count = VECADD_KNOBS,
    .opening_knobs = "fill=cpu work=4096",
    .ladder_heading = "time once a and b are filled",
    .ladder_time = figure_after_fill_ms,
    .complete_old_record = vecadd_set_time_after_fill,
    .bench_figures = figures,
    .variations = variations,
    .test_knobs = (const char *const[]){"n=1", "n=1009 chunks=7 streams=3 work=3 fill=cpu",
                                        "n=1023 chunks=1024", "n=4097", NULL},
    .rung_keys = (const char *const[]){"pages: start on the CPU|start on the GPU|prefetched", NULL},
    .experiment = &vecadd_experiment,
    .panels = panels,
    .why_unavailable = why_unavailable,
    .requirements = requirements,
    .title = vecadd_title,
    .sentence = vecadd_sentence,
    .words = words,
};
REGISTER_LESSON(vecadd_lesson)
