// Matrix multiply's row of the lesson table.
#include "app/lessons/matmul/matmul.h"

#include "app/measure/cache.h"

static const char *without_blas(G_GNUC_UNUSED const Machine *machine) {
    return blas_why_unavailable();
}

static const char *without_tensor_cores(const Machine *machine) {
    return machine->gpu.major >= 8 ? NULL : "TF32 tensor cores need compute capability 8.0 or later";
}

static const char *without_mpi_or_blas(const Machine *machine) {
    return mpi_why_unavailable(machine) ? mpi_why_unavailable(machine) : blas_why_unavailable();
}

#define ALONE .unused_knobs = 1 << MATMUL_RANKS
#define CUDA .group = "CUDA", .gpus = 1, ALONE
#define MPI .group = "MPI", .gpus = 1, .why_unavailable = mpi_why_unavailable

static const Mode modes[MATMUL_MODES] = {
    [MATMUL_SERIAL] = {"serial", "serial loop", "three loops on one core", "CPU and directives", ALONE},
    [MATMUL_OPENMP] = {"openmp", "OpenMP", "the rows shared among every core", "CPU and directives", ALONE},
    [MATMUL_BLAS] = {"blas", "OpenBLAS", "a library that blocks for the caches", "CPU and directives", ALONE,
                     .why_unavailable = without_blas},
    [MATMUL_OPENACC] = {"openacc", "OpenACC", "the plain loops, offloaded by two directives",
                        "CPU and directives", ALONE, .why_unavailable = openacc_why_unavailable},
    [MATMUL_NAIVE] = {"naive", "naive", "a thread an entry, with a warp down a column", CUDA},
    [MATMUL_COALESCED] = {"coalesced", "coalesced", "a warp along a row", CUDA},
    [MATMUL_SHARED] = {"shared", "shared tiles", "a block shares tiles of A and B", CUDA},
    [MATMUL_REGISTERS] = {"registers", "register tiles", "a thread works out 4×4 entries", CUDA},
    [MATMUL_TUNED] = {"tuned", "tuned", "vector loads, warp tiles and double buffering", CUDA},
    [MATMUL_TENSOR] = {"tensor", "tensor cores", "each float as two TF32 parts, in three products", CUDA,
                       .why_unavailable = without_tensor_cores},
    [MATMUL_CUBLAS] = {"cublas", "cuBLAS", "NVIDIA's library in FP32, as the peer", CUDA},
    [MATMUL_MPI_BLAS] = {"mpi-blas", "MPI, BLAS", "blocks of B go round a ring, and OpenBLAS multiplies",
                         "MPI", .why_unavailable = without_mpi_or_blas},
    [MATMUL_MPI_COPY] = {"mpi-copy", "MPI, copies", "cuBLAS multiplies, after copies from pageable memory",
                         MPI},
    [MATMUL_MPI_MAPPED] = {"mpi-mapped", "MPI, mapped", "cuBLAS works straight on mapped host memory", MPI},
    [MATMUL_MPI_PINNED] = {"mpi-pinned", "MPI, pinned", "pinned copies and messages overlap the multiplying",
                           MPI},
};

static const Knob knobs[MATMUL_KNOBS] = {
    [MATMUL_N] = {"n", "the side of each matrix", .initial = 1024, .min = 1, .max = MAX_MATRIX_SIDE,
                  KNOB_STEPS(64, 256, 512, 1024, 2048, 4096, 8192)},
    [MATMUL_RANKS] = {"ranks", "MPI processes in the ring", .initial = 2, .min = 1, .max = 65536,
                      KNOB_STEPS(1, 2, 3, 4, 8)},
};

static const char *const figures[] = {
    "end_to_end_gflop_per_s", "relative_error", "n_used", "threads", "on_gpu", NULL};
static const char *const variations[] = {"n=256", "n=4096", "ranks=1", "ranks=4", NULL};

const Lesson matmul_lesson = {
    .name = "matmul",
    .label = "Matmul",
    .key = '7',
    .modes = modes,
    .mode_count = MATMUL_MODES,
    .first_mode = MATMUL_NAIVE,
    .first_mode_no_gpu = MATMUL_NAIVE,
    .knobs = knobs,
    .knob_count = MATMUL_KNOBS,
    .ladder_heading = "GFLOP/s while multiplying",
    .ladder_rate = "gflop_per_s",
    .bench_figures = figures,
    .variations = variations,
    .steps = TIMELINE_STEPS,
    .start = cache_start,
    .poll = matmul_poll,
    .stop = cache_stop,
    .draw = matmul_draw,
    .title = matmul_title,
};
