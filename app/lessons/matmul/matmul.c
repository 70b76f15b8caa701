// Matrix multiply's row of the lesson table.
#include "app/lessons/matmul/matmul.h"

#include "app/screen/scene.h"
#include "kernels/blas/openblas.h"

static const char *without_blas(G_GNUC_UNUSED const Machine *machine) {
    return blas_why_unavailable();
}

static const char *why_unavailable(const Mode *mode, const Machine *machine) {
    if (rung_needs(mode, "tensor-cores") && why_no_tensor_cores(machine))
        return why_no_tensor_cores(machine);
    if (rung_needs(mode, "mpi") && mpi_why_unavailable(machine))
        return mpi_why_unavailable(machine);
    if (rung_needs(mode, "openacc"))
        return openacc_why_unavailable(machine);
    return rung_needs(mode, "blas") ? blas_why_unavailable() : NULL;
}

// With no GPU, OpenACC runs its loops on one core, which says nothing about the directives.
static const char *why_recording_is_better(const Mode *mode, const Machine *machine) {
    return rung_needs(mode, "openacc") && machine->gpu_count == 0 ? "OpenACC has no GPU to use" : NULL;
}

static bool dwarfs(const Mode *mode, const Mode *chosen) {
    return takes_halves(mode) && !takes_halves(chosen);
}

static void complete_old_record(Record *record) {
    matmul_set_ladder_rate(record);
    matmul_add_warp(record);
}

static const Figure *const figures[] = {figure_end_to_end_gflop_per_s,
                                        figure_relative_error,
                                        figure_n_used,
                                        figure_threads,
                                        figure_on_gpu,
                                        figure_error_of_sums,
                                        figure_one_pass_gflop_per_s,
                                        figure_one_pass_error,
                                        figure_tensor_instruction,
                                        NULL};
static const char *const variations[] = {"n=256",   "n=4096", "n=8192",  "ranks=1",
                                         "ranks=4", "tile=8", "tile=16", NULL};

static const Requirement requirements[] = {
    {"OpenBLAS", "live blas and mpi-blas; the recording stands in", "apt install libopenblas0-pthread",
     .why_unmet = without_blas},
    {"MPI", "the live MPI modes; the recording stands in",
     "apt install libopenmpi-dev openmpi-bin, then run make", .why_unmet = mpi_why_unavailable},
    {"OpenACC", "live openacc; the recording stands in", "apt install gcc-offload-nvptx, then run make",
     .why_unmet = openacc_why_unavailable},
    {0}};

static const Panel panels[] = {
    {"cause", matmul_draw, matmul_steps},
    {"roofline", matmul_draw_roofline, .title = matmul_roofline_title, .sentence = matmul_roofline_sentence},
    {"timeline", matmul_draw_timeline, timeline_steps, matmul_timeline_title, matmul_timeline_sentence},
    {"order", matmul_draw_order, timeline_steps, matmul_order_title, matmul_order_sentence,
     .shows_pictures = true},
    {"precision", matmul_draw_precision, .title = matmul_precision_title,
     .sentence = matmul_precision_sentence},
    {"fragments", matmul_draw_fragments, matmul_fragments_steps, matmul_fragments_title,
     matmul_fragments_sentence},
    {0}};

Lesson matmul_lesson = {
    MATMUL_DESCRIPTION,
    .first_mode = "naive",
    .runner_knobs = "n=128",
    .test_knobs = (const char *const[]){"n=1", "n=127", "n=129", NULL},
    .ladder_heading = "GFLOP/s: 10⁹ operations/s",
    .ladder_rate = figure_ladder_gflop_per_s,
    .dwarfs = dwarfs,
    .complete_old_record = complete_old_record,
    .bench_figures = figures,
    .variations = variations,
    .experiment = &matmul_experiment,
    .panels = panels,
    .why_unavailable = why_unavailable,
    .why_recording_is_better = why_recording_is_better,
    .requirements = requirements,
    .title = matmul_title,
    .sentence = matmul_sentence,
    .words = matmul_words,
};
REGISTER_LESSON(matmul_lesson)
