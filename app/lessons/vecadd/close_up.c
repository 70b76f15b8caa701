// A few of the add's page faults, and the moves that answered them, as they were traced.
#include "app/lessons/vecadd/view.h"
#include "ui/widgets/timeline.h"

enum { LANE_OF_STOPS, LANE_OF_MOVES, CLOSE_UP_LANES };

typedef struct {
    TimelineBar bars[CLOSE_UP_ROWS];
    double faults[CLOSE_UP_ROWS], length_ms;
    ShortText labels[CLOSE_UP_ROWS];
    int count;
} CloseUp;

// Stops that overlap by more than the clock's rounding become one.
static void add_stop(CloseUp *close_up, int *last_stop, double start_ms, double end_ms, double faults) {
    const double rounding_ms = 0.01;
    if (*last_stop < 0 || start_ms > close_up->bars[*last_stop].end_ms - rounding_ms) {
        *last_stop = close_up->count++;
        close_up->bars[*last_stop] =
            (TimelineBar){LANE_OF_STOPS, start_ms, end_ms, INK_FAULT, close_up->labels[*last_stop].text};
    }
    int i = *last_stop;
    close_up->bars[i].end_ms = fmax(close_up->bars[i].end_ms, end_ms);
    close_up->faults[i] += faults;
    g_snprintf(close_up->labels[i].text, sizeof close_up->labels[i].text, "%s fault%s",
               format_count(close_up->faults[i]).text, close_up->faults[i] == 1 ? "" : "s");
}

static void read_close_up(const Series *rows, CloseUp *close_up) {
    double origin = series_at(rows, 0, CLOSE_UP_START_MS);
    int last_stop = -1;
    for (int row = 0; row < MIN(rows->rows, CLOSE_UP_ROWS); row++) {
        double start = series_at(rows, row, CLOSE_UP_START_MS) - origin;
        double end = series_at(rows, row, CLOSE_UP_END_MS) - origin;
        if (series_at(rows, row, CLOSE_UP_BYTES) > 0)
            close_up->bars[close_up->count++] = (TimelineBar){LANE_OF_MOVES, start, end, INK_TO_GPU};
        else
            add_stop(close_up, &last_stop, start, end, series_at(rows, row, CLOSE_UP_FAULTS));
        close_up->length_ms = fmax(close_up->length_ms, end);
    }
}

void draw_close_up(Canvas *canvas, Rect box, const Record *record) {
    static const TimelineLane lanes[CLOSE_UP_LANES] = {{"threads wait"}, {"pages move"}};
    g_autofree CloseUp *close_up = g_new0(CloseUp, 1);
    read_close_up(record_series(record, figure_close_up), close_up);
    canvas_outline(canvas, box, RADIUS, 2, INK_BAR);
    box = inset(box, GAP, 8);
    canvas_text(canvas, cut_top(&box, LINE_HEIGHT + 4), (TextStyle){.size = TEXT_BODY},
                "The traced add, close up: as soon as some faults are answered, the threads hit more");
    draw_timeline(
        canvas, box,
        &(Timeline){lanes, CLOSE_UP_LANES, close_up->bars, close_up->count, close_up->length_ms, NAN});
}
