// The flowers' screen: its title, figures and time per stage.
#include "app/lessons/flowers/flowers.h"
#include "app/view/scene.h"

static double share_of_requests(const Record *record, const char *outcome) {
    return record_figure(record, outcome) / record_figure(record, "requests");
}

void flowers_title(const Scene *scene, char title[TITLE_SIZE]) {
    const Record *record = scene->record;
    const double *knob = scene->settings.value;
    double late = share_of_requests(record, "late"), ms = record_figure(record, "median_ms");
    double missed = share_of_requests(record, "unknown") + share_of_requests(record, "wrong");
    double gain = record_figure(scene_peer(scene, FLOWERS_CPU), "median_ms") /
                  record_figure(scene_peer(scene, FLOWERS_TUNED), "median_ms");
    if (isnan(ms))
        g_strlcpy(title, "Which photo does each noisy picture show?", TITLE_SIZE);
    else if (late >= 0.1 && late >= missed)
        g_snprintf(title, TITLE_SIZE, "%s of the answers miss the deadline of %s", format_percent(late).text,
                   knob_shown(&scene->lesson->knobs[FLOWERS_DEADLINE], knob[FLOWERS_DEADLINE]).text);
    else if (missed >= 0.05)
        g_snprintf(title, TITLE_SIZE, "At %g %% noise the classifier fails on %s of the pictures",
                   knob[FLOWERS_NOISE], format_percent(missed).text);
    else if (isnan(gain))
        g_snprintf(title, TITLE_SIZE, "The %s finds a noisy picture among %s in %s",
                   scene->mode == FLOWERS_CPU ? "CPU" : "GPU",
                   format_count(record->settings.value[FLOWERS_PHOTOS]).text, format_ms(ms).text);
    else if (gain < 1.05)
        g_strlcpy(title, "Here the GPU answers no sooner than the CPU", TITLE_SIZE);
    else
        g_snprintf(title, TITLE_SIZE,
                   scene->mode == FLOWERS_CPU ? "The CPU takes %s× as long as the tuned GPU pipeline"
                                              : "The tuned GPU pipeline answers %s× sooner than the CPU",
                   format_number(gain).text);
}

static void draw_figures(Canvas *canvas, Rect row, const Scene *scene) {
    const Record *record = scene->record;
    Tile tiles[] = {{.label = "latency p50"}, {.label = "throughput"}, {.label = "right"}, {.label = "late"}};
    TILE_PRINT(tiles[0].value, "%s", format_ms(record_figure(record, "latency_ms")).text);
    TILE_PRINT(tiles[0].note, "p99 %s", format_ms(record_figure(record, "p99_ms")).text);

    double rate = scene->settings.value[FLOWERS_RATE], per_s = record_figure(record, "per_s");
    TILE_PRINT(tiles[1].value, "%s /s", format_number(per_s).text);
    double busy_workers = per_s * record_figure(record, "median_ms") / 1e3;
    if (record_figure(record, "under_load") == 1)
        TILE_PRINT(tiles[1].note, "under load");
    else if (rate == 0 && busy_workers < scene->settings.value[FLOWERS_WORKERS] / 2)
        TILE_PRINT(tiles[1].note, "all the sources make");
    else if (rate == 0)
        TILE_PRINT(tiles[1].note, "flat out");
    else
        TILE_PRINT(tiles[1].note, "%s /s asked for", format_count(rate).text);

    double right = share_of_requests(record, "right");
    TILE_PRINT(tiles[2].value, "%s", format_percent(right).text);
    TILE_PRINT(tiles[2].note, "%s wrong · %s unknown", format_brief(record_figure(record, "wrong")).text,
               format_brief(record_figure(record, "unknown")).text);
    tiles[2].ink = right < 0.95 ? INK_BAD : INK_TEXT;

    double late = record_figure(record, "late");
    TILE_PRINT(tiles[3].value, "%s", format_count(late).text);
    TILE_PRINT(tiles[3].note, "of %s requests", format_count(record_figure(record, "requests")).text);
    tiles[3].ink = late > 0 ? INK_BAD : INK_TEXT;
    draw_tiles(canvas, row, tiles, G_N_ELEMENTS(tiles));
}

static void draw_stages(Canvas *canvas, Rect box, const Scene *scene) {
    canvas_text(canvas, cut_top(&box, 40), (TextStyle){.size = TEXT_BODY, .ink = INK_MUTED},
                "where the time goes");
    Bar bars[STAGES];
    int count = 0;
    for (Stage stage = 0; stage < STAGES; stage++) {
        double ms = record_figure(scene->record, flowers_stage_figure(stage));
        if (scene->mode != FLOWERS_CPU || (stage != STAGE_UPLOAD && stage != STAGE_RESULT))
            bars[count++] = (Bar){.label = flower_stage_name(stage),
                                  .value = format_ms(ms),
                                  .amount = ms,
                                  .ink = span_ink(flowers_stage_kind(stage, scene->mode))};
    }
    draw_bars(canvas, box, bars, count, NULL);
}

void flowers_draw(Canvas *canvas, Rect area, const Scene *scene) {
    draw_figures(canvas, cut_top(&area, TILE_HEIGHT), scene);
    cut_top(&area, GAP);
    const Record *pictures = scene->board->latest;
    int rows = record_series(pictures, "recent")->rows;
    if (draw_why_empty(canvas, area, scene, rows > 0))
        return;

    int row = scene->state->paused ? (-scene->state->step % rows + rows) % rows : 0;
    double thumbnail = (area.w - 2 * PADDING - (RECENT_COUNT - 1) * GAP) / RECENT_COUNT / 2;
    flowers_draw_strip(canvas, cut_bottom(&area, fmin(thumbnail, 130) + 70), pictures, row);
    cut_bottom(&area, GAP);
    Rect inside = draw_panel(canvas, area, NULL);
    if (scene->record && scene->record->recorded)
        canvas_text(canvas, cut_bottom(&inside, 28), (TextStyle){.ink = INK_GOOD, .may_elide = true},
                    "● the pictures and their times are live on %s", device_in_brief(pictures->device).text);
    draw_stages(canvas, cut_right(&inside, inside.w > 1200 ? 290 : 240), scene);
    cut_right(&inside, 28);
    flowers_draw_pair(canvas, inside, pictures, row);
}
