// Keys, the menu, and what they put on the screen.
#include <string.h>

#include "app/lessons/flowers/flowers.h"
#include "tests/support/support.h"

TEST(arrows_choose_and_turn_and_reset_undoes_it) {
    App *app = start_app(cpu_setup(), "flowers");
    const Choice *choice = &app->state.choices[0];
    press_keys(app, "Right Right Tab Right Tab Tab shift+Tab Right Down Up Up");
    assert_near(choice->settings.value[FLOWERS_NOISE], 20, 0);
    assert_near(choice->settings.value[FLOWERS_KIND], NOISE_GAUSSIAN, 0);
    assert_near(choice->settings.value[FLOWERS_ROTATE], 15, 0);
    assert_int_equal(choice->mode, 0);
    press_keys(app, "r");
    Settings defaults = lesson_defaults(&flowers_lesson);
    assert_true(settings_equal(&choice->settings, &defaults));
}

TEST(escape_closes_what_is_open_and_never_quits) {
    App *app = start_app(cpu_setup(), "flowers");
    press_keys(app, "o question Escape");
    assert_true(app->state.overlay == OVERLAY_NONE && app->state.timing);
    press_keys(app, "Escape Escape Escape");
    assert_false(app->state.timing || app->state.quit);
    press_keys(app, "q");
    assert_true(app->state.quit);
}

TEST(the_menu_takes_the_arrows_and_runs_its_items) {
    App *app = start_app(cpu_setup(), "flowers");
    press_keys(app, "m Right Down");
    assert_int_equal(app->state.choices[0].mode, 0);
    press_keys(app, "Return");
    assert_int_equal(app->state.choices[0].mode, 1);
    assert_int_equal(app->state.overlay, OVERLAY_NONE);
    press_keys(app, "m Left Up Return");
    assert_true(app->state.quit);
}

TEST(page_down_walks_every_mode_of_every_lesson) {
    App *app = start_app(cpu_setup(), "flowers");
    for (int l = 0; l < lesson_count(); l++)
        for (int mode = 0; mode < lesson_at(l)->mode_count; mode++) {
            assert_int_equal(app->state.lesson, l);
            assert_int_equal(app->state.choices[l].mode, mode);
            press_keys(app, "Page_Down");
        }
    assert_int_equal(app->state.lesson, lesson_count() - 1);
}

TEST(pause_holds_the_screen_and_stepping_goes_back) {
    App *app = start_app(cpu_setup(), "flowers");
    app_settled(app, true);
    press_keys(app, "space");
    const char *held = screen_text(app);
    g_usleep(600000);
    app_refresh(app);
    assert_string_equal(screen_text(app), held);
    press_keys(app, "bracketleft");
    assert_string_not_equal(screen_text(app), held);
}

TEST(d_picks_a_deadline_that_naive_misses_and_tuned_meets) {
    App *app = start_app(cpu_setup(), "flowers");
    press_keys(app, "Down d");
    assert_contains(screen_text(app), "of the answers miss the deadline");
    command_run(app, COMMAND_MODE, lesson_mode_index(&flowers_lesson, "tuned"));
    assert_contains(screen_text(app), "The tuned GPU finds a noisy picture");
}

TEST(the_service_view_shows_the_history_and_the_wall) {
    App *app = start_app(cpu_setup(), "flowers");
    press_keys(app, "v");
    app_settled(app, true);
    assert_contains(screen_text(app), "latency over time");
    assert_true(record_series(app->results.latest, figure_history)->rows > 1);
    assert_true(record_series(app->results.latest, figure_wall)->rows >= RECENT_COUNT);
}

TEST(the_title_tells_of_too_much_noise) {
    App *app = start_app(cpu_setup(), "flowers");
    app_settled(app, true);
    assert_contains(screen_text(app), "points agree");
    assert_null(strstr(screen_text(app), "fails on"));
    for (int i = 0; i < 20; i++)
        press_keys(app, "Right");
    app_settled(app, true);
    assert_contains(screen_text(app), "At 100 % noise the classifier fails on");
}
