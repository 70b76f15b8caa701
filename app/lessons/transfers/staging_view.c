// The copy that hides in a copy from pageable memory, and the route from pinned memory that does without it.
// The pieces are schematic: the driver does not say how it cuts the array.
#include "app/lessons/transfers/diagram.h"
#include "app/lessons/transfers/transfers.h"

// In step s the CPU copies piece s to one slot of the buffer, while the copy engine sends the piece before it
// from the other. Pieces count from 0 here, and from 1 on the screen.
enum { PIECES = 6, SLOTS = 2 };
enum { CPU_LANE, LINK_LANE };

static const char *const lane_names[] = {"CPU", "link"};

Steps staging_steps(void) {
    return (Steps){PIECES + 1, .still = 3};
}

typedef struct {
    Rect array, cpu_copy, buffer, link, gpu;
    double piece_side;
} Places;

static Places lay_out(Rect row) {
    double width = row.w;
    Places places = {.array = cut_left(&row, width * 0.235), .gpu = cut_right(&row, width * 0.235)};
    places.cpu_copy = cut_left(&row, width * 0.15);
    places.buffer = cut_left(&row, width * 0.2);
    places.link = row;
    places.piece_side = (places.array.w - 20) / PIECES;
    return places;
}

// Returns the height of the pieces, along which the arrows run.
static double draw_both_ends(Canvas *canvas, const Places *places, const char *note, int leaving,
                             int arriving) {
    Piece here[PIECES], there[PIECES];
    for (int i = 0; i < PIECES; i++) {
        here[i] = (Piece){i + 1, true, i == leaving};
        there[i] = (Piece){i + 1, i <= arriving, i == arriving};
    }
    Rect room = draw_place(canvas, places->array, "your array", note);
    draw_pieces(canvas, room, here, PIECES, places->piece_side);
    draw_pieces(canvas, draw_place(canvas, places->gpu, "GPU memory", note ? "" : NULL), there, PIECES,
                places->piece_side);
    return centre_of(room).y;
}

static void draw_pageable_route(Canvas *canvas, const Places *places, int step, bool with_notes) {
    double y = draw_both_ends(canvas, places, with_notes ? "its pages may move" : NULL, step, step - 1);
    Piece slots[SLOTS] = {{0}};
    for (int piece = MAX(0, step - 1); piece <= MIN(step, PIECES - 1); piece++)
        slots[piece % SLOTS] = (Piece){piece + 1, true, true};
    draw_pieces(canvas,
                draw_place(canvas, places->buffer, "pinned buffer", with_notes ? "its pages stay put" : NULL),
                slots, SLOTS, places->piece_side);
    draw_move(canvas, places->cpu_copy, y, (Move){INK_CPU_WORK, "CPU copies", .idle = step == PIECES});
    draw_move(canvas, places->link, y, (Move){INK_TO_GPU, "copy engine", "over the link", .idle = step == 0});
}

static void draw_pinned_route(Canvas *canvas, const Places *places, int step) {
    double y = draw_both_ends(canvas, places, NULL, step - 1, step - 1);
    Rect whole_way = places->cpu_copy;
    whole_way.w += places->buffer.w + places->link.w;
    draw_move(
        canvas, whole_way, y,
        (Move){INK_TO_GPU, "the copy engine reads your array by itself", "over the link", .idle = step == 0});
}

// How long the link takes over one piece at its full rate. It cannot be longer than the copy allows.
static double piece_on_link_ms(const Record *record, const Figure *rate, double copy_ms) {
    double array_ms = array_bytes(&record->settings) / 1e6 / record_figure(record, rate);
    return fmin(fmax(0, array_ms / PIECES), copy_ms / (PIECES + 1));
}

static void draw_pageable_trip(Canvas *canvas, const Lanes *lanes, const Record *record, TripParts trip,
                               int step) {
    Rect cpu = lanes->lane[CPU_LANE], link = lanes->lane[LINK_LANE];
    double send = piece_on_link_ms(record, figure_up_gb_per_s, trip.up_ms),
           fill = (trip.up_ms - send) / PIECES;
    double fetch = piece_on_link_ms(record, figure_down_gb_per_s, trip.down_ms),
           drain = (trip.down_ms - fetch) / PIECES;
    double back = trip.up_ms + trip.kernel_ms;
    for (int i = 0; i < PIECES; i++) {
        draw_span(canvas, span_on(lanes, cpu, i * fill, fill), INK_CPU_WORK, i + 1, i == step);
        draw_span(canvas, span_on(lanes, link, (i + 1) * fill, send), INK_TO_GPU, 0, i == step - 1);
        draw_span(canvas, span_on(lanes, link, back + i * drain, fetch), INK_TO_CPU, 0, false);
        draw_span(canvas, span_on(lanes, cpu, back + fetch + i * drain, drain), INK_CPU_WORK, i + 1, false);
    }
    draw_span(canvas, span_on(lanes, lanes->both, trip.up_ms, trip.kernel_ms), INK_KERNEL, 0, false);
}

static void draw_words_if_room(Canvas *canvas, Rect span, const char *name) {
    TextStyle style = {.size = TEXT_BODY, .ink = INK_MUTED, .align = ALIGN_CENTRE};
    if (canvas_text_width(canvas, style, name) <= span.w)
        canvas_text(canvas, span, style, "%s", name);
}

static void draw_pinned_trip(Canvas *canvas, const Lanes *lanes, TripParts trip, int step) {
    Rect link = lanes->lane[LINK_LANE];
    double send = trip.up_ms / PIECES, fetch = trip.down_ms / PIECES, back = trip.up_ms + trip.kernel_ms;
    for (int i = 0; i < PIECES; i++) {
        draw_span(canvas, span_on(lanes, link, i * send, send), INK_TO_GPU, 0, i == step - 1);
        draw_span(canvas, span_on(lanes, link, back + i * fetch, fetch), INK_TO_CPU, 0, false);
    }
    draw_span(canvas, span_on(lanes, lanes->both, trip.up_ms, trip.kernel_ms), INK_KERNEL, 0, false);
}

static void draw_caption(Canvas *canvas, Rect row, int step) {
    TextStyle style = {.size = 28};
    if (step == 0)
        canvas_text(canvas, row, style, "The CPU copies piece 1 to the buffer. The link waits.");
    else if (step < PIECES)
        canvas_text(canvas, row, style, "The copy engine sends piece %d, while the CPU copies piece %d.",
                    step, step + 1);
    else
        canvas_text(canvas, row, style, "The copy engine sends the last piece. The kernel can start.");
}

static void draw_hidden_part(Canvas *canvas, const Places *places, double heading_height) {
    Rect frame = inset(places->cpu_copy, 5, -GAP);
    frame.w += places->buffer.w + 12;
    frame.y -= heading_height;
    frame.h += heading_height;
    draw_dashed_box(canvas, frame, INK_ACCENT);
    canvas_text(canvas, cut_top(&frame, heading_height + GAP),
                (TextStyle){.size = LABEL_SIZE, .ink = INK_ACCENT, .align = ALIGN_CENTRE, .bold = true},
                "hidden inside cudaMemcpy");
}

void draw_pageable(Canvas *canvas, Rect box, const Scene *scene) {
    enum { FRAME_HEADING = 36 };
    int step = scene_step(scene);
    double height = box.h;
    Rect caption = cut_top(&box, height * 0.09);
    draw_step_label(canvas, &caption, scene, "schematic");
    draw_caption(canvas, caption, step);
    Rect keys = cut_bottom(&box, LINE_HEIGHT);
    draw_lane_keys(canvas, &keys);
    canvas_text(canvas, keys, (TextStyle){.ink = INK_MUTED},
                "Both times are measured; the pieces are schematic.");
    cut_bottom(&box, 8);

    Rect lanes_box = cut_bottom(&box, height * 0.2), names = cut_bottom(&box, LINE_HEIGHT + 4);
    cut_top(&box, FRAME_HEADING);
    Places places = lay_out(centred(box, box.w, fmin(200, box.h - 3 * GAP)));
    draw_hidden_part(canvas, &places, FRAME_HEADING);
    draw_pageable_route(canvas, &places, step, true);

    TripParts trip;
    if (!trip_parts(scene->record, &trip))
        return;
    Lanes lanes = draw_lanes(canvas, lanes_box, lane_names, trip.whole_ms, trip.whole_ms);
    draw_pageable_trip(canvas, &lanes, scene->record, trip, step);
    names.x = lanes.both.x;
    g_autofree char *upload = g_strdup_printf("upload: %s; the link waits for the CPU",
                                              format_ms(record_figure(scene->record, figure_upload_ms)).text),
                    *download = g_strdup_printf(
                        "download: %s", format_ms(record_figure(scene->record, figure_download_ms)).text);
    draw_words_if_room(canvas, span_on(&lanes, names, 0, trip.up_ms), upload);
    draw_words_if_room(canvas, span_on(&lanes, names, trip.up_ms + trip.kernel_ms, trip.down_ms), download);
}

void draw_pinned(Canvas *canvas, Rect box, const Scene *scene) {
    int step = scene_step(scene), pageable = scene_mode_named(scene, "pageable");
    RouteRow before = draw_route_row(canvas, box, 0, scene, pageable),
             after = draw_route_row(canvas, box, 1, scene, scene->mode);
    draw_step_label(canvas, &before.heading, scene, "times measured, pieces schematic");
    Places places = lay_out(before.places);
    draw_pageable_route(canvas, &places, step, false);
    places = lay_out(after.places);
    draw_pinned_route(canvas, &places, step);

    const Record *rival = scene_peer(scene, pageable);
    double longest_ms =
        fmax(record_figure(rival, figure_median_ms), record_figure(scene->record, figure_median_ms));
    TripParts trip;
    if (trip_parts(rival, &trip)) {
        Lanes lanes = draw_lanes(canvas, before.lanes, lane_names, trip.whole_ms, longest_ms);
        draw_pageable_trip(canvas, &lanes, rival, trip, step);
    }
    if (trip_parts(scene->record, &trip)) {
        Lanes lanes = draw_lanes(canvas, after.lanes, lane_names, trip.whole_ms, longest_ms);
        draw_pinned_trip(canvas, &lanes, trip, step);
        if (record_figure(scene->record, figure_cpu_held_share) < 0.1)
            draw_words_if_room(canvas, span_on(&lanes, lanes.lane[CPU_LANE], 0, trip.up_ms), "free");
        draw_lane_keys(canvas, &after.heading);
    }
}
