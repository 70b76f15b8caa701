// What each stage makes of a picture: first all of them, and then each beside the one before.
#include "app/lessons/flowers/stages.h"
#include "app/lessons/flowers/views.h"

static const struct {
    const char *caption, *title, *sentence;
} words[STAGES] = {
    [STAGE_UPLOAD] = {"the noisy picture", "Eight stages turn a noisy picture into a photo's name",
                      "Every rung takes these same stages and gets the same bits. Only the time differs."},
    [STAGE_FILTER] = {"grey, with the noise out", "The filter takes the noise out",
                      "Each pixel turns grey, and becomes the middle value of the 25 around it, so a few odd "
                      "ones vanish."},
    [STAGE_PYRAMID] =
        {"the same in eight sizes", "The pyramid holds the picture in eight sizes",
         "Each copy is 1.22 times smaller than the last, so a flower is found whether it is near or far."},
    [STAGE_CORNERS] = {"points that stand out", "Corners are the points that can be found again",
                       "A corner differs from most of a ring of pixels around it. The sharpest are kept, "
                       "from all eight sizes."},
    [STAGE_DESCRIBE] = {"256 bits for each corner", "Each corner gets a descriptor of 256 bits",
                        "Each bit says which of two pixels near the corner is darker. The lines show the "
                        "first eight pairs."},
    [STAGE_MATCH] = {"like corners in each photo", "Matching looks for the same corners in every photo",
                     "Two corners match if their descriptors differ in few bits, and in clearly fewer than "
                     "the next best."},
    [STAGE_VERIFY] =
        {"do they fit one view?", "Verifying throws out the matches that are chance",
         "True matches all agree on one turn, stretch and shift of the picture. Chance ones do not."},
    [STAGE_RESULT] =
        {"the photo that fits", "The result is the photo with the most points that agree",
         "If no photo is far ahead, a second look tries mirrored, nearer, farther and slanted views."},
};

// The first step shows all the stages, and step N shows stage N.
Steps flowers_stages_steps(G_GNUC_UNUSED const Scene *scene) {
    return (Steps){.count = STAGES};
}

void flowers_stages_title(const Scene *scene, char title[TITLE_SIZE]) {
    g_strlcpy(title, words[scene_step(scene)].title, TITLE_SIZE);
}

void flowers_stages_sentence(const Scene *scene, char sentence[SENTENCE_SIZE]) {
    g_strlcpy(sentence, words[scene_step(scene)].sentence, SENTENCE_SIZE);
}

static Picture *picture_of(const Record *record, Stage stage) {
    return record_picture(record, picture_name("stage", stage).text);
}

static Rect draw_query(Canvas *canvas, Rect box, const Record *record) {
    Picture *query = picture_of(record, STAGE_UPLOAD);
    double scale = fmin(box.w / query->width, box.h / query->height);
    box = centred(box, query->width * scale, query->height * scale);
    canvas_picture_grainy(canvas, box, query);
    return box;
}

static void draw_corners(Canvas *canvas, Rect box, const Record *record) {
    const Series *corners = record_series(record, figure_corners);
    Rect shown = canvas_picture(canvas, box, picture_of(record, STAGE_FILTER));
    canvas_tint(canvas, shown, 0, INK_ON_CHART, 0.35);
    for (int i = 0; i < corners->rows; i++)
        canvas_dot(canvas, point_within(shown, series_at(corners, i, 0), series_at(corners, i, 1)),
                   fmax(2.6, box.w / 160), INK_TO_GPU);
}

static void draw_descriptor(Canvas *canvas, Rect box, const Record *record) {
    enum { COLUMNS = 32, ROWS = DESCRIPTOR_BITS / COLUMNS };
    const Series *bits = record_series(record, figure_bits), *tests = record_series(record, figure_bit_tests);
    Rect grid = cut_bottom(&box, box.w * ROWS / COLUMNS);
    for (int bit = 0; bit < DESCRIPTOR_BITS; bit++)
        canvas_fill(canvas, column_of(row_of(grid, bit / COLUMNS, ROWS, 2), bit % COLUMNS, COLUMNS, 2), 0,
                    series_at(bits, bit, 0) == 1 ? INK_TO_GPU : INK_RAISED);
    cut_bottom(&box, 8);
    Rect patch = canvas_picture(canvas, box, picture_of(record, STAGE_DESCRIBE));
    for (int i = 0; i < tests->rows; i++) {
        Point a = point_within(patch, series_at(tests, i, 0), series_at(tests, i, 1));
        Point b = point_within(patch, series_at(tests, i, 2), series_at(tests, i, 3));
        canvas_line(canvas, a, b, patch.w / 45, INK_ON_CHART);
        canvas_line(canvas, a, b, patch.w / 90, INK_TO_GPU);
        for (int end = 0; end < 2; end++) {
            canvas_dot(canvas, end ? a : b, patch.w / 42, INK_ON_CHART);
            canvas_dot(canvas, end ? a : b, patch.w / 56, INK_TO_GPU);
        }
    }
}

static void draw_matches(Canvas *canvas, Rect box, const Record *record) {
    enum { COLUMNS = 3, ROWS = COMPARED_PHOTOS / COLUMNS };
    const Series *matches = record_series(record, figure_photo_matches);
    TextStyle style = {.size = box.w > 400 ? 44 : 26, .align = ALIGN_CENTRE};
    for (int i = 0; i < MIN(matches->rows, COMPARED_PHOTOS); i++) {
        Rect cell = column_of(row_of(box, i / COLUMNS, ROWS, 6), i % COLUMNS, COLUMNS, 6);
        style.bold = i == 0 && picture_of(record, STAGE_RESULT);
        style.ink = style.bold ? INK_GOOD : INK_MUTED;
        canvas_text(canvas, cut_bottom(&cell, style.size * 1.5), style, "%s",
                    format_count(series_at(matches, i, 0)).text);
        canvas_thumbnail(canvas, cell, record_picture(record, picture_name("compared", i).text));
    }
}

static void draw_agreement(Canvas *canvas, Rect box, const Record *record) {
    double width = box.w * 0.56, height = box.h * 0.56;
    Rect query = draw_query(canvas, (Rect){box.x, box.y, width, height}, record);
    Rect match = canvas_picture(canvas, (Rect){box.x + box.w - width, box.y + box.h - height, width, height},
                                picture_of(record, STAGE_RESULT));
    flowers_draw_links(canvas, record_series(record, figure_stage_links), (Placed){query, query},
                       (Placed){match, match}, false);
}

static void draw_result_of(Canvas *canvas, Rect box, const Record *record, Stage stage) {
    if (stage == STAGE_UPLOAD)
        draw_query(canvas, box, record);
    else if (stage == STAGE_CORNERS)
        draw_corners(canvas, box, record);
    else if (stage == STAGE_MATCH)
        draw_matches(canvas, box, record);
    else if (!picture_of(record, stage == STAGE_VERIFY ? STAGE_RESULT : stage))
        flowers_draw_no_match(canvas, box);
    else if (stage == STAGE_DESCRIBE)
        draw_descriptor(canvas, box, record);
    else if (stage == STAGE_VERIFY)
        draw_agreement(canvas, box, record);
    else
        canvas_picture(canvas, box, picture_of(record, stage));
}

static void draw_stage(Canvas *canvas, Rect cell, const Scene *scene, Stage stage, bool chosen) {
    enum { NAME_HEIGHT = 36, CAPTION_HEIGHT = 30, WORDS_HEIGHT = NAME_HEIGHT + CAPTION_HEIGHT + 6 };
    const Record *record = scene->results->latest;
    double side = fmin(cell.w, cell.h - WORDS_HEIGHT);
    cell = centred(cell, cell.w, side + WORDS_HEIGHT);
    Rect picture = centred(cut_bottom(&cell, side), side, side);
    draw_result_of(canvas, picture, record, stage);

    // A CPU rung uploads nothing.
    const char *name =
        stage == STAGE_UPLOAD && scene_mode(scene)->gpus == 0 ? "request" : flower_stage_name(stage);
    TextStyle style = {
        .size = 28, .ink = chosen ? INK_ACCENT : INK_TEXT, .align = ALIGN_CENTRE, .bold = true};
    canvas_text(canvas, cut_top(&cell, NAME_HEIGHT), style, "%d  %s", stage + 1, name);
    const char *match = stage == STAGE_RESULT ? record_text(record, figure_stage_match) : "";
    style = (TextStyle){
        .size = TEXT_BODY, .ink = *match ? INK_GOOD : INK_MUTED, .align = ALIGN_CENTRE, .may_elide = *match};
    canvas_text(canvas, cut_top(&cell, CAPTION_HEIGHT), style, "%s", *match ? match : words[stage].caption);
}

void flowers_draw_stages(Canvas *canvas, Rect area, const Scene *scene) {
    enum { COLUMNS = STAGES / 2, ARROW_WIDTH = 72 };
    if (draw_why_empty(canvas, area, scene, picture_of(scene->results->latest, STAGE_FILTER) != NULL))
        return;
    Rect inside = inset(area, 10, 8);
    canvas_fill(canvas, area, RADIUS, INK_PANEL);
    Stage shown = (Stage)scene_step(scene);
    if (shown == STAGE_UPLOAD || shown >= STAGES) {
        for (Stage stage = 0; stage < STAGES; stage++)
            draw_stage(
                canvas,
                column_of(row_of(inset(inside, 0, 4), stage / COLUMNS, 2, 10), stage % COLUMNS, COLUMNS, 8),
                scene, stage, false);
        return;
    }
    inside = inset(inside, PADDING - 10, 0);
    Rect footer = cut_bottom(&inside, LINE_HEIGHT);
    draw_step_label(canvas, &footer, scene, NULL);
    cut_bottom(&inside, 6);
    draw_stage(canvas, column_of(inside, 0, 2, ARROW_WIDTH), scene, shown - 1, false);
    draw_stage(canvas, column_of(inside, 1, 2, ARROW_WIDTH), scene, shown, true);
    Point middle = centre_of(inside);
    canvas_arrow(canvas, (Point){middle.x - 26, middle.y + 36}, (Point){middle.x + 26, middle.y + 36}, 6,
                 INK_ACCENT);
}
