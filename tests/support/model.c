#include "tests/support/model.h"

#include <string.h>

#include "kernels/network/model.h"
#include "kernels/network/safetensors.h"

typedef struct {
    ModelRecipe recipe;
    json_t *header;
    GByteArray *data;
} ModelWriter;

// Multiples of 2^-12 below 2 in size, with at most 11 bits, so that F16 holds them exactly too.
static void add_tensor(ModelWriter *writer, const char *name, Shape shape, float middle, float reach) {
    json_t *sizes = json_array();
    size_t count = 1, start = writer->data->len, each = writer->recipe.halves ? 2 : 4;
    for (int i = 0; i < MOST_DIMENSIONS && shape.size[i]; i++) {
        json_array_append_new(sizes, json_integer(shape.size[i]));
        count *= (size_t)shape.size[i];
    }
    g_byte_array_set_size(writer->data, (unsigned)(start + count * each));
    uint32_t seed = hash32(g_str_hash(name) + writer->recipe.seed);
    for (size_t i = 0; i < count; i++) {
        float value = middle + reach * (float)((int)(hash32(seed + (uint32_t)i) % 513) - 256) / 256;
        float as_half = value * 0x1p-112f;
        uint32_t bits;
        memcpy(&bits, writer->recipe.halves ? &as_half : &value, sizeof bits);
        bits = writer->recipe.halves ? (bits >> 16 & 0x8000) | (bits >> 13 & 0x7fff) : bits;
        memcpy(writer->data->data + start + i * each, &bits, each);
    }
    json_object_set_new(writer->header, name,
                        json_pack("{ss so s[II]}", "dtype", writer->recipe.halves ? "F16" : "F32", "shape",
                                  sizes, "data_offsets", (json_int_t)start, (json_int_t)writer->data->len));
}

static void add_weight_and_bias(ModelWriter *writer, const char *name, Shape shape) {
    bool is_norm = shape.size[1] == 0;
    add_tensor(writer, text_of("%s.weight", name), shape, is_norm ? 1 : 0, is_norm ? 0.5f : 0.125f);
    add_tensor(writer, text_of("%s.bias", name), (Shape){{shape.size[0]}}, 0, 0.25f);
}

static void add_layer(ModelWriter *writer, int layer) {
    const struct {
        const char *name;
        Shape shape;
    } parts[] = {{"norm1", {{384}}},
                 {"norm2", {{384}}},
                 {"attention.attention.query", {{384, 384}}},
                 {"attention.attention.key", {{384, 384}}},
                 {"attention.attention.value", {{384, 384}}},
                 {"attention.output.dense", {{384, 384}}},
                 {"mlp.fc1", {{1536, 384}}},
                 {"mlp.fc2", {{384, 1536}}}};
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
        add_weight_and_bias(writer, text_of("encoder.layer.%d.%s", layer, parts[i].name), parts[i].shape);
    for (int half = 1; half <= 2; half++)
        add_tensor(writer, text_of("encoder.layer.%d.layer_scale%d.lambda1", layer, half), (Shape){{384}},
                   0.5f, 0.25f);
}

const char *scratch_model(const char *name, ModelRecipe recipe) {
    int layers = MAX(recipe.layers, 1);
    json_auto_t *header = recipe.keeps_quiet
                              ? json_object()
                              : json_pack("{s{ss}}", "__metadata__", "layers", text_of("%d", layers));
    g_autoptr(GByteArray) data = g_byte_array_new();
    ModelWriter writer = {recipe, header, data};
    add_tensor(&writer, "embeddings.cls_token", (Shape){{1, 1, 384}}, 0, 1);
    add_tensor(&writer, "embeddings.position_embeddings", (Shape){{1, 1 + 5 * 5, 384}}, 0, 1);
    add_weight_and_bias(&writer, "embeddings.patch_embeddings.projection", (Shape){{384, 3, 14, 14}});
    add_weight_and_bias(&writer, "layernorm", (Shape){{384}});
    for (int layer = 0; layer < layers; layer++)
        add_layer(&writer, layer);
    const char *text = keep(json_dumps(header, JSON_COMPACT), free);
    uint64_t length = strlen(text);
    g_byte_array_prepend(data, (const uint8_t *)text, (unsigned)length);
    g_byte_array_prepend(data, (const uint8_t *)&length, sizeof length);
    return scratch_file(name, data->data, data->len);
}

const char *edited_model(const char *path, const char *from, const char *to) {
    size_t length;
    char *bytes = (char *)read_whole(path, &length), *found = memmem(bytes, length, from, strlen(from));
    assert_non_null(found);
    assert_int_equal(strlen(from), strlen(to));
    memcpy(found, to, strlen(from)); // NOLINT(bugprone-not-null-terminated-result): it is within a text
    return scratch_file("edited.safetensors", bytes, length);
}

static void drop_model(G_GNUC_UNUSED void *unused) {
    model_choose("none", &(Error){0});
}

void use_model(const char *path) {
    Error error;
    keep((void *)path, drop_model);
    assert_works(model_choose(path, &error));
}

const char *real_model(void) {
    const char *path = g_getenv("PETALSCOPE_TEST_MODEL");
    if (!path || !g_file_test(path, G_FILE_TEST_EXISTS))
        skip_because("PETALSCOPE_TEST_MODEL does not name the real model, which make model fetches");
    return path;
}
