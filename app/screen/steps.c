// Where a picture's animation stands.
#include "app/screen/scene.h"

enum { RESTING_STEPS = 4 };

Steps timeline_steps(G_GNUC_UNUSED const Scene *scene) {
    return (Steps){TIMELINE_STEPS, TIMELINE_STEPS / 2, .glides = true};
}

// A lesson with no panel of its own shows its timeline.
Steps scene_panel_steps(const Scene *scene) {
    const Panel *panel = state_panel(scene->state);
    if (!state_shows_panel(scene->state) || scene->hidden)
        return (Steps){0};
    return !panel ? timeline_steps(scene) : panel->steps ? panel->steps(scene) : (Steps){0};
}

Steps scene_steps(const Scene *scene) {
    return scene->state->timing ? timeline_steps(scene) : scene_panel_steps(scene);
}

double phase_of_step(Steps steps, int step) {
    return steps.count > 0 ? (double)((step % steps.count + steps.count) % steps.count) / steps.count : 0;
}

int step_at_phase(Steps steps, double phase) {
    const double rounding = 1e-9;
    return int_clamp((int)(phase * steps.count + rounding), 0, MAX(0, steps.count - 1));
}

// A picture starts on the step that shows its point. In the window, one that tells a story starts at its
// beginning.
static double phase_among(const Scene *scene, Steps steps) {
    if (!isnan(scene->state->phase))
        return scene->state->phase;
    Steps on_top = scene_steps(scene);
    if (scene->state->first_step > 0)
        return phase_of_step(on_top, MIN(scene->state->first_step, on_top.count) - 1);
    return scene->setup->has_window && (steps.glides || steps.waits) ? 0 : phase_of_step(steps, steps.still);
}

double scene_phase(const Scene *scene) {
    return phase_among(scene, scene_steps(scene));
}

double scene_progress(const Scene *scene) {
    return fmin(1, scene_phase(scene) * TIMELINE_STEPS / (TIMELINE_STEPS - RESTING_STEPS));
}

int scene_step(const Scene *scene) {
    Steps steps = scene_panel_steps(scene);
    return step_at_phase(steps, phase_among(scene, steps));
}

void draw_step_label(Canvas *canvas, Rect *row, const Scene *scene, const char *note) {
    g_autoptr(GString) label = g_string_new(NULL);
    if (scene_panel_steps(scene).count > 1)
        g_string_printf(label, "step %d of %d%s", scene_step(scene) + 1, scene_panel_steps(scene).count,
                        note ? " · " : "");
    g_string_append(label, note ? note : "");
    TextStyle style = {.ink = INK_MUTED, .align = ALIGN_RIGHT};
    cut_right(row, canvas_text(canvas, *row, style, "%s", label->str) + GAP);
}
