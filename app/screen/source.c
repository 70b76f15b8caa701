#include "app/screen/source.h"

#include <string.h>

#include "base/format.h"

static GArray *new_lines(void) {
    return g_array_new(false, false, sizeof(CodeLine));
}

static void add_line(GArray *lines, const char *text, CodeChange change) {
    CodeLine line = {interned(text), change};
    g_array_append_val(lines, line);
}

GArray *source_split(Source source) {
    GArray *lines = new_lines();
    g_auto(GStrv) texts = g_strsplit(source.text ? source.text : "", "\n", -1);
    for (char **text = texts; *text && (**text || text[1]); text++)
        add_line(lines, *text, CODE_SAME);
    return lines;
}

static const char *text_at(const GArray *lines, unsigned i) {
    return g_array_index(lines, CodeLine, i).text;
}

// By the longest run of lines that both have in the same order.
GArray *source_merged(const GArray *before, const GArray *after) {
    unsigned rows = before->len, columns = after->len, pitch = columns + 1;
    g_autofree int *common = g_new0(int, (size_t)(rows + 1) * pitch);
    for (unsigned i = rows; i-- > 0;)
        for (unsigned j = columns; j-- > 0;)
            common[i * pitch + j] = text_at(before, i) == text_at(after, j)
                                        ? common[(i + 1) * pitch + j + 1] + 1
                                        : MAX(common[(i + 1) * pitch + j], common[i * pitch + j + 1]);
    GArray *lines = new_lines();
    for (unsigned i = 0, j = 0; i < rows || j < columns;) {
        if (i < rows && j < columns && text_at(before, i) == text_at(after, j))
            add_line(lines, text_at(after, (i++, j++)), CODE_SAME);
        else if (i < rows && (j == columns || common[(i + 1) * pitch + j] >= common[i * pitch + j + 1]))
            add_line(lines, text_at(before, i++), CODE_REMOVED);
        else
            add_line(lines, text_at(after, j++), CODE_ADDED);
    }
    return lines;
}

GArray *source_changes(const GArray *before, const GArray *after) {
    g_autoptr(GArray) all = source_merged(before, after);
    const CodeLine *line = (const CodeLine *)all->data;
    GArray *near = new_lines();
    for (unsigned i = 0, shown_to = 0; i < all->len; i++) {
        if (!line[i].change && !(i > 0 && line[i - 1].change) && !(i + 1 < all->len && line[i + 1].change))
            continue;
        if (near->len > 0 && shown_to < i)
            add_line(near, "    …", CODE_SAME);
        g_array_append_val(near, line[i]);
        shown_to = i + 1;
    }
    return near;
}
