#include "app/screen/source.h"

#include <string.h>

#include "base/format.h"

static GArray *new_lines(void) {
    return g_array_new(false, false, sizeof(CodeLine));
}

static CodeLine *line_at(const GArray *lines, unsigned i) {
    return &g_array_index(lines, CodeLine, i);
}

GArray *source_split(Source source) {
    GArray *lines = new_lines();
    g_auto(GStrv) texts = g_strsplit(source.text ? source.text : "", "\n", -1);
    for (int i = 0; texts[i] && (*texts[i] || texts[i + 1]); i++) {
        CodeLine line = {interned(texts[i]), .number = source.first_line + i};
        g_array_append_val(lines, line);
    }
    return lines;
}

static bool is_code(const char *text) {
    return *text && !code_is_comment(text);
}

// Code that says more than a brace, an `else` or a directive does.
static bool is_telling(const char *text) {
    enum { SHORTEST = 9 };
    return is_code(text) && *text != '#' && strlen(text + strspn(text, " ")) >= SHORTEST;
}

// A statement that is only indented otherwise is the same one, but a brace is not.
static bool are_alike(const char *a, const char *b) {
    return a == b || (strcmp(a + strspn(a, " "), b + strspn(b, " ")) == 0 && is_telling(a));
}

static bool has_line(const GArray *lines, const char *text) {
    for (unsigned i = 0; i < lines->len; i++)
        if (are_alike(line_at(lines, i)->text, text))
            return true;
    return false;
}

double source_likeness(const GArray *before, const GArray *after) {
    int telling = 0, common = 0;
    for (unsigned i = 0; i < after->len; i++) {
        const char *text = line_at(after, i)->text;
        telling += is_telling(text);
        common += is_telling(text) && has_line(before, text);
    }
    return telling ? (double)common / telling : 0;
}

// One past the end of the function, with its comment and the empty line after it, that starts there. Whatever
// else stands between empty lines outside a function counts as one too.
static unsigned function_end(const GArray *lines, unsigned first) {
    for (unsigned end = first + 1; end < lines->len; end++) {
        const char *text = line_at(lines, end)->text;
        if (!*line_at(lines, end - 1)->text && *text != ' ' && !g_str_has_prefix(text, "#pragma"))
            return end;
    }
    return lines->len;
}

// An array of arrays of lines.
static GPtrArray *functions_of(const GArray *lines) {
    GPtrArray *functions = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    for (unsigned first = 0, end; first < lines->len; first = end) {
        end = function_end(lines, first);
        g_ptr_array_add(functions, g_array_append_vals(new_lines(), line_at(lines, first), end - first));
    }
    return functions;
}

// Its first line of code up to the parameters, and a brace if it has a body. Free it.
static char *name_of(const GArray *function) {
    const char *body = has_line(function, interned("}")) ? " {" : "";
    for (unsigned i = 0; i < function->len; i++) {
        const char *text = line_at(function, i)->text;
        if (is_code(text) && !g_str_has_prefix(text, "template"))
            return g_strdup_printf("%.*s%s", (int)strcspn(text, "("), text, body);
    }
    return g_strdup("");
}

// The earlier form of that function, wherever in the file it was: one of the same name, or else one that
// shares much with it. NULL for a new function.
static const GArray *earlier_form(const GPtrArray *earlier, const GArray *function) {
    const GArray *best = NULL;
    const double least_likeness = 0.3;
    double most = least_likeness;
    g_autofree char *name = name_of(function);
    for (unsigned i = 0; i < earlier->len; i++) {
        const GArray *other = earlier->pdata[i];
        g_autofree char *other_name = name_of(other);
        double score = (strcmp(name, other_name) == 0) +
                       fmin(source_likeness(other, function), source_likeness(function, other));
        best = score > most ? other : best;
        most = fmax(most, score);
    }
    return best;
}

static void add_line(GArray *merged, CodeLine line, CodeChange change) {
    if (change == CODE_REMOVED && !is_code(line.text))
        return;
    line.change = *line.text ? change : CODE_SAME;
    line.number = change == CODE_REMOVED ? 0 : line.number;
    g_array_append_val(merged, line);
}

// By the run of lines that both have in the same order and that has the most characters, so that a statement
// counts for more than a brace.
static void merge(GArray *merged, const GArray *before, const GArray *after) {
    unsigned rows = before->len, columns = after->len, pitch = columns + 1;
    g_autofree size_t *common = g_new0(size_t, (size_t)(rows + 1) * pitch);
    for (unsigned i = rows; i-- > 0;)
        for (unsigned j = columns; j-- > 0;) {
            const char *text = line_at(before, i)->text;
            common[i * pitch + j] = are_alike(text, line_at(after, j)->text)
                                        ? common[(i + 1) * pitch + j + 1] + strlen(text) + 1
                                        : MAX(common[(i + 1) * pitch + j], common[i * pitch + j + 1]);
        }
    for (unsigned i = 0, j = 0; i < rows || j < columns;) {
        bool both = i < rows && j < columns;
        if (both && are_alike(line_at(before, i)->text, line_at(after, j)->text)) {
            add_line(merged, *line_at(after, j++), CODE_SAME);
            i++;
        } else if (both ? common[(i + 1) * pitch + j] >= common[i * pitch + j + 1] : i < rows) {
            add_line(merged, *line_at(before, i++), CODE_REMOVED);
        } else {
            add_line(merged, *line_at(after, j++), CODE_ADDED);
        }
    }
}

// A new comment goes above both the removed code and the code that takes its place.
static void lift_comments(GArray *merged) {
    for (unsigned i = 1; i < merged->len; i++)
        for (unsigned at = i; at > 0 && code_is_comment(line_at(merged, at)->text) &&
                              line_at(merged, at - 1)->change == CODE_REMOVED;
             at--) {
            CodeLine removed = *line_at(merged, at - 1);
            *line_at(merged, at - 1) = *line_at(merged, at);
            *line_at(merged, at) = removed;
        }
}

static bool is_in_a_word(char c) {
    return g_ascii_isalnum(c) || c == '_' || (unsigned char)c > 127;
}

// Picks out the words between the start and the end that two lines share, if they share enough to be one
// line that was edited.
static void pick_out_edit(CodeLine *removed, CodeLine *added) {
    int a_indent = (int)strspn(removed->text, " "), b_indent = (int)strspn(added->text, " ");
    const char *a = removed->text + a_indent, *b = added->text + b_indent;
    int a_length = (int)strlen(a), b_length = (int)strlen(b), shorter = MIN(a_length, b_length);
    int start = 0, end = 0;
    while (start < shorter && a[start] == b[start])
        start++;
    while (start > 0 && is_in_a_word(a[start - 1]) && (is_in_a_word(a[start]) || is_in_a_word(b[start])))
        start--;
    while (start + end < shorter && a[a_length - 1 - end] == b[b_length - 1 - end])
        end++;
    while (end > 0 && is_in_a_word(a[a_length - end]))
        end--;
    if (3 * (start + end) < shorter)
        return;
    removed->from = a_indent + start;
    removed->to = a_indent + a_length - end;
    added->from = b_indent + start;
    added->to = b_indent + b_length - end;
}

static unsigned run_length(const GArray *lines, unsigned first, CodeChange change) {
    unsigned end = first;
    while (end < lines->len && line_at(lines, end)->change == change)
        end++;
    return end - first;
}

static void pick_out_edits(GArray *merged) {
    for (unsigned i = 0; i < merged->len;) {
        unsigned removed = run_length(merged, i, CODE_REMOVED);
        unsigned added = run_length(merged, i + removed, CODE_ADDED);
        for (unsigned k = 0; k < MIN(removed, added); k++)
            pick_out_edit(line_at(merged, i + k), line_at(merged, i + removed + k));
        i += MAX(1, removed + added);
    }
}

GArray *source_merged(const GArray *before, const GArray *after) {
    g_autoptr(GPtrArray) earlier = functions_of(before), functions = functions_of(after);
    g_autoptr(GArray) nothing = new_lines();
    GArray *merged = new_lines();
    for (unsigned i = 0; i < functions->len; i++) {
        const GArray *form = earlier_form(earlier, functions->pdata[i]);
        merge(merged, form ? form : nothing, functions->pdata[i]);
    }
    lift_comments(merged);
    pick_out_edits(merged);
    return merged;
}

static bool has_change(const GArray *lines, int first, int end) {
    for (int i = first; i < end; i++)
        if (line_at(lines, i)->change != CODE_SAME)
            return true;
    return false;
}

static bool has_change_of_code(const GArray *lines) {
    for (unsigned i = 0; i < lines->len; i++)
        if (line_at(lines, i)->change != CODE_SAME && is_code(line_at(lines, i)->text))
            return true;
    return false;
}

// Of a function that has changed: the lines near a change, and those that name it.
static void choose_lines(const GArray *merged, int first, int end, int lines_around, bool *shown) {
    bool in_head = lines_around > 0;
    for (int i = first; i < end; i++) {
        const char *text = line_at(merged, i)->text;
        shown[i] = lines_around == WHOLE_FUNCTIONS || (in_head && is_code(text)) ||
                   has_change(merged, MAX(first, i - lines_around), MIN(end, i + lines_around + 1));
        in_head = in_head && !g_str_has_suffix(text, "{");
    }
}

// A comment is shown whole or not at all, and a gap is never smaller than the line that marks it.
static void round_off(const GArray *merged, bool *shown) {
    int count = (int)merged->len;
    for (int i = 1; i < count; i++)
        if (code_is_comment(line_at(merged, i - 1)->text) && code_is_comment(line_at(merged, i)->text))
            shown[i] = shown[i] || shown[i - 1];
    for (int i = count - 2; i >= 0; i--)
        if (code_is_comment(line_at(merged, i)->text) && code_is_comment(line_at(merged, i + 1)->text))
            shown[i] = shown[i] || shown[i + 1];
    for (int i = 1; i < count; i++)
        shown[i] = shown[i] || (shown[i - 1] && shown[i + 1]);
}

GArray *source_changes(const GArray *merged, int lines_around) {
    GArray *changes = new_lines();
    if (!has_change_of_code(merged))
        return changes;
    g_autofree bool *shown = g_new0(bool, merged->len + 1);
    for (int first = 0, end; first < (int)merged->len; first = end) {
        end = (int)function_end(merged, first);
        if (has_change(merged, first, end))
            choose_lines(merged, first, end, lines_around, shown);
    }
    round_off(merged, shown);
    for (unsigned i = 0, shown_to = 0; i < merged->len; i++) {
        CodeLine line = *line_at(merged, i);
        if (!shown[i] || (!*line.text && !shown[i + 1]))
            continue;
        if (changes->len > 0 && shown_to < i)
            g_array_append_vals(changes, &(CodeLine){interned(""), CODE_GAP}, 1);
        line.change = is_code(line.text) ? line.change : CODE_SAME; // so that the eye goes to the code
        g_array_append_val(changes, line);
        shown_to = i + 1;
    }
    return changes;
}
