#include "kernels/flowers/problem/gpu/database.cuh"

#include <stdlib.h>

#include "kernels/device/device.h"
#include "kernels/device/resources.cuh"

enum { PHOTOS_IN_A_PART = 1000 };

// A photo has its features, their entries in the inverted files, and its matches in each request.
bool gpu_database_fits(int photos, int requests, Error *error) {
    size_t of_photo = sizeof(PhotoFeatures) + sizeof(uint32_t) * MAX_FEATURES * (SETS + requests);
    size_t bytes = photos * of_photo + requests * sizeof(Scratch);
    return device_enter(error) && device_has_room((double)bytes, error);
}

static bool allocate(GpuIndex *index, int count, Error *error) {
    int device, major;
    CUDA_TRY(cudaGetDevice(&device));
    CUDA_TRY(cudaDeviceGetAttribute(&major, cudaDevAttrComputeCapabilityMajor, device));
    index->all_photos = count;
    index->has_tensor_cores = major >= 8;
    CUDA_TRY(cudaMalloc(&index->sets, (size_t)count * SETS * sizeof(FeatureSet)));
    CUDA_TRY(cudaMalloc(&index->outlines, count * sizeof(Descriptor)));
    CUDA_TRY(cudaMalloc(&index->tests, DESCRIPTOR_BITS * sizeof(BitTest)));
    return true;
}

// A two-dimensional copy takes one member from each photo, and lays them side by side.
static bool copy_part(GpuIndex *index, const PhotoFeatures *photos, int first, int count, Error *error) {
    for (int set = 0; set < SETS; set++)
        CUDA_TRY(cudaMemcpy2D(&index->sets[(size_t)set * index->all_photos + first], sizeof(FeatureSet),
                              &photos[first].set[set], sizeof *photos, sizeof(FeatureSet), count,
                              cudaMemcpyHostToDevice));
    CUDA_TRY(cudaMemcpy2D(&index->outlines[first], sizeof(Descriptor), &photos[first].outline, sizeof *photos,
                          sizeof(Descriptor), count, cudaMemcpyHostToDevice));
    CUDA_TRY(cudaStreamSynchronize(0)); // a copy from pageable memory may return before it has arrived
    return true;
}

static bool fill(GpuIndex *index, const PhotoFeatures *photos, PhotosCopied copied, Cancel *cancel,
                 Error *error) {
    for (int first = 0; first < index->all_photos; first += PHOTOS_IN_A_PART) {
        int count = int_min(PHOTOS_IN_A_PART, index->all_photos - first);
        if (cancel && cancel_raised(cancel))
            return fail(error, "cancelled");
        if (!copy_part(index, photos, first, count, error))
            return false;
        if (copied)
            copied(&photos[first], count);
    }
    BitTest tests[DESCRIPTOR_BITS];
    flower_bit_tests(tests);
    return device_upload(index->tests, tests, sizeof tests, error);
}

GpuDatabase *gpu_database_create(const PhotoFeatures *photos, int count, PhotosCopied copied, Cancel *cancel,
                                 Error *error) {
    GpuDatabase *database = (GpuDatabase *)malloc(sizeof *database);
    if (!database) {
        fail(error, "out of host memory");
        return NULL;
    }
    *database = GpuDatabase{{}, PTHREAD_MUTEX_INITIALIZER};
    if (device_enter(error) && allocate(&database->index, count, error) &&
        fill(&database->index, photos, copied, cancel, error))
        return database;
    gpu_database_destroy(database);
    return NULL;
}

void gpu_database_destroy(GpuDatabase *database) {
    if (!database)
        return;
    for (InvertedFile &file : database->files)
        inverted_file_free(&file);
    CUDA_RELEASE(cudaFree(database->index.sets));
    CUDA_RELEASE(cudaFree(database->index.outlines));
    CUDA_RELEASE(cudaFree(database->index.tests));
    free(database);
}

const InvertedFile *gpu_database_files(GpuDatabase *database, Cancel *cancel, Error *error) {
    const GpuIndex &index = database->index;
    bool built = true;
    pthread_mutex_lock(&database->lock);
    for (int set = 0; built && set < SETS; set++)
        if (!database->files[set].words)
            built = inverted_file_build(&database->files[set], &index.sets[(size_t)set * index.all_photos],
                                        index.all_photos, cancel, error);
    pthread_mutex_unlock(&database->lock);
    return built ? database->files : NULL;
}
