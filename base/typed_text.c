#include "base/typed_text.h"

#include <glib.h>
#include <stdbool.h>

enum { CURLY_APOSTROPHE = 0x2019, MINUS_SIGN = 0x2212 };

char *typed_text_plain(const char *text) {
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    GString *plain = g_string_new(NULL);
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        GUnicodeType type = g_unichar_type(character);
        if (type == G_UNICODE_DASH_PUNCTUATION || character == MINUS_SIGN)
            g_string_append_c(plain, '-');
        else if (character == CURLY_APOSTROPHE) // the Swiss mark between thousands
            g_string_append_c(plain, '\'');
        else if (type == G_UNICODE_SPACE_SEPARATOR)
            g_string_append_c(plain, ' ');
        else if (type != G_UNICODE_FORMAT)
            g_string_append_unichar(plain, character);
    }
    return g_string_free(plain, false);
}
