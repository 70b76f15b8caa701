// Defines every figure. The build writes all-figures.h, which includes each file called figures.h.
#include <glib.h>
#include <string.h>

#define FIGURE(name, unit, meaning)                                        \
    const Figure figure_##name[1] = {{#name, unit, meaning}};              \
    __attribute__((constructor)) static void register_##name(void) {       \
        all_figures = g_slist_prepend(all_figures, (void *)figure_##name); \
    }                                                                      \
    extern const Figure figure_##name[1]

static GSList *all_figures;

#include "all-figures.h"
#include "base/format.h"

const Figure *figure_named(const char *name) {
    for (const GSList *link = all_figures; link; link = link->next)
        if (strcmp(((const Figure *)link->data)->name, name) == 0)
            return link->data;
    return NULL;
}

const char *figure_numbered_name(const Figure *figure, int number) {
    g_autofree char *name = g_strdup_printf("%s.%d", figure->name, number);
    return interned(name);
}
