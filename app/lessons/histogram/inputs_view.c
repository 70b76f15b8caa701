// The speed on each input, beside the rival's.
#include "app/lessons/histogram/view.h"

static double rate_on(const Record *record, ByteInput input) {
    return series_at(record_series(record, figure_by_input), (int)input, 0);
}

void inputs_draw(Canvas *canvas, Rect box, const Scene *scene) {
    const Record *records[] = {scene_rival_record(scene), scene->record};
    if (record_series(scene->record, figure_by_input)->rows == 0) {
        draw_notice(canvas, box, INK_MUTED,
                    scene->record->complete ? "The other inputs were not measured"
                                            : "Measuring the other inputs…",
                    NAN);
        return;
    }
    double fastest = 0;
    for (ByteInput input = 0; input < BYTE_INPUTS; input++)
        fastest = fmax(fastest, fmax(rate_on(records[0], input), rate_on(records[1], input)));
    draw_cause_heading(canvas, &box, scene, "measured", "GB/s on each input");
    for (ByteInput input = 0; input < BYTE_INPUTS; input++) {
        Rect group = row_of(box, (int)input, BYTE_INPUTS, 2 * GAP);
        canvas_text(canvas, cut_left(&group, 230), (TextStyle){.size = CAUSE_TEXT_SIZE, .bold = true}, "%s",
                    input_names[input]);
        for (int i = 0; i < 2; i++)
            if (records[i] && !isnan(rate_on(records[i], input)))
                draw_wide_bar(canvas, records[0] ? row_of(group, i, 2, 0) : group,
                              scene->lesson->modes[records[i]->mode].label,
                              rate_on(records[i], input) / fastest,
                              format_precise(rate_on(records[i], input)), i == 1);
    }
}

void inputs_draw_panel(Canvas *canvas, Rect area, const Scene *scene) {
    if (open_measured_panel(canvas, &area, scene))
        inputs_draw(canvas, area, scene);
}

void inputs_title(const Scene *scene, char title[TITLE_SIZE]) {
    ByteInput slowest = 0, fastest = 0;
    for (ByteInput input = 0; input < BYTE_INPUTS; input++) {
        slowest = rate_on(scene->record, input) < rate_on(scene->record, slowest) ? input : slowest;
        fastest = rate_on(scene->record, input) > rate_on(scene->record, fastest) ? input : fastest;
    }
    double gain = gain_beyond_noise(rate_on(scene->record, slowest) / rate_on(scene->record, fastest),
                                    scene->record, scene->record);
    if (isnan(gain))
        g_strlcpy(title, "Does the input change the speed?", TITLE_SIZE);
    else if (gain == 1)
        g_strlcpy(title, "This rung is as fast on any input", TITLE_SIZE);
    else
        g_snprintf(title, TITLE_SIZE, "It is %s on %s than on %s", format_gain(gain).text,
                   input_names[slowest], input_names[fastest]);
}

void inputs_sentence(const Scene *scene, char sentence[SENTENCE_SIZE]) {
    g_strlcpy(sentence,
              scene_mode(scene)->gpus == 0
                  ? "Even on one core, an addition to a bin must wait for the last addition to that bin."
                  : "The data decides which threads meet at a bin or a bank, and how many bins a block has "
                    "to merge.",
              SENTENCE_SIZE);
}
