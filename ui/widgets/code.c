#include "ui/widgets/code.h"

#include <string.h>

#include "ui/widgets/code_rows.h"

enum { LARGEST = 34, FEWEST_COLUMNS = 16, NOTE_GAP = 24 };

// A row's height against the text's size. Rows spread out where a listing leaves room.
static const double TIGHTEST_ROWS = 1.36, WIDEST_ROWS = 1.7;

// How a listing lies in its box at one size of text.
typedef struct {
    int size, digits, columns, rows_on_a_page, pages;
    int sign_columns; // between the numbers and the text
    int fullest_page; // in rows
    double advance;   // of one character
} Layout;

static TextStyle note_style(int size) {
    return (TextStyle){size, INK_ACCENT, ALIGN_RIGHT, .bold = true, .is_margin = true};
}

// The width of the widest line in characters, with or without the comments.
static long widest_line(const GArray *lines, bool with_comments) {
    long widest = 0;
    for (unsigned i = 0; i < lines->len; i++) {
        const char *text = g_array_index(lines, CodeLine, i).text;
        if (with_comments || !code_is_comment(text))
            widest = MAX(widest, g_utf8_strlen(text, -1));
    }
    return widest;
}

double code_advance(Canvas *canvas, int size) {
    return canvas_text_width(canvas, (TextStyle){.size = size, .mono = true}, "0000000000") / 10;
}

// The numbers, the signs and the notes take their room first.
static Layout layout_at(Canvas *canvas, Rect box, const GArray *lines, int size) {
    Layout layout = {size, .rows_on_a_page = MAX(1, (int)(box.h / (size * TIGHTEST_ROWS)))};
    layout.advance = code_advance(canvas, size);
    double notes = 0;
    for (unsigned i = 0; i < lines->len; i++) {
        const CodeLine *line = &g_array_index(lines, CodeLine, i);
        if (line->number > 0)
            layout.digits = MAX(layout.digits, 1 + (int)log10(line->number));
        if (line->note)
            notes = fmax(notes, canvas_text_width(canvas, note_style(size), line->note) + NOTE_GAP);
    }
    layout.sign_columns = layout.digits > 0 ? 3 : 1;
    int columns = (int)((box.w - notes) / fmax(1, layout.advance)) - layout.digits - layout.sign_columns;
    layout.columns = MAX(FEWEST_COLUMNS, columns);
    return layout;
}

static void count_pages(Layout *layout, const GArray *lines) {
    g_autoptr(GArray) rows = code_rows(lines, layout->columns);
    int start = 0;
    do {
        int end = code_page_end(rows, start, layout->rows_on_a_page);
        layout->fullest_page = MAX(layout->fullest_page, MIN(end - start, layout->rows_on_a_page));
        layout->pages++;
        start = end;
    } while (start < (int)rows->len);
}

// The largest text that breaks no line of code and takes no further page. Comments are filled again for the
// sake of larger text only where all is on one page.
static Layout best_layout(Canvas *canvas, Rect box, const GArray *lines) {
    Layout smallest = layout_at(canvas, box, lines, TEXT_SMALL);
    count_pages(&smallest, lines);
    long widest = widest_line(lines, smallest.pages > 1);
    for (int size = LARGEST; size > TEXT_SMALL; size--) {
        Layout layout = layout_at(canvas, box, lines, size);
        if (layout.columns < widest)
            continue;
        count_pages(&layout, lines);
        if (layout.pages <= smallest.pages)
            return layout;
    }
    return smallest;
}

int code_pages(Canvas *canvas, Rect box, const GArray *lines) {
    return best_layout(canvas, box, lines).pages;
}

static Ink ink_of(const char *token, char next) {
    if (next == '"')
        return INK_TEXT;
    static const char *const keywords[] = {"if",      "else",     "for",      "while", "return", "const",
                                           "static",  "template", "typename", "auto",  "void",   "bool",
                                           "char",    "int",      "unsigned", "float", "double", "size_t",
                                           "uint8_t", "uint32_t", NULL};
    if (g_strv_contains(keywords, token) || *token == '#')
        return INK_CODE_KEYWORD;
    if (g_ascii_isdigit(*token))
        return INK_WARNING;
    bool is_cuda = g_str_has_prefix(token, "__") || g_str_has_prefix(token, "cuda") ||
                   g_str_has_suffix(token, "Idx") || g_str_has_suffix(token, "Dim");
    return is_cuda ? INK_GOOD : next == '(' ? INK_CODE_CALL : INK_TEXT;
}

static bool is_in_a_word(char c) {
    return g_ascii_isalnum(c) || c == '_' || c == '#';
}

// The part of the row that those bytes of its text take.
static Rect box_of_bytes(Rect row, Layout layout, const char *text, long from, long to) {
    return (Rect){row.x + layout.advance * (double)g_utf8_strlen(text, from), row.y,
                  layout.advance * (double)g_utf8_strlen(text + from, to - from), row.h};
}

static void draw_bytes(Canvas *canvas, Rect row, Layout layout, const char *text, long from, long to,
                       Ink ink) {
    Rect box = box_of_bytes(row, layout, text, from, to);
    box.w = fmax(box.w, row.w); // a letter from another font may be wider than its column
    canvas_text(canvas, box, (TextStyle){layout.size, ink, .mono = true}, "%.*s", (int)(to - from),
                text + from);
}

// A token is a word, a run of signs, or a whole comment.
static void draw_tokens(Canvas *canvas, Rect row, Layout layout, const char *text) {
    canvas_begin_code_line(canvas, row.x, layout.advance);
    for (const char *at = text + strspn(text, " "), *end; *at; at = end + strspn(end, " ")) {
        bool comment = code_is_comment(at), word = is_in_a_word(*at);
        end = at + 1;
        while (*end && (comment || (*end != ' ' && is_in_a_word(*end) == word)))
            end++;
        g_autofree char *token = g_strndup(at, (size_t)(end - at));
        draw_bytes(canvas, row, layout, text, at - text, end - text,
                   comment ? INK_MUTED
                   : word  ? ink_of(token, *end)
                           : INK_TEXT);
    }
    canvas_end_code_line(canvas);
}

void draw_code_text(Canvas *canvas, Rect row, int size, const char *text) {
    draw_tokens(canvas, row, (Layout){size, .advance = code_advance(canvas, size)}, text);
}

static void draw_plain(Canvas *canvas, Rect row, Layout layout, CodeLine line) {
    canvas_begin_code_line(canvas, row.x, layout.advance);
    draw_bytes(canvas, row, layout, line.text, 0, line.from, INK_MUTED);
    draw_bytes(canvas, row, layout, line.text, line.from, line.to, INK_TEXT);
    draw_bytes(canvas, row, layout, line.text, line.to, (long)strlen(line.text), INK_MUTED);
    canvas_end_code_line(canvas);
}

static void draw_row(Canvas *canvas, Rect row, Layout layout, CodeLine line, bool plain) {
    static const Ink inks[] = {[CODE_SAME] = INK_ACCENT,
                               [CODE_ADDED] = INK_GOOD,
                               [CODE_REMOVED] = INK_BAD,
                               [CODE_MARKED] = INK_ACCENT};
    static const char *const signs[] = {"", "+", "−", ">"};
    if (line.change == CODE_GAP) {
        Point ends[] = {{row.x, row.y + row.h / 2}, {row.x + row.w, row.y + row.h / 2}};
        canvas_path(canvas, ends, 2, 2, INK_GRID, true);
        return;
    }
    Ink ink = inks[line.change];
    if (line.change != CODE_SAME)
        canvas_tint(canvas, inset(row, -10, 1), 5, ink, 0.13);
    if (line.note)
        canvas_text(canvas, row, note_style(layout.size), "%s", line.note);
    Rect number = cut_left(&row, layout.advance * layout.digits);
    if (line.number > 0)
        canvas_text(canvas, number,
                    (TextStyle){layout.size, INK_MUTED, ALIGN_RIGHT, .mono = true, .is_margin = true}, "%d",
                    line.number);
    canvas_text(canvas, cut_left(&row, layout.advance * layout.sign_columns),
                (TextStyle){layout.size, ink, ALIGN_CENTRE, .mono = true, .bold = true, .is_margin = true},
                "%s", signs[line.change]);
    if (line.from < line.to)
        canvas_tint(canvas, inset(box_of_bytes(row, layout, line.text, line.from, line.to), -3, 2), 5, ink,
                    0.2);
    if (plain)
        draw_plain(canvas, row, layout, line);
    else
        draw_tokens(canvas, row, layout, line.text);
}

void draw_code(Canvas *canvas, Rect box, const GArray *lines, int page, bool plain) {
    Layout layout = best_layout(canvas, box, lines);
    g_autoptr(GArray) rows = code_rows(lines, layout.columns);
    int start = 0;
    for (; page > 0; page--)
        start = code_page_end(rows, start, layout.rows_on_a_page);
    int end = MIN(code_page_end(rows, start, layout.rows_on_a_page), start + layout.rows_on_a_page);
    if (end > start && !*g_array_index(rows, CodeLine, end - 1).text)
        end--;
    double height = fmin(layout.size * WIDEST_ROWS, box.h / MAX(1, layout.fullest_page));
    for (int i = start; i < end; i++)
        draw_row(canvas, cut_top(&box, height), layout, g_array_index(rows, CodeLine, i), plain);
}
