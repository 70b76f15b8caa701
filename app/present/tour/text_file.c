#include "app/present/tour/text_file.h"

#include <string.h>
#include <sys/stat.h>

#include "base/file.h"
#include "base/text_file.h"

enum { MAX_TOUR_BYTES = 1 << 20 };

GBytes *tour_file_read(const char *path, Error *error) {
    struct stat status;
    g_autoptr(GError) failure = NULL;
    char *bytes;
    size_t length;
    if (stat(path, &status) == 0 && (!S_ISREG(status.st_mode) || status.st_size > MAX_TOUR_BYTES))
        fail(error, "%s is no tour: it is not an ordinary file of at most 1 MiB", path);
    else if (g_file_get_contents(path, &bytes, &length, &failure))
        return g_bytes_new_take(bytes, length);
    else
        fail(error, "the tour %s: %s", path, strrchr(failure->message, ':') + 2);
    return NULL;
}

static int line_of(const char *start, const char *place) {
    int line = 1;
    for (const char *at = start; at < place; at++)
        line += *at == '\n' || (*at == '\r' && at[1] != '\n');
    return line;
}

char *tour_file_decode(const char *bytes, size_t length, int *foreign_line, Error *error) {
    g_autofree char *text = text_as_utf8(bytes, length, error);
    if (!text)
        return NULL;
    const char *invalid;
    g_utf8_validate(bytes, (gssize)length, &invalid);
    *foreign_line = g_str_has_prefix(text_encoding_of(bytes, length), "UTF") ? 0 : line_of(bytes, invalid);
    return text_with_line_feeds(text);
}

static const char *last_line_ending(const char *text) {
    const char *feed = strrchr(text, '\n'), *carriage = strrchr(text, '\r');
    if (carriage && (!feed || carriage > feed))
        return "\r";
    return carriage && carriage + 1 == feed ? "\r\n" : "\n";
}

bool tour_file_append(const char *path, const char *line, Error *error) {
    g_autoptr(GBytes) earlier =
        g_file_test(path, G_FILE_TEST_EXISTS) ? tour_file_read(path, error) : g_bytes_new(NULL, 0);
    if (!earlier)
        return false;
    size_t length = g_bytes_get_size(earlier), added_length;
    const char *bytes = length > 0 ? g_bytes_get_data(earlier, NULL) : "",
               *encoding = text_encoding_of(bytes, length);
    Error cause;
    g_autofree char *text = text_as_utf8(bytes, length, &cause);
    if (!text)
        return fail(error, "%s: %s", path, cause.text);
    const char *ending = last_line_ending(text);
    bool ends_its_line = !*text || g_str_has_suffix(text, ending);
    g_autofree char *addition = g_strconcat(ends_its_line ? "" : ending, line, ending, NULL);
    g_autofree char *encoded = g_convert(addition, -1, encoding, "UTF-8", NULL, &added_length, NULL);
    if (!encoded)
        return fail(error, "Not added: %s is in %s, which cannot hold this title. Save it as UTF-8", path,
                    encoding);
    if (length + added_length > MAX_TOUR_BYTES)
        return fail(error, "Not added: %s would be over 1 MiB", path);
    g_autoptr(GBytes) added = g_bytes_new(encoded, added_length);
    return file_append(path, added, error);
}
