// Reduction, offload and memory: their results, and the sums behind their pictures.
#include <stdlib.h>

#include "app/lessons/memory/memory.h"
#include "app/lessons/offload/offload.h"
#include "app/record/recording.h"
#include "kernels/device/resources.h"
#include "tests/faulty/faults.h"
#include "tests/support/support.h"

static const size_t awkward_sizes[] = {1,     31,    1023,    1025,          4095,         4097,
                                       65535, 65537, 1000003, (1 << 22) - 1, (1 << 22) + 1};
static const char *const types[] = {"int", "float", "double"};

TEST(cpu_modes_are_right_at_awkward_sizes) {
    const char *ops[] = {"square", "sum", "waves"};
    for (size_t s = 0; s < 9; s++)
        for (int t = 0; t < NUMBER_TYPES; t++) {
            for (int i = 0; i < 6; i++)
                measure_mode(cpu_setup(), "offload", i % 2 ? "cpu-threads" : "cpu",
                             text_of("n=%zu type=%s op=%s", awkward_sizes[s], types[t], ops[i / 2]));
        }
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
    record_set_series(record, figure_sweep, rows[0], OFFLOAD_POINTS, 2);
    return record_series(record, figure_sweep);
}

TEST(the_crossover_lies_where_the_curves_meet) {
    assert_near(offload_crossover(line_of(5000, 0), line_of(0, 1)), 5000, 1e-6);
    assert_near(offload_crossover(line_of(0, 1), line_of(0, 2)), 0, 0);
    assert_true(isinf(offload_crossover(line_of(1, 2), line_of(0, 1))));
    assert_true(isnan(offload_crossover(record_series(NULL, figure_sweep), line_of(0, 1))));
}
