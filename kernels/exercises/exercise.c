#include "kernels/exercises/exercise.h"

#include <glib.h>
#include <string.h>

enum { POISON_BYTE = 0xff, BLUR_RADIUS = 2, BLUR_PIXELS = 25 };

// Eighths up to 2 add and multiply with no rounding at these sizes, in any order. So every check is exact,
// and a single element that is left out shows.
enum { MOST_POSITIVE_EIGHTHS = 1 << 19 };

static uint32_t random_at(const Trial *trial, int input, size_t index) {
    return hash32(hash32((uint32_t)(trial->input_bytes + input)) + (uint32_t)index);
}

static void fill_with_floats(Trial *trial) {
    for (int input = 0; input < trial->exercise->inputs; input++)
        for (size_t i = 0; i < shape_elements(trial->shape); i++)
            ((float *)trial->inputs[input])[i] = (float)(1 + (random_at(trial, input, i) >> 9)) / (1 << 16);
}

static void fill_with_eighths(Trial *trial, bool with_signs) {
    for (int input = 0; input < trial->exercise->inputs; input++) {
        for (size_t i = 0; i < shape_elements(trial->shape); i++) {
            uint32_t random = random_at(trial, input, i);
            float value = (float)(1 + random % 16) / 8;
            ((float *)trial->inputs[input])[i] = with_signs && random >> 31 ? -value : value;
        }
    }
}

static void fill_with_bytes(Trial *trial) {
    for (size_t i = 0; i < trial->input_bytes; i++)
        ((uint8_t *)trial->inputs[0])[i] = (uint8_t)(random_at(trial, 0, i) >> 24);
}

static void prepare_vecadd(Trial *trial) {
    fill_with_floats(trial);
}

static void solve_vecadd(const Trial *trial, void *output) {
    const float *a = trial->inputs[0], *b = trial->inputs[1];
    for (int i = 0; i < trial->shape.columns; i++)
        ((float *)output)[i] = a[i] + b[i];
}

// With signs, a long sum stays small enough to be exact.
static void prepare_reduction(Trial *trial) {
    trial->output_shape = (Shape){1, 1};
    fill_with_eighths(trial, trial->shape.columns > MOST_POSITIVE_EIGHTHS);
}

static void solve_reduction(const Trial *trial, void *output) {
    double sum = 0;
    for (int i = 0; i < trial->shape.columns; i++)
        sum += ((const float *)trial->inputs[0])[i];
    *(float *)output = (float)sum;
}

static void prepare_transpose(Trial *trial) {
    trial->output_shape = (Shape){trial->shape.columns, trial->shape.rows};
    trial->sizes[0] = trial->shape.rows;
    trial->sizes[trial->size_count++] = trial->shape.columns;
    fill_with_floats(trial);
}

static void solve_transpose(const Trial *trial, void *output) {
    size_t rows = (size_t)trial->shape.rows, columns = (size_t)trial->shape.columns;
    for (size_t row = 0; row < rows; row++)
        for (size_t column = 0; column < columns; column++)
            ((float *)output)[column * rows + row] =
                ((const float *)trial->inputs[0])[row * columns + column];
}

static void prepare_matmul(Trial *trial) {
    fill_with_eighths(trial, true);
}

static void solve_matmul(const Trial *trial, void *output) {
    const float *a = trial->inputs[0], *b = trial->inputs[1];
    float *c = output;
    size_t n = (size_t)trial->shape.columns;
    for (size_t row = 0; row < n; row++)
        for (size_t k = 0; k < n; k++)
            for (size_t column = 0; column < n; column++)
                c[row * n + column] += a[row * n + k] * b[k * n + column];
}

// At an odd size, every other byte is the same, so that a counter which is too narrow overflows.
static void prepare_histogram(Trial *trial) {
    enum { COMMON_BYTE = 200 };
    trial->output_shape = (Shape){1, HISTOGRAM_BINS};
    fill_with_bytes(trial);
    for (size_t i = 1; trial->input_bytes % 2 == 1 && i < trial->input_bytes; i += 2)
        ((uint8_t *)trial->inputs[0])[i] = COMMON_BYTE;
}

static void solve_histogram(const Trial *trial, void *output) {
    for (size_t i = 0; i < trial->input_bytes; i++)
        ((unsigned *)output)[((const uint8_t *)trial->inputs[0])[i]]++;
}

static void prepare_stencil(Trial *trial) {
    trial->sizes[trial->size_count++] = trial->shape.rows;
    fill_with_bytes(trial);
}

static void solve_stencil(const Trial *trial, void *output) {
    const uint8_t *in = trial->inputs[0];
    int width = trial->shape.columns, height = trial->shape.rows;
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            int sum = 0;
            for (int dy = -BLUR_RADIUS; dy <= BLUR_RADIUS; dy++)
                for (int dx = -BLUR_RADIUS; dx <= BLUR_RADIUS; dx++)
                    sum += in[int_clamp(y + dy, 0, height - 1) * width + int_clamp(x + dx, 0, width - 1)];
            ((uint8_t *)output)[y * width + x] = (uint8_t)(sum / BLUR_PIXELS);
        }
    }
}

// Most mistakes show at the first size, so that is one at which they are easy to picture.
static const Shape row_sizes[MOST_SIZES] = {{1, 1000}, {1, 1}, {1, 31}, {1, 257}, {1, 70001}, {1, 32768}};
static const Shape gpu_row_sizes[MOST_SIZES] = {{1, 1000},    {1, 70001},   {1, 1 << 18},
                                                {1, 1 << 20}, {1, 1 << 22}, {1, 1 << 24}};
static const Shape picture_sizes[MOST_SIZES] = {{33, 65}, {1, 1}, {3, 7}, {100, 37}, {67, 131}, {128, 128}};
static const Shape gpu_picture_sizes[MOST_SIZES] = {{67, 131},    {256, 256},   {512, 512},
                                                    {1024, 1024}, {2048, 2048}, {4096, 4096}};
static const Shape matrix_sizes[MOST_SIZES] = {{33, 33}, {1, 1}, {7, 7}, {50, 50}, {67, 67}, {128, 128}};
static const Shape gpu_matrix_sizes[MOST_SIZES] = {
    {67, 67}, {128, 128}, {256, 256}, {512, 512}, {1024, 1024}};

const Exercise all_exercises[] = {
    {.name = "vecadd",
     .kernel = "add",
     .parameters = "const float *a, const float *b, float *c, int n",
     .arrays = {"a", "b", "c"},
     .inputs = 2,
     .runner_sizes = row_sizes,
     .gpu_sizes = gpu_row_sizes,
     .prepare = prepare_vecadd,
     .solve = solve_vecadd},
    {.name = "reduction",
     .kernel = "sum",
     .parameters = "const float *in, float *out, int n",
     .arrays = {"in", "out"},
     .inputs = 1,
     .output_starts_at_zero = true,
     .runner_sizes = row_sizes,
     .gpu_sizes = gpu_row_sizes,
     .prepare = prepare_reduction,
     .solve = solve_reduction},
    {.name = "transpose",
     .kernel = "transpose",
     .parameters = "const float *in, float *out, int rows, int cols",
     .arrays = {"in", "out"},
     .inputs = 1,
     .has_rows = true,
     .runner_sizes = picture_sizes,
     .gpu_sizes = gpu_picture_sizes,
     .prepare = prepare_transpose,
     .solve = solve_transpose},
    {.name = "matmul",
     .kernel = "multiply",
     .parameters = "const float *a, const float *b, float *c, int n",
     .arrays = {"a", "b", "c"},
     .inputs = 2,
     .is_square = true,
     .has_rows = true,
     .rereads_input = true,
     .runner_sizes = matrix_sizes,
     .gpu_sizes = gpu_matrix_sizes,
     .prepare = prepare_matmul,
     .solve = solve_matmul},
    {.name = "histogram",
     .kernel = "count",
     .parameters = "const unsigned char *in, unsigned *bins, int n",
     .arrays = {"in", "bins"},
     .inputs = 1,
     .input_element = ELEMENT_BYTE,
     .output_element = ELEMENT_UNSIGNED,
     .output_starts_at_zero = true,
     .runner_sizes = row_sizes,
     .gpu_sizes = gpu_row_sizes,
     .prepare = prepare_histogram,
     .solve = solve_histogram},
    {.name = "stencil",
     .kernel = "blur",
     .parameters = "const unsigned char *in, unsigned char *out, int width, int height",
     .arrays = {"in", "out"},
     .inputs = 1,
     .input_element = ELEMENT_BYTE,
     .output_element = ELEMENT_BYTE,
     .has_rows = true,
     .rereads_input = true,
     .runner_sizes = picture_sizes,
     .gpu_sizes = gpu_picture_sizes,
     .prepare = prepare_stencil,
     .solve = solve_stencil},
    {0},
};

const Exercise *exercise_named(const char *name) {
    for (const Exercise *exercise = all_exercises; exercise->name; exercise++)
        if (g_ascii_strcasecmp(exercise->name, name) == 0)
            return exercise;
    return NULL;
}

Trial trial_open(const Exercise *exercise, Shape shape) {
    Trial trial = {.exercise = exercise,
                   .shape = shape,
                   .output_shape = shape,
                   .sizes = {shape.columns},
                   .size_count = 1,
                   .input_bytes = shape_elements(shape) * element_bytes(exercise->input_element)};
    for (int input = 0; input < exercise->inputs; input++)
        trial.inputs[input] = g_malloc(trial.input_bytes);
    exercise->prepare(&trial);
    trial.output_bytes = shape_elements(trial.output_shape) * element_bytes(exercise->output_element);
    trial.expected = g_malloc0(trial.output_bytes);
    exercise->solve(&trial, trial.expected);
    return trial;
}

void trial_close(Trial *trial) {
    for (int input = 0; input < MOST_INPUTS; input++)
        g_free(trial->inputs[input]);
    g_free(trial->expected);
}

int trial_first_byte(const Trial *trial) {
    return trial->exercise->output_starts_at_zero ? 0 : POISON_BYTE;
}

void trial_arguments(Trial *trial, void *arrays[], void *arguments[MOST_ARGUMENTS]) {
    int count = 0;
    for (int array = 0; array <= trial->exercise->inputs; array++)
        arguments[count++] = &arrays[array];
    for (int size = 0; size < trial->size_count; size++)
        arguments[count++] = &trial->sizes[size];
}

// Along a single row, a tile of 16x16 covers 256 elements.
void trial_grid(const Trial *trial, const LaunchShape *launch, unsigned grid[2]) {
    bool has_rows = trial->exercise->has_rows;
    grid[0] =
        (unsigned)ceil_div(trial->shape.columns, (int)(launch->tile[0] * (has_rows ? 1 : launch->tile[1])));
    grid[1] = has_rows ? (unsigned)ceil_div(trial->shape.rows, (int)launch->tile[1]) : 1;
}
