#include "base/text_file.h"

#include <string.h>

const char *text_encoding_of(const char *bytes, size_t length) {
    if (length >= 2 && memcmp(bytes, "\xff\xfe", 2) == 0)
        return "UTF-16LE";
    if (length >= 2 && memcmp(bytes, "\xfe\xff", 2) == 0)
        return "UTF-16BE";
    return g_utf8_validate(bytes, (gssize)length, NULL) ? "UTF-8" : "WINDOWS-1252";
}

char *text_as_utf8(const char *bytes, size_t length, Error *error) {
    const char *encoding = text_encoding_of(bytes, length);
    size_t mark = g_str_has_prefix(encoding, "UTF-16")                   ? 2
                  : length >= 3 && memcmp(bytes, "\xef\xbb\xbf", 3) == 0 ? 3
                                                                         : 0;
    g_autoptr(GString) source = g_string_new_len(bytes + mark, (gssize)(length - mark));
    if (strcmp(encoding, "WINDOWS-1252") ==
        0) // it has no character for these bytes, which other encodings use
        g_strdelimit(source->str, "\x81\x8d\x8f\x90\x9d", '?');
    size_t converted;
    g_autofree char *text =
        g_convert(source->str, (gssize)source->len, "UTF-8", encoding, NULL, &converted, NULL);
    if (text && strlen(text) == converted)
        return g_steal_pointer(&text);
    fail(error, "line 1: it is not a text file in UTF-8, UTF-16 or Windows-1252");
    return NULL;
}

char *text_with_line_feeds(const char *text) {
    GString *lines = g_string_new(text);
    g_string_replace(lines, "\r\n", "\n", 0);
    return g_strdelimit(g_string_free(lines, false), "\r", '\n');
}
