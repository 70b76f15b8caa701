// One thread's instances of the backends, on one database, for any rung of the ladder.
#pragma once

#include "app/lessons/flowers/database.h"

// A rung that searches an index needs other buffers than the rest.
typedef enum { INSTANCE_ON_CPU, INSTANCE_ON_GPU, INSTANCE_SEARCHING, INSTANCE_KINDS } InstanceKind;

typedef struct {
    Database *database;
    int cpu_threads;
    Cancel *cancel; // may be NULL. It cuts short the upload of the photos, and the building of an index
    void *instances[INSTANCE_KINDS]; // NULL until a rung needs it
} Classifier;

// Runs a batch through, so that no request pays for loading kernels or touching new pages. It must come
// before the first request at a rung. Only one thread at a time may prepare on a database.
bool classifier_prepare(Classifier *classifier, const FlowerRung *rung, Error *error);
bool classifier_run(const Classifier *classifier, const Batch *batch, Error *error);

// Copies the last batch's first picture to device memory, if it is still on the GPU.
bool classifier_keep_picture(const Classifier *classifier, const FlowerRung *rung, void *device_rgb);
void classifier_close(Classifier *classifier);

// How many threads the CPU gives one request. More would find too little to share.
int classifier_cpu_threads(void);
