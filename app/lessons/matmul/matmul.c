// Matrix multiply's row of the lesson table.
#include "app/lessons/matmul/matmul.h"

#include <string.h>

#include "app/measure/cache.h"

static const char *without_blas(G_GNUC_UNUSED const Machine *machine) {
    return blas_why_unavailable();
}

static const char *why_unavailable(const Mode *mode, const Machine *machine) {
    const char *needs = mode_says(mode, "needs");
    if (strstr(needs, "tensor-cores") && machine->gpu.major < 8)
        return "TF32 tensor cores need compute capability 8.0 or later";
    if (strstr(needs, "mpi") && mpi_why_unavailable(machine))
        return mpi_why_unavailable(machine);
    if (strstr(needs, "openacc"))
        return openacc_why_unavailable(machine);
    return strstr(needs, "blas") ? blas_why_unavailable() : NULL;
}

static const Knob knobs[MATMUL_KNOBS] = {
    [MATMUL_N] = {"n", "the side of each matrix", .initial = 1024, .min = 1, .max = MAX_MATRIX_SIDE,
                  KNOB_STEPS(64, 256, 512, 1024, 2048, 4096, 8192)},
    [MATMUL_RANKS] = {"ranks", "MPI processes in the ring", .initial = 2, .min = 1, .max = 65536,
                      KNOB_STEPS(1, 2, 3, 4, 8)},
};

static const Figure *const figures[] = {
    figure_end_to_end_gflop_per_s, figure_relative_error, figure_n_used, figure_threads, figure_on_gpu, NULL};
static const char *const variations[] = {"n=256", "n=4096", "ranks=1", "ranks=4", NULL};

static const Requirement requirements[] = {
    {"OpenBLAS", "live blas and mpi-blas; the recording stands in", "apt install libopenblas0-pthread",
     .why_unmet = without_blas},
    {"MPI", "the live MPI modes; the recording stands in",
     "apt install libopenmpi-dev openmpi-bin, then run make", .why_unmet = mpi_why_unavailable},
    {"OpenACC", "live openacc; the recording stands in", "apt install gcc-offload-nvptx, then run make",
     .why_unmet = openacc_why_unavailable},
    {0}};

Lesson matmul_lesson = {
    .name = "matmul",
    .label = "Matmul",
    .place = 7,
    .first_mode = "naive",
    .knobs = knobs,
    .knob_count = MATMUL_KNOBS,
    .ladder_heading = "GFLOP/s while multiplying",
    .ladder_rate = figure_gflop_per_s,
    .bench_figures = figures,
    .variations = variations,
    .steps = TIMELINE_STEPS,
    .start = cache_start,
    .poll = matmul_poll,
    .stop = cache_stop,
    .panels = (const Panel[]){{"roofline", matmul_draw}, {0}},
    .why_unavailable = why_unavailable,
    .requirements = requirements,
    .title = matmul_title,
};
REGISTER_LESSON(matmul_lesson)
