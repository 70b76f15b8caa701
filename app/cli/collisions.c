#include "app/cli/collisions.h"

#include "app/photos/find.h"
#include "app/photos/load.h"
#include "app/present/tour/tour.h"
#include "app/present/touring.h"
#include "base/file.h"

typedef struct {
    GHashTable *outputs; // from a file's identity to what writes it
    Error *error;
} Files;

static bool is_no_output(Files *files, const char *what, const char *path) {
    g_autofree char *identity = path ? file_identity(path) : NULL;
    const char *writer = identity ? g_hash_table_lookup(files->outputs, identity) : NULL;
    return !writer || fail(files->error, "%s would overwrite %s, which is %s", writer, path, what);
}

static bool add_output(Files *files, const char *flag, const char *path) {
    g_autofree char *what = g_strconcat("also written by ", flag, NULL);
    if (!is_no_output(files, what, path))
        return false;
    char *identity = path ? file_identity(path) : NULL;
    if (identity)
        g_hash_table_insert(files->outputs, identity, (void *)flag);
    return true;
}

static bool add_slides(Files *files, const Options *options) {
    bool apart = true;
    unsigned count = options->steps && options_write_a_folder(options) ? options->steps->len : 0;
    for (unsigned i = 0; apart && i < count; i++) {
        g_autofree char *name = options_slide_name(options, i),
                        *path = g_build_filename(options->output, name, NULL);
        apart = add_output(files, "-o", path);
    }
    return apart;
}

static bool holds_no_output(Files *files, const char *what, const char *folder) {
    if (!folder || g_hash_table_size(files->outputs) == 0)
        return true;
    Error ignored; // a folder that cannot be listed is reported when it is opened
    g_autoptr(GPtrArray) photos = files_find(folder, photo_seems_one, false, &ignored);
    bool apart = true;
    for (unsigned i = 0; apart && photos && i < photos->len; i++) {
        g_autofree char *path = g_build_filename(folder, photos->pdata[i], NULL);
        apart = is_no_output(files, what, path);
    }
    return apart;
}

static bool tour_names_no_output(Files *files, const GArray *steps) {
    bool apart = true;
    for (int i = 0; apart && steps && i < (int)steps->len; i++)
        apart = is_no_output(files, "a file of the tour", tour_step_at(steps, i)->path);
    return apart;
}

// The shipped recording is no file.
static const char *recording_path(const char *name) {
    return g_strcmp0(name, "builtin") != 0 ? name : NULL;
}

bool outputs_are_apart(const Options *options, Error *error) {
    g_autoptr(GHashTable) outputs = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Files files = {outputs, error};
    bool takes_keys = options->verb == VERB_WINDOW || options->verb == VERB_SHOT;
    g_autofree char *added_to =
        takes_keys ? touring_file(options_tour_file(options), options->out_folder) : NULL;
    return add_output(&files, "--record", options->record) && add_output(&files, "--trace", options->trace) &&
           add_output(&files, "-o", options->output) && add_slides(&files, options) &&
           is_no_output(&files, "where the table is printed",
                        options->verb == VERB_BENCH ? "/dev/stdout" : NULL) &&
           is_no_output(&files, "the recording of --replay", recording_path(options->replay)) &&
           is_no_output(&files, "the recording of --against", recording_path(options->against)) &&
           tour_names_no_output(&files, options->steps) &&
           is_no_output(&files, "the model",
                        g_strcmp0(options->model, "none") != 0 ? options->model : NULL) &&
           is_no_output(&files, "the kernel", options->kernel_file) &&
           is_no_output(&files, "the tour", options_tour_file(options)) &&
           is_no_output(&files, "the tour that A adds to", added_to) &&
           holds_no_output(&files, "a photo of --db", options->db) &&
           holds_no_output(&files, "a picture in --inbox", options->inbox);
}
