// The flowers' screen: its title, figures and time per stage.
#include "app/lessons/flowers/flowers.h"
#include "app/screen/tiles.h"

static double share_of_requests(const Record *record, const Figure *outcome) {
    return record_figure(record, outcome) / record_figure(record, figure_requests);
}

// A recording's latencies are held against the deadline as it is now.
static double late_requests(const Scene *scene, double *requests) {
    const Series *latencies = record_series(scene->record, figure_latencies);
    *requests = record_figure(scene->record, figure_requests);
    if (!scene->record || (!scene->record->recorded && !isnan(record_figure(scene->record, figure_late))))
        return record_figure(scene->record, figure_late);
    double late = 0;
    for (int i = 0; i < latencies->rows; i++)
        late += series_at(latencies, i, 0) > scene->settings.value[FLOWERS_DEADLINE];
    *requests = latencies->rows;
    return late;
}

static void title_of_speed(const Scene *scene, char title[TITLE_SIZE]) {
    const Mode *mode = &scene->lesson->modes[scene->mode];
    const char *equal = mode_says(mode, "without-window"), *subject = mode_says(mode, "subject");
    int rival = lesson_rival(scene->lesson, scene->mode);
    double gain = mode->change && rival >= 0 ? scene_gain(scene, rival) : NAN;
    if (*equal && *record_text(scene->record, figure_note))
        g_snprintf(title, TITLE_SIZE, "With no window to redraw, drawing on demand equals %s", equal);
    else if (isnan(gain))
        g_snprintf(title, TITLE_SIZE, "The %s finds a noisy picture among %s in %s",
                   *subject         ? subject
                   : mode->gpus > 0 ? "GPU"
                                    : "CPU",
                   format_count(fmax(scene->record->settings.value[FLOWERS_PHOTOS],
                                     record_figure(scene->record, figure_database_photos)))
                       .text,
                   format_ms(record_figure(scene->record, figure_median_ms)).text);
    else if (*mode_says(mode, "rival") && gain >= 1.03)
        g_snprintf(title, TITLE_SIZE, "The %s pipeline answers %s sooner than the %s one", mode->name,
                   format_ratio(gain).text, mode_says(mode, "rival"));
    else
        title_of_change(title, mode->change, gain);
}

void flowers_title(const Scene *scene, char title[TITLE_SIZE]) {
    const double *knob = scene->settings.value;
    double requests, late = late_requests(scene, &requests);
    double missed =
        share_of_requests(scene->record, figure_unknown) + share_of_requests(scene->record, figure_wrong);
    if (!scene->record)
        g_strlcpy(title, "Which photo does each noisy picture show?", TITLE_SIZE);
    else if (late / requests >= fmax(0.1, missed))
        g_snprintf(title, TITLE_SIZE, "%s of the answers miss the deadline of %s",
                   format_percent(late / requests).text,
                   knob_shown(&scene->lesson->knobs[FLOWERS_DEADLINE], knob[FLOWERS_DEADLINE]).text);
    else if (missed >= 0.05)
        g_snprintf(title, TITLE_SIZE, "At %g %% noise the classifier fails on %s of the pictures",
                   knob[FLOWERS_NOISE], format_percent(missed).text);
    else
        title_of_speed(scene, title);
}

static const Record *record_of(const Scene *scene, const char *name) {
    int mode = lesson_mode_index(scene->lesson, name);
    return mode >= 0 ? scene->rungs[mode] : NULL;
}

// Just under what `naive` takes at its best, which leaves `tuned` the most room.
bool flowers_pick_deadline(const Scene *scene, KeyEffect *effect, Error *error) {
    double slow = record_figure(record_of(scene, "naive"), figure_median_ms),
           fast = record_figure(record_of(scene, "tuned"), figure_latency_ms);
    if (isnan(slow + fast))
        return fail(error, "A deadline needs the figures of both naive and tuned");
    double unit = pow(10, floor(log10(0.85 * slow)) - 1), deadline = floor(0.85 * slow / unit) * unit;
    if (!(deadline > fast) || !knob_allows(&scene->lesson->knobs[FLOWERS_DEADLINE], deadline))
        return fail(error, "No deadline lies between tuned's %s and naive's %s", format_ms(fast).text,
                    format_ms(slow).text);
    effect->settings.value[FLOWERS_DEADLINE] = deadline;
    effect->message = "A deadline that naive misses and tuned meets";
    return true;
}

int flowers_row_on_show(const Scene *scene) {
    int rows = record_series(scene->results->latest, figure_recent)->rows;
    return scene->state->paused && rows > 0 ? (-scene->state->step % rows + rows) % rows : 0;
}

bool flowers_pick_addition(const Scene *scene, KeyEffect *effect, Error *error) {
    const Record *pictures = scene->results->latest;
    const Series *recent = record_series(pictures, figure_recent);
    int row = flowers_row_on_show(scene);
    const char *match = record_text(pictures, NUMBERED(figure_match, row));
    if (recent->rows == 0 || state_hides_pictures(scene->state) || scene->hidden)
        return fail(error, "No picture is on screen to add");
    if (*match)
        return refuse(error, "It is in the database already, as %.300s", match);
    effect->action = (long)series_at(recent, row, RECENT_NUMBER);
    return true;
}

static void draw_figures(Canvas *canvas, Rect *area, const Scene *scene) {
    const Record *record = scene->record;
    Tile tiles[] = {
        {.label = "latency p50"}, {.label = "throughput"}, {.label = "right and in time"}, {.label = "late"}};
    TILE_PRINT(tiles[0].value, "%s", format_ms(record_figure(record, figure_latency_ms)).text);
    TILE_PRINT(tiles[0].note, "p99 %s", format_ms(record_figure(record, figure_p99_ms)).text);

    double rate = scene->settings.value[FLOWERS_RATE], share = record_figure(record, figure_limit_share);
    TILE_PRINT(tiles[1].value, "%s /s", format_number(record_figure(record, figure_per_s)).text);
    if (rate > 0 && !(record && record->recorded))
        TILE_PRINT(tiles[1].note, "%s /s asked for", format_count(rate).text);
    else
        TILE_PRINT(tiles[1].note, isnan(share) ? "flat out" : "%s of the link", format_percent(share).text);

    double right = share_of_requests(record, figure_right);
    TILE_PRINT(tiles[2].value, "%s", format_percent(right).text);
    TILE_PRINT(tiles[2].note, "%s wrong, %s unknown", format_brief(record_figure(record, figure_wrong)).text,
               format_brief(record_figure(record, figure_unknown)).text);
    tiles[2].ink = right < 0.95 ? INK_BAD : INK_TEXT;

    double requests, late = late_requests(scene, &requests);
    TILE_PRINT(tiles[3].value, "%s", format_count(late).text);
    TILE_PRINT(tiles[3].note, "of %s requests", format_count(requests).text);
    tiles[3].ink = late > 0 ? INK_BAD : INK_TEXT;
    draw_tile_row(canvas, area, scene, tiles, G_N_ELEMENTS(tiles));
}

static void draw_stages(Canvas *canvas, Rect box, const Scene *scene) {
    canvas_text(canvas, cut_top(&box, 40), (TextStyle){.size = TEXT_BODY, .ink = INK_MUTED},
                "where the time goes");
    bool on_gpu = scene->lesson->modes[scene->mode].gpus > 0;
    Bar bars[STAGES];
    int count = 0;
    for (Stage stage = 0; stage < STAGES; stage++) {
        double ms = record_figure(scene->record, flowers_stage_figure(stage));
        if (on_gpu || flower_stage_kind(stage) == SPAN_KERNEL)
            bars[count++] = (Bar){.label = flower_stage_name(stage),
                                  .value = format_ms(ms),
                                  .amount = ms,
                                  .ink = span_ink(on_gpu ? flower_stage_kind(stage) : SPAN_CPU_WORK)};
    }
    draw_bars(canvas, box, bars, count, NULL);
}

// Cuts the figures off the top of `area`. False where there is nothing to draw below them yet.
static bool draw_top(Canvas *canvas, Rect *area, const Scene *scene) {
    draw_figures(canvas, area, scene);
    return !draw_why_empty(canvas, *area, scene,
                           record_series(scene->results->latest, figure_recent)->rows > 0);
}

void flowers_draw_service_panel(Canvas *canvas, Rect area, const Scene *scene) {
    if (draw_top(canvas, &area, scene))
        flowers_draw_service(canvas, area, scene);
}

void flowers_draw_pictures(Canvas *canvas, Rect area, const Scene *scene) {
    if (!draw_top(canvas, &area, scene))
        return;
    const Record *pictures = scene->results->latest;
    int row = flowers_row_on_show(scene);
    double thumbnail = (area.w - 2 * PADDING - (RECENT_COUNT - 1) * GAP) / RECENT_COUNT / 2;
    flowers_draw_strip(canvas, cut_bottom(&area, fmin(thumbnail, 96) + 90), pictures, row);
    cut_bottom(&area, GAP);
    Rect inside = draw_panel(canvas, area, NULL);
    if (scene->record && scene->record->recorded)
        canvas_text(canvas, cut_bottom(&inside, 28), (TextStyle){.ink = INK_GOOD, .may_elide = true},
                    "● the pictures and their times are live on %s", device_in_brief(pictures->device).text);
    draw_stages(canvas, cut_right(&inside, inside.w > 1200 ? 290 : 240), scene);
    cut_right(&inside, 28);
    flowers_draw_pair(canvas, inside, pictures, row);
}
