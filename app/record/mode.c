#include "app/record/mode.h"

#include <jansson.h>
#include <string.h>

const char *mode_says(const Mode *mode, const char *key) {
    const char *value = json_string_value(json_object_get(mode->head, key));
    return value ? value : "";
}

bool mode_has(const Mode *mode, const char *key, const char *value) {
    return strcmp(mode_says(mode, key), value) == 0;
}
