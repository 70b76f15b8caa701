#include "app/screen/source.h"

#include <string.h>

#include "base/embed.h"
#include "base/format.h"

// Each file starts with a form feed and its path.
EMBED_FILE(marked_sources, "marked-sources.txt");

static GArray *new_lines(void) {
    return g_array_new(false, false, sizeof(CodeLine));
}

static void add_line(GArray *lines, const char *text, CodeChange change) {
    CodeLine line = {interned(text), change};
    g_array_append_val(lines, line);
}

static char *cleaned(const char *line) {
    g_autoptr(GRegex) check = g_regex_new(
        "CUDA_(?:TRY|RELEASE)\\((.*)\\);|template <typename[^>]*> |UNROLL |__restrict__ |__forceinline__ ", 0,
        0, NULL);
    g_autofree char *plain = g_regex_replace(check, line, -1, 0, "\\1", 0, NULL);
    return g_strconcat(plain, g_str_has_suffix(line, ");") && !g_str_has_suffix(plain, ";") ? ";" : "", NULL);
}

// How many spaces come before a mark that names this one; or -1.
static int opening_indent(const char *line, const char *mark) {
    int indent = (int)strspn(line, " ");
    if (!g_str_has_prefix(line + indent, "// [") || line[indent + 4] == '/')
        return -1;
    g_auto(GStrv) words = g_strsplit_set(line + indent + 4, " ]", -1);
    return g_strv_contains((const char *const *)words, mark) ? indent : -1;
}

static bool belongs_to(const char *path, const char *lesson) {
    g_autofree char *folder = g_strdup_printf("/%s/", lesson);
    return strstr(path, folder) || (strcmp(lesson, "matmul") == 0 && strstr(path, "/helpers/"));
}

static GArray *extract(const char *lesson, const char *mark) {
    GArray *lines = new_lines();
    g_auto(GStrv) all = g_strsplit(marked_sources, "\n", -1);
    g_autofree char *in_full = g_strconcat(lesson, "/", mark, NULL); // outside the lesson's folders
    bool in_lesson = false;
    int indent = -1;
    for (char **line = all; *line; line++) {
        const char *text = *line + strspn(*line, " ");
        if (**line == '\f') {
            in_lesson = belongs_to(*line, lesson);
        } else if (indent < 0) {
            indent = opening_indent(*line, in_lesson ? mark : in_full);
            if (indent >= 0 && lines->len > 0)
                add_line(lines, "", CODE_SAME);
        } else if (g_str_has_prefix(text, "// [/")) {
            indent = -1;
        } else if (!g_str_has_prefix(text, "step_") && !g_str_has_prefix(text, "note_") &&
                   !strstr(text, "->marks[")) {
            g_autofree char *clean = cleaned(*line + MIN(indent, text - *line));
            add_line(lines, clean, CODE_SAME);
        }
    }
    return lines;
}

// Views ask on every frame, from one thread.
GArray *source_of(const char *lesson, const char *mark) {
    static GHashTable *known;
    known = known ? known : g_hash_table_new(g_str_hash, g_str_equal);
    g_autofree char *key = g_strconcat(lesson, "/", mark, NULL);
    if (!g_hash_table_contains(known, key))
        g_hash_table_insert(known, g_strdup(key), extract(lesson, mark));
    return g_array_copy(g_hash_table_lookup(known, key));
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

char *source_line(const char *file, int number) {
    g_autofree char *heading = g_strconcat("/", file, "\n", NULL);
    const char *at = strstr(marked_sources, heading);
    for (int line = 0; at && line < number; line++)
        at = (at = strchr(at, '\n')) && at[1] != '\f' ? at + 1 : NULL;
    g_autofree char *text = at && number > 0 ? g_strndup(at, strcspn(at, "\n")) : NULL;
    return text ? cleaned(text) : NULL;
}
