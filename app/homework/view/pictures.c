// The picture under the source: what one warp does on a line, or the facts of a mistake.
#include <string.h>

#include "app/homework/view/parts.h"
#include "base/log.h"

enum { FACT_SIZE = 28, CELL = 64, THREAD_BOX_WIDTH = 440, LARGEST_MAP_CELL = 40 };

// Such a picture looks like a conflict, and is none.
static bool is_broadcast(const LineCount *count) {
    const int64_t *offsets = count->sample.offsets;
    return count->shared && count->sample.ways == 1 && offsets[0] >= 0 && offsets[0] == offsets[1];
}

void draw_warp_picture(Canvas *canvas, Rect box, const LineCount *count) {
    static const char *const verbs[] = {"reads", "writes", "updates"};
    Rect inside = draw_panel(canvas, box, NULL), heading = cut_top(&inside, LINE_HEIGHT);
    TextStyle style = {.ink = INK_MUTED, .may_elide = true};
    if (count->sample.width == 0) {
        draw_notice(canvas, inside, INK_MUTED,
                    "The picture is of block 0, which does not get to this access.", NAN);
        return;
    }
    WarpAccess access = count_sample(count);
    if (!count->shared && warp_share_used(&access) < 1) {
        draw_legend_key(canvas, &heading, INK_FAULT, "not used");
        draw_legend_key(canvas, &heading, INK_KERNEL, "used");
    }
    canvas_text(canvas, heading, style,
                "line %d: the threads of warp %d, and the %s of %s[] that each %s: %s%s", count->line,
                count->sample.warp, count->shared ? "bank" : "bytes", count->sample.array,
                verbs[count->operation],
                count->shared ? format_cost(count->sample.ways, "way").text
                              : format_cost(warp_sectors(&access, NULL), "sector").text,
                is_broadcast(count) ? ", as they share a word" : " here");
    cut_top(&inside, 12);
    (count->shared ? draw_warp_banks : draw_warp_sectors)(canvas, inside, &access);
}

void draw_lines_of_text(Canvas *canvas, Rect box, const char *text, int first) {
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    int count = (int)g_strv_length(lines);
    for (int i = first; i < count && box.h >= LINE_HEIGHT; i++) {
        g_autofree char *start = g_strndup(lines[i], 300), *shown = printable(g_strdelimit(start, "\t", ' '));
        canvas_text(canvas, cut_top(&box, LINE_HEIGHT), (TextStyle){.mono = true, .may_elide = true}, "%s",
                    shown);
    }
}

static void draw_message(Canvas *canvas, Rect box, const char *message) {
    g_autofree char *shown = printable(message);
    canvas_heading(canvas, box, (TextStyle){.size = FACT_SIZE, .may_elide = true}, shown);
}

// The runner's message names each thread in its own coordinates, with what it does.
typedef struct {
    char thread[96], verb[16];
} Actor;

static bool find_actors(const char *message, Actor *actors, int wanted) {
    g_autoptr(GRegex) regex =
        g_regex_new("(thread (?:\\d+|\\(.*?\\)) of block (?:\\d+|\\(.*?\\))) (\\w+)", 0, 0, NULL);
    g_autofree char *valid = g_utf8_make_valid(message, -1);
    g_autoptr(GMatchInfo) match = NULL;
    g_regex_match(regex, valid, 0, &match);
    for (int i = 0; i < wanted; i++, g_match_info_next(match, NULL)) {
        if (!g_match_info_matches(match))
            return false;
        g_autofree char *thread = g_match_info_fetch(match, 1), *verb = g_match_info_fetch(match, 2);
        g_strlcpy(actors[i].thread, thread, sizeof actors[i].thread);
        g_strlcpy(actors[i].verb, verb, sizeof actors[i].verb);
    }
    return true;
}

static void draw_actor(Canvas *canvas, Rect box, const Actor *actor, int line) {
    canvas_fill(canvas, box, 10, INK_RAISED);
    box = inset(box, GAP, 10);
    TextStyle style = {.size = FACT_SIZE, .align = ALIGN_CENTRE, .bold = true, .may_elide = true};
    canvas_text(canvas, row_of(box, 0, 2, 0), style, "%s", actor->thread);
    style.bold = false;
    canvas_text(canvas, row_of(box, 1, 2, 0), style, "%s it on line %d", actor->verb, line);
}

static void draw_element(Canvas *canvas, Rect cell, const Mistake *mistake) {
    canvas_fill(canvas, cell, 6, INK_BAD);
    Rect label = {cell.x + cell.w / 2 - 170, cell.y + cell.h + 6, 340, LINE_HEIGHT};
    canvas_text(canvas, label, (TextStyle){TEXT_BODY, INK_BAD, ALIGN_CENTRE, .bold = true, .may_elide = true},
                "element %s of %s",
                format_count((double)(mistake->access.offset / mistake->access.width)).text,
                mistake->access.array);
}

static void draw_race(Canvas *canvas, Rect box, const Mistake *mistake, const Actor actors[2]) {
    canvas_text(canvas, cut_bottom(&box, LINE_HEIGHT), (TextStyle){TEXT_BODY, INK_MUTED, ALIGN_CENTRE},
                mistake->place.block == mistake->other.block
                    ? "No barrier stands between them, so either may come first."
                    : "They are in different blocks, so no barrier can order them.");
    Rect row = centred(box, box.w, 104), cell = centred(row, CELL, CELL);
    double width = fmin(THREAD_BOX_WIDTH, box.w / 3), middle = centre_of(cell).y;
    Rect earlier = cut_left(&row, width), later = cut_right(&row, width);
    draw_actor(canvas, earlier, &actors[1], mistake->other.line);
    draw_actor(canvas, later, &actors[0], mistake->place.line);
    canvas_arrow(canvas, (Point){earlier.x + earlier.w + 8, middle}, (Point){cell.x - 8, middle}, 4, INK_BAD);
    canvas_arrow(canvas, (Point){later.x - 8, middle}, (Point){cell.x + cell.w + 8, middle}, 4, INK_BAD);
    draw_element(canvas, cell, mistake);
}

// The element is drawn just past the end that it misses, however far off it is.
static void draw_overrun(Canvas *canvas, Rect box, const Mistake *mistake) {
    draw_message(canvas, cut_top(&box, 60), mistake->message);
    int64_t elements = mistake->access.array_bytes / mistake->access.width;
    bool is_before = mistake->access.offset < 0;
    Rect row = centred(inset(box, 140, 0), box.w - 280, CELL);
    row.y -= LINE_HEIGHT / 2;
    Rect cell = (is_before ? cut_left : cut_right)(&row, CELL);
    Rect gap = (is_before ? cut_left : cut_right)(&row, 120);
    int64_t index = mistake->access.offset / mistake->access.width;
    bool touches = index == -1 || index == elements;
    if (touches) {
        row.w += gap.w - 6;
        row.x -= is_before ? gap.w - 6 : 0;
    } else {
        canvas_text(canvas, gap, (TextStyle){FACT_SIZE, INK_MUTED, ALIGN_CENTRE}, "· · ·");
    }
    canvas_fill(canvas, row, 6, INK_KERNEL);
    canvas_text(canvas, inset(row, GAP, 0),
                (TextStyle){FACT_SIZE, INK_ON_CHART, ALIGN_CENTRE, .bold = true, .may_elide = true},
                elements > 1    ? "%s: elements 0 to %s"
                : elements == 1 ? "%s: element 0 alone"
                                : "%s: no elements",
                mistake->access.array, format_count((double)elements - 1).text);
    draw_element(canvas, cell, mistake);
}

static Ink ink_of_element(char state) {
    return state == ELEMENT_RIGHT ? INK_RAISED : state == ELEMENT_POISON ? INK_MUTED : INK_BAD;
}

// Runs of like elements are drawn as one, and those that are not right last, so that a lone one still shows.
static void draw_map_cells(Canvas *canvas, Rect box, const char *map, int columns) {
    int count = (int)strlen(map), rows = ceil_div(count, columns);
    double side = fmin(LARGEST_MAP_CELL, fmin(box.w / columns, box.h / rows));
    box = centred(box, side * columns, side * rows);
    for (int pass = 0; pass < 2; pass++) {
        for (int first = 0, end; first < count; first = end) {
            for (end = first + 1; end < count && end % columns != 0 && map[end] == map[first] && side < 12;)
                end++;
            Rect cell = {box.x + side * (first % columns), box.y + side * (first / columns),
                         fmax(2, side * (end - first)), fmax(2, side + (side < 12 ? 0.5 : 0))};
            if ((map[first] != ELEMENT_RIGHT) == pass)
                canvas_fill(canvas, side >= 12 ? inset(cell, 1, 1) : cell, 0, ink_of_element(map[first]));
        }
    }
    canvas_outline(canvas, inset(box, -3, -3), 0, 2, INK_BAR);
}

static void draw_map(Canvas *canvas, Rect box, Rect *heading, const Mistake *mistake) {
    static const struct {
        char state;
        const char *label;
    } keys[] = {{ELEMENT_POISON, "not written, or NaN"}, {ELEMENT_WRONG, "wrong"}, {ELEMENT_RIGHT, "right"}};
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++)
        if (strchr(mistake->map, keys[i].state))
            draw_legend_key(canvas, heading, ink_of_element(keys[i].state), keys[i].label);
    Shape shape = mistake->map_shape;
    int fold = 32;
    while (fold * fold < 3 * shape.columns)
        fold *= 2;
    Rect words = cut_left(&box, box.w * 0.45);
    if (shape.rows == 1 && shape.columns > fold)
        canvas_text(canvas, cut_bottom(&words, LINE_HEIGHT), (TextStyle){.ink = INK_MUTED},
                    "The map has %d elements to a row.", fold);
    draw_message(canvas, words, mistake->message);
    draw_map_cells(canvas, inset(box, GAP, 4), mistake->map,
                   shape.rows > 1 ? shape.columns : MIN(fold, shape.columns));
}

void draw_mistake(Canvas *canvas, Rect box, const Verdict *verdict) {
    const Mistake *mistake = &verdict->mistake;
    Rect inside = draw_panel(canvas, box, NULL), heading = cut_top(&inside, LINE_HEIGHT);
    Actor actors[2];
    bool has_access = *mistake->access.array && !strstr(mistake->message, "misaligned");
    if (mistake->kind == PROBLEM_RACE && has_access && find_actors(mistake->message, actors, 2))
        draw_race(canvas, inside, mistake, actors);
    else if (mistake->kind == PROBLEM_OUT_OF_BOUNDS && has_access)
        draw_overrun(canvas, inside, mistake);
    else if (mistake->map && shape_elements(mistake->map_shape) > 1)
        draw_map(canvas, inside, &heading, mistake);
    else
        draw_message(canvas, inside, mistake->message);
    TextStyle style = {.ink = INK_MUTED, .may_elide = true};
    if (*mistake->size)
        canvas_text(canvas, heading, style, "what happened at %s, on the %s", mistake->size,
                    *verdict->gpu.device ? "GPU" : "CPU runner");
    else
        canvas_text(canvas, heading, style,
                    mistake->kind == PROBLEM_COMPILE ? "the compiler's message" : "what is in the way");
}
