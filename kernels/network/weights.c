// Reads the model's tensors, by the names that its publisher gave them.
#include "kernels/network/weights.h"

#include <math.h>
#include <string.h>

#include "kernels/network/resample.h"
#include "kernels/network/safetensors.h"

typedef struct {
    Safetensors *tensors;
    bool reads;      // or else it only checks the header
    char prefix[32]; // of the names in the layer that is being read
    Error *error;
} Reader;

static bool take(Reader *reader, const char *name, const char *ending, Shape shape, float *values) {
    g_autofree char *whole = g_strconcat(reader->prefix, name, ending, NULL);
    return safetensors_read(reader->tensors, whole, shape, reader->reads ? values : NULL, reader->error);
}

static bool take_norm(Reader *reader, const char *name, NormWeights *norm) {
    return take(reader, name, ".weight", (Shape){{TOKEN_WIDTH}}, norm->gain) &&
           take(reader, name, ".bias", (Shape){{TOKEN_WIDTH}}, norm->bias);
}

static bool take_linear(Reader *reader, const char *name, int outputs, int inputs, float *matrix,
                        float *bias) {
    return take(reader, name, ".weight", (Shape){{outputs, inputs}}, matrix) &&
           take(reader, name, ".bias", (Shape){{outputs}}, bias);
}

static bool scale_outputs(Reader *reader, const char *name, int inputs, float *matrix, float *bias) {
    float scale[TOKEN_WIDTH] = {0};
    if (!take(reader, name, ".lambda1", (Shape){{TOKEN_WIDTH}}, scale))
        return false;
    for (int output = 0; reader->reads && output < TOKEN_WIDTH; output++) {
        bias[output] *= scale[output];
        for (int input = 0; input < inputs; input++)
            matrix[output * inputs + input] *= scale[output];
    }
    return true;
}

static bool take_layer(Reader *reader, int index, LayerWeights *layer) {
    static const char *const parts[] = {"attention.attention.query", "attention.attention.key",
                                        "attention.attention.value"};
    g_snprintf(reader->prefix, sizeof reader->prefix, "encoder.layer.%d.", index);
    for (int part = 0; part < 3; part++)
        if (!take_linear(reader, parts[part], TOKEN_WIDTH, TOKEN_WIDTH,
                         &layer->qkv[part * TOKEN_WIDTH * TOKEN_WIDTH], &layer->qkv_bias[part * TOKEN_WIDTH]))
            return false;
    return take_norm(reader, "norm1", &layer->norm1) && take_norm(reader, "norm2", &layer->norm2) &&
           take_linear(reader, "attention.output.dense", TOKEN_WIDTH, TOKEN_WIDTH, layer->mix,
                       layer->mix_bias) &&
           take_linear(reader, "mlp.fc1", HIDDEN_WIDTH, TOKEN_WIDTH, layer->up, layer->up_bias) &&
           take_linear(reader, "mlp.fc2", TOKEN_WIDTH, HIDDEN_WIDTH, layer->down, layer->down_bias) &&
           scale_outputs(reader, "layer_scale1", TOKEN_WIDTH, layer->mix, layer->mix_bias) &&
           scale_outputs(reader, "layer_scale2", HIDDEN_WIDTH, layer->down, layer->down_bias);
}

// The file has each patch colour by colour.
static bool take_patch_matrix(Reader *reader, float *matrix) {
    enum { PIXELS = PATCH_SIDE * PATCH_SIDE };
    g_autofree float *stored = g_new0(float, TOKEN_WIDTH *PATCH_VALUES);
    if (!take(reader, "embeddings.patch_embeddings.projection", ".weight",
              (Shape){{TOKEN_WIDTH, 3, PATCH_SIDE, PATCH_SIDE}}, stored))
        return false;
    for (int output = 0; reader->reads && output < TOKEN_WIDTH; output++)
        for (int i = 0; i < PATCH_VALUES; i++)
            matrix[output * PADDED_PATCH + i] = stored[output * PATCH_VALUES + i % 3 * PIXELS + i / 3];
    return true;
}

// The model learnt its positions on a finer grid of patches than ours.
static void add_positions(float *tokens, const float *grid, int side) {
    Taps *taps = taps_make(FOR_POSITIONS, side, PATCH_GRID, 0, PATCH_GRID);
    for (int patch = 0; patch < PATCHES; patch++) {
        const Taps *down = &taps[patch / PATCH_GRID], *across = &taps[patch % PATCH_GRID];
        for (int y = 0; y < down->count; y++)
            for (int x = 0; x < across->count; x++) {
                const float *position = &grid[((down->first + y) * side + across->first + x) * TOKEN_WIDTH];
                for (int i = 0; i < TOKEN_WIDTH; i++)
                    tokens[patch * TOKEN_WIDTH + i] += down->weights[y] * across->weights[x] * position[i];
            }
    }
    taps_free(taps, PATCH_GRID);
}

static bool take_start(Reader *reader, float *start) {
    enum { PUBLISHED_GRID = 37, FINEST_GRID = 128 };
    const char *name = "embeddings.position_embeddings";
    int rows = safetensors_shape(reader->tensors, name).size[1];
    int side = rows > 1 && rows <= 1 + FINEST_GRID * FINEST_GRID ? (int)sqrt(rows - 1) : PUBLISHED_GRID;
    g_autofree float *positions = g_new0(float, (1 + side * side) * TOKEN_WIDTH);
    float bias[TOKEN_WIDTH] = {0};
    if (!take(reader, name, "", (Shape){{1, 1 + side * side, TOKEN_WIDTH}}, positions) ||
        !take(reader, "embeddings.cls_token", "", (Shape){{1, 1, TOKEN_WIDTH}}, start) ||
        !take(reader, "embeddings.patch_embeddings.projection", ".bias", (Shape){{TOKEN_WIDTH}}, bias))
        return false;
    if (!reader->reads)
        return true;
    for (int i = 0; i < TOKENS * TOKEN_WIDTH; i++)
        start[i] += i < TOKEN_WIDTH ? positions[i] : bias[i % TOKEN_WIDTH];
    add_positions(start + TOKEN_WIDTH, positions + TOKEN_WIDTH, side);
    return true;
}

// A file that merely lacks its last layers would give poor answers without a word, so it has to say so.
static int layer_count_of(const Safetensors *tensors) {
    const char *said =
        json_string_value(json_object_get(json_object_get(tensors->header, "__metadata__"), "layers"));
    gint64 count;
    return said && g_ascii_string_to_signed(said, 10, 1, LAYERS, &count, NULL) ? (int)count : LAYERS;
}

// A check of the header goes through the same steps. It needs addresses to pass on, but never touches them.
static Weights *read_or_check(const char *path, bool reads, Error *error) {
    g_auto(Safetensors) tensors = {0};
    if (!safetensors_open(&tensors, path, error))
        return NULL;
    int layer_count = layer_count_of(&tensors);
    g_autofree Weights *weights = g_malloc0(weights_bytes(layer_count));
    Reader reader = {&tensors, reads, "", error};
    if (!take_patch_matrix(&reader, weights->patch) || !take_start(&reader, weights->start) ||
        !take_norm(&reader, "layernorm", &weights->last_norm))
        return NULL;
    for (int layer = 0; layer < layer_count; layer++)
        if (!take_layer(&reader, layer, &weights->layers[layer]))
            return NULL;
    g_autofree char *one_more = g_strdup_printf("encoder.layer.%d.norm1.weight", layer_count);
    if (json_object_get(tensors.header, one_more)) {
        fail(error, "it is not DINOv2-small: it has more than %d layers", layer_count);
        return NULL;
    }
    weights->layer_count = layer_count;
    weights->checksum = tensors.checksum;
    return g_steal_pointer(&weights);
}

bool weights_file_is_sound(const char *path, Error *error) {
    g_autofree Weights *untouched = read_or_check(path, false, error);
    return untouched != NULL;
}

Weights *weights_read(const char *path, Error *error) {
    return read_or_check(path, true, error);
}
