// The offload: its three jobs, its check and its crossover.
#include <string.h>

#include "app/lessons/offload/offload.h"
#include "tests/support/support.h"

static const char *const types[] = {"int", "float", "double"};
static const char *const ops[] = {"op=square", "op=sum", "op=waves", "op=waves fast-math=on"};

static void every_job_is_right(const Setup *setup, const char *size) {
    for (int mode = 0; mode < offload_lesson.mode_count; mode++) {
        const Mode *rung = &offload_lesson.modes[mode];
        for (int i = 0; rung->gpus == MIN(1, setup->machine.gpu_count) && i < (3 + rung->gpus) * NUMBER_TYPES;
             i++)
            measure_mode(setup, "offload", rung->name,
                         text_of("n=%s type=%s %s", size, types[i % NUMBER_TYPES], ops[i / NUMBER_TYPES]));
    }
}

TEST(cpu_modes_are_right_at_awkward_sizes) {
    const char *sizes[] = {"1", "31", "1023", "1025", "4095", "4097", "65535", "65537", "1000003"};
    for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++)
        every_job_is_right(cpu_setup(), sizes[i]);
}

TEST(gpu_modes_are_right_at_awkward_sizes) {
    const char *sizes[] = {"1", "31", "65535", "65537", "1000003", "16777219"};
    for (size_t i = 0; i < G_N_ELEMENTS(sizes) - 1; i++)
        every_job_is_right(gpu_setup(), sizes[i]);
    measure_mode(gpu_setup(), "offload", "gpu-resident",
                 text_of("n=%s op=sum", sizes[G_N_ELEMENTS(sizes) - 1]));
}

// Few enough launches for compute-sanitizer.
TEST(gpu_small_jobs_are_right) {
    measure_mode(gpu_setup(), "offload", "gpu", "n=10007 op=waves");
    measure_mode(gpu_setup(), "offload", "gpu-pooled", "n=100003 op=sum");
    measure_mode(gpu_setup(), "offload", "gpu-resident", "n=10007 op=square");
}

// They share the host's arrays, and each allocates its own on the GPU.
TEST(gpu_rungs_take_turns_on_one_set_of_buffers) {
    const char *const rungs[] = {"gpu-resident", "gpu", "gpu-pooled", "gpu-resident"};
    OpenRung rung = open_rung("offload", rungs[0], "n=100003");
    for (size_t i = 0; i < G_N_ELEMENTS(rungs); i++) {
        assert_true(run_and_check(rung_changed(rung, "offload", rungs[i], "n=100003 op=sum passes=3")).ok);
        assert_true(run_and_check(rung_changed(rung, "offload", rungs[i], "n=1009")).ok);
    }
}

static int calls;

static void count_a_call(G_GNUC_UNUSED const Work *work) {
    calls++;
}

TEST(the_cpu_makes_every_pass_and_refuses_too_many) {
    OpenRung rung = open_rung("offload", "cpu", "n=2^21 passes=5");
    rung.run.code = &(CpuRung){.of_type[NUMBER_FLOAT] = count_a_call};
    run_and_check(rung);
    assert_int_equal(calls, 5);
    Error error;
    rung.run.settings.value[OFFLOAD_PASSES] = 64;
    assert_false(rung.problem->reset(rung.buffers, &rung.run, &error));
    assert_true(error.refused);
}

static WorkOnCpu *real_work;

static void leave_zeros(const Work *work) {
    memset(work->out, 0, work_out_bytes(work));
}

static void drop_the_last(const Work *work) {
    Work shorter = *work;
    shorter.n--;
    real_work(&shorter);
}

static void leave_a_nan(const Work *work) {
    real_work(work);
    ((float *)work->out)[work->op == OP_SUM ? 0 : work->n / 2] = NAN;
}

TEST(a_spoiled_offload_fails) {
    const char *cases[][2] = {
        {"cpu", "n=2^20 op=square"}, {"cpu-threads", "n=2^20 op=sum"}, {"cpu", "n=99999 op=waves"}};
    WorkOnCpu *const spoilers[] = {drop_the_last, leave_zeros, leave_a_nan};
    for (size_t c = 0; c < G_N_ELEMENTS(cases); c++) {
        OpenRung rung = open_rung("offload", cases[c][0], cases[c][1]);
        assert_true(run_and_check(rung).ok);
        real_work = ((const CpuRung *)rung.run.code)->of_type[NUMBER_FLOAT];
        for (size_t i = 0; i < G_N_ELEMENTS(spoilers); i++) {
            rung.run.code = &(CpuRung){.of_type[NUMBER_FLOAT] = spoilers[i]};
            assert_false(run_and_check(rung).ok);
        }
    }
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
