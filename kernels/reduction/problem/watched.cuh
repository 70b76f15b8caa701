// On the CPU runner, a rung with `tree:` in its head is compiled once more, for a Total whose += takes notes.
// So the tree on screen is what the rung's own code did.
#pragma once

#if defined(ON_CPU_RUNNER) && defined(RUNG_HAS_TREE)

namespace {
namespace watched {

__device__ TreeCell notes[TREE_LEVELS][TREE_WIDTH];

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
            if (level < TREE_LEVELS)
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
    alignas(16) Number inputs[TREE_WIDTH];
    Total tiles[TREE_WIDTH], total;
    uint64_t scratch[TREE_WIDTH];
} Memory;

// Three values for each cell of each level.
size_t watch_tree(double *values, size_t most) {
    Memory *memory;
    if (most < sizeof notes / sizeof(int) || cudaMallocManaged(&memory, sizeof *memory) != cudaSuccess)
        return 0;
    *memory = Memory();
    for (unsigned i = 0; i < TREE_WIDTH; i++) {
        memory->inputs[i].value =
            (short)(hash32(i + 64) & 1); // zeros and ones, so that a sum fits its cell on screen
        memory->inputs[i].is_input = true;
        for (auto &level : notes)
            level[i] = {-1, -1, 0};
    }
    call({memory->inputs, TREE_WIDTH, &memory->total, memory->scratch, memory->tiles, false, TREE_WIDTH,
          TREE_WIDTH, NULL});
    size_t count = 0;
    for (auto &level : notes) {
        for (TreeCell cell : level) {
            values[count++] = cell.thread;
            values[count++] = cell.source;
            values[count++] = cell.value;
        }
    }
    return cudaFree(memory) == cudaSuccess ? count : 0;
}

} // namespace watched
} // namespace

#define WATCH_TREE watched::watch_tree
#else
#define WATCH_TREE NULL
#endif
