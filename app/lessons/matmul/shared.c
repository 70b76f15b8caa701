#include "app/lessons/matmul/shared.h"

const Knob matmul_knobs[MATMUL_KNOBS] = {
    [MATMUL_N] = {"n", "the side of each matrix", .initial = 1024, .min = 1, .max = MAX_MATRIX_SIDE,
                  KNOB_STEPS(64, 256, 512, 1024, 2048, 4096, 8192)},
    [MATMUL_RANKS] = {"ranks", "MPI processes in the ring", .initial = 2, .min = 1, .max = 65536,
                      KNOB_STEPS(1, 2, 3, 4, 8)},
    [MATMUL_TILE] = {"tile", "the side of a tile in shared memory", .initial = 32, .min = 8, .max = 32,
                     KNOB_STEPS(8, 16, 32), .only_steps = true},
};

const char *const matmul_rung_keys[] = {
    "threads: OpenMP",                // where that shares the work among the cores
    "reuse: none",                    // where each product loads both its values from global memory
    "memory: pageable|pinned|mapped", // of a ring's matrices on the host
    "inputs: FP16",                   // where A and B are given in 16 bits
    "spare: yes",                     // where it needs room for two more matrices
    ("picture: rows|bands of rows|cache|directives|warp|shared tiles|column of sums|square of sums|"
     "two buffers|tensor core|stages|library|ring"),
    NULL};

Shrink matmul_shrink(double limit_ms) {
    return (Shrink){.limit_ms = g_getenv("PETALSCOPE_FULL_SIZE") ? 0 : limit_ms,
                    .first = 128,
                    .power = 3,
                    .multiple = 64,
                    .why = "to fit its time budget"};
}

void matmul_set_figures(Record *record, int n, double kernel_ms, Check check, bool on_gpu,
                        const char *ran_on) {
    record_set_figure(record, figure_kernel_ms, kernel_ms);
    record_set_figure(record, figure_gflop_per_s, gflop_per_s(n, kernel_ms));
    record_set_figure(record, figure_end_to_end_gflop_per_s,
                      gflop_per_s(n, record_figure(record, figure_median_ms)));
    record_set_figure(record, figure_relative_error, check.error);
    record_set_figure(record, figure_on_gpu, on_gpu);
    record_set_text(record, figure_ran_on, ran_on);
    matmul_set_ladder_rate(record);
}

// The rungs of a ring differ in their copies and messages, so they are compared with those.
void matmul_set_ladder_rate(Record *record) {
    const Figure *rate = runs_on_a_ring(&record->lesson->modes[record->mode]) ? figure_end_to_end_gflop_per_s
                                                                              : figure_gflop_per_s;
    record_set_figure(record, figure_ladder_gflop_per_s, record_figure(record, rate));
}
