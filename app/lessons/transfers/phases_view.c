// The round trips side by side, phase by phase.
#include "app/lessons/transfers/diagram.h"
#include "app/lessons/transfers/transfers.h"
#include "ui/widgets/timeline.h"

enum { PHASES = 3 };

static const Figure *const figures[PHASES] = {figure_upload_ms, figure_kernel_ms, figure_download_ms};
static const Ink inks[PHASES] = {INK_TO_GPU, INK_KERNEL, INK_TO_CPU};
static const char *const phase_names[][PHASES] = {{"to GPU", "kernel", "to CPU"},
                                                  {"there", "kernel", "back"}};

// A lane for each trip, and a bar for each of its three phases.
typedef struct {
    const Record **records;
    TimelineLane *lanes;
    TimelineBar *bars;
    Timeline timeline;
} Trips;

static const char *phase_name(const Record *record, int phase) {
    return phase_names[route_is_between_gpus(&record->lesson->modes[record->mode])][phase];
}

static void add_trip(Trips *trips, const Record *record, TimelineLane lane) {
    Timeline *timeline = &trips->timeline;
    double at = 0;
    for (int phase = 0; record && phase < PHASES; phase++) {
        double ms = record_figure(record, figures[phase]);
        if (!(ms > 0))
            continue;
        trips->bars[timeline->bar_count] = (TimelineBar){
            timeline->lane_count, at, at + ms,
            route_is_between_gpus(&record->lesson->modes[record->mode]) && phase != 1 ? INK_PEER
                                                                                      : inks[phase],
            phase_name(record, phase)};
        timeline->bar_count++;
        at += ms;
    }
    timeline->length_ms = fmax(timeline->length_ms, at);
    trips->records[timeline->lane_count] = record;
    trips->lanes[timeline->lane_count++] = lane;
}

// A table beside the bars, since the fast routes' phases are too short to hold their figures.
static void draw_phase_table(Canvas *canvas, Rect box, const Record *const *records, int count) {
    cut_bottom(&box, LINE_HEIGHT);
    double height = box.h / count;
    for (int row = 0; row < count; row++) {
        Rect line = cut_top(&box, height);
        for (int phase = 0; phase < PHASES; phase++) {
            double ms = record_figure(records[row], figures[phase]);
            canvas_text(canvas, column_of(line, phase, PHASES, 4),
                        (TextStyle){.size = 28, .ink = inks[phase], .align = ALIGN_RIGHT, .bold = true}, "%s",
                        ms == 0 ? "none" : format_ms(ms).text);
        }
    }
}

void transfers_draw_phases(Canvas *canvas, Rect box, const Scene *scene) {
    if (draw_why_empty(canvas, box, scene, scene->record))
        return;
    bool peers = route_is_between_gpus(scene_mode(scene));
    int most = scene->lesson->mode_count + 1;
    g_autofree const Record **records = g_new0(const Record *, most);
    g_autofree TimelineLane *lanes = g_new0(TimelineLane, most);
    g_autofree TimelineBar *bars = g_new0(TimelineBar, PHASES * most);
    Trips trips = {records, lanes, bars, {lanes, 0, bars, 0, 0, NAN}};
    if (scene->baseline)
        add_trip(&trips, scene->baseline, (TimelineLane){"baseline", true});
    for (int mode = 0; mode < scene->lesson->mode_count; mode++)
        if (route_is_between_gpus(&scene->lesson->modes[mode]) == peers)
            add_trip(&trips, scene_peer(scene, mode),
                     (TimelineLane){scene->lesson->modes[mode].label, false, mode == scene->mode});

    Rect inside = draw_panel(canvas, box, NULL), table = cut_right(&inside, 420),
         heading = cut_top(&table, LINE_HEIGHT);
    for (int phase = 0; phase < PHASES; phase++)
        canvas_text(canvas, column_of(heading, phase, PHASES, 4),
                    (TextStyle){.ink = INK_MUTED, .align = ALIGN_RIGHT}, "%s", phase_names[peers][phase]);
    draw_phase_table(canvas, table, records, trips.timeline.lane_count);
    canvas_text(canvas, cut_top(&inside, LINE_HEIGHT), (TextStyle){.ink = INK_MUTED},
                "one round trip, from its start");
    draw_timeline(canvas, inside, &trips.timeline);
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
