#include "app/screen/reasons.h"

#include <glib.h>
#include <string.h>

#include "base/embed.h"
#include "base/format.h"

EMBED_FILE(reasons, "assets/reasons.txt");

const char *reason_for(const char *lesson, const char *mode) {
    g_autofree char *key = g_strdup_printf("\n%s/%s: ", lesson, mode);
    const char *found = strstr(reasons, key), *start = found ? found + strlen(key) : "";
    g_autofree char *text = g_strndup(start, strcspn(start, "\n"));
    return interned(text);
}
