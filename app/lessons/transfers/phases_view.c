// The round trips side by side, phase by phase.
#include "app/lessons/transfers/diagram.h"
#include "app/lessons/transfers/transfers.h"

enum { PHASES = 3, NAME_WIDTH = 230 };

static const Figure *const figures[PHASES] = {figure_upload_ms, figure_kernel_ms, figure_download_ms};
static const Ink inks[][PHASES] = {{INK_TO_GPU, INK_KERNEL, INK_TO_CPU}, {INK_PEER, INK_KERNEL, INK_PEER}};
static const char *const names[][PHASES] = {{"to GPU", "kernel", "to CPU"}, {"there", "kernel", "back"}};

static double phase_ms(const Record *record, int phase) {
    return fmax(0, record_figure(record, figures[phase]));
}

static double all_phases_ms(const Record *record) {
    double sum = 0;
    for (int phase = 0; phase < PHASES; phase++)
        sum += phase_ms(record, phase);
    return sum;
}

// The figures stand under the bar, since the fast routes' phases are too short to hold them.
static void draw_phases(Canvas *canvas, Rect row, const char *name, Ink ink, const Record *record,
                        double longest_ms) {
    bool peers = route_is_between_gpus(&record->lesson->modes[record->mode]);
    row = centred(row, row.w, fmin(row.h, 160));
    Rect times = cut_bottom(&row, LINE_HEIGHT + 14);
    canvas_text(canvas, cut_left(&row, NAME_WIDTH),
                (TextStyle){.size = HEADING_SIZE, .ink = ink, .bold = true}, "%s", name);
    cut_left(&times, NAME_WIDTH);
    double per_ms = row.w / longest_ms;
    for (int phase = 0; phase < PHASES; phase++) {
        double ms = phase_ms(record, phase);
        if (ms == 0)
            continue;
        draw_span(canvas, cut_left(&row, ms * per_ms), inks[peers][phase], 0, false);
        TextStyle style = {.size = 28, .ink = inks[peers][phase]};
        cut_left(&times, canvas_text(canvas, times, style, "%s %s", names[peers][phase], format_ms(ms).text) +
                             3 * GAP);
    }
}

// NULL for a mode that has no figures, or makes another kind of trip than the chosen one.
static const Record *compared_record(const Scene *scene, int mode) {
    bool alike =
        route_is_between_gpus(&scene->lesson->modes[mode]) == route_is_between_gpus(scene_mode(scene));
    return alike ? scene_peer(scene, mode) : NULL;
}

void transfers_draw_phases(Canvas *canvas, Rect area, const Scene *scene) {
    if (draw_why_empty(canvas, area, scene, scene->record))
        return;
    int rows = scene->baseline != NULL, row = 0;
    double longest_ms = all_phases_ms(scene->baseline);
    for (int mode = 0; mode < scene->lesson->mode_count; mode++) {
        rows += compared_record(scene, mode) != NULL;
        longest_ms = fmax(longest_ms, all_phases_ms(compared_record(scene, mode)));
    }
    Rect box = draw_panel(canvas, area, "one round trip, phase by phase, on one scale of time");
    if (scene->baseline)
        draw_phases(canvas, row_of(box, row++, rows, GAP), "baseline", INK_MUTED, scene->baseline,
                    longest_ms);
    for (int mode = 0; mode < scene->lesson->mode_count; mode++)
        if (compared_record(scene, mode))
            draw_phases(canvas, row_of(box, row++, rows, GAP), scene->lesson->modes[mode].label,
                        mode == scene->mode ? INK_ACCENT : INK_TEXT, compared_record(scene, mode),
                        longest_ms);
}

void transfers_phases_title(const Scene *scene, char title[TITLE_SIZE]) {
    TripParts trip;
    if (!trip_parts(scene->record, &trip))
        g_strlcpy(title, "Where does a round trip's time go?", TITLE_SIZE);
    else if (route_is_mapped(scene_mode(scene)))
        g_strlcpy(title, "With mapped memory, the kernel's time includes the link's", TITLE_SIZE);
    else
        g_snprintf(title, TITLE_SIZE, "The copies take %s of the trip",
                   format_percent(1 - trip.kernel_ms / trip.whole_ms).text);
}

void transfers_phases_sentence(G_GNUC_UNUSED const Scene *scene, char sentence[SENTENCE_SIZE]) {
    g_strlcpy(sentence,
              "Each phase has a median of its own, so the three need not add up exactly to the round trip.",
              SENTENCE_SIZE);
}
