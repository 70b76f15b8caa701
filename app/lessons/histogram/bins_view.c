// The input's bytes as a picture, beside their histogram.
#include <string.h>

#include "app/lessons/histogram/view.h"

static void *paint_inputs(G_GNUC_UNUSED void *unused) {
    static Picture *pictures[BYTE_INPUTS];
    for (ByteInput input = 0; input < BYTE_INPUTS; input++) {
        pictures[input] = picture_new(GREY_FLOWER_SIDE, GREY_FLOWER_SIDE);
        for (int i = 0; i < GREY_FLOWER_BYTES; i++)
            memset(&pictures[input]->rgb[(size_t)3 * i], input_byte(input, grey_flower(), i), 3);
    }
    return pictures;
}

static void draw_input(Canvas *canvas, Rect box, ByteInput input) {
    static GOnce once = G_ONCE_INIT;
    Picture **pictures = g_once(&once, paint_inputs, NULL);
    box = centred(box, box.w, fmin(box.h, box.w + LINE_HEIGHT));
    draw_centred_label(canvas, cut_bottom(&box, LINE_HEIGHT), INK_MUTED, "bytes as shades of grey");
    canvas_picture(canvas, box, pictures[input]);
}

void bins_draw(Canvas *canvas, Rect box, const Scene *scene) {
    const Series *bins = record_series(scene->record, figure_bins);
    draw_cause_heading(canvas, &box, scene, NULL, "The input is %s", input_names[shown_input(scene)]);
    draw_input(canvas, cut_left(&box, box.w * 0.28), shown_input(scene));
    cut_left(&box, 2 * GAP);
    double fullest = 10; // so that the axis has whole numbers
    for (int bin = 0; bin < BIN_COUNT; bin++)
        fullest = fmax(fullest, series_at(bins, bin, 0));
    Plot plot = draw_plot(
        canvas, box, (Axis){SCALE_LINEAR, format_count, 0, BIN_COUNT, "the bin, which is the byte's value"},
        (Axis){SCALE_LINEAR, format_brief, 0, fullest, "bytes counted"}, NULL, 0);
    for (int bin = 0; plot.area.w > 0 && bin < BIN_COUNT; bin++) {
        Rect column = column_of(plot.area, bin, BIN_COUNT, 0), rest = column;
        double count = fmax(0, series_at(bins, bin, 0));
        canvas_fill(canvas, inset(cut_bottom(&rest, column.h * count / plot.y.high), 0.4, 0), 0,
                    INK_CPU_WORK);
        if (canvas_is_pointed_at(canvas, column))
            canvas_hint(canvas, "bin %d: %s", bin, format_count(count).text);
    }
}
