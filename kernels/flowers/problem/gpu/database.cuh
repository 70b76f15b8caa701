// The photos' features on the device, which all requests share.
#pragma once

#include <pthread.h>

#include "kernels/flowers/problem/gpu/pipeline.cuh"

struct GpuDatabase {
    GpuIndex index;
    pthread_mutex_t lock;     // for the files
    InvertedFile files[SETS]; // all zeros until a rung needs them
};

bool gpu_database_fits(int photos, int requests, Error *error);

// `copied` and `cancel` may be NULL. Returns NULL on failure.
GpuDatabase *gpu_database_create(const PhotoFeatures *photos, int count, PhotosCopied copied, Cancel *cancel,
                                 Error *error);
void gpu_database_destroy(GpuDatabase *database);

// An inverted file for each set. The first call builds them. Returns NULL on failure, or if it is cancelled.
const InvertedFile *gpu_database_files(GpuDatabase *database, Cancel *cancel, Error *error);
