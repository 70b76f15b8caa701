#include <cuda_runtime.h>
#include <stdio.h>

#include "kernels/device/toolkit.cuh"

void *toolkit_open(const char *name, Error *error) {
    static const char *const folders[] = {"",
                                          TOOLKIT_HOME "/lib64/",
                                          TOOLKIT_HOME "/lib/",
                                          TOOLKIT_HOME "/extras/CUPTI/lib64/",
                                          "/usr/local/cuda/lib64/",
                                          "/usr/local/cuda/extras/CUPTI/lib64/"};
    for (const char *folder : folders) {
        char path[4096];
        snprintf(path, sizeof path, "%slib%s.so.%d", folder, name, CUDART_VERSION / 1000);
        if (void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL))
            return library;
    }
    fail(error, "lib%s.so.%d, of the CUDA toolkit, was not found", name, CUDART_VERSION / 1000);
    return NULL;
}
