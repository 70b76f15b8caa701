// A picture's species: where the network looked, and the photos that are nearest to it.
#include "app/lessons/flowers/naming/on_show.h"
#include "app/lessons/flowers/views.h"
#include "kernels/network/model.h"

enum { CAPTION_HEIGHT = 42, CAPTION_SIZE = 28 };

static const Record *live_of(const Scene *scene) {
    return scene->results->latest;
}

static bool is_learning(const Record *live) {
    return record_figure(live, figure_species_photos_left) > 0;
}

char *flowers_learning_note(const Record *live) {
    double count = record_figure(live, figure_species_photos);
    return is_learning(live)
               ? g_strdup_printf("embedding photo %s of %s",
                                 format_count(count - record_figure(live, figure_species_photos_left)).text,
                                 format_count(count).text)
               : NULL;
}

bool flowers_is_named(const Record *live, int row) {
    return record_figure(live, figure_named_request) ==
               series_at(record_series(live, figure_recent), row, RECENT_NUMBER) &&
           record_series(live, figure_similarities)->rows > 0;
}

static void draw_neighbour(Canvas *canvas, Rect cell, const Record *live, int place) {
    const char *species = record_text(live, NUMBERED(figure_nearest_species, place));
    bool agrees = g_str_equal(species, record_text(live, figure_species));
    Rect caption = cut_bottom(&cell, CAPTION_HEIGHT);
    Picture *photo = record_picture(live, picture_name("nearest", place).text);
    if (photo)
        canvas_thumbnail(canvas, cell, photo);
    else
        flowers_draw_no_match(canvas, cell);
    TextStyle style = {.size = CAPTION_SIZE, .ink = agrees ? INK_GOOD : INK_MUTED};
    cut_left(&caption, canvas_text(canvas, caption, style, "%.2f",
                                   series_at(record_series(live, figure_similarities), place, 0)) +
                           12);
    style = (TextStyle){.size = CAPTION_SIZE, .ink = style.ink, .bold = agrees, .may_elide = true};
    canvas_text(canvas, caption, style, "%s", species);
}

void flowers_draw_nearest(Canvas *canvas, Rect box, const Record *live) {
    int columns = box.w > 2 * box.h ? NEAREST_SHOWN : 2;
    for (int i = 0; i < MIN(record_series(live, figure_similarities)->rows, NEAREST_SHOWN); i++)
        draw_neighbour(
            canvas,
            column_of(row_of(box, i / columns, NEAREST_SHOWN / columns, 6), i % columns, columns, GAP), live,
            i);
}

// A patch is as bright as its share of the attention. A few patches take very much, so the scale ends at a
// multiple of an even share.
static void draw_looked(Canvas *canvas, Rect box, const Record *live) {
    const double fully_lit = 2.5 / PATCHES, darkest = 0.85;
    Rect shown = canvas_picture(canvas, box, record_picture(live, "square"));
    const Series *looked = record_series(live, figure_looked);
    for (int row = 0; row < PATCH_GRID; row++)
        for (int column = 0; column < PATCH_GRID; column++)
            canvas_tint(canvas, column_of(row_of(shown, row, PATCH_GRID, 0), column, PATCH_GRID, 0), 0,
                        INK_BLANK, darkest * (1 - fmin(1, series_at(looked, row, column) / fully_lit)));
}

static void draw_caption(Canvas *canvas, Rect *column, const char *text) {
    canvas_text(canvas, cut_top(column, CAPTION_HEIGHT),
                (TextStyle){.size = CAPTION_SIZE, .align = ALIGN_CENTRE}, "%s", text);
}

void flowers_draw_species(Canvas *canvas, Rect area, const Scene *scene) {
    const Record *live = live_of(scene);
    if (flowers_draw_why_no_pictures(canvas, area, scene))
        return;
    Rect box = draw_panel(canvas, area, NULL);
    const char *why_off = record_text(live, figure_species_off);
    if (*why_off || !record_picture(live, "square")) {
        g_autofree char *words = g_strconcat("No species is named, since ", why_off, NULL);
        draw_notice(canvas, box, INK_MUTED,
                    *why_off               ? words
                    : scene->state->paused ? "The next picture is named when the pause ends"
                                           : "Looking at the picture…",
                    NAN);
        return;
    }
    Rect foot = cut_bottom(&box, LINE_HEIGHT);
    g_autofree char *learning = flowers_learning_note(live);
    canvas_text(canvas, foot, (TextStyle){.ink = learning ? INK_WARNING : INK_MUTED, .align = ALIGN_CENTRE},
                "%s", learning ? learning : "The network is " MODEL_CREDIT);

    Rect lower = cut_bottom(&box, 0.38 * box.h);
    double side = fmin(box.h - CAPTION_HEIGHT, (box.w - GAP) / 2);
    box = centred(box, 2 * side + GAP, side + CAPTION_HEIGHT);
    Rect left = column_of(box, 0, 2, GAP), right = column_of(box, 1, 2, GAP);
    draw_caption(canvas, &left, "what the network saw");
    canvas_picture(canvas, left, record_picture(live, "square"));
    draw_caption(canvas, &right, "bright: where it looked");
    draw_looked(canvas, right, live);
    draw_caption(canvas, &lower, "the nearest photos, and how alike they are: 1 is the same");
    flowers_draw_nearest(canvas, lower, live);
}

void flowers_species_title(const Scene *scene, char title[TITLE_SIZE]) {
    const Record *live = live_of(scene);
    const char *species = record_text(live, figure_species),
               *so_far = is_learning(live) ? "So far, the" : "The";
    if (record_series(live, figure_similarities)->rows == 0)
        g_strlcpy(title, "Which species is a flower that was never seen before?", TITLE_SIZE);
    else if (*species) {
        g_autofree char *start = g_utf8_substring(species, 0, MIN(g_utf8_strlen(species, -1), 24));
        g_snprintf(title, TITLE_SIZE, "%s nearest photos say: %s%s", so_far, start,
                   g_str_equal(start, species) ? "" : "…");
    } else
        g_snprintf(title, TITLE_SIZE, "%s picture is like none of the species", so_far);
}

void flowers_species_sentence(const Scene *scene, char sentence[SENTENCE_SIZE]) {
    const Record *live = live_of(scene);
    if (record_series(live, figure_similarities)->rows > 0 && !*record_text(live, figure_species))
        g_snprintf(sentence, SENTENCE_SIZE,
                   "To give its species to a picture, a photo must be at least %g alike.", LEAST_SIMILARITY);
    else
        g_strlcpy(sentence,
                  "A network turns each picture into 384 numbers. The species whose nearest photos are most "
                  "alike, taken together, wins.",
                  SENTENCE_SIZE);
}
