#include "app/lessons/flowers/service/classifier.h"

#include "base/host.h"

static const FlowerBackend *backend_of(Rung rung) {
    return rung == RUNG_CPU ? flower_cpu_backend() : flower_gpu_backend();
}

bool classifier_prepare(Classifier *classifier, Rung rung, Error *error) {
    void **pipeline = rung == RUNG_CPU ? &classifier->on_cpu : &classifier->on_gpu;
    if (*pipeline)
        return true;
    const void *gallery = database_gallery(classifier->database, backend_of(rung), error);
    if (!gallery || !(*pipeline = backend_of(rung)->pipeline_create(gallery, classifier->cpu_threads, error)))
        return false;
    RgbView picture = view_of(classifier->database->strangers[0].picture);
    Verdict ignored[MAX_BATCH];
    Rung warmed = rung == RUNG_CPU ? RUNG_CPU : RUNG_TUNED;
    return classifier_run(classifier,
                          &(Batch){warmed, rung_batch(warmed),
                                   (RgbView[MAX_BATCH]){picture, picture, picture, picture}, ignored},
                          error);
}

bool classifier_run(const Classifier *classifier, const Batch *batch, Error *error) {
    return backend_of(batch->rung)
        ->classify(batch->rung == RUNG_CPU ? classifier->on_cpu : classifier->on_gpu, batch, error);
}

bool classifier_keep_picture(const Classifier *classifier, Rung rung, void *device_rgb) {
    Error ignored;
    return rung != RUNG_CPU && flower_gpu_backend()->keep_picture(classifier->on_gpu, device_rgb, &ignored);
}

void classifier_close(Classifier *classifier) {
    if (classifier->on_cpu)
        flower_cpu_backend()->pipeline_destroy(g_steal_pointer(&classifier->on_cpu));
    if (classifier->on_gpu)
        flower_gpu_backend()->pipeline_destroy(g_steal_pointer(&classifier->on_gpu));
}

int classifier_cpu_threads(void) {
    return MIN(host_cores(), 8);
}
