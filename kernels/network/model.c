#include "kernels/network/model.h"

#include <glib.h>

#include "base/log.h"

static struct {
    char *path;
    const char *why_absent;
    bool was_chosen;
    GMutex lock; // for the weights
    Weights *weights;
} model = {.why_absent = "no model was chosen"};

// scripts/model puts it there.
static char *fetched_path(void) {
    return g_build_filename(g_get_user_data_dir(), "petalscope", "dinov2-small.safetensors", NULL);
}

static const char *why_fetched_is_absent(const char *path) {
    Error cause;
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        return "there is no model. Fetch it with `make model`, or `petalscope-model`";
    if (weights_file_is_sound(path, &cause))
        return NULL;
    complain("warning: %s: %s. petalscope-model fetches it again", path, cause.text);
    return "the model is damaged. Fetch it with `make model`, or `petalscope-model`";
}

bool model_choose(const char *choice, Error *error) {
    g_clear_pointer(&model.weights, g_free);
    g_free(model.path);
    model.path = choice ? g_strdup(choice) : fetched_path();
    model.was_chosen = choice != NULL;
    Error cause;
    if (!choice || g_str_equal(choice, "none")) {
        model.why_absent =
            choice ? "--model none has turned the model off" : why_fetched_is_absent(model.path);
        return true;
    }
    model.why_absent = weights_file_is_sound(choice, &cause) ? NULL : "the model cannot be read";
    return !model.why_absent || fail(error, "--model %s: %s", choice, cause.text);
}

const char *model_why_absent(void) {
    return model.why_absent;
}

bool model_was_chosen(void) {
    return model.was_chosen;
}

const Weights *model_weights(Error *error) {
    if (model.why_absent) {
        refuse(error, "%s", model.why_absent);
        return NULL;
    }
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&model.lock);
    Error cause;
    if (!model.weights && !(model.weights = weights_read(model.path, &cause)))
        fail(error, "the model %s: %s%s", model.path, cause.text,
             model.was_chosen ? "" : ". petalscope-model fetches it again");
    return model.weights;
}
