#include "app/present/export/page/pack.h"

#include <string.h>

#include "base/gzip.h"

// Texts that are numbered in the order in which they first came.
typedef struct {
    GHashTable *numbers;
    json_t *texts;
} Numbered;

struct Pack {
    Numbered elements, screens;
    json_t *places;
};

static Numbered numbered_new(void) {
    return (Numbered){g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL), json_array()};
}

static void numbered_free(Numbered numbered) {
    g_hash_table_unref(numbered.numbers);
    json_decref(numbered.texts);
}

static int number_of(Numbered *numbered, const char *text) {
    void *known;
    if (g_hash_table_lookup_extended(numbered->numbers, text, NULL, &known))
        return GPOINTER_TO_INT(known);
    int number = (int)json_array_size(numbered->texts);
    g_hash_table_insert(numbered->numbers, g_strdup(text), GINT_TO_POINTER(number));
    json_array_append_new(numbered->texts, json_string(text));
    return number;
}

Pack *pack_new(void) {
    Pack *pack = g_new(Pack, 1);
    *pack = (Pack){numbered_new(), numbered_new(), json_object()};
    return pack;
}

void pack_free(Pack *pack) {
    numbered_free(pack->elements);
    numbered_free(pack->screens);
    json_decref(pack->places);
    g_free(pack);
}

// Elements that came together mostly stay together, so the list is of ranges: "0-41 97-97 43-60".
int pack_add_screen(Pack *pack, const char *elements) {
    g_autofree char *lines = g_strdup(elements);
    g_autoptr(GString) ranges = g_string_new(NULL);
    int last = -1;
    char *rest;
    for (char *line = strtok_r(lines, "\n", &rest); line; line = strtok_r(NULL, "\n", &rest)) {
        int number = number_of(&pack->elements, line);
        if (last < 0)
            g_string_append_printf(ranges, "%d", number);
        else if (number != last + 1)
            g_string_append_printf(ranges, "-%d %d", last, number);
        last = number;
    }
    g_string_append_printf(ranges, "-%d", last);
    return number_of(&pack->screens, ranges->str);
}

void pack_add_place(Pack *pack, const char *address, json_t *place) {
    json_object_set_new(pack->places, address, place);
}

char *pack_encode(const Pack *pack, Error *error) {
    json_t *all = json_pack("{sO sO sO}", "elements", pack->elements.texts, "screens", pack->screens.texts,
                            "places", pack->places);
    g_autofree char *text = json_dumps(all, JSON_COMPACT);
    json_decref(all);
    if (!text) {
        fail(error, "cannot encode the page's screens");
        return NULL;
    }
    g_autoptr(GBytes) packed = gzip_bytes(text, error);
    return packed ? g_base64_encode(g_bytes_get_data(packed, NULL), g_bytes_get_size(packed)) : NULL;
}
