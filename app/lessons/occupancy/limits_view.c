// A multiprocessor's four resources, and what the blocks that fit take of each.
#include "app/lessons/occupancy/view.h"

enum { VERDICT_WIDTH = 250 };

static ShortText amount_of(const Record *record, Limit limit, int column) {
    double amount = resource_figure(record, limit, column);
    return limit == LIMIT_SHARED ? format_bytes(amount) : format_count(amount);
}

static const char *remark_on(Limit limit, double takes) {
    if (limit == LIMIT_SHARED && takes > 0)
        return ", with what the driver keeps for itself";
    return limit == LIMIT_THREADS && fmod(takes, WARP_LANES) > 0 ? ", rounded up to a whole warp of 32" : "";
}

static void draw_resource(Canvas *canvas, Rect box, const Record *record, Limit limit) {
    double has = resource_figure(record, limit, RESOURCE_HAS),
           takes = resource_figure(record, limit, RESOURCE_TAKES);
    bool is_limit = resource_is_limit(record, limit);
    Rect words = cut_top(&box, CAUSE_LINE_HEIGHT), verdict = cut_right(&box, VERDICT_WIDTH);
    TextStyle style = {.size = CAUSE_TEXT_SIZE, .ink = is_limit ? INK_BAD : INK_TEXT, .bold = true};
    cut_left(&words, canvas_text(canvas, words, style, "%s", resource_names[limit]) + GAP);
    canvas_text(canvas, words, (TextStyle){.size = TEXT_BODY, .ink = INK_MUTED}, "a block takes %s of %s%s",
                amount_of(record, limit, RESOURCE_TAKES).text, amount_of(record, limit, RESOURCE_HAS).text,
                remark_on(limit, takes));
    style.align = ALIGN_RIGHT;
    style.bold = is_limit;
    if (takes > 0)
        canvas_text(canvas, verdict, style, "%s %s", is_limit ? "the limit:" : "room for",
                    format_count(resource_figure(record, limit, RESOURCE_FITS)).text);
    canvas_fill(canvas, box, 6, INK_RAISED);
    double holds = limit == LIMIT_THREADS ? launch_shape(record).warps * WARP_LANES : takes;
    double width = box.w * fmin(1, fmax(0, holds / has));
    for (int i = 0; i < launch_shape(record).resident; i++)
        canvas_fill(canvas, inset(cut_left(&box, width), fmin(1.5, width / 4), 0), 4,
                    is_limit ? INK_FAULT : INK_KERNEL);
}

void limits_draw(Canvas *canvas, Rect area, const Scene *scene) {
    const Record *record = scene->record;
    Tile tiles[] = {
        {"blocks fit, says the runtime", .note = "by its occupancy calculation", .ink = INK_ACCENT},
        {"blocks at once, at the most", .note = "seen in a watched run"}};
    TILE_PRINT(tiles[0].value, "%s", format_count(record_figure(record, figure_resident_blocks)).text);
    TILE_PRINT(tiles[1].value, "%s", format_count(record_figure(record, figure_most_blocks_seen)).text);
    draw_tile_row(canvas, &area, scene, tiles, G_N_ELEMENTS(tiles));
    if (!open_measured_panel(canvas, &area, scene) || draw_why_no_launch(canvas, area, record))
        return;
    if (!*limit_names(record).text) {
        draw_notice(canvas, area, INK_MUTED, "This toolkit's occupancy calculator does not know this GPU",
                    NAN);
        return;
    }
    draw_cause_heading(canvas, &area, scene, "by the toolkit's calculator",
                       "One multiprocessor, with as many blocks as fit");
    for (Limit limit = 0; limit < LIMITS; limit++)
        draw_resource(canvas, row_of(area, (int)limit, LIMITS, GAP), record, limit);
}

void limits_title(const Scene *scene, char title[TITLE_SIZE]) {
    LaunchShape shape = launch_shape(scene->record);
    ShortText names = limit_names(scene->record);
    if (shape.blocks == 0 || !*names.text)
        g_strlcpy(title, "How many blocks fit on a multiprocessor?", TITLE_SIZE);
    else if (!grid_fills_gpu(shape))
        g_snprintf(title, TITLE_SIZE, "%s would fit on each SM, but the grid has too few",
                   count_of(shape.resident, "block").text);
    else
        g_snprintf(title, TITLE_SIZE, "After %s, a multiprocessor runs out of %s",
                   count_of(shape.resident, "block").text, names.text);
}

void limits_sentence(G_GNUC_UNUSED const Scene *scene, char sentence[SENTENCE_SIZE]) {
    g_strlcpy(sentence,
              "A block holds its threads, registers and shared memory until it ends. Whatever runs out first "
              "sets the occupancy.",
              SENTENCE_SIZE);
}
