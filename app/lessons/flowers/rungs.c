#include "app/lessons/flowers/rungs.h"

#include <pthread.h>

#include "app/lessons/flowers/flowers.h"

// They are found by name, since a recording can add a mode and so renumber the others.
static GHashTable *by_name;
static const FlowerRung *top_on_cpu, *top_on_gpu, *last_on_gpu;

// A build with no CUDA has no code for the GPU's rungs, and never runs them.
static FlowerRung rung_of(const Mode *mode) {
    const RungCode *compiled = rung_code_of(mode->source.path);
    if (compiled && mode->gpus > 0)
        return flower_gpu_rung(mode->name, last_on_gpu, compiled->code);
    return (FlowerRung){.name = mode->name,
                        .on_gpu = mode->gpus > 0,
                        .batch_size = 1,
                        .code = compiled ? compiled->code : NULL};
}

static void climb_ladder(void) {
    by_name = g_hash_table_new(g_str_hash, g_str_equal);
    for (int i = 0; i < flowers_lesson.mode_count; i++) {
        Mode *mode = &flowers_lesson.modes[i];
        if (mode->only_recorded)
            continue;
        FlowerRung *rung = g_new(FlowerRung, 1);
        *rung = rung_of(mode);
        g_hash_table_insert(by_name, (char *)mode->name, rung);
        if (rung->on_gpu)
            last_on_gpu = rung;
        if (rung->candidates == 0)
            *(rung->on_gpu ? &top_on_gpu : &top_on_cpu) = rung;
        mode->restless = rung->redraws_always;
    }
}

void flowers_prepare_rungs(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, climb_ladder);
}

const FlowerRung *flowers_rung(int mode) {
    flowers_prepare_rungs();
    return g_hash_table_lookup(by_name, flowers_lesson.modes[mode].name);
}

const FlowerRung *flowers_top_rung(bool on_gpu) {
    flowers_prepare_rungs();
    return on_gpu ? top_on_gpu : top_on_cpu;
}
