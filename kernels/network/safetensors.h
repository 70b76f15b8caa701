// Reads a safetensors file: 8 bytes that give the length of a header in JSON, that header, and the tensors.
#pragma once

#include <glib.h>
#include <jansson.h>
#include <stdio.h>

#include "base/error.h"

enum { LARGEST_MODEL_MB = 256, MOST_DIMENSIONS = 4 };

typedef struct {
    FILE *file;
    json_t *header;
    int64_t data_start, data_bytes;
    uint32_t checksum; // of the tensors that have been read
} Safetensors;

// Reads the header alone. Close it even if this fails.
bool safetensors_open(Safetensors *tensors, const char *path, Error *error);
void safetensors_close(Safetensors *tensors);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Safetensors, safetensors_close)

// Its sizes, and then zeros.
typedef struct {
    int size[MOST_DIMENSIONS];
} Shape;

// All zeros where there is no such tensor.
Shape safetensors_shape(const Safetensors *tensors, const char *name);

// The tensor must have that shape, and finite values in F32 or F16. With no `values`, they are not read.
bool safetensors_read(Safetensors *tensors, const char *name, Shape shape, float *values, Error *error);
