#include "ui/widgets/code_rows.h"

#include <string.h>

#include "base/format.h"

enum { WRAP_INDENT = 4 };

static const CodeLine *line_at(const GArray *lines, unsigned i) {
    return &g_array_index(lines, CodeLine, i);
}

static int indent_of(const char *text) {
    return (int)strspn(text, " ");
}

bool code_is_comment(const char *text) {
    return g_str_has_prefix(text + indent_of(text), "//");
}

static bool fits(const char *text, int columns) {
    return g_utf8_strlen(text, -1) <= columns;
}

// How many bytes go on this row: all, or up to the last space that fits. A word wider than a row is broken.
static int words_that_fit(const char *text, int columns) {
    if (fits(text, columns))
        return (int)strlen(text);
    int most = (int)(g_utf8_offset_to_pointer(text, columns) - text), cut = most;
    while (cut > indent_of(text) && text[cut] != ' ')
        cut--;
    return cut > indent_of(text) ? cut : most;
}

// Code reads best when it breaks before its comment, or else after a comma, a semicolon or an equals sign.
static int code_that_fits(const char *text, int columns) {
    int most = words_that_fit(text, columns);
    if (!text[most])
        return most;
    const char *comment = strstr(text, " //");
    if (comment && comment - text <= most && comment - text > indent_of(text))
        return (int)(comment - text);
    for (int cut = most; cut > most / 2; cut--)
        if (text[cut] == ' ' && strchr(",;=", text[cut - 1]))
            return cut;
    return most;
}

// A comment's line that starts with one space and a word. Lists and code in a comment are indented further.
static bool is_prose(const char *text) {
    const char *slashes = text + indent_of(text);
    return g_str_has_prefix(slashes, "// ") && slashes[3] && slashes[3] != ' ';
}

// Whether the line carries on the paragraph or the list of arguments of the line before it.
static bool carries_on(const CodeLine *before, const CodeLine *line) {
    if (line->change != before->change || line->from < line->to || line->note)
        return false;
    if (is_prose(before->text))
        return is_prose(line->text) && indent_of(line->text) == indent_of(before->text);
    return g_str_has_suffix(before->text, ",") && !strstr(before->text, "//") && !code_is_comment(line->text);
}

// Those lines as one. Free it.
static char *joined(const CodeLine *lines, int count) {
    GString *text = g_string_new(lines[0].text);
    for (int i = 1; i < count; i++) {
        const char *words = lines[i].text + indent_of(lines[i].text);
        g_string_append_printf(text, " %s", is_prose(words) ? words + strlen("// ") : words);
    }
    return g_string_free(text, false);
}

// Breaks lines that belong together afresh. The rows take the lines' numbers for as long as those last.
static void add_wrapped(GArray *rows, const CodeLine *lines, int count, int columns) {
    g_autofree char *whole = joined(lines, count);
    const char *comment = strstr(whole, "//");
    bool prose = is_prose(whole);
    int hanging = MIN(indent_of(whole) + (prose ? 0 : WRAP_INDENT), columns / 2);
    for (int at = 0, i = 0; whole[at]; i++) {
        const char *rest = whole + at;
        g_autofree char *start =
            g_strdup_printf("%*s%s", at ? hanging : 0, "", comment && rest > comment ? "// " : "");
        int indent = (int)strlen(start);
        int length = (prose ? words_that_fit : code_that_fits)(rest, columns - indent);
        g_autofree char *text = g_strdup_printf("%s%.*s", start, length, rest);
        CodeLine row = {.text = interned(text),
                        .change = lines->change,
                        .number = i < count ? lines[i].number : 0,
                        .from = indent + CLAMP(lines->from - at, 0, length),
                        .to = indent + CLAMP(lines->to - at, 0, length),
                        .note = i == 0 ? lines->note : NULL};
        g_array_append_val(rows, row);
        at += length + indent_of(rest + length);
    }
}

GArray *code_rows(const GArray *lines, int columns) {
    GArray *rows = g_array_new(false, false, sizeof(CodeLine));
    for (unsigned first = 0, end; first < lines->len; first = end) {
        bool all_fit = fits(line_at(lines, first)->text, columns);
        for (end = first + 1; end < lines->len && carries_on(line_at(lines, end - 1), line_at(lines, end));
             end++)
            all_fit = all_fit && fits(line_at(lines, end)->text, columns);
        if (all_fit)
            g_array_append_vals(rows, line_at(lines, first), end - first);
        else
            add_wrapped(rows, line_at(lines, first), (int)(end - first), columns);
    }
    return rows;
}

// Whether that row should stay on the page of the row before it.
static bool belongs_to_the_row_before(const GArray *rows, int row) {
    const CodeLine *before = line_at(rows, row - 1), *line = line_at(rows, row);
    bool ends_a_statement = g_str_has_suffix(before->text, ";") || g_str_has_suffix(before->text, "}");
    return !ends_a_statement || line->text[indent_of(line->text)] == '}' || before->change == CODE_REMOVED;
}

// A page ends at an empty line if one is in its second half, and otherwise between two statements.
int code_page_end(const GArray *rows, int start, int rows_on_a_page) {
    int end = start + MAX(1, rows_on_a_page);
    if (end >= (int)rows->len)
        return (int)rows->len;
    for (int row = end; row > start + rows_on_a_page / 2; row--)
        if (!*line_at(rows, row)->text)
            return row + 1;
    while (end > start + rows_on_a_page / 2 + 1 && belongs_to_the_row_before(rows, end))
        end--;
    return end;
}
