// What the driver keeps between polls: buffers, fitted sizes, sweeps under way, and whatever a lesson adds.
#include <string.h>

#include "app/measure/driver.h"

struct Driver {
    GHashTable *kept;
};

typedef struct {
    void *thing;
    GDestroyNotify destroy;
    char *key; // of buffers: the knob values that they were opened for
} Kept;

static void destroy_kept(void *entry) {
    Kept *kept = entry;
    kept->destroy(kept->thing);
    g_free(kept->key);
    g_free(kept);
}

Driver *driver_create(void) {
    Driver *driver = g_new(Driver, 1);
    driver->kept = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, destroy_kept);
    return driver;
}

void driver_destroy(Driver *driver) {
    g_hash_table_unref(driver->kept);
    g_free(driver);
}

void *driver_kept(const Driver *driver, const char *name) {
    const Kept *kept = g_hash_table_lookup(driver->kept, name);
    return kept ? kept->thing : NULL;
}

static void keep(Driver *driver, const char *name, Kept kept) {
    g_hash_table_insert(driver->kept, g_strdup(name), g_memdup2(&kept, sizeof kept));
}

void driver_keep(Driver *driver, const char *name, void *thing, GDestroyNotify destroy) {
    keep(driver, name, (Kept){thing, destroy});
}

void driver_drop(Driver *driver, const char *name) {
    g_hash_table_remove(driver->kept, name);
}

static char *knob_values(const char *start, const Settings *settings, unsigned knobs) {
    GString *text = g_string_new(start);
    for (int k = 0; k < MAX_KNOBS; k++)
        if (knobs & 1u << k)
            g_string_append_printf(text, " %.17g", settings->value[k]);
    return g_string_free(text, false);
}

char *case_key(const Case *subject, int except_knob) {
    const Mode *mode = subject->run.mode;
    return knob_values(mode->name, &subject->run.settings, ~(mode->unused_knobs | 1u << except_knob));
}

bool driver_open(Case *subject, const char *name, Error *error) {
    const Problem *problem = subject->problem;
    g_autofree char *owner = g_strdup_printf("%p %s", (const void *)problem,
                                             problem->buffers_per_mode ? subject->run.mode->name : "");
    g_autofree char *key = knob_values(owner, &subject->run.settings, problem->buffer_knobs);
    const Kept *kept = g_hash_table_lookup(subject->driver->kept, name);
    if (kept && strcmp(kept->key, key) == 0) {
        subject->buffers = kept->thing;
        return true;
    }
    driver_drop(subject->driver, name); // first, so that the old and the new need not both fit
    subject->buffers = problem->open(&subject->run, error);
    if (subject->buffers)
        keep(subject->driver, name, (Kept){subject->buffers, problem->close, g_steal_pointer(&key)});
    return subject->buffers != NULL;
}
