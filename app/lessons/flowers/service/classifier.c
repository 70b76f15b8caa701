#include "app/lessons/flowers/service/classifier.h"

#include "app/lessons/flowers/rungs.h"
#include "base/host.h"

static const FlowerBackend *backend_of(const FlowerRung *rung) {
    return rung->on_gpu ? flower_gpu_backend() : flower_cpu_backend();
}

// An instance serves every rung of its backend, and the top one leaves it ready for the others.
bool classifier_prepare(Classifier *classifier, const FlowerRung *rung, Error *error) {
    void **instance = rung->on_gpu ? &classifier->on_gpu : &classifier->on_cpu;
    if (*instance)
        return true;
    const void *index = database_index(classifier->database, backend_of(rung), error);
    if (!index || !(*instance = backend_of(rung)->instance_create(index, classifier->cpu_threads, error)))
        return false;
    if (!rung->on_gpu) // the CPU has nothing to ready, and would match against every photo for nothing
        return true;
    RgbView pictures[MAX_BATCH];
    for (int i = 0; i < MAX_BATCH; i++)
        pictures[i] = view_of(classifier->database->strangers[0].picture);
    Verdict ignored[MAX_BATCH];
    const FlowerRung *top = flowers_top_rung(true);
    return classifier_run(classifier, &(Batch){top, top->batch_size, pictures, ignored}, error);
}

bool classifier_run(const Classifier *classifier, const Batch *batch, Error *error) {
    void *instance = batch->rung->on_gpu ? classifier->on_gpu : classifier->on_cpu;
    return backend_of(batch->rung)->classify(instance, batch, error);
}

bool classifier_keep_picture(const Classifier *classifier, const FlowerRung *rung, void *device_rgb) {
    Error ignored;
    return rung->on_gpu && flower_gpu_backend()->keep_picture(classifier->on_gpu, device_rgb, &ignored);
}

void classifier_close(Classifier *classifier) {
    if (classifier->on_cpu)
        flower_cpu_backend()->instance_destroy(g_steal_pointer(&classifier->on_cpu));
    if (classifier->on_gpu)
        flower_gpu_backend()->instance_destroy(g_steal_pointer(&classifier->on_gpu));
}

int classifier_cpu_threads(void) {
    return MIN(host_cores(), 8);
}
