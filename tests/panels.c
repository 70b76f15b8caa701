// Panels, their steps, the sentence under the title, and the words.
#include <string.h>

#include "app/present/tour/tour.h"
#include "app/screen/glossary.h"
#include "app/screen/tiles.h"
#include "tests/support/support.h"

static int step_on_screen(App *app, Steps *steps) {
    g_auto(Scene) scene = scene_of(&app->setup, &app->state, &app->results);
    *steps = scene_steps(&scene);
    return scene_step(&scene);
}

TEST(z_walks_the_panels_and_comes_back) {
    App *app = start_app(replay_setup(), "memory");
    const Panel *panels = state_lesson(&app->state)->panels;
    assert_non_null(panels[1].name);
    for (const Panel *panel = panels + 1; panel->name; panel++) {
        press_keys(app, "z");
        assert_contains(screen_text(app), text_of("panel: %s\n", panel->name));
    }
    press_keys(app, "z");
    assert_ptr_equal(state_panel(&app->state), panels);
    press_keys(app, "z greater less");
    assert_ptr_equal(state_panel(&app->state), panels);
}

TEST(a_key_that_picks_a_panel_shows_it) {
    App *app = start_app(replay_setup(), "flowers");
    press_keys(app, "k v");
    assert_contains(screen_text(app), "panel: service");
    press_keys(app, "v 4 z");
    const Panel *second = state_panel(&app->state);
    press_keys(app, "w z v");
    assert_false(app->state.words);
    assert_ptr_equal(state_panel(&app->state), second);
}

TEST(a_saved_step_under_the_timing_overlay_comes_back_the_same) {
    App *app = start_app(replay_setup(), "reduction"), *again = start_app(replay_setup(), "reduction");
    press_keys(app, "o bracketright bracketright a");
    Error error;
    assert_works(again->tour = tour_open(scratch("shots/petalscope-tour.txt"), &error));
    press_keys(again, "Page_Down");
    Steps steps;
    assert_int_equal(step_on_screen(again, &steps), step_on_screen(app, &steps));
    assert_int_not_equal(step_on_screen(again, &steps), 0);
}

TEST(the_panel_flag_is_the_key_and_names_what_is_allowed) {
    const char *name = lesson_at(lesson_index("memory"))->panels[1].name;
    const char *by_flag = scratch("flag.png"), *by_key = scratch("key.png");
    assert_status(petalscope("shot", "memory", "--replay", "builtin", "--size", "640x360", "--bare",
                             "--panel", name, "-o", by_flag),
                  0);
    assert_status(petalscope("shot", "memory", "--replay", "builtin", "--size", "640x360", "--bare", "--keys",
                             "z", "-o", by_key),
                  0);
    assert_status(run_command("cmp", by_flag, by_key), 0);
    Result wrong = petalscope("shot", "memory", "--panel", "roofline", "-o", by_flag);
    assert_status(wrong, 2);
    assert_contains(wrong.err, name);
}

TEST(a_tour_keeps_the_panel_the_counters_and_the_words) {
    const char line[] = "matmul shared panel=roofline step=2 counters words",
               wrong[] = "memory panel=roofline";
    Error error;
    GArray *steps = keep(tour_parse(line, strlen(line), NULL, &error), (GDestroyNotify)g_array_unref);
    assert_works(steps);
    GString *written = keep_string(g_string_new(NULL));
    tour_write_step(written, &g_array_index(steps, TourStep, 0));
    assert_string_equal(written->str, line);
    assert_null(tour_parse(wrong, strlen(wrong), NULL, &error));
    assert_contains(error.text, "line 1: 'roofline' is no panel of memory; allowed: ");
}

TEST(a_picture_opens_on_its_point_and_steps_round) {
    App *app = start_app(replay_setup(), "reduction");
    command_run(app, COMMAND_MODE, lesson_mode_index(state_lesson(&app->state), "interleaved"));
    Steps steps;
    int first = step_on_screen(app, &steps);
    assert_int_equal(first, steps.still);
    assert_true(steps.count > 2);
    for (int taken = 1; taken <= steps.count; taken++) {
        const char *before = screen_text(app);
        press_keys(app, "bracketright");
        assert_int_equal(step_on_screen(app, &steps), (first + taken) % steps.count);
        assert_string_not_equal(screen_text(app), before);
    }
    press_keys(app, "bracketleft");
    app_animate(app, 5000);
    assert_int_equal(step_on_screen(app, &steps), (first + steps.count - 1) % steps.count);
    press_keys(app, "space");
    app_animate(app, 2500);
    assert_int_equal(step_on_screen(app, &steps), first);
}

TEST(a_tour_holds_a_picture_on_its_step_and_a_saves_that) {
    App *app = start_app(replay_setup(), "memory");
    const char lines[] = "reduction interleaved step=3\nreduction interleaved step=999";
    Error error;
    assert_works(app->tour = tour_parse(lines, strlen(lines), NULL, &error));
    press_keys(app, "Page_Down");
    app_animate(app, 5000);
    assert_contains(screen_text(app), "step 3 of ");
    press_keys(app, "bracketright a Page_Down");
    assert_contains(read_whole(scratch("shots/petalscope-tour.txt"), NULL), "reduction interleaved step=4\n");
    Steps steps;
    int last = step_on_screen(app, &steps);
    assert_int_equal(last, steps.count - 1);
}

TEST(every_rungs_reason_fits_under_the_title) {
    enum { MOST_CHARACTERS = 125 };
    for (int l = 0; l < lesson_count(); l++) {
        const Lesson *lesson = lesson_at(l);
        for (const Mode *mode = lesson->modes; mode < lesson->modes + lesson->mode_count; mode++)
            if (g_utf8_strlen(mode->why, -1) > MOST_CHARACTERS)
                flunk("%s: its `why:` is over %d characters", mode->source.path, MOST_CHARACTERS);
    }
}

TEST(guessing_hides_the_reason) {
    App *app = start_app(replay_setup(), "memory");
    press_keys(app, "g Down");
    assert_null(strstr(screen_text(app), state_lesson(&app->state)->modes[1].why));
}

static const char *terms_in(const char *text) {
    const Lesson lesson = {.words = (const Word[]){{"tile", "Its own meaning."}, {0}}};
    g_autoptr(GPtrArray) words = glossary_find(lesson.words, text);
    GString *terms = keep_string(g_string_new(NULL));
    for (unsigned i = 0; i < words->len; i++)
        g_string_append_printf(terms, "%s;", ((const Word *)words->pdata[i])->term);
    return terms->str;
}

TEST(words_are_found_whole_once_and_in_their_order) {
    assert_string_equal(terms_in("Sectors of a warp's tiles, in two warps"), "sector;warp;tile;");
    assert_string_equal(terms_in("divergent embankments, on page 2"), "divergence;");
}

TEST(w_defines_the_words_on_this_screen_only) {
    App *app = start_app(replay_setup(), "memory");
    press_keys(app, "Down w");
    assert_contains(screen_text(app), "32 GPU threads that carry out each instruction together.");
    assert_null(strstr(screen_text(app), "page fault"));
    press_keys(app, "Escape");
    assert_null(strstr(screen_text(app), "the words on this screen"));
}

TEST(a_difference_within_the_noise_is_none) {
    const Lesson *lesson = lesson_at(0);
    g_autoptr(Record) steady = record_new(lesson, 0, &(Settings){0}),
                      noisy = record_new(lesson, 0, &(Settings){0});
    record_set_figure(steady, figure_spread, 0.001);
    record_set_figure(noisy, figure_spread, 0.08);
    assert_string_equal(format_gain(gain_beyond_noise(1.02, steady, steady)).text, "no difference");
    assert_string_equal(format_gain(gain_beyond_noise(1.05, steady, steady)).text, "1.05× faster");
    assert_string_equal(format_gain(gain_beyond_noise(1 / 1.05, steady, noisy)).text, "no difference");
    assert_string_equal(format_gain(gain_beyond_noise(0.5, noisy, noisy)).text, "2.0× slower");
    assert_string_equal(format_gain(gain_beyond_noise(NAN, steady, NULL)).text, "–");
}
