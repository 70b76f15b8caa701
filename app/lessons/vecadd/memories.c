// The CPU's memory, the GPU's, and the link between them, at one moment of a run in managed memory.
#include "app/lessons/vecadd/view.h"

enum { SQUARES = 16, CELLS_PER_SQUARE = PAGE_CELLS / SQUARES, NAME_WIDTH = 28 };
enum { ARROW_HEAD = 26, ARROW_HEIGHT = 26, PACKET_PITCH = 44 };

static void draw_memory(Canvas *canvas, Rect box, bool of_gpu, const Place places[ALL_PAGE_CELLS]) {
    canvas_fill(canvas, box, RADIUS, INK_RAISED);
    box = inset(box, GAP, 6);
    canvas_text(canvas, cut_top(&box, LINE_HEIGHT), (TextStyle){.size = TEXT_BODY, .align = ALIGN_CENTRE},
                "%s memory", of_gpu ? "GPU" : "CPU");
    cut_bottom(&box, 6);
    for (int array = 0; array < VECADD_ARRAYS; array++) {
        Rect row = row_of(box, array, VECADD_ARRAYS, 0);
        canvas_text(canvas, cut_left(&row, NAME_WIDTH), (TextStyle){.bold = true}, "%c", 'a' + array);
        for (int i = 0; i < SQUARES; i++) {
            Place place = places[array * PAGE_CELLS + i * CELLS_PER_SQUARE + CELLS_PER_SQUARE / 2];
            Rect square = column_of(inset(row, 0, 2), i, SQUARES, 4);
            if (place != PLACE_NOWHERE && place_is_on_gpu(place) == of_gpu)
                canvas_fill(canvas, square, 4, place_ink(place));
            else
                canvas_tint(canvas, square, 4, INK_PANEL, 0.6);
        }
    }
}

// Small loads, each behind the fault that asked for it.
static void draw_trickle(Canvas *canvas, Rect lane, bool to_gpu, Ink ink) {
    int count = (int)(lane.w / PACKET_PITCH);
    for (int i = 0; i < count; i++) {
        Rect slot = column_of(lane, i, count, GAP);
        Rect fault = (to_gpu ? cut_right : cut_left)(&slot, 5);
        (to_gpu ? cut_right : cut_left)(&slot, 4);
        canvas_fill(canvas, inset(fault, 0, -7), 2, INK_FAULT);
        canvas_fill(canvas, inset(slot, 0, 4), 3, ink);
    }
}

static void draw_crossing(Canvas *canvas, Rect lane, bool to_gpu, bool on_demand) {
    Ink ink = to_gpu ? INK_TO_GPU : INK_TO_CPU;
    Rect head = (to_gpu ? cut_right : cut_left)(&lane, ARROW_HEAD + 8);
    double middle = centre_of(head).y, tip = to_gpu ? head.x + head.w : head.x;
    double back = tip + (to_gpu ? -ARROW_HEAD : ARROW_HEAD) * 0.8;
    const Point chevron[] = {{back, middle - 20}, {tip, middle}, {back, middle + 20}};
    canvas_path(canvas, chevron, G_N_ELEMENTS(chevron), 7, ink, false);
    if (on_demand)
        draw_trickle(canvas, lane, to_gpu, ink);
    else
        canvas_fill(canvas, lane, 5, ink);
}

static const char *what_crosses(VecaddStage stage, PagedStage facts) {
    if (!facts.crosses)
        return "nothing crosses";
    if (facts.on_demand)
        return stage == STAGE_READ ? "c, a fault at a time" : "a and b, a fault at a time";
    return stage == STAGE_READ ? "c, in one bulk move" : "a and b, each in one bulk move";
}

static void draw_how_much(Canvas *canvas, Rect row, PagedStage facts) {
    TextStyle style = {.size = TEXT_BODY, .ink = INK_MUTED, .align = ALIGN_CENTRE};
    if (!facts.crosses)
        canvas_text(canvas, row, style,
                    facts.on_demand ? "faults only make c's empty pages" : "every page is in place");
    else if (facts.bytes > 0 && facts.on_demand && facts.moves >= 2 * facts.faults)
        canvas_text(canvas, row, style, "%s, in about %s moves a fault", format_bytes(facts.bytes).text,
                    format_count(facts.moves / facts.faults).text);
    else if (facts.bytes > 0 && facts.on_demand)
        canvas_text(canvas, row, style, "%s in %s small moves", format_bytes(facts.bytes).text,
                    format_count(facts.moves).text);
    else if (facts.bytes > 0)
        canvas_text(canvas, row, style, "%s, asked for at once", format_bytes(facts.bytes).text);
}

static void draw_link(Canvas *canvas, Rect box, const Record *record, double ms) {
    VecaddStage stage = paged_stage_at(record, ms);
    bool over = stage == VECADD_STAGES;
    PagedStage facts = over ? (PagedStage){0} : paged_stage(record, stage);
    Rect lane = centred(box, box.w, ARROW_HEIGHT);
    if (facts.crosses)
        draw_crossing(canvas, lane, stage != STAGE_READ, facts.on_demand);
    else
        canvas_path(canvas, (Point[]){{lane.x, centre_of(lane).y}, {lane.x + lane.w, centre_of(lane).y}}, 2,
                    3, INK_BAR, true);
    Rect above = {box.x, lane.y - LINE_HEIGHT - 14, box.w, LINE_HEIGHT};
    canvas_text(canvas, above, (TextStyle){.size = 26, .align = ALIGN_CENTRE, .bold = true}, "%s",
                over ? "finished" : what_crosses(stage, facts));
    if (!over)
        draw_how_much(canvas, (Rect){box.x, lane.y + lane.h + 14, box.w, LINE_HEIGHT}, facts);
}

void draw_memories(Canvas *canvas, Rect box, const Record *record, double ms) {
    const double link_width = fmax(420, 0.34 * box.w), memory_width = (box.w - link_width) / 2;
    Place places[ALL_PAGE_CELLS];
    paged_places_at(record, ms, places);
    draw_memory(canvas, cut_left(&box, memory_width), false, places);
    draw_memory(canvas, cut_right(&box, memory_width), true, places);
    draw_link(canvas, inset(box, GAP, 0), record, ms);
}
