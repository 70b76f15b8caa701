#include "app/service/classifier.h"

#include "kernels/host/host.h"

bool classifier_open(Classifier *classifier, const FlowerBackend *backend, Database *database,
                     int cpu_threads, Fault *fault) {
    const void *gallery = database_gallery(database, backend, fault);
    *classifier =
        (Classifier){backend, gallery ? backend->pipeline_create(gallery, cpu_threads, fault) : NULL};
    Verdict ignored;
    if (classifier->pipeline &&
        backend->classify(classifier->pipeline, view_of(database->strangers[0].picture), &ignored, NULL,
                          fault))
        return true;
    classifier_close(classifier);
    return false;
}

void classifier_close(Classifier *classifier) {
    if (classifier->pipeline)
        classifier->backend->pipeline_destroy(g_steal_pointer(&classifier->pipeline));
}

int classifier_cpu_threads(void) {
    return MIN(host_cores(), 8);
}
