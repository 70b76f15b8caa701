#include "kernels/network/safetensors.h"

#include <errno.h>
#include <math.h>
#include <string.h>
#include <sys/stat.h>
#include <zlib.h>

#include "base/format.h"

enum { LONGEST_HEADER = 1 << 20 };

static bool read_header(Safetensors *tensors, int64_t file_bytes, Error *error) {
    struct {
        uint64_t length;
        char first;
    } start;
    if (fread(&start, sizeof start.length + 1, 1, tensors->file) != 1 || start.first != '{' ||
        start.length > LONGEST_HEADER)
        return fail(error, "it is not a safetensors file");
    tensors->data_start = (int64_t)(sizeof start.length + start.length);
    tensors->data_bytes = file_bytes - tensors->data_start;
    g_autofree char *text = g_malloc(start.length + 1);
    if (fseeko(tensors->file, sizeof start.length, SEEK_SET) != 0 ||
        fread(text, 1, start.length, tensors->file) != start.length)
        return fail(error, "it is cut off within its header");
    json_error_t cause;
    tensors->header = json_loadb(text, start.length, 0, &cause);
    return tensors->header || fail(error, "its header is damaged: %s", cause.text);
}

bool safetensors_open(Safetensors *tensors, const char *path, Error *error) {
    *tensors = (Safetensors){0};
    struct stat status;
    if (stat(path, &status) != 0)
        return fail(error, "%s", g_strerror(errno));
    if (!S_ISREG(status.st_mode))
        return fail(error, S_ISDIR(status.st_mode) ? "it is a folder: name the .safetensors file"
                                                   : "it is not an ordinary file");
    if (status.st_size > LARGEST_MODEL_MB * 1000000L)
        return fail(error, "it has %s MB, and a model may have at most %d",
                    format_count(ceil((double)status.st_size / 1e6)).text, LARGEST_MODEL_MB);
    tensors->file = fopen(path, "rbe");
    return tensors->file ? read_header(tensors, status.st_size, error) : fail(error, "%s", g_strerror(errno));
}

void safetensors_close(Safetensors *tensors) {
    json_decref(tensors->header);
    if (tensors->file)
        fclose(tensors->file); // it was only read
    *tensors = (Safetensors){0};
}

// A size that no tensor of ours can have becomes -1.
Shape safetensors_shape(const Safetensors *tensors, const char *name) {
    const json_t *sizes = json_object_get(json_object_get(tensors->header, name), "shape");
    Shape shape = {{0}};
    for (size_t i = 0; i < MIN(json_array_size(sizes), MOST_DIMENSIONS); i++) {
        json_int_t size = json_integer_value(json_array_get(sizes, i));
        shape.size[i] =
            size > 0 && size <= INT_MAX && json_array_size(sizes) <= MOST_DIMENSIONS ? (int)size : -1;
    }
    return shape;
}

static ShortText format_shape(Shape shape) {
    ShortText words = {""};
    for (int i = 0; i < MOST_DIMENSIONS && shape.size[i] != 0; i++) {
        g_strlcat(words.text, i > 0 ? "×" : "", sizeof words.text);
        g_strlcat(words.text, format_exact(shape.size[i]).text, sizeof words.text);
    }
    return words;
}

// The factor moves the exponent from a half's bias of 15 to a float's of 127.
static float float_of_half(uint16_t half) {
    uint32_t bits = (uint32_t)(half & 0x8000) << 16 | (uint32_t)(half & 0x7fff) << 13;
    float value;
    memcpy(&value, &bits, sizeof value);
    return (half & 0x7c00) == 0x7c00 ? NAN : value * 0x1p112f;
}

static bool read_values(Safetensors *tensors, const char *name, int64_t start, size_t count, bool halves,
                        float *values, Error *error) {
    g_autofree uint16_t *stored_halves = halves ? g_new(uint16_t, count) : NULL;
    void *stored = halves ? (void *)stored_halves : values;
    size_t bytes = count * (halves ? 2 : 4);
    if (fseeko(tensors->file, tensors->data_start + start, SEEK_SET) != 0 ||
        fread(stored, 1, bytes, tensors->file) != bytes)
        return fail(error, "its tensor %s cannot be read", name);
    tensors->checksum = (uint32_t)crc32_z(tensors->checksum, stored, bytes);
    int not_finite = 0;
    for (size_t i = 0; halves && i < count; i++)
        values[i] = float_of_half(stored_halves[i]);
    for (size_t i = 0; i < count; i++)
        not_finite += !isfinite(values[i]);
    return not_finite == 0 || fail(error, "its tensor %s has values that are not finite", name);
}

bool safetensors_read(Safetensors *tensors, const char *name, Shape shape, float *values, Error *error) {
    json_t *entry = json_object_get(tensors->header, name);
    const char *type;
    json_int_t start, end;
    if (!entry)
        return fail(error, "it is not DINOv2-small: it has no tensor %s", name);
    if (json_unpack(entry, "{s:s s:[II]}", "dtype", &type, "data_offsets", &start, &end) != 0)
        return fail(error, "its header is damaged at the tensor %s", name);
    Shape found = safetensors_shape(tensors, name);
    if (memcmp(&found, &shape, sizeof shape) != 0)
        return fail(error, "it is not DINOv2-small: its tensor %s is %s, and not %s", name,
                    format_shape(found).text, format_shape(shape).text);
    bool halves = g_str_equal(type, "F16");
    if (!halves && !g_str_equal(type, "F32"))
        return fail(error, "its tensor %s is in %.8s, and only F32 and F16 can be read", name, type);
    int64_t count = 1;
    for (int i = 0; i < MOST_DIMENSIONS && shape.size[i] > 0; i++)
        count *= shape.size[i];
    if (start < 0 || end < start || end - start != count * (halves ? 2 : 4))
        return fail(error, "its header is damaged at the tensor %s", name);
    if (end > tensors->data_bytes)
        return fail(error, "it is cut off, before the end of its tensor %s", name);
    return !values || read_values(tensors, name, start, (size_t)count, halves, values, error);
}
