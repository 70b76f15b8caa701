// A backend's pipeline on a database, ready for its first request.
#pragma once

#include "app/photos/database.h"

typedef struct {
    const FlowerBackend *backend;
    void *pipeline; // NULL until it is opened
} Classifier;

// Runs one picture through, so that no request pays for loading kernels or touching new pages.
bool classifier_open(Classifier *classifier, const FlowerBackend *backend, Database *database,
                     int cpu_threads, Fault *fault);
void classifier_close(Classifier *classifier);

// How many threads the CPU gives one request. More would find too little to share.
int classifier_cpu_threads(void);
