// The transfers' main screen: each route's title, sentence, picture and figures.
#include "app/lessons/transfers/diagram.h"
#include "app/lessons/transfers/transfers.h"

// Below this, the fixed cost of a call outweighs the bytes that it moves.
enum { SMALL_ARRAY_BYTES = 1 << 17 };

static bool takes(const Scene *scene, const char *route) {
    return mode_has(scene_mode(scene), "route", route);
}

// -1 for the first rung between GPUs, since the one before it makes another trip.
static int rival_of(const Scene *scene) {
    int rival = lesson_rival(scene->lesson, scene->mode);
    return rival >= 0 && route_is_between_gpus(&scene->lesson->modes[rival]) ==
                             route_is_between_gpus(scene_mode(scene))
               ? rival
               : -1;
}

// The finding, or what the route does where there is nothing to compare.
static const char *finding_of(const Scene *scene, double gain) {
    if (takes(scene, "pinned copies"))
        return gain <= 1 ? "At this size pinned memory does not pay" : "Pinned memory skips a copy";
    if (takes(scene, "mapped memory") && gain <= 1)
        return scene->settings.value[TRANSFERS_PASSES] > 1 ? "Mapped memory crosses the link in every pass"
                                                           : "Here mapped memory does not pay";
    if (takes(scene, "mapped memory"))
        return "Mapped memory needs no copies";
    if (takes(scene, "direct"))
        return "Going straight to the other GPU halves the copies";
    if (takes(scene, "through the host"))
        return "Through the host, each way between two GPUs takes two copies";
    return "A copy from ordinary memory hides a second copy";
}

void transfers_title(const Scene *scene, char title[TITLE_SIZE]) {
    double gain = scene_gain(scene, rival_of(scene));
    if (isnan(gain))
        g_strlcpy(title, finding_of(scene, gain), TITLE_SIZE);
    else if (scene_mode(scene)->change)
        title_of_change(title, scene_mode(scene)->change, gain);
    else
        g_snprintf(title, TITLE_SIZE, "%s: %s", finding_of(scene, gain), format_gain(gain).text);
}

void transfers_sentence(const Scene *scene, char sentence[SENTENCE_SIZE]) {
    bool small = array_bytes(&scene->settings) < SMALL_ARRAY_BYTES, mapped = takes(scene, "mapped memory");
    double gain = scene_gain(scene, rival_of(scene));
    const char *instead = NULL;
    if (mapped && gain <= 1 && scene->settings.value[TRANSFERS_PASSES] > 1)
        instead = "Nothing stays on the GPU, so each pass fetches the whole array again. Pinned copies "
                  "it only once.";
    else if (mapped && gain <= 1)
        instead =
            "On this machine the kernel's own loads and stores use the link no better than two copies do.";
    else if (mapped && small)
        instead = "So small an array costs little but the calls themselves, and mapped memory saves the two "
                  "that copy.";
    else if (takes(scene, "pinned copies") && small)
        instead = "So small an array costs little but the calls themselves, so the CPU's copy matters less.";
    if (instead)
        g_strlcpy(sentence, instead, SENTENCE_SIZE);
}

static Tile cpu_held_tile(const Scene *scene) {
    double before = record_figure(scene_peer(scene, rival_of(scene)), figure_cpu_held_share);
    ShortText now = format_percent(record_figure(scene->record, figure_cpu_held_share));
    Tile tile = {.label = "of the CPU's time is in copy calls", .note = "during the trip", .ink = INK_ACCENT};
    if (isnan(before))
        TILE_PRINT(tile.value, "%s", now.text);
    else
        TILE_PRINT(tile.value, "%s → %s", format_percent(before).text, now.text);
    return tile;
}

static Tile link_tile(const Scene *scene) {
    Tile tile = {.label = "of the link's speed is used", .note = "as measured beside this trip"};
    TILE_PRINT(tile.value, "%s", format_percent(record_figure(scene->record, figure_limit_share)).text);
    return tile;
}

static Tile pinning_tile(const Scene *scene) {
    double cost = record_figure(scene->record, figure_pin_ms), gain = scene_gain(scene, rival_of(scene));
    double saved = record_figure(scene->record, figure_median_ms) * (gain - 1);
    Tile tile = {.label = "to pin and unpin, once"};
    TILE_PRINT(tile.value, "%s", format_ms(cost).text);
    if (saved > 0 && cost > saved)
        TILE_PRINT(tile.note, "paid off after %s trips", format_brief(ceil(cost / saved)).text);
    else if (saved > 0 && cost > 0)
        TILE_PRINT(tile.note, "paid off by the first trip");
    else if (saved <= 0)
        TILE_PRINT(tile.note, "and it never pays off");
    return tile;
}

// The copy engine's traffic is not counted, so this is 0 for a route with copies.
static Tile kernel_traffic_tile(const Scene *scene) {
    return counted_tile(scene, "the kernel itself moves over the link", format_bytes,
                        scene_counter(scene, rival_of(scene), figure_host_bytes),
                        scene_counter(scene, scene->mode, figure_host_bytes));
}

static Tile bandwidth_between_gpus_tile(const Scene *scene) {
    Tile tile = {.label = "there and back"};
    TILE_PRINT(tile.value, "%s GB/s", format_number(record_figure(scene->record, figure_gb_per_s)).text);
    return tile;
}

static void draw_figures(Canvas *canvas, Rect *area, const Scene *scene) {
    Tile tiles[3];
    int count = 0;
    if (route_is_between_gpus(scene_mode(scene))) {
        tiles[count++] = bandwidth_between_gpus_tile(scene);
    } else if (takes(scene, "mapped memory")) {
        tiles[count++] = kernel_traffic_tile(scene);
        tiles[count++] = passes_tile(scene);
    } else {
        tiles[count++] = cpu_held_tile(scene);
        tiles[count++] = takes(scene, "pinned copies") ? pinning_tile(scene) : link_tile(scene);
    }
    if (scene->baseline) {
        count = 1;
        tiles[count++] = rival_tile(scene, -1);
    }
    tiles[count++] = check_tile(scene, "in every element");
    draw_tile_row(canvas, area, scene, tiles, count);
}

// The route needs no measurement, so it is drawn all the same.
static void draw_why_unmeasured(Canvas *canvas, Rect *area, const Scene *scene) {
    bool lacks_a_second_gpu = scene->setup->replaying && route_is_between_gpus(scene_mode(scene));
    const char *why = lacks_a_second_gpu ? "This route needs two GPUs, and is not in the recording."
                                         : scene_why_unavailable(scene);
    TextStyle style = {.size = TEXT_BODY, .ink = INK_WARNING, .align = ALIGN_CENTRE};
    double height = canvas_paragraph_height(canvas, area->w - 2 * PADDING, style, why) + 2 * GAP;
    canvas_paragraph(canvas, draw_panel(canvas, cut_bottom(area, height), NULL), style, why);
    cut_bottom(area, GAP);
}

void transfers_draw(Canvas *canvas, Rect area, const Scene *scene) {
    if (scene_why_unavailable(scene))
        draw_why_unmeasured(canvas, &area, scene);
    else
        draw_figures(canvas, &area, scene);
    Rect box = draw_panel(canvas, area, NULL);
    if (route_is_between_gpus(scene_mode(scene)))
        draw_peers(canvas, box, scene);
    else if (takes(scene, "mapped memory"))
        draw_mapped(canvas, box, scene);
    else if (takes(scene, "pinned copies"))
        draw_pinned(canvas, box, scene);
    else
        draw_pageable(canvas, box, scene);
}

Steps transfers_steps(const Scene *scene) {
    if (route_is_between_gpus(scene_mode(scene)))
        return peers_steps(scene);
    return takes(scene, "mapped memory") ? mapped_steps(scene) : staging_steps();
}
