// Reduction, offload and memory: their results, and the sums behind their pictures.
#include <stdlib.h>

#include "app/lessons/memory/memory.h"
#include "app/lessons/offload/offload.h"
#include "app/lessons/reduction/reduction.h"
#include "app/record/recording.h"
#include "kernels/device/resources.h"
#include "tests/faulty/faults.h"
#include "tests/support/support.h"

static const size_t awkward_sizes[] = {1,     31,    1023,    1025,          4095,         4097,
                                       65535, 65537, 1000003, (1 << 22) - 1, (1 << 22) + 1};
static const char *const types[] = {"int", "float", "double"};

TEST(one_float_accumulator_drifts) {
    const Record *record = measure_mode(cpu_setup(), "reduction", "cpu", "n=2^26");
    assert_near(record_figure(record, "relative_error"), 0.5, 0.001); // it sticks at 2^24
    assert_near(record_figure(record, "exact_error"), 0, 0);
    assert_near(record_figure(record, "error_bound"), 0, 0);
}

TEST(cpu_modes_are_right_at_awkward_sizes) {
    const char *ops[] = {"square", "sum", "waves"};
    for (size_t s = 0; s < 9; s++)
        for (int t = 0; t < NUMBER_TYPES; t++) {
            measure_mode(cpu_setup(), "reduction", "cpu",
                         text_of("n=%zu type=%s", awkward_sizes[s], types[t]));
            for (int i = 0; i < 6; i++)
                measure_mode(cpu_setup(), "offload", i % 2 ? "cpu-threads" : "cpu",
                             text_of("n=%zu type=%s op=%s", awkward_sizes[s], types[t], ops[i / 2]));
        }
}

static Sum sum_of_inputs(void *resources, NumberType type, Inputs inputs, ReduceRun run) {
    Error error;
    Sum sum;
    assert_works(reduction_kernels.fill(resources, inputs, run.n, &error) &&
                 reduction_kernels.prepare(resources, run, &error) &&
                 reduction_kernels.traced(resources, run, &error) &&
                 reduction_kernels.last_sum(resources, &sum, &error));
    if (!judge_sum(type, inputs, run.n, sum).ok)
        flunk("%s is wrong on %zu %ss in blocks of %d", reduction_lesson.modes[run.mode].name, run.n,
              types[type], run.block);
    return sum;
}

static Sum sum_on_gpu(void *resources, NumberType type, ReduceRun run) {
    sum_of_inputs(resources, type, INPUTS_EXACT, run);
    return sum_of_inputs(resources, type, INPUTS_RANDOM, run);
}

static void *open_sums(NumberType type, size_t n) {
    gpu_setup();
    Error error;
    void *resources = keep(reduction_kernels.open(type, n, &error), resources_close);
    if (!resources && error.refused)
        skip_because(text_of("%s", error.text));
    assert_works(resources);
    return resources;
}

static void every_sum_is_right(size_t size_count) {
    for (NumberType type = 0; type < NUMBER_TYPES; type++) {
        void *resources = open_sums(type, awkward_sizes[size_count - 1]);
        for (size_t s = 0; s < size_count; s++)
            for (int block = 32; block <= 1024; block *= 2) {
                for (ReduceMode mode = REDUCE_ATOMIC; mode < REDUCE_MODES; mode++)
                    sum_on_gpu(resources, type, (ReduceRun){mode, awkward_sizes[s], block});
                sum_on_gpu(resources, type,
                           (ReduceRun){REDUCE_ATOMIC, MIN(awkward_sizes[s], 1025), block, true});
            }
    }
}

TEST(gpu_sums_are_right_at_every_size_type_and_block) {
    every_sum_is_right(G_N_ELEMENTS(awkward_sizes));
}

// Few enough launches for compute-sanitizer.
TEST(gpu_small_sums_and_their_trees_are_right) {
    for (int t = 0; t < NUMBER_TYPES; t++)
        for (int mode = REDUCE_ATOMIC; mode < REDUCE_MODES; mode++)
            sum_on_gpu(open_sums(t, 20011), t, (ReduceRun){mode, 20011, 128 << t});
    Error error;
    for (ReduceMode mode = REDUCE_GLOBAL; mode <= REDUCE_TUNED; mode++) {
        TreeCell tree[TREE_LEVELS][TREE_WIDTH];
        assert_works(reduction_kernels.watch(mode, tree, &error));
        int total = 0;
        for (int cell = 0; cell < TREE_WIDTH; cell++)
            total += tree[0][cell].value;
        assert_true(total > 0);
        assert_int_equal(tree[TREE_LEVELS - 1][0].value, total);
    }
}

TEST(gpu_tuned_sum_repeats_its_bits) {
    ReduceRun run = {REDUCE_TUNED, (1 << 24) + 5, 256};
    void *floats = open_sums(NUMBER_FLOAT, run.n);
    double first = sum_on_gpu(floats, NUMBER_FLOAT, run).real;
    for (int i = 0; i < 200; i++)
        assert_near(sum_on_gpu(floats, NUMBER_FLOAT, run).real, first, 0);
}

TEST(gpu_tuned_sum_goes_past_2_to_the_31) {
    ReduceRun run = {REDUCE_TUNED, ((size_t)1 << 31) + 1000003, 256};
    gpu_setup();
    if (!(sizeof(int) * (double)run.n < gpu_free_bytes() / 4))
        skip_unless_harm_is_allowed("takes over a quarter of this GPU's free memory");
    sum_on_gpu(open_sums(NUMBER_INT, run.n), NUMBER_INT, run);
}

TEST(gpu_compare_and_swap_shrinks_its_size_and_says_so) {
    const Record *record = measure_mode(gpu_setup(), "reduction", "atomic", "type=double add=cas");
    assert_true(record_figure(record, "n_used") < 0x1p26);
    assert_contains(record_text(record, "note"), "under 100 ms");
}

static void maps_and_moves_at(const char *n) {
    const char *ops[] = {"op=square", "op=sum", "op=waves", "op=waves fast-math=on"};
    for (int mode = OFFLOAD_GPU; mode < OFFLOAD_MODES; mode++)
        for (int i = 0; i < 4 * NUMBER_TYPES; i++)
            measure_mode(gpu_setup(), "offload", offload_lesson.modes[mode].name,
                         text_of("%s type=%s %s", n, types[i / 4], ops[i % 4]));
    for (int mode = 0; mode < ACCESS_MODES; mode++)
        measure_mode(gpu_setup(), "memory", memory_lesson.modes[mode].name,
                     text_of("%s stride=7 offset=63", n));
}

TEST(gpu_maps_and_moves_are_right_at_awkward_sizes) {
    const char *sizes[] = {"n=1", "n=31", "n=65535", "n=65537", "n=1000003"};
    for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++)
        maps_and_moves_at(sizes[i]);
}

TEST(gpu_small_moves_are_right) {
    for (int mode = 0; mode < ACCESS_MODES; mode++)
        measure_mode(gpu_setup(), "memory", memory_lesson.modes[mode].name, "n=10007");
    measure_mode(gpu_setup(), "offload", "gpu", "n=10007 op=waves");
    measure_mode(gpu_setup(), "offload", "gpu-resident", "n=10007 op=square");
}

static TreeStep recorded_step(int mode, int level) {
    Settings defaults = lesson_defaults(&reduction_lesson);
    Tree tree = tree_of(recording_nearest(cpu_setup()->recording, &reduction_lesson, mode, &defaults));
    return tree_step(&tree, level, 4);
}

TEST(the_recorded_trees_show_divergence_and_conflicts_where_they_occur) {
    TreeStep interleaved = recorded_step(REDUCE_INTERLEAVED, 1), strided = recorded_step(REDUCE_STRIDED, 1);
    TreeStep sequential = recorded_step(REDUCE_SEQUENTIAL, 1);
    assert_true(interleaved.workers == 32 && interleaved.divergent[0] && interleaved.divergent[1]);
    assert_int_equal(interleaved.conflict_ways, 1);
    assert_false(strided.divergent[0] || strided.divergent[1]);
    assert_int_equal(strided.conflict_ways, 2);
    assert_false(sequential.divergent[0]);
    assert_int_equal(sequential.conflict_ways, 1);
    assert_int_equal(recorded_step(REDUCE_SEQUENTIAL, 6).workers, 1);
}

static WarpTouch touch_of(AccessMode mode, int stride, int offset, Touch touch) {
    return warp_touch(access_of(mode, 1 << 20, stride, offset), touch);
}

TEST(a_warp_falls_on_the_sectors_and_banks_that_it_should) {
    assert_int_equal(touch_of(ACCESS_COPY, 8, 3, TOUCH_READ).sectors, 4);
    assert_int_equal(touch_of(ACCESS_STRIDED, 2, 0, TOUCH_READ).sectors, 8);
    assert_int_equal(touch_of(ACCESS_STRIDED, 64, 0, TOUCH_READ).sectors, 32);
    assert_int_equal(touch_of(ACCESS_MISALIGNED, 1, 1, TOUCH_READ).sectors, 5);
    assert_int_equal(touch_of(ACCESS_MISALIGNED, 1, 8, TOUCH_READ).sectors, 4);
    assert_int_equal(touch_of(ACCESS_TRANSPOSE_NAIVE, 1, 0, TOUCH_WRITE).sectors, 32);
    assert_int_equal(touch_of(ACCESS_TRANSPOSE_SHARED, 1, 0, TOUCH_WRITE).sectors, 4);
    assert_int_equal(touch_of(ACCESS_TRANSPOSE_SHARED, 1, 0, TOUCH_SHARED).conflict_ways, 32);
    assert_int_equal(touch_of(ACCESS_TRANSPOSE_PADDED, 1, 0, TOUCH_SHARED).conflict_ways, 1);
}

// A time of `fixed` plus `each` for every element.
static const Series *line_of(double fixed, double each) {
    Record *record = keep(record_new(&offload_lesson, 0, &(Settings){{0}}), (GDestroyNotify)record_unref);
    double rows[OFFLOAD_POINTS][2];
    for (int i = 0; i < OFFLOAD_POINTS; i++) {
        rows[i][0] = 16 << 2 * i;
        rows[i][1] = fixed + each * rows[i][0];
    }
    record_set_series(record, "sweep", rows[0], OFFLOAD_POINTS, 2);
    return record_series(record, "sweep");
}

TEST(the_crossover_lies_where_the_curves_meet) {
    assert_near(offload_crossover(line_of(5000, 0), line_of(0, 1)), 5000, 1e-6);
    assert_near(offload_crossover(line_of(0, 1), line_of(0, 2)), 0, 0);
    assert_true(isinf(offload_crossover(line_of(1, 2), line_of(0, 1))));
    assert_true(isnan(offload_crossover(record_series(NULL, "sweep"), line_of(0, 1))));
}
