#include <string.h>

#include "app/lessons/matmul/matmul.h"
#include "app/measure/cache.h"
#include "app/measure/ceilings.h"
#include "app/measure/tracing.h"
#include "base/host.h"
#include "kernels/device/device.h"

typedef struct {
    const Job *job;
    Slot *slot; // GPU buffers; or on the CPU, A, B and C
    int n;
    unsigned *row_order; // NULL unless a CPU run is being watched
    ProductCheck check;
    Peak peak;
    double peak_amount;
} Product;

static bool on_gpu(const Product *p) {
    return p->job->mode >= MATMUL_NAIVE;
}

static Gemm gemm_of(const Product *p) {
    return (Gemm)(p->job->mode - MATMUL_NAIVE);
}

static float *host_matrix(const Product *p, int which) {
    return (float *)p->slot->resources + which * (size_t)p->n * p->n;
}

static bool resize(Product *p, int n, Error *error) {
    p->n = n;
    if (slot_holds(p->slot, on_gpu(p) ? resources_close : g_free, "%d", n))
        return true;
    if (on_gpu(p))
        return (p->slot->resources = matmul_kernels.open(n, error)) != NULL;
    if (!host_has_room(3.0 * sizeof(float) * n * n, error))
        return false;
    p->slot->resources = g_new(float, 3 * (size_t)n * n);
    matrix_fill(host_matrix(p, 0), MATRIX_A, n, 0, n);
    matrix_fill(host_matrix(p, 1), MATRIX_B, n, 0, n);
    return true;
}

static bool reset(void *context, Error *error) {
    Product *p = context;
    if (!on_gpu(p))
        memset(host_matrix(p, 2), 0xff, sizeof(float) * p->n * p->n);
    return !on_gpu(p) || matmul_kernels.reset(p->slot->resources, error);
}

static bool sample(void *context, double ms[MAX_PHASES], Error *error) {
    Product *p = context;
    if (on_gpu(p))
        return matmul_kernels.trip(p->slot->resources, gemm_of(p), ms, error);
    double start = host_now_ms();
    if (p->job->mode == MATMUL_BLAS)
        blas_multiply(host_matrix(p, 0), host_matrix(p, 1), host_matrix(p, 2), p->n, p->n, p->n, false);
    else
        multiply_by_loops(host_matrix(p, 0), host_matrix(p, 1), host_matrix(p, 2), p->n,
                          p->job->mode == MATMUL_OPENMP, p->row_order);
    ms[0] = host_now_ms() - start;
    return true;
}

static bool sample_kernel(void *context, double ms[MAX_PHASES], Error *error) {
    Product *p = context;
    return matmul_kernels.time_kernel(p->slot->resources, gemm_of(p), ms, error);
}

static bool check(void *context, bool *ok, G_GNUC_UNUSED Error *error) {
    Product *p = context;
    p->check = product_check(on_gpu(p) ? matmul_kernels.product(p->slot->resources) : host_matrix(p, 2), p->n,
                             0, p->n);
    *ok = product_is_right(p->check);
    return true;
}

// The better of two runs, since threads that have to wake up make one look slow.
static bool time_at(void *context, int n, double *best, Error *error) {
    Product *p = context;
    double ms[MAX_PHASES];
    *best = INFINITY;
    for (int run = 0; run < 2; run++) {
        if (cancel_raised(p->job->cancel))
            return fail(error, "cancelled");
        if (!resize(p, n, error) || !reset(p, error) || !(on_gpu(p) ? sample_kernel : sample)(p, ms, error))
            return false;
        *best = fmin(*best, ms[0]);
    }
    return true;
}

static void set_order(Record *record, const TileOrder *order) {
    double shares[MAX_ORDER_SIDE * MAX_ORDER_SIDE];
    for (int i = 0; i < order->rows * order->columns; i++)
        shares[i] = round(order->share[i] * 1e4) / 1e4;
    record_set_series(record, figure_order, shares, order->rows, order->columns);
    record_set_figure(record, figure_tile_rows, order->tile_rows);
    record_set_figure(record, figure_tile_columns, order->tile_columns);
}

static bool watch_rows(Product p, Record *record, Error *error) {
    g_autofree unsigned *places = p.row_order = g_new(unsigned, p.n);
    double ms[MAX_PHASES];
    TileOrder order = {1, p.n};
    if (!sample(&p, ms, error))
        return false;
    tile_order_sample(&order, places, p.n, 1);
    set_order(record, &order);
    return true;
}

// CUDA paints the picture where the window can take it by interop. Without room for that, the view paints it.
static bool watch_tiles(const Product *p, Record *record, Error *error) {
    TileOrder order;
    if (!matmul_kernels.watch(p->slot->resources, gemm_of(p), &order, error))
        return false;
    set_order(record, &order);
    if (p->job->kind != JOB_SHOWN)
        return true;
    Error ignored;
    g_autoptr(Picture) picture = picture_new(ORDER_PICTURE_SIDE, ORDER_PICTURE_SIDE);
    picture->device_rgb = device_block_take(picture_bytes(picture), &ignored);
    picture->free_device_rgb = device_block_give;
    if (picture->device_rgb &&
        !matmul_kernels.paint(p->slot->resources, &order, picture->device_rgb, picture->rgb, error))
        return false;
    record_set_picture(record, "order", picture->device_rgb ? picture : NULL);
    return true;
}

static bool sample_peak(void *context, double ms[MAX_PHASES], Error *error) {
    Product *p = context;
    return matmul_kernels.time_peak(p->slot->resources, p->peak, ms, &p->peak_amount, error);
}

static bool set_peaks(Product *p, Record *record, Error *error) {
    static const Figure *const names[PEAKS] = {figure_fp32_gflop_per_s, figure_tf32_gflop_per_s,
                                               figure_l1_gb_per_s};
    static double known[PEAKS]; // one thread measures at a time
    for (p->peak = 0; p->peak < PEAKS; p->peak++) {
        double ms;
        if (p->peak == PEAK_TENSOR && p->job->setup->machine.gpu.major < 8)
            continue;
        if (known[p->peak] == 0) {
            if (!benchmark_median(p->job, (Benchmark){p, sample_peak, .budget_ms = 30}, &ms, error))
                return false;
            known[p->peak] = p->peak_amount / ms / 1e6;
        }
        record_set_figure(record, names[p->peak], known[p->peak]);
    }
    return record_set_ceilings(record, p->job, error);
}

static bool add_gpu_findings(Cache *cache, Benchmark benchmark, Record *record, Error *error) {
    Product *p = benchmark.context;
    double ms;
    if (!benchmark_median(
            p->job,
            (Benchmark){p, sample_kernel, .rough = benchmark.rough, .budget_ms = p->job->budget_ms / 3}, &ms,
            error) ||
        (cache_wants_trace(cache, p->job, record) &&
         !trace_benchmark(benchmark, false, record, NULL, error)) ||
        (gemm_of(p) != GEMM_CUBLAS && !watch_tiles(p, record, error)) || !set_peaks(p, record, error))
        return false;
    double limit = gemm_of(p) == GEMM_TENSOR ? record_figure(record, figure_tf32_gflop_per_s) / 3
                                             : record_figure(record, figure_fp32_gflop_per_s);
    record_set_figure(record, figure_kernel_ms, ms);
    record_set_figure(record, figure_limit_share, gflop_per_s(p->n, ms) / limit);
    record_set_text(record, figure_ran_on, "the GPU");
    return true;
}

static bool add_cpu_findings(const Product *p, Record *record, Error *error) {
    int mode = p->job->mode, threads = mode == MATMUL_SERIAL   ? 1
                                       : mode == MATMUL_OPENMP ? host_openmp_threads()
                                                               : blas_threads(0);
    g_autofree char *ran_on = g_strdup_printf("%d thread%s", threads, threads == 1 ? "" : "s");
    record_set_text(record, figure_ran_on, ran_on);
    record_set_figure(record, figure_threads, threads);
    record_set_figure(record, figure_kernel_ms, record_figure(record, figure_median_ms));
    return mode == MATMUL_BLAS || record_series(record, figure_order)->rows > 0 ||
           watch_rows(*p, record, error);
}

bool matmul_poll(void *context, const Job *job, Record *record, Error *error) {
    if (job->mode == MATMUL_OPENACC || job->mode >= MATMUL_MPI_BLAS)
        return matmul_run_helper(job, record, error);
    if (job->mode == MATMUL_BLAS && blas_why_unavailable())
        return refuse(error, "%s", blas_why_unavailable());
    Cache *cache = context;
    Product p = {job, &cache->slots[job->mode >= MATMUL_NAIVE]};
    int wanted = (int)job->settings.value[MATMUL_N],
        n = job->previous ? (int)record_figure(record, figure_n_used) : 0;
    // Fitting has warmed it up, unless the size is too small to need fitting.
    Benchmark benchmark = {&p, sample, check, reset, .rough = job_wants_rough_result(job) && wanted > 256};
    Measurement result;
    if ((n == 0 && !fit_multiply(time_at, &p, wanted, on_gpu(&p) ? LONGEST_KERNEL_MS : LONGEST_MULTIPLY_MS,
                                 &n, error)) ||
        !resize(&p, n, error) || !benchmark_measure(job, benchmark, &result, error))
        return false;
    record->ok = result.ok;
    record_set_summary(record, result.phase[0]);
    if (!(on_gpu(&p) ? add_gpu_findings(cache, benchmark, record, error)
                     : add_cpu_findings(&p, record, error)))
        return false;
    record_set_size_used(record, wanted, n, "to fit its time budget");
    record_set_figure(record, figure_on_gpu, on_gpu(&p));
    record_set_figure(record, figure_relative_error, product_error(p.check));
    record_set_figure(record, figure_gflop_per_s, gflop_per_s(n, record_figure(record, figure_kernel_ms)));
    record_set_figure(record, figure_end_to_end_gflop_per_s, gflop_per_s(n, result.phase[0].median));
    return true;
}
