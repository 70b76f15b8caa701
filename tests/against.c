// --against: a second machine beside the first.
#include <string.h>

#include "app/record/comparison.h"
#include "app/record/recording_file.h"
#include "tests/support/support.h"

// The shipped reduction at its defaults, as if on a GPU where only the last two rungs run at half the speed.
static Recording *slower_machine(void) {
    Recording *recording = keep(recording_new(), (GDestroyNotify)recording_free);
    const Lesson *lesson = lesson_at(lesson_index("reduction"));
    for (int mode = 1; mode < lesson->mode_count; mode++) {
        const Record *shipped = shipped_record("reduction", lesson->modes[mode].name, "block=512");
        Record *record = blank_record("reduction", lesson->modes[mode].name, "block=512");
        double speed = mode >= lesson_mode_index(lesson, "tuned") ? 0.5 : 1;
        g_strlcpy(record->device, "Laptop <GPU>", sizeof record->device);
        record->recorded = record->complete = record->ok = true;
        record_set_figure(record, figure_gb_per_s, speed * record_figure(shipped, figure_gb_per_s));
        record_set_figure(record, figure_median_ms, record_figure(shipped, figure_median_ms) / speed);
        record_set_figure(record, figure_limit_share, 0.25);
        recording_add(recording, record);
    }
    return recording;
}

static App *app_against(Recording *other, const char *lesson, const char *mode) {
    Setup *setup = copy_of_setup(replay_setup());
    setup->against = other;
    App *app = start_app(setup, lesson);
    command_run(app, COMMAND_MODE, lesson_mode_index(state_lesson(&app->state), mode));
    return app;
}

TEST(both_machines_are_named_each_with_its_share_of_its_ceiling) {
    const char *text = screen_text(app_against(slower_machine(), "reduction", "tuned"));
    const Record *own = shipped_record("reduction", "tuned", "block=512");
    assert_contains(text, "Laptop <GPU>");
    assert_contains(text, "25 % of its ceiling");
    assert_contains(
        text, text_of("%s of its ceiling", format_percent(record_figure(own, figure_limit_share)).text));
    assert_contains(text, "2.0× faster");
}

TEST(a_laptops_gpu_is_not_named_as_the_card_of_the_same_number) {
    assert_string_equal(device_in_brief("NVIDIA GeForce RTX 4060 Laptop GPU").text, "RTX 4060 Laptop");
    assert_string_equal(device_in_brief("NVIDIA GeForce RTX 4060").text, "NVIDIA RTX 4060");
}

TEST(only_equal_knobs_are_compared) {
    App *app = app_against(slower_machine(), "reduction", "tuned");
    press_keys(app, "Right");
    assert_contains(screen_text(app), "lacks these knobs");
    assert_null(strstr(screen_text(app), "25 % of its ceiling"));
}

TEST(the_panel_names_the_change_that_matters_more) {
    App *app = app_against(slower_machine(), "reduction", "global");
    app->state.panel = "against";
    assert_contains(screen_text(app), "“tuned” matters more on the NVIDIA");
    assert_contains(screen_text(app), "alike on both");
    assert_tidy_layout(app, 1024, 768);
}

TEST(a_guess_hides_the_second_machine_too) {
    App *app = app_against(slower_machine(), "reduction", "shuffle");
    app->state.panel = "against";
    press_keys(app, "g");
    assert_null(strstr(screen_text(app), "matters more"));
    press_keys(app, "Down");
    assert_null(strstr(screen_text(app), "ceiling"));
}

TEST(every_rung_has_room_for_the_second_machine) {
    for (int l = 0; l < lesson_count(); l++) {
        if (lesson_at(l)->streams)
            continue; // its pictures take seconds to come
        Recording *other = keep(recording_new(), (GDestroyNotify)recording_free);
        const GPtrArray *shipped = replay_setup()->recording->records;
        for (unsigned i = 0; i < shipped->len; i++) {
            g_autoptr(Record) copy = record_without_pictures(shipped->pdata[i]);
            g_strlcpy(copy->device, "NVIDIA GeForce RTX 4060 Laptop GPU", sizeof copy->device);
            recording_add(other, copy);
        }
        App *app = app_against(other, lesson_at(l)->name, lesson_at(l)->modes[0].name);
        for (int mode = 0; mode < lesson_at(l)->mode_count; mode++) {
            command_run(app, COMMAND_MODE, mode);
            assert_tidy_layout(app, 1024, 768);
        }
        app->state.panel = "against";
        assert_tidy_layout(app, 1024, 768);
    }
}

TEST(bench_gives_the_speedup_or_says_why_not) {
    Error error;
    assert_works(recording_write(slower_machine(), scratch("other.json"), &error));
    json_t *rows = json_lines(petalscope("bench", "reduction", "--replay", "builtin", "--against",
                                         scratch("other.json"), "--format", "json")
                                  .out);
    size_t tuned = (size_t)lesson_mode_index(lesson_at(lesson_index("reduction")), "tuned");
    assert_contains(text_field(rows, 0, "against_skipped"), "lacks this mode");
    assert_string_equal(text_field(rows, tuned, "against_device"), "Laptop <GPU>");
    assert_near(number_field(rows, tuned, "speedup"), 2, 1e-3);
    assert_near(number_field(rows, tuned, "against_limit_share"), 0.25, 1e-9);
    assert_contains(petalscope("bench", "scan", "--replay", "builtin", "--against", "builtin").out,
                    "this same run");
    assert_status(petalscope("bench", "--against", scratch("absent.json")), 1);
}
