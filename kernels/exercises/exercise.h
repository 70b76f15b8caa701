// The exercises that a student can write a kernel for: their inputs, their sizes and their right answers.
// The CPU runner and the GPU both check through these.
#pragma once

#include "base/portable.h"

C_API_BEGIN

enum { MOST_INPUTS = 2, MOST_ARGUMENTS = 5, MOST_SIZES = 6, HISTOGRAM_BINS = 256 };

// A row of elements has one row.
typedef struct {
    int rows, columns;
} Shape;

typedef enum { ELEMENT_FLOAT, ELEMENT_BYTE, ELEMENT_UNSIGNED } Element;

typedef struct Trial Trial;

typedef struct {
    const char *name;
    const char *kernel, *parameters;
    const char *arrays[MOST_INPUTS + 1]; // the inputs' names, then the output's
    int inputs;
    Element input_element, output_element;
    bool is_square, has_rows;
    bool output_starts_at_zero;
    bool rereads_input; // each input element is needed many times

    // The CPU runner checks at these, and counts at the last. The GPU grows through the others.
    // A shorter list ends with zeros.
    const Shape *runner_sizes, *gpu_sizes;

    void (*prepare)(Trial *trial); // fills the output's shape, the sizes and the inputs
    void (*solve)(const Trial *trial, void *output);
} Exercise;

// It ends with an entry of zeros.
extern const Exercise all_exercises[];

// NULL where there is none of that name.
const Exercise *exercise_named(const char *name);

static inline size_t shape_elements(Shape shape) {
    return (size_t)shape.rows * (size_t)shape.columns;
}

static inline size_t element_bytes(Element element) {
    return element == ELEMENT_BYTE ? 1 : 4;
}

// One exercise at one size, with inputs that are random, and the same every time.
struct Trial {
    const Exercise *exercise;
    Shape shape, output_shape;
    int sizes[2], size_count; // the kernel's last arguments
    void *inputs[MOST_INPUTS], *expected;
    size_t input_bytes, output_bytes;
};

Trial trial_open(const Exercise *exercise, Shape shape);
void trial_close(Trial *trial);

// What the output's bytes are before a launch: zero, or poison, which makes a float NaN.
int trial_first_byte(const Trial *trial);

// Lists a pointer to each of the kernel's arguments. `arrays` holds the inputs, then the output.
void trial_arguments(Trial *trial, void *arrays[], void *arguments[MOST_ARGUMENTS]);

// What a file's launch comment says.
typedef struct {
    unsigned block[2], tile[2];
    unsigned shared_bytes;
} LaunchShape;

// The blocks along x and along y.
void trial_grid(const Trial *trial, const LaunchShape *launch, unsigned grid[2]);

C_API_END
