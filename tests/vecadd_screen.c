// Vector add's screen, on the shipped recording: its figures agree with one another, and its words with them.
#include <string.h>

#include "app/lessons/vecadd/view.h"
#include "app/record/recording.h"
#include "tests/support/support.h"

static const char opening[] = "fill=cpu work=4096";

static App *showing(const char *mode, const char *knobs) {
    App *app = start_app(cpu_setup(), "vecadd");
    Choice *choice = &app->state.choices[app->state.lesson];
    Error error;
    choice->mode = lesson_mode_index(&vecadd_lesson, mode);
    choice->settings = lesson_defaults(&vecadd_lesson);
    assert_works(lesson_apply(&vecadd_lesson, knobs, &choice->settings, &error));
    return app;
}

static const Record *recorded(const char *mode, const char *knobs) {
    Settings settings = lesson_defaults(&vecadd_lesson);
    Error error;
    assert_works(lesson_apply(&vecadd_lesson, knobs, &settings, &error));
    const Record *record = recording_nearest(cpu_setup()->recording, &vecadd_lesson,
                                             lesson_mode_index(&vecadd_lesson, mode), &settings);
    assert_true(record && record_is_at(record, &settings));
    return record;
}

TEST(the_ladder_leaves_the_fill_out_and_the_stages_add_up_to_it) {
    const Record *record = recorded("cpu-init", "");
    PagedStage last = paged_stage(record, STAGE_READ);
    double ms = record_figure(record, figure_after_fill_ms);
    assert_near(last.start_ms + last.ms, ms, 1e-3);
    assert_near(ms + record_figure(record, figure_init_ms), record_figure(record, figure_median_ms),
                0.5 * ms);
    const char *text = screen_text(showing("cpu-init", ""));
    assert_contains(text, format_ms(ms).text);
    assert_null(strstr(text, format_ms(record_figure(record, figure_median_ms)).text));
}

TEST(the_title_and_the_picture_count_the_same_faults) {
    ShortText faults = format_count(record_figure(recorded("cpu-init", ""), figure_gpu_faults));
    const char *text = screen_text(showing("cpu-init", ""));
    assert_contains(text, text_of("stops for %s page faults", faults.text));
    assert_contains(text, text_of("%s GPU faults", faults.text));
}

TEST(gpu_init_says_that_its_faults_move_nothing) {
    const char *text = screen_text(showing("gpu-init", ""));
    assert_contains(text, "128 MiB → 0");
    assert_contains(text, "nothing crosses");
}

TEST(prefetch_follows_the_rung_that_fills_as_it_does) {
    assert_near(paged_stage(recorded("prefetch", opening), STAGE_PREFETCH).bytes, 128 << 20, 0);
    const char *text = screen_text(showing("prefetch", opening));
    assert_contains(text, "than cpu-init");
    assert_contains(text, "a fault at a time");
    assert_contains(text, "one bulk move");
    text = screen_text(showing("prefetch", ""));
    assert_contains(text, " gpu-init");
    assert_null(strstr(text, "moves a and b"));
}

TEST(streams_claim_to_overlap_kernels_only_where_they_do) {
    assert_true(engine_hidden_share(recorded("streams", opening), ENGINE_CORES) > 0.7);
    assert_near(engine_hidden_share(recorded("one-stream", opening), ENGINE_CORES), 0, 0);
    assert_contains(screen_text(showing("streams", opening)), "while the kernels run");
    const char *text = screen_text(showing("streams", ""));
    assert_contains(text, "copy both ways at once");
    assert_null(strstr(text, "while the kernels run"));
}

TEST(no_recorded_trace_has_silently_lost_its_moves) {
    const GPtrArray *records = cpu_setup()->recording->records;
    int traced = 0;
    for (unsigned i = 0; i < records->len; i++) {
        const Record *record = records->pdata[i];
        if (record->lesson != &vecadd_lesson || !paging_is_traced(record))
            continue;
        bool cpu_fills = vecadd_cpu_fills(&vecadd_lesson.modes[record->mode], &record->settings);
        double inputs = 2 * sizeof(float) * record->settings.value[VECADD_KNOB_N];
        assert_true(record_figure(record, figure_migrated_to_gpu_bytes) >= (cpu_fills ? 0.95 * inputs : 0));
        traced++;
    }
    assert_true(traced > 0);
}
