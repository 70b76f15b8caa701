// The offload's row of the lesson table.
#include "app/lessons/offload/offload.h"

static const Knob knobs[OFFLOAD_KNOBS] = {
    [OFFLOAD_OP] = {"op", "square each element, sum them, or take 8 sines and 8 exponentials of each",
                    KNOB_CHOICES("square", "sum", "waves")},
    [OFFLOAD_TYPE] = {"type", "of the elements", .initial = NUMBER_FLOAT,
                      KNOB_CHOICES("int", "float", "double")},
    [OFFLOAD_N] = {"n", "elements", .initial = 0x1p20, .min = 1, .max = 0x1p35,
                   KNOB_STEPS(32, 0x1p10, 0x1p14, 0x1p16, 0x1p18, 0x1p20, 0x1p22, 0x1p24, 0x1p26)},
    [OFFLOAD_FAST_MATH] = {"fast-math", "waves use the GPU's rough sine and exponential; double has none",
                           KNOB_CHOICES("off", "on")},
    [OFFLOAD_PASSES] = {"passes", "times that the job runs on the data during one trip", .initial = 1,
                        .min = 1, .max = 64, KNOB_STEPS(1, 4, 16, 64)},
};

static const Figure *const figures[] = {
    figure_malloc_ms, figure_upload_ms,   figure_download_ms, figure_free_ms,
    figure_max_error, figure_error_bound, figure_threads,     NULL};
static const char *const variations[] = {"n=2^10",
                                         "n=2^14",
                                         "n=2^24",
                                         "op=sum",
                                         "op=sum n=2^24",
                                         "op=waves",
                                         "op=waves fast-math=on",
                                         "op=waves n=2^24",
                                         "op=waves n=2^24 fast-math=on",
                                         "type=int",
                                         "type=int op=sum",
                                         "type=double",
                                         "type=double op=sum",
                                         "type=double op=waves",
                                         OFFLOAD_WINNING_KNOBS,
                                         NULL};

static const char *const test_knobs[] = {"n=1 op=sum type=int",
                                         "n=1009 type=int",
                                         "n=1023 op=waves type=int fast-math=on",
                                         "n=257 op=waves type=double",
                                         "n=16385 op=sum",
                                         "n=16383 op=sum type=int passes=2",
                                         "n=8191 op=sum type=double",
                                         NULL};

static const Panel panels[] = {
    {"crossover", offload_draw, offload_steps},
    {"chart", offload_draw_chart},
    {"costs", offload_draw_costs, .title = offload_costs_title, .sentence = offload_costs_sentence},
    {0},
};

static const Word words[] = {
    {"trip", "All that one use of the GPU takes: buffers, the copy there, the kernel, and the copy back."},
    {"job", "What is done to the array. The knob op chooses: square each element, sum them, or take sines "
            "and exponentials."},
    {"waves", "The heavy job: for each element x, the sum of sin(kx)·exp(−kx) over k = 1 to 8."},
    {"pass",
     "One run of the job over the whole array. Several stand for a program that does much with its data."},
    {"core", "One of the CPU's processors. Each can run a thread of its own."},
    {"vector instruction", "One CPU instruction that works on several neighbouring elements at once."},
    {"cache", "A small, fast memory that keeps what was used last. Each CPU core has some of its own.",
     "cache[sd]?"},
    {"buffer", "An array in the GPU's memory."},
    {"cudaMalloc", "The call that gets a buffer from the driver. cudaFree gives it back.",
     "cuda(Malloc|Free)"},
    {"upload, download", "A copy to the GPU, and one back to the CPU.", "(up|down)loads?"},
    {"pool", "Buffers that are allocated once and then used by every trip.", "pool(ed)?"},
    {"resident", "Data that stays in the GPU's memory from one job to the next."},
    {"log scale", "Each equal step along the axis multiplies the value, so that small and large both show."},
    {0},
};

Lesson offload_lesson = {
    .name = "offload",
    .label = "Worth it?",
    .place = 5,
    .first_mode = "gpu",
    .knobs = knobs,
    .knob_count = OFFLOAD_KNOBS,
    .ladder_heading = "time for the job",
    .bench_figures = figures,
    .variations = variations,
    .rung_keys = (const char *const[]){"subject", "keeps: nothing|its buffers|the data", NULL},
    .test_knobs = test_knobs,
    .experiment = &offload_experiment,
    .panels = panels,
    .title = offload_title,
    .sentence = offload_sentence,
    .words = words,
};
REGISTER_LESSON(offload_lesson)
