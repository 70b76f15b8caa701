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

// A time of `fixed` plus `each` for every element, at the first sizes of the sweep.
static const Curve *line_of(double fixed, double each, int points) {
    Curve *line = keep(g_new0(Curve, 1), g_free);
    for (int i = 0; i < points; i++)
        curve_add(line, 16 << 2 * i, fixed + each * (16 << 2 * i));
    return line;
}

TEST(the_crossover_lies_where_the_curves_meet) {
    const Curve *holder = line_of(0, 1, OFFLOAD_POINTS);
    assert_near(offload_crossover(line_of(5000, 0, OFFLOAD_POINTS), holder), 5000, 1e-6);
    assert_near(offload_crossover(line_of(5000, 0, OFFLOAD_POINTS), line_of(0, 1, 7)), 5000, 1e-6);
    assert_near(offload_crossover(line_of(0, 0.5, OFFLOAD_POINTS), holder), 0, 0);
    assert_true(isinf(offload_crossover(line_of(1, 2, OFFLOAD_POINTS), holder)));
    assert_true(isinf(offload_crossover(line_of(5000, 0.99, OFFLOAD_POINTS), holder))); // too slight a lead
    assert_true(isnan(offload_crossover(line_of(0, 1, 0), holder)));
}

// Its sweep says that every size takes 2.2 ms, and its own median says otherwise.
static Record *record_of(const char *mode, double n, double ms) {
    Settings settings = lesson_defaults(&offload_lesson);
    settings.value[OFFLOAD_N] = n;
    Record *record = keep(record_new(&offload_lesson, lesson_mode_index(&offload_lesson, mode), &settings),
                          (GDestroyNotify)record_unref);
    record->ok = record->complete = record->recorded = true;
    double rows[OFFLOAD_POINTS][FIRST_COST_COLUMN + COSTS] = {{0}};
    for (int i = 0; i < OFFLOAD_POINTS; i++) {
        rows[i][0] = 16 << 2 * i;
        rows[i][FIRST_COST_COLUMN] = 2.2;
    }
    record_set_series(record, figure_sweep, rows[0], OFFLOAD_POINTS, FIRST_COST_COLUMN + COSTS);
    record_set_figure(record, figure_median_ms, ms);
    record_set_figure(record, figure_threads, g_str_equal(mode, "cpu") ? 1 : 16);
    record_set_figure(record, figure_upload_ms, 0.9 * ms);
    record_set_figure(record, figure_kernel_ms, 0.1 * ms);
    return record;
}

TEST(the_chosen_size_has_one_time) {
    const int row_of_the_size = 8;
    const Record *record = record_of("gpu", 0x1p20, 1.4);
    assert_near(costs_in_row(record, row_of_the_size).whole_ms, 1.4, 0);
    assert_near(costs_in_row(record, row_of_the_size).share[COST_UPLOAD], 0.9, 1e-12);
    assert_near(costs_in_row(record, row_of_the_size + 1).whole_ms, 2.2, 0);
    Curve curve = time_curve(record);
    assert_int_equal(curve.count, OFFLOAD_POINTS);
    assert_near(curve.points[row_of_the_size].y, 1.4, 0);

    curve = time_curve(record_of("gpu", 1000003, 1.4));
    assert_int_equal(curve.count, OFFLOAD_POINTS + 1);
    assert_near(curve.points[row_of_the_size].x, 1000003, 0);
}

// Replays three rungs at these times, and shows one of them.
static App *replay_of(const char *shown, double plain_ms, double threads_ms, double trip_ms) {
    Setup *setup = copy_of_setup(cpu_setup());
    setup->replaying = true;
    setup->recording = keep(recording_new(), (GDestroyNotify)recording_free);
    recording_add(setup->recording, record_of("cpu", 0x1p20, plain_ms));
    recording_add(setup->recording, record_of("cpu-threads", 0x1p20, threads_ms));
    recording_add(setup->recording, record_of("gpu", 0x1p20, trip_ms));
    App *app = start_app(setup, "offload");
    app->state.choices[app->state.lesson].mode = lesson_mode_index(&offload_lesson, shown);
    return app;
}

TEST(the_verdict_on_a_trip_follows_its_times) {
    assert_contains(screen_text(replay_of("gpu", 9, 0.7, 1.4)), "not worth the trip: 2.0× slower");
    assert_contains(screen_text(replay_of("gpu", 90, 7, 1.4)), "is worth the trip: 5.0× faster");
    assert_contains(screen_text(replay_of("gpu", 9, 1.41, 1.4)), "only breaks even");
}

TEST(a_trip_says_when_its_parts_are_magnified) {
    assert_contains(screen_text(replay_of("gpu", 90, 7, 1.4)), "zoom 5.0×");
    assert_null(strstr(screen_text(replay_of("gpu", 9, 0.7, 1.4)), "zoom"));
}

TEST(a_gain_beyond_the_number_of_threads_is_explained) {
    assert_contains(screen_text(replay_of("cpu-threads", 22, 1, 1.4)), "more than 16×");
    assert_null(strstr(screen_text(replay_of("cpu-threads", 10, 1, 1.4)), "more than 16×"));
}

TEST(no_panel_of_a_cpu_rung_shows_the_costs_of_a_trip) {
    const char *const rungs[] = {"cpu", "cpu-threads", "gpu"};
    for (size_t i = 0; i < G_N_ELEMENTS(rungs); i++) {
        App *app = replay_of(rungs[i], 9, 0.7, 1.4);
        GString *all = keep_string(g_string_new(NULL));
        for (const Panel *panel = offload_lesson.panels; panel->name; panel++) {
            g_string_append(all, screen_text(app));
            press_keys(app, "z");
        }
        assert_int_equal(strstr(all->str, "upload") != NULL, g_str_equal(rungs[i], "gpu"));
    }
}
