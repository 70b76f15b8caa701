// What the driver needs to know about matrix multiply.
#include "app/lessons/matmul/matmul.h"
#include "app/measure/ceilings.h"
#include "app/measure/driver.h"
#include "base/host.h"
#include "kernels/blas/openblas.h"
#include "kernels/device/device.h"
#include "kernels/matmul/problem/peaks.h"

enum { PEAK_BUDGET_MS = 30 };

static Shrink shrink(const Mode *mode) {
    return matmul_shrink(mode->gpus > 0 ? LONGEST_KERNEL_MS : LONGEST_MULTIPLY_MS);
}

static bool starts_rough(const Run *run) {
    return matrix_side(run) > 256;
}

static void set_order(Record *record, const TileOrder *order) {
    double shares[MAX_ORDER_TILES];
    for (int i = 0; i < order->rows * order->columns; i++)
        shares[i] = round(order->share[i] * 1e4) / 1e4;
    if (order->rows > 0)
        record_set_series(record, figure_order, shares, order->rows, order->columns);
    if (order->tile_rows > 0) {
        record_set_figure(record, figure_tile_rows, order->tile_rows);
        record_set_figure(record, figure_tile_columns, order->tile_columns);
    }
}

// CUDA paints the picture where the window can take it by interop. Without room for that, the view paints it.
static bool add_tile_order(const Case *measured, double kernel_ms, Record *record, Error *error) {
    TileOrder order;
    if (!watch_tiles(measured->buffers, &measured->run, kernel_ms, &order, error))
        return false;
    set_order(record, &order);
    if (order.rows == 0 || measured->job->kind != JOB_SHOWN)
        return true;
    Error ignored;
    g_autoptr(Picture) picture = picture_new(ORDER_PICTURE_SIDE, ORDER_PICTURE_SIDE);
    picture->device_rgb = device_block_take(picture_bytes(picture), &ignored);
    picture->free_device_rgb = device_block_give;
    if (picture->device_rgb &&
        !paint_order_on_gpu(measured->buffers, &order, picture->device_rgb, picture->rgb, error))
        return false;
    record_set_picture(record, "order", picture->device_rgb ? picture : NULL);
    return true;
}

static bool add_peaks(Case subject, Record *record, Error *error) {
    static const Figure *const figures[PEAKS] = {figure_fp32_gflop_per_s, figure_tf32_gflop_per_s,
                                                 figure_fp16_gflop_per_s, figure_l1_gb_per_s};
    static double known[PEAKS]; // one thread measures at a time
    subject.rough = false;
    for (Peak peak = 0; peak < PEAKS; peak++) {
        double ms;
        if ((peak == PEAK_TF32 || peak == PEAK_FP16) && why_no_tensor_cores(&subject.job->setup->machine))
            continue;
        if (known[peak] == 0) {
            if (!driver_median(subject, &peak_problems[peak], PEAK_BUDGET_MS, &ms, error))
                return false;
            known[peak] = peak_amount(subject.buffers, peak) / ms / 1e6;
        }
        record_set_figure(record, figures[peak], known[peak]);
    }
    return record_set_ceilings(record, subject.job, error);
}

// A product that is wrong already is shown as such, so its kernel is timed without a second check.
static bool time_kernel_alone(const Case *measured, double *ms, Error *error) {
    Problem alone = multiply_kernel_alone;
    alone.check = measured->check.ok ? alone.check : NULL;
    return driver_median(*measured, &alone, measured->job->budget_ms / 3, ms, error);
}

// The check gives the error, and its verdict does not count.
static bool add_one_tf32_pass(Case subject, Record *record, Error *error) {
    subject.problem = &multiply_kernel_alone;
    subject.run.code = one_tf32_pass();
    subject.budget_ms = PEAK_BUDGET_MS;
    Measurement result;
    if (!driver_measure(&subject, &result, error))
        return false;
    record_set_figure(record, figure_one_pass_gflop_per_s,
                      gflop_per_s(matrix_side(&subject.run), result.phase[0].median));
    record_set_figure(record, figure_one_pass_error, subject.check.error);
    return true;
}

static const char *instruction_of(const Case *measured) {
    bool in_doubles =
        !takes_halves(measured->run.mode) && matrix_side(&measured->run) <= LARGEST_SIDE_IN_DOUBLES;
    return in_doubles ? "mma.sync on doubles" : matmul_tensor_instruction(measured->buffers);
}

static bool add_gpu_figures(const Case *measured, Record *record, Error *error) {
    const Mode *mode = measured->run.mode;
    double ms;
    if (!time_kernel_alone(measured, &ms, error) ||
        (has_own_kernel(mode) && !add_tile_order(measured, ms, record, error)) ||
        !add_peaks(*measured, record, error))
        return false;
    matmul_set_figures(record, matrix_side(&measured->run), ms, measured->check, true, "the GPU");
    matmul_add_warp(record);
    if (takes_halves(mode))
        record_set_figure(record, figure_error_of_sums, measured->check.exact_error);
    if (rung_needs(mode, "tensor-cores") && has_own_kernel(mode))
        record_set_text(record, figure_tensor_instruction, instruction_of(measured));
    record_set_figure(record, figure_limit_share,
                      record_figure(record, figure_gflop_per_s) / matmul_roof(record, precision_of(mode)));
    bool has_one_pass = rung_needs(mode, "library") && !takes_halves(mode) &&
                        !why_no_tensor_cores(&measured->job->setup->machine);
    return !has_one_pass || add_one_tf32_pass(*measured, record, error);
}

static bool add_cpu_figures(const Case *measured, Record *record, Error *error) {
    const Mode *mode = measured->run.mode;
    int threads = mode_has(mode, "threads", "OpenMP") ? host_openmp_threads()
                  : rung_needs(mode, "blas")          ? blas_threads(0)
                                                      : 1;
    g_autofree char *ran_on = g_strdup_printf("%d thread%s", threads, threads == 1 ? "" : "s");
    matmul_set_figures(record, matrix_side(&measured->run), record_figure(record, figure_median_ms),
                       measured->check, false, ran_on);
    record_set_figure(record, figure_threads, threads);
    if (rung_needs(mode, "blas") || record_series(record, figure_order)->rows > 0)
        return true;
    TileOrder order;
    if (!watch_rows(measured->buffers, &measured->run, &order, error))
        return false;
    set_order(record, &order);
    return true;
}

static bool add_figures(Case *measured, Record *record, Error *error) {
    return (measured->run.mode->gpus > 0 ? add_gpu_figures : add_cpu_figures)(measured, record, error);
}

const Experiment matmul_experiment = {.shrink = shrink,
                                      .shrink_gpu_by = &multiply_kernel_alone,
                                      .count_gpu_by = &multiply_kernel_alone,
                                      .starts_rough = starts_rough,
                                      .rough_is_enough = true,
                                      .add_figures = add_figures,
                                      .run_program = matmul_run_helper};
