// The flowers: their check, their ladder and their screens. classifier.c and service.c test their parts.
#include "tests/support/flowers.h"
#include "app/lessons/flowers/stages.h"
#include "app/record/recording.h"

TEST(spoiled_verdicts_fail) {
    static const char *const faults[] = {"zeros", "last-dropped", "nan"};
    set_variable("PETALSCOPE_FAULT", "");
    measure_mode(cpu_setup(), "flowers", "cpu", "photos=2");
    for (size_t i = 0; i < G_N_ELEMENTS(faults); i++) {
        set_variable("PETALSCOPE_FAULT", faults[i]);
        const Record *record = try_mode(cpu_setup(), "flowers", "cpu", "photos=2");
        if (record->ok || record->problem)
            flunk("the flowers do not fail their check under %s", faults[i]);
    }
}

static const Record *live_flowers(const char *faults, double deadline_ms) {
    set_variable("PETALSCOPE_FAULT", faults);
    App *app = start_app(cpu_setup(), "flowers");
    app->state.choices[0].settings.value[FLOWERS_DEADLINE] = deadline_ms;
    app_follow_state(app, false);
    app_settled(app, true);
    Record *record = keep(record_ref(app_record(app)), (GDestroyNotify)record_unref);
    release_early(app); // so that no thread reads the variable while it changes
    return record;
}

TEST(the_live_flowers_are_not_ok_with_none_right) {
    assert_true(live_flowers("", 60000)->ok);
    assert_false(live_flowers("nan", 60000)->ok);
    const Record *all_late = live_flowers("", 0.01);
    assert_near(record_figure(all_late, figure_right), 0, 0);
    assert_false(all_late->ok);
}

TEST(a_rung_keeps_what_those_below_it_changed) {
    if (!rung_named("naive")->code)
        skip_because("this build has no CUDA");
    assert_true(rung_named("naive")->redraws_always && rung_named("reuse")->redraws_always);
    assert_true(flowers_lesson.modes[lesson_mode_index(&flowers_lesson, "reuse")].restless);
    assert_false(rung_named("on-demand")->redraws_always || rung_named("tuned")->redraws_always);
    assert_false(rung_named("precompute")->pinned_pictures);
    assert_true(rung_named("pinned")->pinned_pictures && rung_named("tuned")->pinned_pictures);
    assert_int_equal(rung_named("graph")->batch_size, 1);
    assert_int_equal(rung_named("tuned")->batch_size, MAX_BATCH);
}

static App *settled_app(const Setup *setup, const char *mode, const char *knobs) {
    Error error;
    App *app = start_app(setup, "flowers");
    assert_works(lesson_apply(&flowers_lesson, knobs, &app->state.choices[0].settings, &error));
    app->state.choices[0].mode = lesson_mode_index(&flowers_lesson, mode);
    app_follow_state(app, true);
    app_settled(app, true);
    return app;
}

static double white_share(cairo_surface_t *image, Rect box) {
    double white = 0;
    for (ptrdiff_t y = (int)box.y; y < (int)(box.y + box.h); y++) {
        const uint32_t *row = (const uint32_t *)(cairo_image_surface_get_data(image) +
                                                 y * cairo_image_surface_get_stride(image));
        for (int x = (int)box.x; x < (int)(box.x + box.w); x++)
            white += (row[x] & 0xffffff) == 0xffffff;
    }
    return white / (box.w * box.h);
}

TEST(the_pictures_fill_half_the_screen_and_keep_their_noise) {
    Error error;
    App *app = settled_app(cpu_setup(), "cpu", "photos=2 noise=20");
    await_text(app, "points agree"); // a stranger has no second picture
    Canvas *canvas = keep(canvas_create(), (GDestroyNotify)canvas_destroy);
    cairo_surface_t *image;
    assert_works(image = keep(export_render(app_draw_screen, app, canvas, 1920, 1080, &error),
                              (GDestroyNotify)cairo_surface_destroy));
    int count;
    const PictureNote *notes = canvas_pictures(canvas, &count);
    assert_int_equal(count, 2);
    Rect query = notes[0].pixels, match = notes[1].pixels;
    assert_false(rects_overlap(query, match));
    assert_true(query.w * query.h + match.w * match.h >= 1920 * 1080 / 2);
    assert_near(white_share(image, inset(query, 0, 80)) - white_share(image, inset(match, 0, 80)), 0.2, 0.03);
}

TEST(the_stages_show_the_noise_going_and_the_right_photo_winning) {
    App *app = settled_app(cpu_setup(), "cpu", "photos=2 noise=20");
    const Record *live = app->results.latest;
    const Picture *filtered = record_picture(live, picture_name("stage", STAGE_FILTER).text);
    size_t white = 0;
    for (size_t i = 0; i < picture_bytes(filtered); i++)
        white += filtered->rgb[i] == 255;
    assert_true(white < picture_bytes(filtered) / 100);
    assert_true(record_series(live, figure_corners)->rows > MAX_FEATURES / 2);
    const Series *matches = record_series(live, figure_photo_matches);
    assert_int_equal(matches->rows, 2);
    assert_true(series_at(matches, 0, 0) > 3 * series_at(matches, 1, 0));

    app->state.panel = "stages";
    assert_contains(screen_text(app), record_text(live, figure_stage_match));
    press_keys(app, "bracketright");
    assert_contains(screen_text(app), "The filter takes the noise out");
}

// The live service's own median is another figure, which includes the queue.
TEST(the_main_screen_gives_one_time_for_a_live_request) {
    App *app = settled_app(cpu_setup(), "cpu", "photos=2");
    const char *time = text_of("%s", format_ms(record_figure(app_record(app), figure_median_ms)).text);
    assert_contains(screen_text(app), text_of("This CPU finds a noisy picture among 2 in %s", time));
    for (char **line = keep(g_strsplit(screen_text(app), "\n", -1), (GDestroyNotify)g_strfreev); *line;
         line++)
        if (g_ascii_isdigit(**line) && g_str_has_suffix(*line, " ms") && strcmp(*line, "60,000 ms") != 0)
            assert_string_equal(*line, time);
}

static Setup *setup_with_empty_recording(void) {
    Setup *setup = keep(g_memdup2(replay_setup(), sizeof(Setup)), g_free);
    setup->recording = keep(recording_new(), (GDestroyNotify)recording_free);
    return setup;
}

static Record *add_made_up(const Setup *setup, const char *mode, const char *knobs, double median_ms) {
    Error error;
    Settings settings = lesson_defaults(&flowers_lesson);
    assert_works(lesson_apply(&flowers_lesson, knobs, &settings, &error));
    g_autoptr(Record) record =
        record_new(&flowers_lesson, lesson_mode_index(&flowers_lesson, mode), &settings);
    record->recorded = record->complete = record->ok = true;
    g_strlcpy(record->device, "a GPU", sizeof record->device);
    record_set_summary(record, (Summary){.count = 100, .median = median_ms, .spread = 0.02});
    record_set_figure(record, figure_latency_ms, median_ms);
    recording_add((Recording *)setup->recording, record);
    return record;
}

TEST(a_saving_too_small_for_the_ladder_is_told_of_its_stage) {
    Setup *setup = setup_with_empty_recording();
    record_add_span(add_made_up(setup, "on-demand", "photos=2", 2.1),
                    (Span){SPAN_KERNEL, "stream 1", "filter", 1, 1.04});
    record_add_span(add_made_up(setup, "float", "photos=2", 2),
                    (Span){SPAN_KERNEL, "stream 1", "filter", 1, 1.02});
    const char *text = screen_text(settled_app(setup, "float", "photos=2"));
    assert_contains(text, "Dropping the doubles makes the filter 2.0× faster");
    assert_contains(text, "on-demand\nin double\n40.0 µs\nfloat\nin float\n20.0 µs");
    assert_null(strstr(text, "1.05×"));
}

TEST(no_time_of_this_machine_stands_beside_a_recording) {
    Setup *setup = setup_with_empty_recording();
    add_made_up(setup, "tuned", "photos=2", 0.002);
    App *app = settled_app(setup, "tuned", "photos=2 deadline=0.01");
    assert_near(series_at(record_series(app->results.latest, figure_recent), 0, RECENT_OUTCOME), OUTCOME_LATE,
                0);
    static const char *const panels[] = {"pictures", "recent", "service"};
    for (size_t i = 0; i < G_N_ELEMENTS(panels); i++) {
        app->state.panel = panels[i];
        const char *text = screen_text(app);
        assert_false(g_regex_match_simple("✗ late|^(?!0\\.01 ms)[0-9.]+ ms$", text, G_REGEX_MULTILINE, 0));
    }
}

static void add_with_window(const Setup *setup, const char *mode, double frames_per_s, double slow_ms) {
    const double latencies[] = {slow_ms, slow_ms, 2};
    Record *record = add_made_up(setup, mode, "photos=2 workers=1", slow_ms);
    record_set_figure(record, figure_frames_per_s, frames_per_s);
    record_set_series(record, figure_lone_latencies, latencies, G_N_ELEMENTS(latencies), 1);
}

TEST(on_demand_shows_the_run_that_had_a_window) {
    Setup *setup = setup_with_empty_recording();
    add_made_up(setup, "reuse", "photos=2", 2);
    add_made_up(setup, "on-demand", "photos=2", 2);
    App *app = settled_app(setup, "on-demand", "photos=2");
    assert_contains(screen_text(app), "With no window to redraw");
    release_early(app); // so that no thread reads the recording while it changes

    add_with_window(setup, "reuse", 60, 6);
    add_with_window(setup, "on-demand", 4, 2);
    const char *text = screen_text(settled_app(setup, "on-demand", "photos=2"));
    assert_contains(text, "3.0× faster");
    assert_contains(text, "The ladder had no window");
    assert_contains(text, "held up by drawing");
}

TEST(keeping_the_buffers_is_told_in_the_ladders_own_times) {
    Setup *setup = setup_with_empty_recording();
    record_set_figure(add_made_up(setup, "naive", "photos=2", 2.5), figure_outside_ms, 0.9);
    record_set_figure(add_made_up(setup, "reuse", "photos=2", 2), figure_outside_ms, 0.1);
    const char *text = screen_text(settled_app(setup, "reuse", "photos=2"));
    assert_true(g_regex_match_simple("naive\n.*cudaFree.*\n2.50 ms\nreuse\n.*\n2.00 ms", text, 0, 0));
}

TEST(a_step_of_the_ladder_that_is_noise_is_given_with_its_spread) {
    Setup *setup = setup_with_empty_recording();
    add_made_up(setup, "fused", "photos=2", 0.2);
    add_made_up(setup, "graph", "photos=2", 0.205);
    assert_contains(screen_text(settled_app(setup, "graph", "photos=2")), "these two rungs vary by ±4 %");
}

TEST(a_graph_that_is_slower_alone_shows_its_gain_under_load) {
    Setup *setup = setup_with_empty_recording();
    record_set_figure(add_made_up(setup, "fused", "photos=2", 0.2), figure_per_s, 8000);
    record_set_figure(add_made_up(setup, "graph", "photos=2", 0.25), figure_per_s, 12000);
    const char *text = screen_text(settled_app(setup, "graph", "photos=2"));
    assert_contains(text, "Replaying a graph gives 1.50× as many answers under load");
    assert_contains(text, "here is 1.25× slower");
    assert_contains(text, "8,000 → 12,000");
}

static void add_matching(const Setup *setup, const char *mode, int photos, int matched, double match_ms) {
    Record *record = add_made_up(setup, mode, text_of("photos=%d", photos), 0.1 + match_ms);
    record_set_figure(record, figure_database_photos, photos);
    record_set_figure(record, figure_matched_photos, matched);
    record_set_figure(record, figure_match_ms, match_ms);
}

// The two rungs ran the same kernels, so a difference between their times is chance.
TEST(an_index_that_is_not_used_claims_no_gain) {
    Setup *setup = setup_with_empty_recording();
    add_matching(setup, "mapped", 2, 2, 0.05);
    add_matching(setup, "indexed", 2, 2, 0.01);
    const char *text = screen_text(settled_app(setup, "indexed", "photos=2"));
    assert_contains(text, "A database of 2 is too small to need the index");
    assert_null(strstr(text, "Searching an index makes"));
}

TEST(a_large_recorded_database_is_shown_without_painting_it) {
    Setup *setup = setup_with_empty_recording();
    add_matching(setup, "mapped", 100000, 100000, 1.9);
    add_matching(setup, "indexed", 100000, 1000, 0.4);
    App *app = settled_app(setup, "indexed", "photos=100000 deadline=100");
    assert_near(record_figure(app->results.latest, figure_database_photos), 300, 0);
    app->state.panel = "change";
    const char *text = screen_text(app);
    assert_contains(text, "Searching an index makes it 4.0× faster");
    assert_contains(text, "100,000 → 1,000");
    assert_true(
        g_regex_match_simple("^photos$", text, G_REGEX_MULTILINE, 0)); // the knob, though it is the last
    assert_contains(text, "the top 1,000 are matched");
}

TEST(a_shot_says_when_the_recording_lacks_a_knobs_value) {
    const char *file = scratch("slide.png");
    Result swapped = petalscope("shot", "reduction", "--replay", "builtin", "--set", "n=12345", "-o", file);
    assert_status(swapped, 0);
    assert_contains(swapped.err, "warning: the nearest recorded run has n at ");
    Result exact = petalscope("shot", "flowers", "--replay", "builtin", "--set", "photos=10", "-o", file);
    assert_status(exact, 0);
    assert_string_equal(exact.err, "");
}

TEST(a_database_that_the_gpu_cannot_hold_is_refused_before_it_is_painted) {
    set_variable("PETALSCOPE_FAULT", "pretend-gpu");
    Result result = petalscope("classify", scratch_picture("query.png", painted_flower(0, 64, 64)),
                               "--device", "0", "--set", "photos=100000");
    assert_status(result, 1);
    assert_contains(result.err, "no room for 100000 photos");
}

TEST(every_gpu_rung_but_the_first_says_what_it_shrinks) {
    for (int mode = lesson_mode_index(&flowers_lesson, "naive") + 1; mode < flowers_lesson.mode_count;
         mode++) {
        assert_string_not_equal(mode_says(&flowers_lesson.modes[mode], "shrinks"), "");
        assert_int_equal(lesson_rival(&flowers_lesson, mode), mode - 1);
    }
}

TEST(gpu_counters_bear_out_the_kernel_rungs) {
    const Record *doubles = count_mode("flowers", "on-demand", "photos=4");
    const Record *floats = count_mode("flowers", "float", "photos=4");
    const Record *greys = count_mode("flowers", "precompute", "photos=4");
    const Record *fused = count_mode("flowers", "fused", "photos=4");
    assert_true(record_figure(floats, figure_double_instructions) <
                record_figure(doubles, figure_double_instructions) / 10);
    assert_true(record_figure(greys, figure_global_loads) < 0.9 * record_figure(floats, figure_global_loads));
    assert_true(record_figure(fused, figure_global_loads) < 0.5 * record_figure(greys, figure_global_loads));
}
