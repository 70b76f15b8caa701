#include "app/lessons/flowers/service/classifier.h"

#include "app/lessons/flowers/rungs.h"
#include "base/host.h"

static const FlowerBackend *backend_of(const FlowerRung *rung) {
    return rung->on_gpu ? flower_gpu_backend() : flower_cpu_backend();
}

static InstanceKind kind_of(const Classifier *classifier, const FlowerRung *rung) {
    if (flower_rung_searches(rung, classifier->database->count))
        return INSTANCE_SEARCHING;
    return rung->on_gpu ? INSTANCE_ON_GPU : INSTANCE_ON_CPU;
}

// A stranger goes through the second look too.
static bool warm_up(const Classifier *classifier, const FlowerRung *rung, bool first_look_only,
                    Error *error) {
    RgbView pictures[MAX_BATCH];
    for (int i = 0; i < MAX_BATCH; i++)
        pictures[i] = view_of(classifier->database->strangers[0].picture);
    Verdict ignored[MAX_BATCH];
    Batch batch = {rung,
                   rung->batch_size,
                   pictures,
                   ignored,
                   .first_look_only = first_look_only,
                   .cancel = classifier->cancel};
    return classifier_run(classifier, &batch, error);
}

bool classifier_prepare(Classifier *classifier, const FlowerRung *rung, Error *error) {
    void **instance = &classifier->instances[kind_of(classifier, rung)];
    if (*instance)
        return true;
    const void *index = database_index(classifier->database, backend_of(rung), classifier->cancel, error);
    if (!index || !(*instance = backend_of(rung)->instance_create(index, classifier->cpu_threads, error)))
        return false;
    if (!rung->on_gpu) // the CPU has nothing to ready, and would match against every photo for nothing
        return true;
    if (rung->batch_size > 1 || rung->candidates > 0)
        return warm_up(classifier, rung, false, error);

    // The instance will serve other rungs too. The top one readies a whole batch, and takes the second look
    // far sooner than a low one would.
    return warm_up(classifier, flowers_top_rung(true), false, error) &&
           warm_up(classifier, rung, true, error);
}

bool classifier_run(const Classifier *classifier, const Batch *batch, Error *error) {
    void *instance = classifier->instances[kind_of(classifier, batch->rung)];
    return backend_of(batch->rung)->classify(instance, batch, error);
}

bool classifier_keep_picture(const Classifier *classifier, const FlowerRung *rung, void *device_rgb) {
    Error ignored;
    void *instance = classifier->instances[kind_of(classifier, rung)];
    return rung->on_gpu && flower_gpu_backend()->keep_picture(instance, device_rgb, &ignored);
}

void classifier_close(Classifier *classifier) {
    for (InstanceKind kind = 0; kind < INSTANCE_KINDS; kind++) {
        if (!classifier->instances[kind])
            continue; // before asking for the backend, since a build without CUDA has none for the GPU
        const FlowerBackend *backend = kind == INSTANCE_ON_CPU ? flower_cpu_backend() : flower_gpu_backend();
        backend->instance_destroy(g_steal_pointer(&classifier->instances[kind]));
    }
}

int classifier_cpu_threads(void) {
    return MIN(host_cores(), 8);
}
