// On the CPU runner, a rung with `tree:` in its head is compiled once more, for a Total whose += takes notes.
// So the tree on screen is what the rung's own code did.
#pragma once

#if defined(ON_CPU_RUNNER) && defined(RUNG_HAS_TREE)

namespace {
namespace watched {

struct Addition {
    int thread, source, value;
};

// The addition that wrote each cell at each level.
__device__ Addition notes[MOST_TREE_LEVELS][LARGEST_BLOCK];

// It has four bytes, as a float has.
struct Number {
    short value;
    bool is_input; // or else a zero that fills a gap

    Number() = default;

    Number(int zero) : value((short)zero), is_input(false) {
    }
};

// A sum remembers the cell that it started in, and how many additions lie behind it. All zeros is an empty
// sum.
struct Total {
    int value;
    short cell, level;
    bool has_inputs;

    Total() = default;

    Total(int zero) : Total(Number(zero)) {
    }

    Total(Number input) : value(input.value), cell((short)threadIdx.x), level(0), has_inputs(input.is_input) {
        if (has_inputs)
            notes[0][cell] = {cell, cell, value};
    }

    void operator+=(Total other) {
        if (!has_inputs) {
            *this = other;
        } else if (other.has_inputs) {
            value += other.value;
            level = (short)((level > other.level ? level : other.level) + 1);
            if (level < MOST_TREE_LEVELS)
                notes[level][cell] = {(int)threadIdx.x, other.cell, value};
        }
    }

    friend Total operator+(Total sum, Total other) {
        sum += other;
        return sum;
    }
};

#include RUNG_FILE
DEFINE_CALL

typedef struct {
    alignas(16) Number inputs[LARGEST_BLOCK];
    Total tiles[LARGEST_BLOCK], total;
    uint64_t scratch[64];
} Memory;

// Writes the row of that addition, and of all that lie behind it. Returns where the next row goes.
double *list_additions(int level, int cell, double *row) {
    Addition addition = notes[level][cell];
    row[NOTE_LEVEL] = level;
    row[NOTE_THREAD] = addition.thread;
    row[NOTE_SOURCE] = addition.source;
    row[NOTE_CELL] = cell;
    row[NOTE_VALUE] = addition.value;
    row += NOTE_COLUMNS;
    if (level == 0)
        return row;
    row = list_additions(level - 1, cell, row);
    return list_additions(level - 1, addition.source, row);
}

// The inputs are zeros and ones, so that a sum fits its cell on screen.
size_t watch_tree(int threads, double *values, size_t most) {
    Memory *memory;
    if (most < (size_t)2 * threads * NOTE_COLUMNS ||
        cudaMallocManaged(&memory, sizeof *memory) != cudaSuccess)
        return 0;
    *memory = Memory();
    for (int i = 0; i < threads; i++) {
        memory->inputs[i].value = (short)(hash32(i + 64) & 1);
        memory->inputs[i].is_input = true;
    }
    call({memory->inputs, (size_t)threads, &memory->total, memory->scratch, memory->tiles, false, threads,
          threads, NULL});
    int last_level = __builtin_ctz(threads);
    size_t count = list_additions(last_level, 0, values) - values;
    return cudaFree(memory) == cudaSuccess ? count : 0;
}

} // namespace watched
} // namespace

#define WATCH_TREE watched::watch_tree
#else
#define WATCH_TREE NULL
#endif
