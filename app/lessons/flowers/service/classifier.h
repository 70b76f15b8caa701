// One thread's instances of the backends, on one database, for any rung of the ladder.
#pragma once

#include "app/lessons/flowers/database.h"

typedef struct {
    Database *database;
    int cpu_threads;
    void *on_cpu, *on_gpu; // NULL until a rung needs it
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
