// The debugging lesson's row of the table.
#include "app/lessons/debug/view.h"
#include "base/child.h"

static void *find_tools(G_GNUC_UNUSED void *unused) {
    g_autofree char *helper = helper_path("petalscope-debug");
    return !helper              ? "petalscope-debug is missing: run make again"
           : !debug_sanitizer() ? "compute-sanitizer, of the CUDA toolkit, was not found"
                                : NULL;
}

static const char *without_tools(G_GNUC_UNUSED const Mode *mode, G_GNUC_UNUSED const Machine *machine) {
    static GOnce once = G_ONCE_INIT;
    return g_once(&once, find_tools, NULL);
}

static const Figure *const figures[] = {figure_findings, NULL};

static const Requirement requirements[] = {{"sanitizer", "the live debug lesson; the recording stands in",
                                            "put the toolkit's compute-sanitizer on the PATH",
                                            .mode = "fixed"},
                                           {0}};

static const Panel panels[] = {{"steps", debug_draw_steps, .steps = debug_steps, .title = debug_step_title,
                                .sentence = debug_step_sentence},
                               {"report", debug_draw_whole_report},
                               {0}};

static const Word words[] = {
    {"compute-sanitizer", "NVIDIA's program that runs yours and watches its kernels' use of memory."},
    {"memcheck", "The tool of compute-sanitizer that finds loads and stores at bad addresses."},
    {"initcheck", "The tool of compute-sanitizer that finds reads of global memory that nothing wrote."},
    {"racecheck", "The tool of compute-sanitizer that finds races in shared memory."},
    {"race", "Two threads use one cell, one of them writes it, and nothing fixes which goes first."},
    {"hazard", "A write and another access that race, as racecheck counts them."},
    {"null pointer", "A pointer to address 0, where no memory is.", "null pointer|NULL"},
    {"INT_MAX", "The largest value that an int can hold."},
    {"descriptor", "Bits that describe a spot in a photo; here, one 32-bit number."},
    {"distance", "The number of bits in which two descriptors differ."},
    {"match", "The descriptor that is nearest to the one that a thread looks for.", "match(es)?"},
    {0}};

Lesson debug_lesson = {
    .name = "debug",
    .label = "Debug",
    .place = 8,
    .ladder_heading = "without a tool",
    .ladder_words = debug_ladder_words,
    .bench_figures = figures,
    .measures_once = true,
    .poll = debug_poll,
    .panels = panels,
    .words = words,
    .why_unavailable = without_tools,
    .requirements = requirements,
    .rung_keys = (const char *const[]){"tool", "finds", "fix", NULL},
    .title = debug_title,
};
REGISTER_LESSON(debug_lesson)
