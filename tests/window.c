// The real window, driven by real keys and clicks.
#include <signal.h>
#include <string.h>

#include "tests/support/display.h"

static const char *shot_path(const char *mode, int number) {
    return scratch(text_of("shots/petalscope-flowers-%s-%03d.png", mode, number));
}

static Result screen_equals_screenshots(const char *device, const char *mode) {
    scratch_file(text_of("shots/petalscope-flowers-%s-001.png", mode), "taken", 5);
    Desktop *desktop = open_window("--device", device, "--set", "photos=4", "--size", "1280x720", "--out",
                                   scratch("shots"), "--keys", "space s");
    await_title(desktop, text_of("petalscope: flowers / %s", mode));
    const Picture *dark = await_screenshot(shot_path(mode, 2));
    await_screen(desktop, dark);

    xdotool(desktop, "windowsize --sync WINDOW 1024 768 key t bracketleft s");
    const Picture *light = await_screenshot(shot_path(mode, 3));
    assert_int_equal(light->width, 1024);
    assert_true(dark->rgb[0] < 64 && light->rgb[0] > 192);
    await_screen(desktop, light);

    xdotool(desktop, "key Escape q");
    Result result = await_exit(desktop);
    assert_status(result, 0);
    assert_string_equal(run_command("cat", shot_path(mode, 1)).out, "taken");
    assert_null(strstr(result.err, "warning"));
    return result;
}

TEST(the_screen_equals_the_screenshot) {
    screen_equals_screenshots("cpu", "cpu");
}

TEST(gpu_screen_equals_the_screenshot_through_interop) {
    gpu_setup();
    if (!g_getenv("PETALSCOPE_TEST_DISPLAY"))
        skip_because("interop needs PETALSCOPE_TEST_DISPLAY to name a display on the GPU");
    assert_null(strstr(screen_equals_screenshots("auto", "tuned").err, "through the host"));
}

TEST(gpu_pictures_go_through_the_host_when_interop_fails) {
    gpu_setup();
    set_variable("PETALSCOPE_NO_INTEROP", "1");
    assert_contains(screen_equals_screenshots("auto", "tuned").err, "through the host");
}

TEST(keys_and_the_right_click_menu_change_the_mode) {
    Desktop *desktop = open_window("--device", "cpu", "--set", "photos=1", "--size", "1600x1080");
    xdotool(desktop, "key Down");
    await_title(desktop, text_of("petalscope: flowers / %s", lesson_at(0)->modes[1].name));
    xdotool(desktop, "mousemove --window WINDOW 100 100 click 3");
    for (int try = 0;
         capture(desktop)->rgb[3 * (1600 * 100 + 600)] != theme_colour(THEME_DARK, INK_BAR) >> 16; try++) {
        assert_true(try < 100);
        g_usleep(200000);
    }
    xdotool(desktop, "mousemove --window WINDOW 600 186 click 1");
    await_title(desktop, "petalscope: flowers / cpu");
}

TEST(the_pointer_gives_values_and_zooms_and_picks_a_lesson) {
    Desktop *desktop = open_window("vecadd", "--panel", "timeline", "--device", "cpu", "--size", "1920x1080",
                                   "--out", scratch("."), "--keys", "space s");
    const Picture *before = await_screenshot(scratch("petalscope-vecadd-cpu-init-001.png"));
    // The pointer goes to the CPU's first bar, which is there in any recording.
    const char *acts[] = {"mousemove --window WINDOW 700 290",
                          "click 4 click 4 mousemove --window WINDOW 5 5"};
    for (size_t i = 0; i < G_N_ELEMENTS(acts); i++) {
        await_screen(desktop, before);
        xdotool(desktop, "mousemove --window WINDOW 700 290");
        xdotool(desktop, acts[i]);
        for (int try = 0; worst_block_difference(capture(desktop), before) < 60; try++, g_usleep(100000))
            assert_true(try < 100);
        xdotool(desktop,
                i == 0 ? "mousemove --window WINDOW 5 5" : "mousemove --window WINDOW 46 42 click 1");
    }
    await_title(desktop, "petalscope: flowers / cpu");
}

TEST(closing_and_signals_end_it_cleanly) {
    const int signals[] = {0, SIGINT, SIGTERM};
    for (size_t i = 0; i < G_N_ELEMENTS(signals); i++) {
        Desktop *desktop = open_window("--set", "photos=1000", "--size", "640x480"); // still loading
        if (signals[i])
            send_signal(desktop, signals[i]);
        else
            ask_to_close(desktop);
        assert_status(await_exit(desktop), 0);
    }
}

static double least_resident_bytes(Desktop *desktop, int seconds) {
    double least = INFINITY;
    for (int tenth = 0; tenth < 10 * seconds; tenth++, g_usleep(G_USEC_PER_SEC / 10))
        least = fmin(least, resident_bytes(desktop));
    return least;
}

// Software GL allocates a texture for each picture, which can fragment the heap without end. No key is
// pressed, since that makes the program trim its heap.
TEST(new_pictures_do_not_make_the_window_grow) {
    skip_under_address_sanitizer();
    Desktop *desktop =
        open_window("--device", "cpu", "--size", "1280x720", "--out", scratch("."), "--keys", "s");
    await_log(desktop, "saved");
    g_usleep(3 * G_USEC_PER_SEC);
    double early = least_resident_bytes(desktop, 4);
    g_usleep(30 * G_USEC_PER_SEC);
    double late = least_resident_bytes(desktop, 4);
    print_message("%.0f MB, then %.0f MB\n", early / 1e6, late / 1e6);
    assert_true(late < 1.1 * early);
}
