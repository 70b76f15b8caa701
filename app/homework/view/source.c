// The kernel's source, with each line's counts or its mistake beside it. It scrolls to the line in the
// picture.
#include <string.h>

#include "app/homework/view/parts.h"
#include "app/screen/targets.h"
#include "base/log.h"
#include "ui/widgets/code.h"
#include "ui/widgets/code_rows.h"

enum {
    CODE_SIZE = 22,
    ROW_HEIGHT = 32,
    WIDEST_ROW = 42,
    NOTE_GAP = 24,
    MOST_CHARACTERS = 400,
    FEWEST_COLUMNS = 20
};

typedef struct {
    char text[96];
    Ink ink;
    bool is_marked;
} Note;

typedef struct {
    const char *text; // interned
    int line;
    bool is_first, is_comment;
} Row;

typedef struct {
    Canvas *canvas;
    const TryView *view;
    char **lines;
    int line_count;
    bool *in_comment; // whether each line starts within /* */, or starts one
    double advance, number_width, text_width;
    const LineCount *shown; // the count that is pictured, or NULL
    bool shown_needs_remedy;
} Listing;

static TextStyle note_style(Ink ink) {
    return (TextStyle){.ink = ink, .align = ALIGN_RIGHT, .bold = true};
}

static Note note_of_counts(const Verdict *verdict, int line) {
    double cost[2] = {0}, lanes = 0, requests = 0;
    bool wasteful = false, atomic = false;
    for (unsigned i = 0; i < verdict->counts->len; i++) {
        const LineCount *count = verdict_count(verdict, i);
        if (count->line != line)
            continue;
        cost[count->shared] = fmax(cost[count->shared], count->worst_cost);
        lanes += count->lanes;
        requests += count->requests;
        wasteful = wasteful || count_is_wasteful(count);
        atomic = atomic || count->operation == OPERATION_ATOMIC;
    }
    Note note = {.ink = wasteful ? INK_FAULT : atomic ? INK_TEXT : INK_GOOD};
    if (requests > 0)
        g_snprintf(note.text, sizeof note.text, "%s%s%s%s%s%s", wasteful ? "▲ " : "",
                   cost[0] > 0 ? format_cost(cost[0], "sector").text : "", cost[0] > 0 ? " · " : "",
                   cost[1] > 0 ? format_cost(cost[1], "way").text : "", cost[1] > 0 ? " · " : "",
                   format_cost(lanes / requests, "lane").text);
    return note;
}

static Note note_of(const Listing *listing, int line) {
    const Verdict *verdict = chosen_rung(listing->view)->verdict;
    const Mistake *mistake = &verdict->mistake;
    const LineCount *shown = listing->shown;
    Note note = note_of_counts(verdict, line);
    note.is_marked = shown && shown->line == line;
    if (note.is_marked && listing->shown_needs_remedy)
        note.ink = INK_FAULT;
    if (!shown && mistake->kind != PROBLEM_NONE &&
        (line == mistake->place.line || line == mistake->other.line)) {
        note = (Note){.ink = mistake->kind == PROBLEM_UNSUPPORTED ? INK_WARNING : INK_BAD, .is_marked = true};
        g_snprintf(note.text, sizeof note.text, "◀ %s",
                   line == mistake->place.line ? problem_name(mistake->kind) : "the other thread");
    }
    return note;
}

// With tabs as spaces, and no control character.
static char *shown_text(const char *line) {
    g_autofree char *start = g_utf8_substring(line, 0, MIN(g_utf8_strlen(line, -1), MOST_CHARACTERS));
    g_autoptr(GString) spaced = g_string_new(start);
    g_string_replace(spaced, "\t", "    ", 0);
    g_string_append(spaced, strlen(start) < strlen(line) ? "…" : "");
    return g_strchomp(printable(spaced->str));
}

// Adds a line's rows at that place among the rows. A long line wraps.
static void insert_line(const Listing *listing, GArray *rows, unsigned place, int line) {
    Note note = note_of(listing, line);
    double room =
        listing->text_width -
        (*note.text ? canvas_text_width(listing->canvas, note_style(note.ink), note.text) + NOTE_GAP : 0);
    g_autofree char *text = shown_text(listing->lines[line - 1]);
    g_autoptr(GArray) one = g_array_new(false, false, sizeof(CodeLine));
    g_array_append_vals(one, &(CodeLine){.text = interned(text)}, 1);
    g_autoptr(GArray) wrapped = code_rows(one, MAX(FEWEST_COLUMNS, (int)(room / listing->advance)));
    for (unsigned i = 0; i < wrapped->len; i++) {
        Row row = {g_array_index(wrapped, CodeLine, i).text, line, i == 0, listing->in_comment[line - 1]};
        g_array_insert_val(rows, place + i, row);
    }
}

// Lines are added below and above the middle one in turn, until the room is full.
static GArray *rows_around(const Listing *listing, int middle, unsigned room) {
    GArray *rows = g_array_new(false, false, sizeof(Row));
    for (int below = middle, above = middle - 1;
         rows->len < room && (below <= listing->line_count || above >= 1);) {
        if (below <= listing->line_count)
            insert_line(listing, rows, rows->len, below++);
        unsigned before = rows->len;
        if (above >= 1 && rows->len < room)
            insert_line(listing, rows, 0, above--);
        if (rows->len > room && rows->len > before)
            g_array_remove_range(rows, 0, MIN(rows->len - room, rows->len - before));
    }
    g_array_set_size(rows, MIN(rows->len, room));
    return rows;
}

static bool *find_block_comments(char **lines, int count) {
    bool *in_comment = g_new0(bool, MAX(count, 1)), open = false;
    for (int i = 0; i < count; i++) {
        const char *start = lines[i] + strspn(lines[i], " \t"), *opens = g_strrstr(start, "/*"),
                   *closes = g_strrstr(start, "*/"), *slashes = strstr(start, "//");
        in_comment[i] = (open || g_str_has_prefix(start, "/*")) && (!closes || !closes[2]);
        bool opens_last = opens && (!slashes || opens < slashes) && (!closes || opens > closes);
        open = opens_last || (open && !closes);
    }
    return in_comment;
}

static void draw_row(const Listing *listing, Rect box, const Row *row) {
    Canvas *canvas = listing->canvas;
    Note note = note_of(listing, row->line);
    if (note.is_marked)
        canvas_tint(canvas, inset(box, -10, 0), 4, note.ink, 0.18);
    if (*note.text)
        canvas_target(canvas, box, TARGET_KNOB, row->line);
    Rect number = cut_left(&box, listing->number_width);
    cut_left(&box, 2 * listing->advance);
    if (row->is_first) {
        canvas_text(canvas, number,
                    (TextStyle){CODE_SIZE, note.is_marked ? INK_TEXT : INK_MUTED, ALIGN_RIGHT, .mono = true},
                    "%d", row->line);
        canvas_text(canvas, box, note_style(note.ink), "%s", note.text);
    }
    if (row->is_comment)
        canvas_text(canvas, box, (TextStyle){CODE_SIZE, INK_MUTED, .mono = true, .may_elide = true}, "%s",
                    row->text);
    else
        draw_code_text(canvas, box, CODE_SIZE, row->text);
}

// A bar at the right edge shows which part of a long file is on screen.
static void draw_scroll_bar(Canvas *canvas, Rect panel, const GArray *rows, int line_count) {
    int first = g_array_index(rows, Row, 0).line, last = g_array_index(rows, Row, rows->len - 1).line;
    if (first == 1 && last == line_count)
        return;
    Rect track = inset(cut_right(&panel, 10), 2, RADIUS);
    canvas_fill(canvas, track, 3, INK_GRID);
    canvas_fill(canvas,
                (Rect){track.x, track.y + track.h * (first - 1) / line_count, track.w,
                       fmax(6, track.h * (last - first + 1) / line_count)},
                3, INK_MUTED);
}

void draw_try_source(Canvas *canvas, Rect box, const TryView *view) {
    Rect inside = draw_panel(canvas, box, NULL);
    g_autofree char *text = g_strchomp(g_strdup(chosen_rung(view)->verdict->text));
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    int count = (int)g_strv_length(lines), room = (int)(inside.h / ROW_HEIGHT);
    if (count == 0 || room == 0)
        return;
    g_autofree bool *in_comment = find_block_comments(lines, count);
    Listing listing = {canvas, view, lines, count, in_comment};
    listing.shown = shown_count(view);
    listing.shown_needs_remedy =
        view->count == AUTOMATIC && advice_for(chosen_rung(view)->verdict).has_remedy;
    listing.advance = code_advance(canvas, CODE_SIZE);
    listing.number_width = listing.advance * (1 + floor(log10(count))) + 1;
    listing.text_width = inside.w - listing.number_width - 2 * listing.advance;
    g_autoptr(GArray) rows =
        rows_around(&listing, int_clamp(focus_line(view) + view->scroll, 1, count), (unsigned)room);
    double height = fmin(WIDEST_ROW, inside.h / rows->len);
    for (unsigned i = 0; i < rows->len; i++)
        draw_row(&listing, cut_top(&inside, height), &g_array_index(rows, Row, i));
    draw_scroll_bar(canvas, box, rows, count);
}
