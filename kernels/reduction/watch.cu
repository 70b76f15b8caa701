// The instrumented build: the ladder's own kernels, on a number type whose += takes notes.
#include "kernels/reduction/reduction.cuh"
#include "kernels/reduction/trees.cuh"

__device__ TreeCell notes[TREE_LEVELS][TREE_WIDTH];

// A value remembers the cell that it started in, and how many additions lie behind it.
struct Watched {
    int value, cell, level;

    __device__ Watched() : value(0), cell(-1), level(0) {
    }

    __device__ explicit Watched(int input) : value(input), cell(threadIdx.x), level(0) {
        notes[0][cell] = {cell, cell, value};
    }

    // Padding adds nothing, and gets no note.
    __device__ void operator+=(const Watched &other) {
        if (cell < 0)
            *this = other;
        else if (other.cell >= 0) {
            value += other.value;
            level = max(level, other.level) + 1;
            if (level < TREE_LEVELS)
                notes[level][cell] = {(int)threadIdx.x, other.cell, value};
        }
    }
};

template <> __device__ __forceinline__ Watched shuffle_down(Watched own, int lanes) {
    own.value = shuffle_down(own.value, lanes);
    own.cell = shuffle_down(own.cell, lanes);
    own.level = shuffle_down(own.level, lanes);
    return own;
}

typedef struct {
    alignas(16) int inputs[TREE_WIDTH];
    Watched tiles[TREE_WIDTH], total;
    PartialSum<Watched> partial;
} Stage;

// Noughts and ones, so that a sum fits its cell on the screen.
__global__ void set_inputs(int *inputs) {
    inputs[threadIdx.x] = (int)(hash32(threadIdx.x + 64) & 1);
    for (int level = 0; level < TREE_LEVELS; level++)
        notes[level][threadIdx.x] = {-1, -1, 0};
}

static bool watch_on(Stage *stage, ReduceMode mode, cudaStream_t s, TreeCell *tree, Error *error) {
    void (*const in_shared[])(const int *, size_t, Watched *) = {sum_interleaved, sum_strided, sum_sequential,
                                                                 sum_shuffle};
    const int *in = stage->inputs;
    CUDA_TRY(cudaMemsetAsync(stage, 0, sizeof *stage, s));
    set_inputs<<<1, TREE_WIDTH, 0, s>>>(stage->inputs);
    if (mode == REDUCE_GLOBAL)
        sum_global<<<1, TREE_WIDTH, 0, s>>>(in, TREE_WIDTH, &stage->total, stage->tiles);
    else if (mode == REDUCE_TUNED)
        sum_tuned<<<1, TREE_WIDTH, sizeof stage->tiles, s>>>(in, TREE_WIDTH, 0, &stage->partial, 1,
                                                             &stage->total);
    else
        in_shared[mode - REDUCE_INTERLEAVED]<<<1, TREE_WIDTH, sizeof stage->tiles, s>>>(in, TREE_WIDTH,
                                                                                        &stage->total);
    CUDA_TRY(cudaGetLastError());
    CUDA_TRY(cudaMemcpyFromSymbolAsync(tree, notes, sizeof notes, 0, cudaMemcpyDeviceToHost, s));
    CUDA_TRY(cudaStreamSynchronize(s));
    return true;
}

bool watch_tree(ReduceMode mode, TreeCell tree[TREE_LEVELS][TREE_WIDTH], Error *error) {
    Resources *resources = (Resources *)resources_open(sizeof *resources, 0, 0, error);
    Stage *stage = NULL;
    bool watched = resources && resources_allocate(resources, OWNED_DEVICE, &stage, 1, error) &&
                   watch_on(stage, mode, resources->stream, tree[0], error);
    resources_close(resources);
    return watched;
}
