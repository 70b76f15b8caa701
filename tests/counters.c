// Hardware counters: reading them, what stands in for them, and their pane.
#include <string.h>

#include "app/measure/counting.h"
#include "app/screen/counters.h"
#include "tests/support/support.h"

static const Figure *const counted_by_both[] = {figure_load_sectors, figure_store_sectors,
                                                figure_load_bank_ways, figure_store_bank_ways};

static Record *runner_counts(const char *lesson_name, const char *mode, const char *knobs) {
    skip_without_cpu_runner();
    Record *record = blank_record(lesson_name, mode, knobs);
    Error error;
    assert_works(counters_add_from_runner(record, &record->settings, &error));
    return record;
}

TEST(the_runner_counts_loads_and_stores_apart) {
    const Record *naive = runner_counts("memory", "transpose-naive", "n=16384");
    assert_near(record_figure(naive, figure_load_sectors), 4, 0);
    assert_near(record_figure(naive, figure_store_sectors), 32, 0);
    assert_near(record_figure(naive, figure_sectors_per_request), 18, 0);
    assert_true(isnan(record_figure(naive, figure_bank_conflict_ways)));
    const Record *tiled = runner_counts("memory", "transpose-shared", "n=16384");
    assert_near(record_figure(tiled, figure_load_bank_ways), 32, 0);
    assert_near(record_figure(tiled, figure_store_bank_ways), 1, 0);
    assert_false(record_counted_by_gpu(tiled));
}

// Where one of them has no such access, the other must have none either.
static int disagreements(const char *lesson, const char *mode, const char *knobs) {
    const Record *gpu = count_mode(lesson, mode, knobs), *runner = runner_counts(lesson, mode, knobs);
    int found = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(counted_by_both); i++) {
        double real = record_figure(gpu, counted_by_both[i]), own = record_figure(runner, counted_by_both[i]);
        // The GPU's counters do not see a read through the texture unit as a load.
        if (counted_by_both[i] == figure_load_sectors && record_figure(gpu, figure_texture_loads) > 0) {
            assert_near(record_figure(gpu, figure_global_loads), 0, 0);
            continue;
        }
        bool agree = (isnan(real) && isnan(own)) || fabs(own - real) <= 0.1 * real;
        print_message("%s / %s, %s: GPU %.3f, runner %.3f%s\n", lesson, mode, counted_by_both[i]->name, real,
                      own, agree ? "" : ": they DISAGREE");
        found += !agree;
    }
    return found;
}

TEST(gpu_and_runner_agree_within_a_tenth) {
    const char *const lessons[] = {"memory", "reduction"};
    int compared = 0, found = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(lessons); i++) {
        const Lesson *lesson = lesson_at(lesson_index(lessons[i]));
        for (const Mode *mode = lesson->modes; mode < lesson->modes + lesson->mode_count; mode++) {
            if (mode->gpus == 0 || strstr(mode_says(mode, "needs"), "library"))
                continue;
            found += disagreements(lesson->name, mode->name, "n=65536");
            compared++;
        }
    }
    assert_true(compared >= 14);
    assert_int_equal(found, 0);
}

TEST(gpu_bench_gives_the_counters) {
    count_mode("memory", "copy", "n=4096");
    json_t *rows =
        json_lines(petalscope("bench", "memory", "--mode", "transpose-shared", "--format", "json").out);
    json_t *counters = field(rows, 0, "counters");
    assert_near(json_number_value(json_object_get(counters, "sectors_per_request")), 4, 0.01);
    assert_near(json_number_value(json_object_get(counters, "active_lanes")), 32, 1);
    assert_near(json_number_value(json_object_get(counters, "dram_bytes")), 8 * 0x1p26, 0x1p26);
}

TEST(gpu_that_refuses_gets_the_runners_counts) {
    const Setup *setup = gpu_setup();
    set_variable("PETALSCOPE_NO_CUPTI", "1");
    App *app = start_app(setup, "memory");
    Error error;
    assert_works(lesson_apply(state_lesson(&app->state), "n=100000 stride=2",
                              &app->state.choices[app->state.lesson].settings, &error));
    press_keys(app, "Down k");
    app_settled(app, true);
    assert_contains(screen_text(app), "COUNTED by the CPU runner");
    assert_contains(screen_text(app), "PETALSCOPE_NO_CUPTI is set");
}

TEST(the_recording_has_each_rungs_own_counters) {
    const GPtrArray *records = cpu_setup()->recording->records;
    int checked = 0;
    for (unsigned i = 0; i < records->len; i++) {
        const Record *record = records->pdata[i];
        const Mode *mode = &record->lesson->modes[record->mode];
        Settings usual = lesson_defaults(record->lesson);
        for (int c = 0; record_is_at(record, &usual) && mode_counter(mode, c); c++, checked++)
            if (!record_counted_by_gpu(record) || isnan(record_figure(record, mode_counter(mode, c)->figure)))
                flunk("%s / %s lacks %s", record->lesson->name, mode->name,
                      mode_counter(mode, c)->figure->name);
    }
    assert_true(checked > 20);
}

TEST(a_replayed_bench_gives_the_counters) {
    json_t *rows = json_lines(
        petalscope("bench", "memory", "--mode", "transpose-shared", "--replay", "builtin", "--format", "json")
            .out);
    const struct {
        const char *name;
        double least, most;
    } wanted[] = {{"sectors_per_request", 4, 4}, {"bank_conflict_ways", 16, 18}, {"active_lanes", 31, 32},
                  {"occupancy", 0.5, 1},         {"dram_bytes", 4e8, 6e8},       {"l2_hit_rate", 0.01, 1}};
    for (size_t i = 0; i < G_N_ELEMENTS(wanted); i++) {
        double value = json_number_value(json_object_get(field(rows, 0, "counters"), wanted[i].name));
        if (!(value >= wanted[i].least && value <= wanted[i].most))
            flunk("%s is %g", wanted[i].name, value);
    }
}

TEST(k_shows_the_counter_beside_the_rivals) {
    App *app = start_app(replay_setup(), "memory");
    press_keys(app, "Down k");
    assert_contains(screen_text(app), "coalesced\n4\nstrided\n16\n");
    assert_contains(screen_text(app), "RECORDED");
    press_keys(app, "g Down");
    assert_null(strstr(screen_text(app), "sectors"));
    press_keys(app, "g 2");
    assert_contains(screen_text(app), "not what this rung changes");
}

// A live record on a GPU whose driver refused, with the runner's counts.
static Record *refused_record(Results *results, const char *mode, const char *knobs) {
    Record *record = runner_counts("memory", mode, knobs);
    record->complete = record->ok = true;
    record_set_text(record, figure_counters_missing, "the driver lets only administrators read them");
    results_set_rung(results, record->mode, record);
    return record;
}

static Tile tile_where_refused(const char *stride, const char *n) {
    Setup *setup = copy_of_setup(cpu_setup());
    setup->machine.gpu_count = 1;
    g_auto(State) state = state_new(true);
    state.lesson = lesson_index("memory");
    Results results = {0};
    Record *records[] = {refused_record(&results, "copy", "n=4096"),
                         refused_record(&results, "strided", text_of("n=3072 %s", stride))};
    Error error;
    for (int i = 0; i < 2; i++)
        assert_works(lesson_apply(records[i]->lesson, n, &records[i]->settings, &error));
    state.choices[state.lesson] = (Choice){records[1]->mode, 0, records[1]->settings};
    g_auto(Scene) scene = scene_of(setup, &state, &results);
    Tile tile = counter_tile(&scene);
    results_clear(&results);
    return tile;
}

TEST(where_the_driver_refuses_the_recording_or_else_the_runner_stands_in) {
    skip_without_cpu_runner();
    Tile recorded = tile_where_refused("stride=4", "n=2^26");
    assert_string_equal(recorded.value, "4 → 16");
    assert_contains(recorded.note, "recorded");
    Tile counted = tile_where_refused("stride=3", "n=100000");
    assert_string_equal(counted.value, "4 → 12");
    assert_string_equal(counted.note, "counted by the CPU runner");
}

TEST(doctor_gives_the_remedy) {
    assert_contains(petalscope("doctor", "--device", "cpu").out, "NVreg_RestrictProfilingToAdminUsers=0");
}
