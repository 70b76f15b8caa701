#include "app/homework/submission.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

#include "app/homework/sandbox.h"
#include "base/text_file.h"
#include "base/typed_text.h"

enum { MOST_THREADS = 1024, MOST_TILE = 1 << 24, MOST_SHARED_BYTES = 227 << 10 };

static const char example[] = "// petalscope: matmul block=16x16";

char *submission_read(const char *path, Error *error) {
    struct stat status;
    g_autofree char *bytes = NULL;
    size_t length;
    g_autoptr(GError) failure = NULL;
    if (stat(path, &status) != 0) {
        fail(error, "it cannot be read: %s", g_strerror(errno));
    } else if (!S_ISREG(status.st_mode)) {
        fail(error, "it is not an ordinary file");
    } else if (status.st_size > MOST_SOURCE_BYTES) {
        fail(error, "it is over %d KiB", MOST_SOURCE_BYTES >> 10);
    } else if (!g_file_get_contents(path, &bytes, &length, &failure)) {
        fail(error, "it cannot be read: %s", strrchr(failure->message, ':') + 2);
    } else {
        g_autofree char *text = text_as_utf8(bytes, length, error);
        return text ? text_with_line_feeds(text) : NULL;
    }
    return NULL;
}

char *exercise_names(void) {
    GString *names = g_string_new(NULL);
    for (const Exercise *exercise = all_exercises; exercise->name; exercise++)
        g_string_append_printf(names, "%s%s", names->len ? ", " : "", exercise->name);
    return g_string_free(names, false);
}

static char *replaced(const char *text, const char *pattern, const char *replacement) {
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_CASELESS, 0, NULL);
    return g_regex_replace(regex, text, -1, 0, replacement, 0, NULL);
}

// What follows "petalscope:" in a comment, as words with one space between them; or NULL. A launch comment
// that has itself been commented out does not count.
static char *launch_words(const char *line) {
    g_autofree char *plain = typed_text_plain(line);
    g_autoptr(GRegex) comment =
        g_regex_new("^(?:(?:(?!//).)*?(?://[/!]?|/\\*[*!]?)|\\s*\\*?)\\s*petalscope\\s*:(.*?)(?:\\*/|//|$)",
                    G_REGEX_CASELESS, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(comment, plain, 0, &match))
        return NULL;
    g_autofree char *words = g_match_info_fetch(match, 1), *tight = replaced(words, "\\s*=\\s*", "="),
                    *crossed = replaced(tight, "(?<=\\d)\\s*[x×]\\s*(?=\\d)", "x");
    return g_strstrip(replaced(crossed, "(?:\\s|[,;](?!\\d))+", " "));
}

// Reads "256" or "16x16". A third size can only be 1.
static bool read_sizes(const char *text, unsigned most, unsigned sizes[2]) {
    g_auto(GStrv) parts = g_strsplit(text, "x", 3);
    guint64 x, y = 1;
    bool valid = parts[0] && g_ascii_string_to_unsigned(parts[0], 10, 1, most, &x, NULL) &&
                 (!parts[1] || g_ascii_string_to_unsigned(parts[1], 10, 1, most / x, &y, NULL)) &&
                 (!parts[1] || !parts[2] || g_str_equal(parts[2], "1"));
    sizes[0] = valid ? (unsigned)x : 0;
    sizes[1] = (unsigned)y;
    return valid;
}

static bool read_setting(const char *word, LaunchShape *launch, Error *error) {
    g_autofree char *lower = g_ascii_strdown(word, -1);
    g_auto(GStrv) halves = g_strsplit(lower, "=", 2);
    const char *value = halves[1] ? halves[1] : "";
    guint64 bytes;
    if (g_str_equal(halves[0], "block"))
        return read_sizes(value, MOST_THREADS, launch->block) ||
               fail(error, "'%.40s' must be like block=256 or block=16x16, with 1 to 1,024 threads in all",
                    word);
    if (g_str_equal(halves[0], "tile"))
        return read_sizes(value, MOST_TILE, launch->tile) ||
               fail(error, "'%.40s' must be like tile=1024 or tile=32x32, with 1 to 2^24 elements in all",
                    word);
    if (!g_str_equal(halves[0], "shared"))
        return fail(error, "'%.40s' in the launch comment is none of block=, tile= and shared=", word);
    if (!g_ascii_string_to_unsigned(value, 10, 0, MOST_SHARED_BYTES, &bytes, NULL))
        return fail(error, "'%.40s' must be a plain number of bytes, up to %d", word, MOST_SHARED_BYTES);
    launch->shared_bytes = (unsigned)bytes;
    return true;
}

static bool read_words(Verdict *verdict, const char *text, Error *error) {
    g_auto(GStrv) words = g_strsplit(text, " ", -1);
    g_autofree char *names = exercise_names();
    verdict->exercise = words[0] ? exercise_named(words[0]) : NULL;
    if (!verdict->exercise)
        return fail(error, "'%.40s' is no exercise; allowed: %s", words[0] ? words[0] : "", names);
    LaunchShape *launch = &verdict->launch;
    for (char **word = words + 1; *word; word++) {
        for (char **earlier = words + 1; earlier < word; earlier++)
            if (g_ascii_strncasecmp(*earlier, *word, strcspn(*word, "=") + 1) == 0)
                return fail(error, "the launch comment has both %.40s and %.40s", *earlier, *word);
        if (!read_setting(*word, launch, error))
            return false;
    }
    if (launch->tile[0] == 0)
        memcpy(launch->tile, launch->block, sizeof launch->tile);
    return launch->block[0] > 0 ||
           fail(error, "the launch comment lacks the threads of a block, as in %s", example);
}

bool submission_read_launch(Verdict *verdict) {
    g_auto(GStrv) lines = g_strsplit(verdict->text, "\n", -1);
    g_autofree char *found = NULL;
    int found_line = 0;
    for (int i = 0; lines[i]; i++) {
        g_autofree char *words = strcasestr(lines[i], "petalscope") ? launch_words(lines[i]) : NULL;
        if (words && found && !g_str_equal(words, found))
            return verdict_set_mistake(verdict, PROBLEM_SETUP, i + 1,
                                       "this launch comment differs from the one on line %d", found_line);
        if (words && !found) {
            found = g_steal_pointer(&words);
            found_line = i + 1;
        }
    }
    if (!found)
        return verdict_set_mistake(verdict, PROBLEM_SETUP, 0, "there is no launch comment, such as %s",
                                   example);
    Error error;
    return read_words(verdict, found, &error) ||
           verdict_set_mistake(verdict, PROBLEM_SETUP, found_line, "%s", error.text);
}
