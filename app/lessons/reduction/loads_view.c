// The numbers that one warp has asked for and not yet got, beside those of the rung before.
#include "app/lessons/reduction/view.h"

enum { MOST_LOADS = 8, WIDEST_LOAD = 16, END_HEIGHT = 50, BETWEEN_LOADS = 14, LABEL_WIDTH = 78 };

static int loads_of(const Record *record) {
    return series_index(record_series(record, figure_input_loads), 0, 0, MOST_LOADS + 1);
}

static int load_bytes_of(const Record *record) {
    return series_index(record_series(record, figure_input_load_bytes), 0, 0, WIDEST_LOAD + 1);
}

Steps sum_loads_steps(const Scene *scene) {
    return (Steps){loads_of(scene->record), loads_of(scene->record) - 1};
}

// A column of numbers for each thread, each as tall as its bytes.
static void draw_load(Canvas *canvas, Rect box, int numbers, Ink ink) {
    for (int lane = 0; lane < WARP_LANES; lane++)
        for (int i = 0; i < numbers; i++)
            canvas_fill(canvas, row_of(column_of(box, lane, WARP_LANES, 4), i, numbers, 2), 2, ink);
}

// `byte_height` is the same on both sides, so that area is bytes.
static void draw_in_flight(Canvas *canvas, Rect box, Side side, int issued, double byte_height) {
    int bytes = load_bytes_of(side.record), numbers = MAX(1, bytes / (int)number_size(type_of(side.record)));
    issued = MIN(issued, loads_of(side.record));
    sum_draw_caption(canvas, &box, side, INK_GOOD, "%d × %d = %s bytes in flight", issued, bytes * WARP_LANES,
                     format_count(issued * bytes * WARP_LANES).text);
    Rect labels = cut_left(&box, LABEL_WIDTH);
    sum_draw_named_box(canvas, cut_top(&box, END_HEIGHT), "global memory");
    canvas_text(canvas, cut_bottom(&box, LINE_HEIGHT), (TextStyle){.ink = INK_MUTED, .align = ALIGN_CENTRE},
                "32 threads, each taking %d bytes a load", bytes);
    Rect threads = cut_bottom(&box, LINE_HEIGHT);
    TextStyle muted = {.ink = INK_MUTED};

    draw_warp_threads(canvas, threads, &(WarpAccess){0});
    for (int lane = 0; lane < WARP_LANES; lane++) {
        double x = centre_of(column_of(box, lane, WARP_LANES, 0)).x;
        canvas_line(canvas, (Point){x, box.y}, (Point){x, box.y + box.h}, 1.5, INK_GRID);
    }
    // The first load is the furthest on its way.
    for (int load = issued - 1; load >= 0; load--) {
        cut_top(&box, BETWEEN_LOADS);
        Rect place = cut_top(&box, bytes * byte_height);
        draw_load(canvas, inset(place, 2, 0), numbers, INK_KERNEL);
        canvas_text(canvas, (Rect){labels.x, place.y, labels.w, place.h}, muted, "load %d", load + 1);
    }
    Point middle = centre_of(box);
    if (box.h > 2 * END_HEIGHT)
        canvas_arrow(canvas, (Point){middle.x, box.y + GAP}, (Point){middle.x, box.y + box.h - GAP}, 4,
                     INK_BAR);
}

void sum_draw_loads(Canvas *canvas, Rect box, const Scene *scene) {
    const Record *record = scene->record, *rival = sum_rival_record(scene);
    g_autofree char *heading = g_strdup_printf("what a warp has asked for, and waits for: a box is one %s",
                                               scene->lesson->knobs[REDUCTION_TYPE].choices[type_of(record)]);
    sum_draw_heading(canvas, &box, scene, heading, "simulated");
    int loads = loads_of(record), issued = scene_step(scene) + 1;
    double room = box.h - CAPTION_HEIGHT - END_HEIGHT - 2 * LINE_HEIGHT - (loads + 1) * BETWEEN_LOADS;
    double byte_height = room / MAX(1, loads * load_bytes_of(record));
    if (loads_of(rival) == 0) {
        draw_in_flight(canvas, centred(box, box.w * 0.7, box.h), (Side){record}, issued, byte_height);
        return;
    }
    draw_in_flight(canvas, column_of(box, 0, 2, BETWEEN_HALVES), (Side){rival, SHOWN_BEFORE}, issued,
                   byte_height);
    draw_in_flight(canvas, column_of(box, 1, 2, BETWEEN_HALVES), (Side){record, SHOWN_AFTER}, issued,
                   byte_height);
}
