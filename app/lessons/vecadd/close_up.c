// A few of the add's page faults, and the moves that answered them, as they were traced.
#include "app/lessons/vecadd/view.h"
#include "ui/widgets/timeline.h"

enum { LANE_OF_STOPS, LANE_OF_MOVES, CLOSE_UP_LANES };

// Less than this is only the rounding of the driver's clock.
static const double least_gap_ms = 0.01;

typedef struct {
    TimelineBar bars[CLOSE_UP_ROWS];
    double faults[CLOSE_UP_ROWS], length_ms;
    ShortText labels[CLOSE_UP_ROWS];
    int count, last_of_lane[CLOSE_UP_LANES];
} CloseUp;

// Stops that overlap become one bar, and so do moves that follow one another without a gap.
static void add_event(CloseUp *close_up, int lane, double start_ms, double end_ms, double faults) {
    bool is_move = lane == LANE_OF_MOVES;
    int i = close_up->last_of_lane[lane];
    if (i < 0 || start_ms > close_up->bars[i].end_ms + (is_move ? least_gap_ms : -least_gap_ms)) {
        i = close_up->last_of_lane[lane] = close_up->count++;
        close_up->bars[i] = (TimelineBar){lane, start_ms, end_ms, is_move ? INK_TO_GPU : INK_FAULT,
                                          is_move ? NULL : close_up->labels[i].text};
    }
    close_up->bars[i].end_ms = fmax(close_up->bars[i].end_ms, end_ms);
    close_up->length_ms = fmax(close_up->length_ms, end_ms);
    close_up->faults[i] += faults;
    g_snprintf(close_up->labels[i].text, sizeof close_up->labels[i].text, "%s fault%s",
               format_count(close_up->faults[i]).text, close_up->faults[i] == 1 ? "" : "s");
}

static void read_close_up(const Series *rows, CloseUp *close_up) {
    double origin = series_at(rows, 0, CLOSE_UP_START_MS);
    close_up->last_of_lane[LANE_OF_STOPS] = close_up->last_of_lane[LANE_OF_MOVES] = -1;
    for (int row = 0; row < MIN(rows->rows, CLOSE_UP_ROWS); row++) {
        bool is_move = series_at(rows, row, CLOSE_UP_BYTES) > 0;
        add_event(close_up, is_move ? LANE_OF_MOVES : LANE_OF_STOPS,
                  series_at(rows, row, CLOSE_UP_START_MS) - origin,
                  series_at(rows, row, CLOSE_UP_END_MS) - origin, series_at(rows, row, CLOSE_UP_FAULTS));
    }
}

void draw_close_up(Canvas *canvas, Rect box, const Record *record) {
    static const TimelineLane lanes[CLOSE_UP_LANES] = {{"threads wait"}, {"pages move"}};
    g_autofree CloseUp *close_up = g_new0(CloseUp, 1);
    read_close_up(record_series(record, figure_close_up), close_up);
    canvas_outline(canvas, box, RADIUS, 2, INK_BAR);
    box = inset(box, GAP, 8);
    canvas_text(canvas, cut_top(&box, LINE_HEIGHT + 4), (TextStyle){.size = TEXT_BODY},
                "Close up: once some faults are answered, threads hit more. Back-to-back moves are one bar.");
    draw_timeline(
        canvas, box,
        &(Timeline){lanes, CLOSE_UP_LANES, close_up->bars, close_up->count, close_up->length_ms, NAN});
}
