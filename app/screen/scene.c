#include "app/screen/scene.h"

#include "app/record/recording.h"

// Beside a recorded mode the whole ladder is the recording's, and from one CPU and one GPU, so that it shows
// one machine.
static void add_recorded_rungs(Scene *scene, const Record *chosen, const Settings *shown) {
    const Lesson *lesson = scene->lesson;
    if (chosen)
        scene->recorded_on[record_ran_on_gpu(chosen)] = chosen;
    for (int mode = 0; mode < lesson->mode_count; mode++) {
        if (!chosen && !setup_why_unavailable(scene->setup, lesson, mode))
            continue;
        const Record *recorded =
            recording_nearest_beside(scene->setup->recording, lesson, mode, shown, scene->recorded_on);
        scene->rungs[mode] = recorded && record_is_at(recorded, shown) ? recorded : NULL;
        if (scene->rungs[mode])
            scene->recorded_on[record_ran_on_gpu(recorded)] = recorded;
    }
}

Scene scene_of(const Setup *setup, const State *state, const Results *results) {
    const Choice *choice = &state->choices[state->lesson];
    Scene scene = {.setup = setup,
                   .state = state,
                   .results = results,
                   .lesson = state_lesson(state),
                   .mode = choice->mode,
                   .settings = choice->settings,
                   .rungs = g_new0(const Record *, state_lesson(state)->mode_count),
                   .toast = ""};
    const Record *nearest = setup_stand_in(setup, scene.lesson, scene.mode, &scene.settings);
    for (int k = 0; nearest && k < scene.lesson->knob_count; k++)
        if (knob_is_recorded(scene.lesson, scene.mode, k))
            scene.settings.value[k] = nearest->settings.value[k];
    for (int mode = 0; mode < scene.lesson->mode_count; mode++)
        if (!setup_why_unavailable(setup, scene.lesson, mode) && results_rung(results, mode) &&
            !results_rung(results, mode)->problem)
            scene.rungs[mode] = results_rung(results, mode);
    // A live record knows best what it ran at: a folder of photos overrides a knob.
    const Settings *shown = scene.rungs[scene.mode] ? &scene.rungs[scene.mode]->settings : &scene.settings;
    add_recorded_rungs(&scene, nearest, shown);
    scene.first_hidden = !state->guess.on                       ? scene.lesson->mode_count
                         : state->guess.lesson == state->lesson ? state->guess.first_hidden
                                                                : 0;
    scene.hidden = scene.mode >= scene.first_hidden;
    scene.source = scene.rungs[scene.mode];
    for (int mode = scene.first_hidden; mode < scene.lesson->mode_count; mode++)
        scene.rungs[mode] = NULL;
    scene.record = scene.rungs[scene.mode];
    return scene;
}

void scene_clear(Scene *scene) {
    g_clear_pointer(&scene->rungs, g_free);
}

const Record *scene_peer(const Scene *scene, int mode) {
    const Record *peer = mode >= 0 ? scene->rungs[mode] : NULL;
    return peer && peer->recorded == (scene->record && scene->record->recorded) ? peer : NULL;
}

const Record *scene_rival_record(const Scene *scene) {
    return scene_peer(scene, lesson_rival(scene->lesson, scene->mode));
}

const char *scene_why_unavailable(const Scene *scene) {
    const char *why_unavailable = setup_why_unavailable(scene->setup, scene->lesson, scene->mode);
    const Record *tried = results_rung(scene->results, scene->mode);
    return scene->source ? NULL : why_unavailable ? why_unavailable : tried ? tried->problem : NULL;
}

// A laptop's GPU is another chip than the card of the same number, so that word stays.
ShortText device_in_brief(const char *name) {
    g_autoptr(GRegex) filler = g_regex_new(
        "[ -](SXM\\d|PCIE|\\d+GB).*|NVIDIA GeForce (?=.*Laptop)| GeForce|(?<=Laptop) GPU", 0, 0, NULL);
    g_autofree char *valid = g_utf8_make_valid(name, -1);
    g_autofree char *brief = g_regex_replace_literal(filler, valid, -1, 0, "", 0, NULL);
    ShortText figure;
    g_strlcpy(figure.text, brief ? brief : valid, sizeof figure.text);
    return figure;
}

const Record *scene_sweep_record(const Scene *scene, int mode) {
    const Record *peer = scene_peer(scene, mode);
    if (peer || mode >= scene->first_hidden || !setup_why_unavailable(scene->setup, scene->lesson, mode))
        return peer;
    const Record *recorded = recording_nearest_beside(scene->setup->recording, scene->lesson, mode,
                                                      &scene->settings, scene->recorded_on);
    if (!recorded)
        return NULL;
    Settings any_size = scene->settings;
    int n = lesson_knob_index(scene->lesson, lesson_size_knob(scene->lesson));
    if (n >= 0)
        any_size.value[n] = recorded->settings.value[n];
    return record_is_at(recorded, &any_size) ? recorded : NULL;
}

Curve sweep_curve(const Scene *scene, int mode, int column, ShortText *label) {
    const Record *record = scene_sweep_record(scene, mode);
    bool foreign = record && record->recorded && scene->record && !scene->record->recorded;
    g_snprintf(label->text, sizeof label->text, "%s%s", foreign ? "◆ " : "",
               scene->lesson->modes[mode].label);
    Curve curve = {label->text, mode == scene->mode ? INK_ACCENT : INK_BAR, .bold = mode == scene->mode};
    const Series *series = record_series(record, figure_sweep);
    for (int row = 0; row < series->rows; row++)
        curve_add(&curve, series_at(series, row, 0), series_at(series, row, column));
    return curve;
}

Ink span_ink(SpanKind kind) {
    static const Ink inks[SPAN_KINDS] = {
        [SPAN_TO_GPU] = INK_TO_GPU,     [SPAN_KERNEL] = INK_KERNEL, [SPAN_TO_CPU] = INK_TO_CPU,
        [SPAN_CPU_WORK] = INK_CPU_WORK, [SPAN_WAIT] = INK_BAR,      [SPAN_HOST_CALL] = INK_BAR,
        [SPAN_FAULT] = INK_FAULT,       [SPAN_PEER] = INK_PEER};
    return inks[kind];
}

bool draw_why_empty(Canvas *canvas, Rect area, const Scene *scene, bool has_content) {
    const char *why_unavailable = scene_why_unavailable(scene), *doing = scene->results->doing;
    if (why_unavailable)
        draw_notice(canvas, draw_panel(canvas, area, NULL), INK_WARNING, why_unavailable, NAN);
    else if (*doing)
        draw_notice(canvas, draw_panel(canvas, area, NULL), INK_TEXT, doing, scene->results->progress);
    else if (!has_content)
        draw_notice(canvas, draw_panel(canvas, area, NULL), INK_MUTED, "Measuring…", NAN);
    return why_unavailable || *doing || !has_content;
}
