#include "app/record/rung_file.h"

#include <string.h>

#include "base/embed.h"
#include "base/format.h"

// Each file starts with a form feed and its path, on a line of their own.
EMBED_FILE(lesson_files, "lesson-files.txt");

static const char first_line_of_a_rung[] = "// petalscope rung\n";

// Texts that start with their path, for the files whose path starts so. Free them with g_strfreev.
static char **files_under(const char *start) {
    g_autoptr(GStrvBuilder) files = g_strv_builder_new();
    for (const char *file = strchr(lesson_files, '\f'); file; file = strchr(file + 1, '\f')) {
        if (!g_str_has_prefix(file + 1, start))
            continue;
        g_autofree char *text = g_strndup(file + 1, strcspn(file + 1, "\f"));
        g_strv_builder_add(files, text);
    }
    return g_strv_builder_end(files);
}

static const char *text_after_path(const char *file) {
    return strchr(file, '\n') + 1;
}

Source source_lines(const char *path_and_range) {
    g_auto(GStrv) words = g_strsplit_set(path_and_range, " -", -1);
    if (g_strv_length(words) != 3)
        return (Source){0};
    g_autofree char *heading = g_strconcat(words[0], "\n", NULL);
    g_auto(GStrv) files = files_under(heading);
    g_auto(GStrv) lines = g_strsplit(files[0] ? text_after_path(files[0]) : "", "\n", -1);
    gint64 first = g_ascii_strtoll(words[1], NULL, 10), last = g_ascii_strtoll(words[2], NULL, 10);
    if (first < 1 || last < first || last >= g_strv_length(lines))
        return (Source){0};
    g_autoptr(GString) text = g_string_new(NULL);
    for (gint64 line = first; line <= last; line++)
        g_string_append_printf(text, "%s\n", lines[line - 1]);
    return (Source){.path = interned(words[0]), .text = interned(text->str), .first_line = (int)first};
}

// A line is `// key: value`. One that is indented further goes on with the value above it.
static bool read_head_line(json_t *head, const char *line, const char **last_key, Error *error) {
    g_auto(GStrv) parts = g_regex_split_simple("^// (?:([a-z-]+):|\\s)\\s*(.*?)\\s*$", line, 0, 0);
    if (g_strv_length(parts) < 3 || (!*parts[1] && !*last_key))
        return fail(error, "'%.60s' is not `// key: value`. An empty line ends the head", line);
    if (json_object_get(head, parts[1]))
        return fail(error, "`%s:` is there twice", parts[1]);
    *last_key = *parts[1] ? interned(parts[1]) : *last_key;
    const char *so_far = json_string_value(json_object_get(head, *last_key));
    json_object_set_new(head, *last_key,
                        so_far ? json_sprintf("%s %s", so_far, parts[2]) : json_string(parts[2]));
    return true;
}

bool rung_file_parse(const char *path, const char *text, Mode *mode, Error *error) {
    g_autofree char *file_name = g_path_get_basename(path),
                    *name = g_strndup(file_name, strcspn(file_name, "."));
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    json_auto_t *head = json_object();
    const char *last_key = NULL;
    int line = 1;
    for (; lines[line] && *lines[line]; line++) {
        Error cause;
        if (!read_head_line(head, lines[line], &last_key, &cause))
            return fail(error, "%s:%d: %s", path, line + 1, cause.text);
    }
    line += lines[line] != NULL;
    g_autofree char *code = g_strjoinv("\n", lines + line);
    *mode = (Mode){.name = interned(name),
                   .head = head,
                   .source = {interned(path), interned(code), .first_line = line + 1}};
    if (*mode_says(mode, "lines") && !(mode->source = source_lines(mode_says(mode, "lines"))).text)
        return fail(error, "%s: `lines:` must be a file's path and a range of its lines, such as 10-22",
                    path);
    json_incref(head);
    return true;
}

// The words and the place change nothing that is measured, so they are left out.
static const char *hash_of(const GChecksum *shared_files, const Mode *mode) {
    static const char *const words[] = {"place", "label", "summary", "why",     "change",
                                        "rival", "group", "subject", "counter", NULL};
    g_autoptr(GChecksum) sum = g_checksum_copy(shared_files);
    const char *key;
    const json_t *value;
    json_object_foreach(mode->head, key, value) {
        g_autofree char *line = g_strdup_printf("%s: %s\n", key, json_string_value(value));
        if (!g_strv_contains(words, key))
            g_checksum_update(sum, (const guchar *)line, -1);
    }
    g_checksum_update(sum, (const guchar *)mode->source.text, -1);
    return interned(g_checksum_get_string(sum));
}

// Device code that several lessons share is embedded too, and counts for those that include it.
static void add_included_files(GChecksum *sum, const char *folder, char **own_files) {
    g_autofree char *own = g_strjoinv("", own_files);
    g_auto(GStrv) files = files_under("kernels/");
    for (char **file = files; *file; file++) {
        g_autofree char *include = g_strdup_printf("#include \"%.*s\"", (int)strcspn(*file, "\n"), *file);
        if (!g_str_has_prefix(*file, folder) && strstr(own, include))
            g_checksum_update(sum, (const guchar *)text_after_path(*file), -1);
    }
}

GArray *rung_files_of(const char *lesson, Error *error) {
    g_autofree char *folder = g_strdup_printf("kernels/%s/", lesson);
    g_auto(GStrv) files = files_under(folder);
    g_autoptr(GArray) modes = g_array_new(false, false, sizeof(Mode));
    g_autoptr(GChecksum) shared_files = g_checksum_new(G_CHECKSUM_SHA256);
    for (char **file = files; *file; file++) {
        g_autofree char *path = g_strndup(*file, strcspn(*file, "\n"));
        const char *text = text_after_path(*file);
        Mode mode;
        if (!g_str_has_prefix(text, first_line_of_a_rung))
            g_checksum_update(shared_files, (const guchar *)text, -1);
        else if (rung_file_parse(path, text, &mode, error))
            g_array_append_val(modes, mode);
        else
            return NULL;
    }
    add_included_files(shared_files, folder, files);
    for (unsigned i = 0; i < modes->len; i++) {
        Mode *mode = &g_array_index(modes, Mode, i);
        mode->source.hash = hash_of(shared_files, mode);
    }
    return g_steal_pointer(&modes);
}
