#include "ui/widgets/code.h"

#include <string.h>

#include "base/format.h"

enum { LARGEST = 34, GUTTER = 2, WRAP_INDENT = 8 };

typedef struct {
    int size, columns, rows;
    double advance, height;
} Grid;

static Grid grid_of(Canvas *canvas, Rect box, int size) {
    double advance = canvas_text_width(canvas, (TextStyle){.size = size, .mono = true}, "0000000000") / 10,
           height = size * 1.24;
    return (Grid){size, MAX(2 * WRAP_INDENT, (int)(box.w / advance) - GUTTER), (int)(box.h / height), advance,
                  height};
}

// How many bytes go on this row: all, or up to the last space that fits.
static size_t row_length(const char *text, int columns) {
    if (g_utf8_strlen(text, -1) <= columns)
        return strlen(text);
    size_t most = (size_t)(g_utf8_offset_to_pointer(text, columns) - text), cut = most;
    while (cut > strspn(text, " ") && text[cut] != ' ')
        cut--;
    return cut > strspn(text, " ") ? cut : most;
}

static GArray *wrapped(const GArray *lines, int columns) {
    GArray *rows = g_array_new(false, false, sizeof(CodeLine));
    for (unsigned i = 0; i < lines->len; i++) {
        CodeLine line = g_array_index(lines, CodeLine, i);
        const char *comment = strstr(line.text, "//");
        for (int indent = 0; indent == 0 || *line.text; indent = WRAP_INDENT) {
            size_t length = row_length(line.text, columns - indent);
            const char *start = comment && line.text > comment ? "// " : ""; // a comment that wraps stays one
            g_autofree char *text = g_strdup_printf("%*s%.*s", indent, start, (int)length, line.text);
            CodeLine row = {interned(text), line.change};
            g_array_append_val(rows, row);
            line.text += length + strspn(line.text + length, " ");
        }
    }
    return rows;
}

static Ink ink_of(const char *token, char next) {
    if (next == '"')
        return INK_TEXT;
    static const char *const keywords[] = {
        "if",   "else", "for", "while",    "return", "const",  "static", "template", "typename", "auto",
        "void", "bool", "int", "unsigned", "float",  "double", "size_t", "uint8_t",  "uint32_t", NULL};
    if (g_strv_contains(keywords, token) || *token == '#')
        return INK_CODE_KEYWORD;
    if (g_ascii_isdigit(*token))
        return INK_WARNING;
    bool is_cuda = g_str_has_prefix(token, "__") || g_str_has_prefix(token, "cuda") ||
                   g_str_has_suffix(token, "Idx") || g_str_has_suffix(token, "Dim");
    return is_cuda ? INK_GOOD : next == '(' ? INK_CODE_CALL : INK_TEXT;
}

static void draw_tokens(Canvas *canvas, Rect row, Grid grid, const char *text, bool plain) {
    for (const char *at = text + strspn(text, " "), *end; *at; at = end + strspn(end, " ")) {
        bool comment = !plain && g_str_has_prefix(at, "//"),
             word = g_ascii_isalnum(*at) || *at == '_' || *at == '#';
        for (end = g_utf8_next_char(at);
             *end && (plain || comment || (*end != ' ' && word == (g_ascii_isalnum(*end) || *end == '_')));)
            end++;
        g_autofree char *token = g_strndup(at, (size_t)(end - at));
        TextStyle style = {grid.size,
                           comment          ? INK_MUTED
                           : plain || !word ? INK_TEXT
                                            : ink_of(token, *end),
                           .mono = true};
        canvas_text(canvas,
                    (Rect){row.x + grid.advance * (double)(GUTTER + g_utf8_pointer_to_offset(text, at)),
                           row.y, row.w, row.h},
                    style, "%s", token);
    }
}

// Whether that row should stay on the page of the row before it.
static bool belong_together(const GArray *rows, int row) {
    const char *before = g_array_index(rows, CodeLine, row - 1).text,
               *text = g_array_index(rows, CodeLine, row).text;
    before += strspn(before, " ");
    text += strspn(text, " ");
    bool ends_a_statement = g_str_has_suffix(before, ";") || g_str_has_suffix(before, "}");
    return !ends_a_statement || *text == '}';
}

// One past the last row of the page that starts there. It ends at an empty line if one is in its second half.
static int page_end(const GArray *rows, int start, int rows_on_a_page) {
    int end = start + MAX(1, rows_on_a_page);
    if (end >= (int)rows->len)
        return (int)rows->len;
    for (int row = end; row > start + rows_on_a_page / 2; row--)
        if (!*g_array_index(rows, CodeLine, row).text)
            return row + 1;
    while (end > start + rows_on_a_page / 2 + 1 && belong_together(rows, end))
        end--;
    return end;
}

int code_pages(Canvas *canvas, Rect box, const GArray *lines) {
    Grid grid = grid_of(canvas, box, TEXT_SMALL);
    g_autoptr(GArray) rows = wrapped(lines, grid.columns);
    int pages = 1;
    for (int end = page_end(rows, 0, grid.rows); end < (int)rows->len; end = page_end(rows, end, grid.rows))
        pages++;
    return pages;
}

void draw_code(Canvas *canvas, Rect box, const GArray *lines, int page, bool plain) {
    static const Ink inks[] = {[CODE_ADDED] = INK_GOOD, [CODE_REMOVED] = INK_BAD, [CODE_MARKED] = INK_ACCENT};
    static const char *const signs[] = {"", "+", "−", ">"};
    Grid grid;
    g_autoptr(GArray) rows = NULL;
    for (int size = LARGEST;
         !rows || (size >= TEXT_SMALL && (rows->len > lines->len || (int)rows->len > grid.rows)); size -= 2) {
        g_clear_pointer(&rows, g_array_unref);
        grid = grid_of(canvas, box, size);
        rows = wrapped(lines, grid.columns);
    }
    int start = 0;
    for (; page > 0; page--)
        start = page_end(rows, start, grid.rows);
    for (int i = start, end = MIN(page_end(rows, start, grid.rows), start + grid.rows); i < end; i++) {
        CodeLine line = g_array_index(rows, CodeLine, i);
        Rect row = cut_top(&box, grid.height);
        if (line.change)
            canvas_tint(canvas, inset(row, -8, 0), 0, inks[line.change], 0.17);
        canvas_text(canvas, row, (TextStyle){grid.size, inks[line.change], .mono = true, .bold = true}, "%s",
                    signs[line.change]);
        draw_tokens(canvas, row, grid, line.text, plain);
    }
}
