// The main panel: a request beside its match, over what the rung shrank.
#include "app/lessons/flowers/part.h"
#include "app/lessons/flowers/views.h"

// This leaves the pictures half of a 1080p screen.
enum { STRIP_HEIGHT = 80, STRIP_GAP = 6, TALL_STRIP_HEIGHT = 130 };

static double brightness_of(const Picture *picture) {
    enum { SAMPLES = 997 };
    double sum = 0;
    for (size_t i = 0; i < SAMPLES; i++)
        sum += picture->rgb[picture_bytes(picture) * i / SAMPLES];
    return sum / SAMPLES;
}

static bool is_right_request(const Scene *scene, int row) {
    return !*record_text(scene->results->latest, NUMBERED(figure_guest, row)) &&
           flowers_outcome_at(scene, row) == OUTCOME_RIGHT;
}

// The row of the darkest photo that was matched and is lighter than `*brightness`, which becomes its own; or
// -1.
static int next_darkest_row(const Scene *scene, int rows, double *brightness) {
    int best = -1;
    double least = INFINITY;
    for (int row = 0; row < rows; row++) {
        const Picture *match = record_picture(scene->results->latest, picture_name("match", row).text);
        double own = match && is_right_request(scene, row) ? brightness_of(match) : INFINITY;
        if (own > *brightness && own < least) {
            least = own;
            best = row;
        }
    }
    *brightness = least;
    return best;
}

// An export has one picture to make its point with. In place of a right answer it takes a dark photo, since
// white specks hide on a white flower. The rungs take the darkest few in turn, so that their slides differ.
static int row_for_export(const Scene *scene, int rows) {
    enum { DARKEST_FEW = 3 };
    int row = 0;
    double brightness = -1;
    for (int turn = 0; is_right_request(scene, 0) && turn <= scene->mode % DARKEST_FEW; turn++) {
        int next = next_darkest_row(scene, rows, &brightness);
        row = next < 0 ? row : next;
    }
    return row;
}

int flowers_row_on_show(const Scene *scene) {
    int rows = record_series(scene->results->latest, figure_recent)->rows;
    if (scene->state->paused && rows > 0)
        return (-scene->state->step % rows + rows) % rows;
    return scene->as_slide && !scene->window ? row_for_export(scene, rows) : 0;
}

bool flowers_draw_why_no_pictures(Canvas *canvas, Rect area, const Scene *scene) {
    return draw_why_empty(canvas, area, scene,
                          record_series(scene->results->latest, figure_recent)->rows > 0);
}

// Cuts a tile, in two lines, off the right of the strip. Its note follows its value.
static void draw_figure(Canvas *canvas, Rect *strip, const Tile *tile, bool with_note) {
    TextStyle value = {.size = 34, .ink = tile->ink, .bold = true}, label = {.ink = INK_MUTED};
    double note_width = with_note && *tile->note ? canvas_text_width(canvas, label, tile->note) + 12 : 0;
    double value_width = canvas_text_width(canvas, value, tile->value);
    Rect box =
        cut_right(strip, fmin(fmax(value_width + note_width, canvas_text_width(canvas, label, tile->label)),
                              strip->w / 2));
    cut_right(strip, 32);
    canvas_text(canvas, cut_bottom(&box, 30), label, "%s", tile->label);
    cut_left(&box, canvas_text(canvas, box, value, "%s", tile->value) + 12);
    label.may_elide = true;
    if (note_width > 0)
        canvas_text(canvas, box, label, "%s", tile->note);
}

// A tall area has room for an ordinary tile under the pictures. Otherwise the figure shares the strip.
static void draw_under_pictures(Canvas *canvas, Rect rest, const Scene *scene) {
    Change change = flowers_change(scene);
    Tile proof = flowers_proof_tile(scene);
    bool has_proof = proof.label && change.part != PART_DRAWING;
    if (rest.h >= TALL_STRIP_HEIGHT + GAP + TILE_HEIGHT) {
        cut_top(&rest, GAP - STRIP_GAP);
        if (has_proof)
            draw_tile_row(canvas, &rest, scene, &proof, 1);
        rest = draw_panel(canvas, rest, NULL);
        draw_change_in_brief(canvas, centred(rest, rest.w, fmin(rest.h, TALL_STRIP_HEIGHT)), &change);
        return;
    }
    rest = centred(rest, rest.w, STRIP_HEIGHT);
    if (has_proof)
        draw_figure(canvas, &rest, &proof, rest.w > 1200);
    draw_change_in_brief(canvas, rest, &change);
}

void flowers_draw_pictures(Canvas *canvas, Rect area, const Scene *scene) {
    Rect pictures = cut_top(&area, fmin(area.h - STRIP_HEIGHT - STRIP_GAP, area.w / 2));
    cut_top(&area, STRIP_GAP);
    if (!flowers_draw_why_no_pictures(canvas, pictures, scene))
        flowers_draw_pair(canvas, pictures, scene, flowers_row_on_show(scene));
    if (scene->record)
        draw_under_pictures(canvas, area, scene);
}
