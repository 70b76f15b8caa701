// The debugging lesson's row of the table.
#include "app/lessons/debug/debug.h"

#include "app/measure/cache.h"
#include "base/child.h"

static void *find_tools(G_GNUC_UNUSED void *unused) {
    g_autofree char *helper = helper_path("petalscope-debug");
    return !helper              ? "petalscope-debug is missing: run make again"
           : !debug_sanitizer() ? "compute-sanitizer, of the CUDA toolkit, was not found"
                                : NULL;
}

static const char *without_tools(G_GNUC_UNUSED const Machine *machine) {
    static GOnce once = G_ONCE_INIT;
    return g_once(&once, find_tools, NULL);
}

#define SANITIZED .gpus = 1, .why_unavailable = without_tools

static const Mode modes[BUGS] = {
    [BUG_BAD_ADDRESS] = {"bad-address", "bad address",
                         "a best distance that starts at zero leaves a null pointer", SANITIZED,
                         .faults = true},
    [BUG_UNINITIALISED] = {"uninitialised", "uninitialised", "a wrong index leaves descriptors unwritten",
                           SANITIZED},
    [BUG_RACE] = {"race", "race", "a barrier is missing", SANITIZED},
    [BUG_FIXED] = {"fixed", "fixed", "all three mended, under all three tools", SANITIZED},
};

static const char *const figures[] = {"findings", NULL};

const Lesson debug_lesson = {
    .name = "debug",
    .label = "Debug",
    .key = '8',
    .modes = modes,
    .mode_count = BUGS,
    .ladder_heading = "time under the sanitizer",
    .bench_figures = figures,
    .measures_once = true,
    .start = cache_start,
    .poll = debug_poll,
    .stop = cache_stop,
    .draw = debug_draw,
    .title = debug_title,
};
