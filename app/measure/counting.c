#include "app/measure/counting.h"

#include "app/measure/ceilings.h"
#include "app/measure/cpu_run.h"

enum { SECTOR_BYTES = 32 };

typedef enum {
    LOAD_SECTORS,
    LOADS,
    STORE_SECTORS,
    STORES,
    SHARED_LOAD_TURNS,
    SHARED_LOAD_CONFLICTS,
    SHARED_STORE_TURNS,
    SHARED_STORE_CONFLICTS,
    SHARED_LOADS,
    SHARED_STORES,
    ATOMICS_WITH_RESULT,
    ATOMICS_WITHOUT_RESULT,
    TEXTURE_LOADS,
    MEMORY_INSTRUCTIONS,
    MEMORY_LANES,
    IDLE_SHARED_LOADS,
    IDLE_SHARED_STORES,
    IDLE_LOADS,
    IDLE_STORES,
    IDLE_ATOMICS,
    OCCUPANCY,
    DRAM_BYTES,
    BYTES_FROM_L2,
    BYTES_TO_L2,
    L1_HITS,
    L2_HITS,
    HOST_SECTORS,
    INSTRUCTIONS,
    DOUBLE_INSTRUCTIONS,
    FMA_BUSY,
    TENSOR_BUSY,
    WARPS,
    WAITS_FOR_MEMORY,
    WAITS_AT_BARRIER,
    WAITS_FOR_SHARED_DATA,
    WAITS_IN_SHARED_QUEUE,
    METRICS
} Metric;

// Nsight Compute knows them by these names too.
static const char *const common_metrics[METRICS] = {
    [LOAD_SECTORS] = "l1tex__t_sectors_pipe_lsu_mem_global_op_ld.sum",
    [LOADS] = "l1tex__t_requests_pipe_lsu_mem_global_op_ld.sum",
    [STORE_SECTORS] = "l1tex__t_sectors_pipe_lsu_mem_global_op_st.sum",
    [STORES] = "l1tex__t_requests_pipe_lsu_mem_global_op_st.sum",
    [SHARED_LOAD_TURNS] = "l1tex__data_pipe_lsu_wavefronts_mem_shared_op_ld.sum",
    [SHARED_LOAD_CONFLICTS] = "l1tex__data_bank_conflicts_pipe_lsu_mem_shared_op_ld.sum",
    [SHARED_STORE_TURNS] = "l1tex__data_pipe_lsu_wavefronts_mem_shared_op_st.sum",
    [SHARED_STORE_CONFLICTS] = "l1tex__data_bank_conflicts_pipe_lsu_mem_shared_op_st.sum",
    [SHARED_LOADS] = "smsp__inst_executed_op_shared_ld_pred_on_any.sum",
    [SHARED_STORES] = "smsp__inst_executed_op_shared_st_pred_on_any.sum",
    [ATOMICS_WITH_RESULT] = "l1tex__t_requests_pipe_lsu_mem_global_op_atom.sum",
    [ATOMICS_WITHOUT_RESULT] = "l1tex__t_requests_pipe_lsu_mem_global_op_red.sum",
    [TEXTURE_LOADS] = "smsp__inst_executed_op_texture.sum",
    [MEMORY_INSTRUCTIONS] = "smsp__inst_executed_pipe_lsu.sum",
    [MEMORY_LANES] = "smsp__thread_inst_executed_pipe_lsu_pred_on.sum",
    [IDLE_SHARED_LOADS] = "smsp__inst_executed_op_shared_ld_pred_off_all.sum",
    [IDLE_SHARED_STORES] = "smsp__inst_executed_op_shared_st_pred_off_all.sum",
    [IDLE_LOADS] = "smsp__inst_executed_op_global_ld_pred_off_all.sum",
    [IDLE_STORES] = "smsp__inst_executed_op_global_st_pred_off_all.sum",
    [IDLE_ATOMICS] = "smsp__inst_executed_op_global_red_pred_off_all.sum",
    [OCCUPANCY] = "sm__warps_active.avg.pct_of_peak_sustained_active",
    [DRAM_BYTES] = "dram__bytes.sum",
    [BYTES_FROM_L2] = "l1tex__m_xbar2l1tex_read_bytes.sum",
    [BYTES_TO_L2] = "l1tex__m_l1tex2xbar_write_bytes.sum",
    [L1_HITS] = "l1tex__t_sector_hit_rate.pct",
    [L2_HITS] = "lts__t_sector_hit_rate.pct",
    [HOST_SECTORS] = "lts__t_sectors_srcunit_tex_aperture_sysmem.sum",
    [INSTRUCTIONS] = "smsp__inst_executed.sum",
    [DOUBLE_INSTRUCTIONS] = "smsp__inst_executed_pipe_fp64.sum",
    [FMA_BUSY] = "sm__pipe_fma_cycles_active.avg.pct_of_peak_sustained_active",
    [TENSOR_BUSY] = "sm__pipe_tensor_cycles_active.avg.pct_of_peak_sustained_active",
    [WARPS] = "smsp__warps_launched.sum",
    [WAITS_FOR_MEMORY] = "smsp__warp_issue_stalled_long_scoreboard_per_warp_active.pct",
    [WAITS_AT_BARRIER] = "smsp__warp_issue_stalled_barrier_per_warp_active.pct",
    [WAITS_FOR_SHARED_DATA] = "smsp__warp_issue_stalled_short_scoreboard_per_warp_active.pct",
    [WAITS_IN_SHARED_QUEUE] = "smsp__warp_issue_stalled_mio_throttle_per_warp_active.pct",
};

// What some requests cost in all, and the least that as many can cost.
typedef struct {
    double cost, least;
} Requests;

typedef struct {
    Requests loads, stores;
} Traffic;

static void set_if_known(Record *record, const Figure *figure, double value) {
    if (isfinite(value))
        record_set_figure(record, figure, value);
}

// Passes differ a little, so a share that is made from two of them can come out just over the whole.
static double share_of(double percent) {
    return percent > 100 ? 1 : percent / 100;
}

static void set_means(Record *record, Traffic global, Traffic shared) {
    set_if_known(record, figure_load_sectors, global.loads.cost / global.loads.least);
    set_if_known(record, figure_bytes_per_load, SECTOR_BYTES * global.loads.cost / global.loads.least);
    set_if_known(record, figure_store_sectors, global.stores.cost / global.stores.least);
    set_if_known(record, figure_sectors_per_request,
                 (global.loads.cost + global.stores.cost) / (global.loads.least + global.stores.least));
    set_if_known(record, figure_load_bank_ways, shared.loads.cost / shared.loads.least);
    set_if_known(record, figure_store_bank_ways, shared.stores.cost / shared.stores.least);
    set_if_known(record, figure_bank_conflict_ways,
                 (shared.loads.cost + shared.stores.cost) / (shared.loads.least + shared.stores.least));
}

// The compiler turns a short `if` into instructions that every warp runs, with some lanes switched off. The
// usual counter of active lanes counts those lanes too, and so misses that divergence. This leaves them out,
// and also the warps in which no lane is on.
static double active_lanes(const double m[METRICS]) {
    double idle =
        m[IDLE_SHARED_LOADS] + m[IDLE_SHARED_STORES] + m[IDLE_LOADS] + m[IDLE_STORES] + m[IDLE_ATOMICS];
    return m[MEMORY_LANES] / (m[MEMORY_INSTRUCTIONS] - idle);
}

// A wide access takes several turns even with no conflict, so the ways are the turns over those that it
// needs.
static void set_counters(Record *record, const double m[METRICS]) {
    Traffic global = {{m[LOAD_SECTORS], m[LOADS]}, {m[STORE_SECTORS], m[STORES]}};
    Traffic shared = {{m[SHARED_LOAD_TURNS], m[SHARED_LOAD_TURNS] - m[SHARED_LOAD_CONFLICTS]},
                      {m[SHARED_STORE_TURNS], m[SHARED_STORE_TURNS] - m[SHARED_STORE_CONFLICTS]}};
    set_means(record, global, shared);
    set_if_known(record, figure_global_loads, m[LOADS]);
    set_if_known(record, figure_global_stores, m[STORES]);
    set_if_known(record, figure_global_atomics, m[ATOMICS_WITH_RESULT] + m[ATOMICS_WITHOUT_RESULT]);
    set_if_known(record, figure_shared_loads, m[SHARED_LOADS]);
    set_if_known(record, figure_shared_stores, m[SHARED_STORES]);
    set_if_known(record, figure_texture_loads, m[TEXTURE_LOADS]);
    set_if_known(record, figure_active_lanes, active_lanes(m));
    set_if_known(record, figure_achieved_occupancy, share_of(m[OCCUPANCY]));
    set_if_known(record, figure_dram_bytes, m[DRAM_BYTES]);
    set_if_known(record, figure_dram_share,
                 gb_per_s(m[DRAM_BYTES], record_figure(record, figure_kernel_ms)) /
                     record_figure(record, figure_copy_gb_per_s));
    set_if_known(record, figure_l2_bytes, m[BYTES_FROM_L2] + m[BYTES_TO_L2]);
    set_if_known(record, figure_l1_hit_rate, share_of(m[L1_HITS]));
    set_if_known(record, figure_l2_hit_rate, share_of(m[L2_HITS]));
    set_if_known(record, figure_host_bytes, SECTOR_BYTES * m[HOST_SECTORS]);
    set_if_known(record, figure_instructions, m[INSTRUCTIONS]);
    set_if_known(record, figure_double_instructions, m[DOUBLE_INSTRUCTIONS]);
    set_if_known(record, figure_fma_share, share_of(m[FMA_BUSY]));
    set_if_known(record, figure_tensor_share, share_of(m[TENSOR_BUSY]));
    set_if_known(record, figure_warps, m[WARPS]);
    set_if_known(record, figure_stall_memory, share_of(m[WAITS_FOR_MEMORY]));
    set_if_known(record, figure_stall_barrier, share_of(m[WAITS_AT_BARRIER]));
    set_if_known(record, figure_stall_shared, share_of(m[WAITS_FOR_SHARED_DATA] + m[WAITS_IN_SHARED_QUEUE]));
    record_set_text(record, figure_counted_by, COUNTED_BY_GPU);
}

static Requests requests_of(const json_t *lines, const char *space, const char *operation, const char *cost) {
    Requests sum = {0};
    for (size_t i = 0; i < json_array_size(lines); i++) {
        const json_t *line = json_array_get(lines, i);
        if (request_is(line, space, operation)) {
            sum.cost += json_number_value(json_object_get(line, cost));
            sum.least += json_number_value(json_object_get(line, "requests"));
        }
    }
    return sum;
}

static Traffic traffic_of(const json_t *report, const char *space, const char *cost) {
    const json_t *lines = json_object_get(report, "lines");
    return (Traffic){requests_of(lines, space, "load", cost), requests_of(lines, space, "store", cost)};
}

bool counters_add_from_runner(Record *record, const Settings *settings, Error *error) {
    const json_t *report = cpu_run_watch(record->lesson, record->mode, settings);
    if (!report)
        return refuse(error, "the CPU runner cannot run this rung");
    set_means(record, traffic_of(report, "global", "sectors"),
              traffic_of(report, "shared", "bank_conflict_ways"));
    record_set_text(record, figure_counted_by, COUNTED_BY_RUNNER);
    return true;
}

bool counters_are_due(const Job *job, Record *record) {
    bool tried = *record_text(record, figure_counted_by) || *record_text(record, figure_counters_missing);
    if (tried || job->without_counters || !mode_counter(&job->lesson->modes[job->mode], 0))
        return false;
    if (job_wants_rough_result(job))
        record->complete = false;
    return !job_wants_rough_result(job);
}

typedef struct {
    const Job *job;
    Benchmark benchmark;
} Counted;

static bool prepare(void *context, Error *error) {
    const Counted *counted = context;
    if (cancel_raised(counted->job->cancel))
        return fail(error, "cancelled");
    return !counted->benchmark.reset || counted->benchmark.reset(counted->benchmark.context, error);
}

static bool run(void *context, Error *error) {
    const Counted *counted = context;
    double ms[MAX_PHASES];
    return counted->benchmark.sample(counted->benchmark.context, ms, error);
}

// The common metrics, and then two for each of the lessons' own counters. Free the values.
static double *read_metrics(CountedWork work, Error *error) {
    g_autoptr(GArray) names = g_array_new(true, false, sizeof(const char *));
    g_array_append_vals(names, common_metrics, METRICS);
    for (int i = 0; counter_at(i); i++)
        if (counter_at(i)->metric)
            g_array_append_vals(names, (const char *[]){counter_at(i)->metric, counter_at(i)->per}, 2);
    g_autofree double *values = g_new(double, names->len);
    return profiler_read((const char *const *)names->data, work, values, error) ? g_steal_pointer(&values)
                                                                                : NULL;
}

bool counters_read(CountedWork work, Record *record, Error *error) {
    g_autofree double *values = read_metrics(work, error);
    if (!values)
        return false;
    set_counters(record, values);
    const double *pair = &values[METRICS];
    for (int i = 0; counter_at(i); i++)
        if (counter_at(i)->metric) {
            set_if_known(record, counter_at(i)->figure, pair[0] / pair[1]);
            pair += 2;
        }
    return true;
}

bool counters_add(const Job *job, Benchmark benchmark, Record *record, Error *error) {
    if (counters_read((CountedWork){&(Counted){job, benchmark}, prepare, run}, record, error))
        return true;
    if (!error->refused)
        return false;
    record_set_text(record, figure_counters_missing, error->text);
    Settings small = record->settings;
    Error ignored; // the record already says why it has no counters
    if (job->lesson->runner_knobs && lesson_apply(job->lesson, job->lesson->runner_knobs, &small, &ignored))
        counters_add_from_runner(record, &small, &ignored);
    return true;
}

static bool do_nothing(G_GNUC_UNUSED void *context, G_GNUC_UNUSED Error *error) {
    return true;
}

bool counters_can_be_read(Error *why_not) {
    g_autofree double *values = read_metrics((CountedWork){NULL, do_nothing, do_nothing}, why_not);
    return values != NULL;
}
