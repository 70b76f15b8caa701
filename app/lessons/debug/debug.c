// The debugging lesson's row of the table.
#include "app/lessons/debug/debug.h"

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

Lesson debug_lesson = {
    .name = "debug",
    .label = "Debug",
    .place = 8,
    .ladder_heading = "time under the sanitizer",
    .bench_figures = figures,
    .measures_once = true,
    .poll = debug_poll,
    .panels = (const Panel[]){{"report", debug_draw}, {0}},
    .why_unavailable = without_tools,
    .requirements = requirements,
    .rung_keys = (const char *const[]){"tool", "finds", "fix", NULL},
    .title = debug_title,
};
REGISTER_LESSON(debug_lesson)
