// What a record says about its launch, and about the multiprocessors that it ran on.
#include "app/lessons/occupancy/view.h"

enum { MOST_MULTIPROCESSORS = 1024, MOST_WARP_PLACES = 128, MOST_BLOCKS = 1 << 30 };

const char *const resource_names[LIMITS] = {[LIMIT_THREADS] = "threads",
                                            [LIMIT_BLOCKS] = "places for blocks",
                                            [LIMIT_REGISTERS] = "registers",
                                            [LIMIT_SHARED] = "shared memory"};

static int within(double value, int least, int most) {
    return (int)fmin(fmax(value, least), most);
}

double resource_figure(const Record *record, Limit limit, int column) {
    return series_at(record_series(record, figure_block_limits), (int)limit, column);
}

LaunchShape launch_shape(const Record *record) {
    LaunchShape shape = {
        .multiprocessors = within(record_figure(record, figure_multiprocessors), 1, MOST_MULTIPROCESSORS),
        .warp_places =
            within(resource_figure(record, LIMIT_THREADS, RESOURCE_HAS) / WARP_LANES, 1, MOST_WARP_PLACES),
        .blocks = within(record_figure(record, figure_blocks), 0, MOST_BLOCKS)};
    shape.threads =
        within(resource_figure(record, LIMIT_THREADS, RESOURCE_TAKES), 1, shape.warp_places * WARP_LANES);
    shape.warps = ceil_div(shape.threads, WARP_LANES);
    shape.resident =
        within(record_figure(record, figure_resident_blocks), 1, shape.warp_places / shape.warps);
    shape.most_seen =
        within(record_figure(record, figure_most_blocks_seen), 1, shape.warp_places / shape.warps);
    return shape;
}

int room_for_blocks(LaunchShape shape) {
    return shape.multiprocessors * shape.resident;
}

bool grid_fills_gpu(LaunchShape shape) {
    return shape.blocks >= room_for_blocks(shape);
}

bool resource_is_limit(const Record *record, Limit limit) {
    return resource_figure(record, limit, RESOURCE_FITS) == record_figure(record, figure_resident_blocks);
}

ShortText limit_names(const Record *record) {
    ShortText names = {""};
    int named = 0;
    for (Limit limit = 0; limit < LIMITS && named < 2; limit++)
        if (resource_is_limit(record, limit)) {
            g_strlcat(names.text, named++ > 0 ? " and " : "", sizeof names.text);
            g_strlcat(names.text, resource_names[limit], sizeof names.text);
        }
    return names;
}

bool draw_why_no_launch(Canvas *canvas, Rect box, const Record *record) {
    bool has_none = launch_shape(record).blocks == 0;
    if (has_none)
        draw_notice(canvas, box, INK_MUTED, "The blocks of this run were not watched", NAN);
    return has_none;
}

ShortText count_of(double count, const char *thing) {
    ShortText words;
    g_snprintf(words.text, sizeof words.text, "%s %s%s", format_count(count).text, thing,
               count == 1 ? "" : "s");
    return words;
}
