#include "app/view/scene.h"

Scene scene_of(const Setup *setup, const State *state, const Board *board) {
    const Choice *choice = &state->choices[state->lesson];
    Scene scene = {.setup = setup,
                   .state = state,
                   .board = board,
                   .lesson = state_lesson(state),
                   .mode = choice->mode,
                   .settings = &choice->settings,
                   .toast = ""};
    for (int mode = 0; mode < scene.lesson->mode_count; mode++)
        scene.rungs[mode] = board->rungs[mode] && !board->rungs[mode]->problem ? board->rungs[mode] : NULL;
    scene.record = scene.rungs[scene.mode];
    return scene;
}

double scene_figure(const Scene *scene, int mode, const char *name) {
    return record_figure(scene->rungs[mode], name);
}

const char *scene_obstacle(const Scene *scene) {
    const Record *tried = scene->board->rungs[scene->mode];
    if (scene->record)
        return NULL;
    return tried ? tried->problem : mode_obstacle(&scene->lesson->modes[scene->mode], &scene->setup->machine);
}

Ink span_ink(SpanKind kind) {
    static const Ink inks[SPAN_KINDS] = {[SPAN_TO_GPU] = INK_TO_GPU,
                                         [SPAN_KERNEL] = INK_KERNEL,
                                         [SPAN_TO_CPU] = INK_TO_CPU,
                                         [SPAN_CPU_WORK] = INK_CPU_WORK,
                                         [SPAN_WAIT] = INK_BAR};
    return inks[kind];
}

bool draw_why_empty(Canvas *canvas, Rect area, const Scene *scene, bool has_content) {
    const char *obstacle = scene_obstacle(scene), *doing = scene->board->doing;
    if (obstacle)
        draw_notice(canvas, draw_panel(canvas, area, NULL), INK_WARNING, obstacle, NAN);
    else if (*doing)
        draw_notice(canvas, draw_panel(canvas, area, NULL), INK_TEXT, doing, scene->board->progress);
    else if (!has_content)
        draw_notice(canvas, draw_panel(canvas, area, NULL), INK_MUTED, "Measuring…", NAN);
    return obstacle || *doing || !has_content;
}
