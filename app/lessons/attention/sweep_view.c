// The traffic and the memory of every rung, against the sequence's length.
#include "app/lessons/attention/view.h"

static const Axis length_axis = {SCALE_OCTAVES, format_count, .title = "n: tokens in a sequence"};

// Where the driver refuses the counters, the traffic comes from the recording, as the counters do.
static Curve traffic_curve(const Scene *scene, int mode) {
    bool chosen = mode == scene->mode;
    Curve curve = {scene->lesson->modes[mode].label, chosen ? INK_ACCENT : INK_MUTED, .bold = chosen};
    const Series *sweep = record_series(scene_counted_record(scene, mode), figure_sweep);
    for (int row = 0; row < sweep->rows; row++)
        if (series_at(sweep, row, SWEEP_TRAFFIC) > 0)
            curve_add(&curve, series_at(sweep, row, SWEEP_N), series_at(sweep, row, SWEEP_TRAFFIC));
    return curve;
}

void attention_draw_traffic(Canvas *canvas, Rect area, const Scene *scene) {
    if (draw_why_empty(canvas, area, scene, scene->record))
        return;
    Rect box = draw_panel(canvas, area, NULL);
    g_autofree Curve *curves = g_new(Curve, scene->lesson->mode_count);
    for (int mode = 0; mode < scene->lesson->mode_count; mode++)
        curves[mode] = traffic_curve(scene, mode);
    const Record *counted = scene_counted_record(scene, scene->mode);
    if (curves[scene->mode].count == 0) {
        draw_notice(canvas, box, INK_MUTED,
                    scene->record->complete
                        ? "These figures come from the GPU's counters, which this rung lacks. K says why."
                        : "Counting at each length…",
                    NAN);
        return;
    }
    g_autofree char *title =
        g_strdup_printf("bytes through GPU memory, counted by %s%s",
                        counted->recorded && !scene->record->recorded ? "the recording's " : "the ",
                        device_in_brief(counted->device).text);
    draw_plot(canvas, box, length_axis, (Axis){SCALE_OCTAVES, format_bytes, .title = title}, curves,
              scene->lesson->mode_count);
}

void attention_traffic_title(const Scene *scene, char title[TITLE_SIZE]) {
    Curve curve = traffic_curve(scene, scene->mode);
    if (curve.count < 2) {
        g_strlcpy(title, "How does the traffic grow with the length?", TITLE_SIZE);
        return;
    }
    Point before = curve.points[curve.count - 2], last = curve.points[curve.count - 1];
    g_snprintf(title, TITLE_SIZE, "Doubling n to %s makes “%s” move %s the bytes", format_count(last.x).text,
               scene_mode(scene)->label, format_ratio(last.y / before.y).text);
}

void attention_traffic_sentence(G_GNUC_UNUSED const Scene *scene, char sentence[SENTENCE_SIZE]) {
    g_strlcpy(sentence,
              "Stored scores grow as n². Q, K, V and the output grow only as n. What stays in the L2 cache "
              "is not counted.",
              SENTENCE_SIZE);
}

void attention_draw_memory(Canvas *canvas, Rect area, const Scene *scene) {
    if (draw_why_empty(canvas, area, scene, scene->record))
        return;
    int modes = scene->lesson->mode_count;
    g_autofree Curve *curves = g_new(Curve, modes + 1);
    g_autofree ShortText *labels = g_new(ShortText, modes);
    for (int mode = 0; mode < modes; mode++)
        curves[mode] = sweep_curve(scene, mode, SWEEP_MEMORY, &labels[mode]);
    curves[modes] = (Curve){"with all scores", INK_WARNING, .dashed = true};
    for (int i = 0; i < curves[scene->mode].count; i++) {
        double n = curves[scene->mode].points[i].x;
        curve_add(&curves[modes], n, input_and_output_bytes(n) + all_score_bytes(n));
    }
    draw_plot(canvas, draw_panel(canvas, area, NULL), length_axis,
              (Axis){SCALE_OCTAVES, format_bytes,
                     .title = "GPU memory that was allocated; the dashed line is worked out"},
              curves, modes + 1);
}

void attention_memory_title(const Scene *scene, char title[TITLE_SIZE]) {
    if (!scene->record)
        g_strlcpy(title, "How much memory does attention need?", TITLE_SIZE);
    else
        g_snprintf(title, TITLE_SIZE, "At n = %s, “%s” needs %s of memory",
                   format_count(length_shown(scene)).text, scene_mode(scene)->label,
                   format_bytes(record_figure(scene->record, figure_memory_bytes)).text);
}

void attention_memory_sentence(const Scene *scene, char sentence[SENTENCE_SIZE]) {
    double heads = record_figure(scene->record, figure_heads_at_once);
    if (heads > 0 && heads < ATTENTION_HEADS)
        g_snprintf(
            sentence, SENTENCE_SIZE,
            "All the scores would take %s. We allow them 1 GiB, so it takes %.0f of the %d heads at a time.",
            format_bytes(all_score_bytes(length_shown(scene))).text, heads, ATTENTION_HEADS);
    else
        g_strlcpy(sentence,
                  heads > 0 ? "Twice the length has four times the scores. Once they pass 1 GiB, it takes "
                              "fewer heads at a time."
                            : "With no scores to store, it needs only Q, K, V and the output. Twice the "
                              "length takes twice the memory.",
                  SENTENCE_SIZE);
}
