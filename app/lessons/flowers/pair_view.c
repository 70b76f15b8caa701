// Draws requests: one large beside its match, or all the recent ones.
#include "app/lessons/flowers/views.h"

enum { PAIR_GAP = 10, LABEL_TEXT = 30, LABEL_MARGIN = 12 };

// One row of a record's recent requests.
typedef struct {
    Picture *query, *match;
    const char *name, *arrival_name; // "" for no match, and for the service's own request
    const char *species;             // "" where it is like none, and NULL where it has not been named
    Outcome outcome;
    bool provisional; // not all the photos have been embedded yet
    bool stranger, noisy, mirrored;
    double latency_ms, score;
} Recent;

// Beside a recording this CPU serves the pictures. Its verdicts are any rung's, but its times are not.
static bool is_stand_in(const Scene *scene) {
    return scene->source && scene->source->recorded;
}

Outcome flowers_outcome_at(const Scene *scene, int row) {
    const Series *rows = record_series(scene->results->latest, figure_recent);
    return (Outcome)series_index(rows, row, is_stand_in(scene) ? RECENT_VERDICT : RECENT_OUTCOME, OUTCOMES);
}

static Recent recent_at(const Scene *scene, int row) {
    const Record *record = scene->results->latest;
    const Series *rows = record_series(record, figure_recent);
    const char *arrival_name = record_text(record, NUMBERED(figure_guest, row));
    return (Recent){.query = record_picture(record, picture_name("query", row).text),
                    .match = record_picture(record, picture_name("match", row).text),
                    .name = record_text(record, NUMBERED(figure_match, row)),
                    .arrival_name = arrival_name,
                    .species = *arrival_name && flowers_is_named(record, row)
                                   ? record_text(record, figure_species)
                                   : NULL,
                    .provisional = record_figure(record, figure_species_photos_left) > 0,
                    .outcome = flowers_outcome_at(scene, row),
                    .stranger = series_at(rows, row, RECENT_STRANGER) != 0,
                    .noisy = !*arrival_name && record->settings.value[FLOWERS_NOISE] > 0,
                    .mirrored = series_at(rows, row, RECENT_MIRRORED) != 0,
                    .latency_ms = series_at(rows, row, RECENT_LATENCY_MS),
                    .score = series_at(rows, row, RECENT_SCORE)};
}

static Ink ink_of(const Recent *recent) {
    Outcome outcome = recent->outcome;
    if (!recent->match && recent->species && *recent->species && !recent->provisional)
        return INK_GOOD;
    return outcome == OUTCOME_RIGHT ? INK_GOOD : outcome == OUTCOME_UNKNOWN ? INK_WARNING : INK_BAD;
}

void flowers_draw_no_match(Canvas *canvas, Rect box) {
    canvas_fill(canvas, box, 0, INK_RAISED);
    TextStyle style = {.size = box.h > 400 ? 160 : 60, .ink = INK_MUTED, .align = ALIGN_CENTRE, .bold = true};
    canvas_text(canvas, centred(box, box.w, style.size), style, "?");
}

// A picture fills its box, unless that would cut off more than a third of it.
static Placed draw_picture(Canvas *canvas, Rect box, Picture *picture, bool noisy) {
    Rect whole = picture_covering(box, picture);
    double kept = fmin(box.w / whole.w, box.h / whole.h);
    if (kept < 0.66) {
        canvas_fill(canvas, box, 0, INK_PANEL);
        box = whole = centred(box, whole.w * kept, whole.h * kept);
    }
    (noisy ? canvas_picture_grainy : canvas_thumbnail)(canvas, box, picture);
    return (Placed){whole, box};
}

// On a plate of its own, at the top or the bottom of a picture's box.
static void draw_label(Canvas *canvas, Rect box, bool at_top, TextStyle style, const char *text) {
    box = inset(box, LABEL_MARGIN, LABEL_MARGIN);
    Rect plate = (at_top ? cut_top : cut_bottom)(&box, style.size + 24);
    plate.w = fmin(plate.w, canvas_text_width(canvas, style, text) + 2 * GAP);
    canvas_tint(canvas, plate, 10, INK_BACKGROUND, 0.94);
    canvas_text(canvas, inset(plate, GAP, 0), style, "%s", text);
}

// Of all the requests, in the corner of the match.
static void draw_right_share(Canvas *canvas, Rect box, const Scene *scene) {
    Tile right = flowers_right_tile(scene);
    TextStyle style = {.size = TEXT_BODY, .ink = right.ink, .bold = true};
    g_autofree char *text = g_strdup_printf("%s %s", right.value, right.label);
    double width = canvas_text_width(canvas, style, text) + 2 * (GAP + LABEL_MARGIN) + 1;
    draw_label(canvas, cut_right(&box, width), false, style, text);
}

static char *verdict_of(const Recent *recent) {
    static const char *const marks[OUTCOMES] = {[OUTCOME_RIGHT] = "✓",
                                                [OUTCOME_WRONG] = "✗ wrong ·",
                                                [OUTCOME_UNKNOWN] = "?",
                                                [OUTCOME_LATE] = "✗ late ·"};
    if (!*recent->name && recent->species)
        return g_strdup_printf("%s%s%s · E adds it", recent->provisional ? "so far, " : "",
                               *recent->species ? "species: " : "like none of the species", recent->species);
    const char *answer = *recent->name           ? recent->name
                         : *recent->arrival_name ? "unknown: E adds it"
                         : recent->stranger      ? "not in the database"
                                                 : "unknown: too spoilt";
    return g_strdup_printf("%s %s%s", marks[recent->outcome], recent->mirrored ? "mirrored · " : "", answer);
}

static char *origin_of(const Recent *recent, const Settings *settings) {
    if (*recent->arrival_name)
        return g_strdup(recent->arrival_name);
    GString *text = g_string_new("incoming");
    if (recent->noisy)
        g_string_append_printf(text, ", %g %% noise", settings->value[FLOWERS_NOISE]);
    if (settings->value[FLOWERS_ROTATE] > 0)
        g_string_append_printf(text, ", turned %g°", settings->value[FLOWERS_ROTATE]);
    return g_string_free(text, false);
}

// A picture from the inbox that is no photo of the database.
static bool is_new_arrival(const Recent *recent) {
    return *recent->arrival_name && !recent->match;
}

// In the place of its match: its nearest photos, or why it has no species.
static void draw_unmatched_arrival(Canvas *canvas, Rect box, const Record *live, const Recent *recent) {
    enum { NOTE_HEIGHT = 110 };
    if (recent->species) {
        cut_top(&box, LABEL_TEXT + 24 + 2 * LABEL_MARGIN);
        flowers_draw_nearest(canvas, inset(box, LABEL_MARGIN, 0), live);
        return;
    }
    flowers_draw_no_match(canvas, box);
    const char *why_off = record_text(live, figure_species_off);
    g_autofree char *note = g_strconcat("No species is named, since ", why_off, NULL);
    if (*why_off)
        canvas_paragraph(canvas, inset(cut_bottom(&box, NOTE_HEIGHT), GAP, 0),
                         (TextStyle){.size = TEXT_BODY, .align = ALIGN_CENTRE, .may_elide = true}, note);
}

static void draw_labels(Canvas *canvas, Rect left, Rect right, const Scene *scene, const Recent *recent) {
    const Record *live = scene->results->latest;
    g_autofree char *origin = origin_of(recent, &live->settings), *verdict = verdict_of(recent);
    TextStyle style = {.size = LABEL_TEXT,
                       .ink = *recent->arrival_name ? INK_ACCENT : INK_TEXT,
                       .bold = true,
                       .may_elide = true};
    draw_label(canvas, left, true, style, origin);
    style.ink = ink_of(recent);
    draw_label(canvas, right, true, style, verdict);

    double waiting = record_figure(live, figure_inbox_waiting);
    g_autofree char *to_come = g_strdup_printf("%s more to come", format_count(waiting).text);
    g_autofree char *score = g_strdup_printf("%s points agree", format_count(recent->score).text);
    g_autofree char *learning = flowers_learning_note(live);
    if (waiting > 0)
        draw_label(canvas, left, false, (TextStyle){.size = TEXT_BODY}, to_come);
    else if (learning && scene->window)
        draw_label(canvas, left, false, (TextStyle){.size = TEXT_BODY, .ink = INK_WARNING}, learning);
    else if (is_stand_in(scene))
        draw_label(canvas, left, false, (TextStyle){.size = TEXT_SMALL}, "live pictures, recorded times");
    if (recent->match)
        draw_label(canvas, right, false, (TextStyle){.size = TEXT_BODY}, score);
    if (scene->record && !is_new_arrival(recent))
        draw_right_share(canvas, right, scene);
}

void flowers_draw_pair(Canvas *canvas, Rect box, const Scene *scene, int row) {
    Recent recent = recent_at(scene, row);
    Rect left = column_of(box, 0, 2, PAIR_GAP), right = column_of(box, 1, 2, PAIR_GAP);
    if (recent.mirrored) { // at one height, the lines would all be level and could not cross
        cut_bottom(&left, box.h / 4);
        cut_top(&right, box.h / 4);
    }
    Placed query = draw_picture(canvas, left, recent.query, recent.noisy);
    if (recent.match)
        flowers_draw_links(canvas, record_series(scene->results->latest, NUMBERED(figure_links, row)), query,
                           draw_picture(canvas, right, recent.match, false), recent.mirrored);
    else if (is_new_arrival(&recent))
        draw_unmatched_arrival(canvas, right, scene->results->latest, &recent);
    else
        flowers_draw_no_match(canvas, right);
    draw_labels(canvas, left, right, scene, &recent);
}

static void draw_small_pair(Canvas *canvas, Rect cell, const Scene *scene, int row) {
    Recent recent = recent_at(scene, row);
    Rect inside = draw_panel(canvas, cell, NULL);
    inside = centred(inside, inside.w, fmin(inside.h, inside.w / 2 + 44));
    Rect caption = cut_bottom(&inside, 38);
    cut_bottom(&inside, 6);
    draw_picture(canvas, column_of(inside, 0, 2, 4), recent.query, recent.noisy);
    if (recent.match)
        draw_picture(canvas, column_of(inside, 1, 2, 4), recent.match, false);
    else
        flowers_draw_no_match(canvas, column_of(inside, 1, 2, 4));

    TextStyle style = {.size = TEXT_BODY, .ink = INK_MUTED, .align = ALIGN_RIGHT};
    if (!is_stand_in(scene))
        cut_right(&caption,
                  canvas_text(canvas, caption, style, "%s", format_ms(recent.latency_ms).text) + GAP);
    g_autofree char *verdict = verdict_of(&recent);
    style = (TextStyle){.size = 26, .ink = ink_of(&recent), .bold = true, .may_elide = true};
    canvas_text(canvas, caption, style, "%s", verdict);
    if (scene->state->paused && row == flowers_row_on_show(scene))
        canvas_outline(canvas, cell, RADIUS, 3, INK_ACCENT);
}

void flowers_draw_recent(Canvas *canvas, Rect area, const Scene *scene) {
    if (flowers_draw_why_no_pictures(canvas, area, scene))
        return;
    int columns = area.w > 1.5 * area.h ? 3 : 2;
    for (int row = 0; row < record_series(scene->results->latest, figure_recent)->rows; row++) {
        Rect line = row_of(area, row / columns, RECENT_COUNT / columns, GAP);
        draw_small_pair(canvas, column_of(line, row % columns, columns, GAP), scene, row);
    }
}
