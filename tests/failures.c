// Machines that misbehave. docs/troubleshooting.md names the test for each case; tests/faulty injects them.
#include <signal.h>
#include <string.h>

#include "app/lessons/flowers/database.h"
#include "app/lessons/vecadd/vecadd.h"
#include "app/record/recording_file.h"
#include "tests/faulty/faults.h"
#include "tests/support/display.h"

// The pictures must be right on screen, whichever way they went. It gives standard error.
static const char *window_with(const char *faults) {
    set_variable("PETALSCOPE_FAULT", faults);
    Desktop *desktop = open_window("--mode", "cpu", "--set", "photos=1", "--size", "800x540", "--out",
                                   scratch(faults), "--keys", "space s");
    await_screen(desktop, await_screenshot(text_of("%s/petalscope-flowers-cpu-001.png", scratch(faults))));
    send_signal(desktop, SIGTERM);
    Result result = await_exit(desktop);
    assert_status(result, 0);
    return result.err;
}

TEST(the_displays_gpu_is_picked_and_its_buffer_unregistered_on_exit) {
    const char *said = window_with("pretend-gpu");
    assert_contains(said, "pretend GPU 1 is open");
    assert_contains(said, "unregistered within its GL context");
    assert_null(strstr(said, "through the host"));
}

TEST(gl_on_the_integrated_gpu_goes_through_the_host) {
    const char *said = window_with("pretend-gpu interop-refused");
    assert_contains(said, "through the host, since interop failed: cudaGraphicsGLRegisterBuffer");
    if (!g_getenv("PETALSCOPE_TEST_DISPLAY")) // there, OpenGL runs on NVIDIA's GPU and needs no advice
        assert_contains(said, "__NV_PRIME_RENDER_OFFLOAD=1 __GLX_VENDOR_LIBRARY_NAME=nvidia");
}

TEST(interop_that_fails_later_goes_through_the_host) {
    assert_contains(window_with("pretend-gpu interop-breaks"),
                    "since interop failed: cudaGraphicsMapResources");
}

TEST(interop_that_stays_blank_is_caught_by_the_test_pattern) {
    assert_contains(window_with("pretend-gpu interop-blank"), "a test pattern written by CUDA did not reach");
}

TEST(glew_without_glx_carries_on) {
    assert_null(strstr(window_with("no-glx"), "OpenGL"));
}

TEST(text_scales_with_the_screen) {
    const char *sizes[] = {"960x540", "3840x2160"};
    for (int i = 0; i < 2; i++)
        assert_status(petalscope("shot", "vecadd", "--replay", "builtin", "--size", sizes[i], "-o",
                                 scratch(text_of("%d.png", i))),
                      0);
    g_autoptr(Picture) shrunk = picture_shrunk(read_picture(scratch("1.png")), 960, 540);
    assert_true(worst_block_difference(shrunk, read_picture(scratch("0.png"))) < 16);
}

static Setup *pretend_setup(const char *faults) {
    Setup *setup = copy_of_setup(cpu_setup());
    set_variable("PETALSCOPE_FAULT", faults);
    Error error;
    assert_works(machine_open(&setup->machine, DEVICE_AUTO, false, &error));
    return setup;
}

static void assert_goes_on_without_gpu(App *app, const char *message) {
    await_text(app, message);
    await_text(app, "RECORDED");
    await_text(app, "live pictures, recorded times");
    assert_contains(screen_text(app), "going on with the CPU and the recordings");
    assert_tidy_layout(app, 1024, 768);
}

TEST(a_lost_context_leaves_the_cpu_and_the_recordings) {
    App *app = start_app(pretend_setup("pretend-gpu lost"), "flowers");
    assert_goes_on_without_gpu(app, "The GPU's context is lost");
    press_keys(app, "r 6");
    assert_contains(screen_text(app), "context is lost");
    assert_contains(screen_text(app), "RECORDED");
}

TEST(a_full_gpu_leaves_the_cpu_and_the_recordings_until_it_is_tried_again) {
    App *app = start_app(pretend_setup("pretend-gpu full"), "flowers");
    assert_goes_on_without_gpu(app, "The GPU is out of memory");
    press_keys(app, "r");
    // Only a machine with a GPU starts there.
    assert_int_equal(app->state.choices[0].mode, lesson_mode_index(state_lesson(&app->state), "tuned"));
    await_text(app, "The GPU is out of memory");
    release_early(app); // so that no thread reads the variable while it changes
    app = start_app(pretend_setup("pretend-gpu"), "flowers");
    await_text(app, "a pretend GPU runs no kernel"); // a failure on a healthy GPU is only that mode's
    assert_null(strstr(screen_text(app), "going on"));
}

TEST(gpu_that_is_really_full_is_left_and_taken_back) {
    skip_unless_harm_is_allowed("fills the GPU's memory");
    const Setup *setup = gpu_setup();
    void *hog = keep(gpu_hog(), gpu_unhog);
    assert_non_null(hog);
    App *app = start_app(setup, "reduction"); // never vecadd: managed memory must not be oversubscribed
    await_text(app, "The GPU is out of memory");
    await_text(app, "RECORDED");
    press_keys(app, "1 shift+Tab shift+Tab Right Right Right Right"); // sixteen workers do not fit either
    assert_goes_on_without_gpu(app, "The GPU is out of memory");
    release_early(hog);
    press_keys(app, "4 r");
    await_text(app, "✓ checked");
    assert_contains(screen_text(app), "LIVE");
    assert_null(strstr(screen_text(app), "out of memory"));
}

TEST(gpu_context_lost_in_mid_lesson_leaves_the_window_working) {
    gpu_setup();
    const char *lessons[][2] = {{"flowers", "tuned"}, {"matmul", "naive"}};
    set_variable("PETALSCOPE_FAULT", "");
    for (size_t i = 0; i < G_N_ELEMENTS(lessons); i++) {
        const char *lesson = lessons[i][0], *trigger = text_of("%s/now", lesson);
        set_variable("PETALSCOPE_LOSE_GPU", scratch(trigger));
        Desktop *desktop = open_window(lesson, "--size", "1280x720", "--out", scratch(lesson), "--keys", "s");
        await_screenshot(scratch(text_of("%s/petalscope-%s-%s-001.png", lesson, lesson, lessons[i][1])));
        scratch_file(trigger, "", 0);
        await_log(desktop, "the GPU's context is lost (an illegal memory access");
        xdotool(desktop, "key 2 3 4 5 6 7 8 1 r sleep 3 key space sleep 1 key s");
        await_screen(desktop,
                     await_screenshot(scratch(text_of("%s/petalscope-flowers-cpu-001.png", lesson))));
        xdotool(desktop, "key q");
        assert_status(await_exit(desktop), 0);
    }
}

TEST(without_paging_the_managed_modes_give_the_reason_and_the_recording) {
    Setup *setup = pretend_setup("pretend-gpu");
    json_t *modes = field(json_lines(petalscope("list", "vecadd", "--format", "json").out), 0, "modes");
    assert_contains(text_field(modes, lesson_mode_index(&vecadd_lesson, "prefetch"), "reason"),
                    "under WSL and on Jetson");
    assert_true(json_is_true(field(modes, lesson_mode_index(&vecadd_lesson, "streams"), "available")));
    App *app = start_app(setup, "vecadd");
    assert_contains(screen_text(app), "Recorded, since this system cannot page managed memory");
    assert_contains(screen_text(app), "RECORDED");
}

TEST(gpu_without_its_code_is_named) {
    gpu_setup();
    set_variable("PETALSCOPE_FAULT", "no-kernel-image");
    Result result = petalscope("list");
    assert_status(result, 0);
    assert_contains(result.err, text_of("this build has no code for %s: run make CUDA_ARCH=%d",
                                        gpu_setup()->machine.gpu.name, gpu_setup()->machine.gpu.major));
}

TEST(a_gpu_without_a_toolkit_is_named_in_the_window) {
    if (device_toolkit())
        skip_because("this build has CUDA; `make sanitize` runs it");
    set_variable("PETALSCOPE_DRIVER_FILE", "/dev/null");
    App *app = start_app(pretend_setup(""), "vecadd");
    assert_contains(screen_text(app), "The GPU is unused: built without the CUDA toolkit: install it (nvcc)");
}

// The shipped record of a mode at its defaults, in a recording of its own that a test may change.
static Record *doctored(Setup **setup, const char *lesson_name, const char *mode) {
    Error error;
    *setup = *setup ? *setup : copy_of_setup(cpu_setup());
    if (!(*setup)->replaying)
        assert_works((*setup)->recording = keep(recording_builtin(&error), (GDestroyNotify)recording_free));
    (*setup)->replaying = true;
    const Lesson *lesson = lesson_at(lesson_index(lesson_name));
    Settings defaults = lesson_defaults(lesson);
    return recording_nearest((*setup)->recording, lesson, lesson_mode_index(lesson, mode), &defaults);
}

TEST(streams_that_do_not_overlap_are_shown_so) {
    Setup *setup = NULL;
    record_inherit(doctored(&setup, "vecadd", "streams"), doctored(&setup, "vecadd", "one-stream"));
    App *app = start_app(setup, "vecadd");
    command_run(app, COMMAND_MODE, lesson_mode_index(&vecadd_lesson, "streams"));
    assert_contains(screen_text(app), "too little overlaps, and streams gain nothing");
}

TEST(gpu_streams_that_are_serialised_measure_no_overlap) {
    gpu_setup();
    json_t *rows = json_lines(
        petalscope("bench", "vecadd", "--mode", "streams", "--set", "streams=1", "--format", "json").out);
    assert_near(number_field(rows, 0, "overlap_ms"), 0, 0.01 * number_field(rows, 0, "median_ms"));
}

TEST(a_bandwidth_beyond_the_memorys_is_labelled_as_cached) {
    Setup *setup = NULL;
    Record *record = doctored(&setup, "memory", "copy");
    App *app = start_app(setup, "memory");
    command_run(app, COMMAND_MODE, record->mode);
    assert_null(strstr(screen_text(app), "cached"));
    record_set_figure(record, figure_gb_per_s, 2 * record_figure(record, figure_copy_gb_per_s));
    assert_contains(screen_text(app), "cached");
    assert_tidy_layout(app, 1024, 768);
}

TEST(gpu_data_that_would_fit_in_l2_is_timed_cold) {
    const char *cases[][2] = {{"memory", "copy"}, {"reduction", "tuned"}, {"vecadd", "one-stream"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const Record *record = measure_mode(gpu_setup(), cases[i][0], cases[i][1], "n=2^21");
        assert_true(record_figure(record, figure_gb_per_s) < record_figure(record, figure_copy_gb_per_s));
    }
}

TEST(a_kill_while_recording_leaves_the_earlier_file_whole) {
    const char *path = scratch("lecture.json");
    assert_status(petalscope("bench", "debug", "--replay", "builtin", "--record", path), 0);
    const char *earlier = read_whole(path, NULL);
    set_variable("PETALSCOPE_FAULT", "killed-writing");
    const char *script =
        "ulimit -c 0; ulimit -f 20; exec \"$0\" bench vecadd --replay builtin --record \"$1\"";
    assert_status(run_command("sh", "-c", script, program_path(), path), 128 + SIGXFSZ);
    assert_string_equal(read_whole(path, NULL), earlier);

    Desktop *desktop = open_window("vecadd", "--replay", "builtin", "--size", "640x480", "--record", path);
    send_signal(desktop, SIGKILL);
    assert_status(await_exit(desktop), 128 + SIGKILL);
    assert_string_equal(read_whole(path, NULL), earlier);
}

// All that it prints and writes.
static const char *outputs_under(const char *locale) {
    const char *script =
        "set -e; mkdir \"$1\"; cd \"$1\"; echo 'flowers tuned noise=2.5 deadline=0.75' >tour; "
        "for format in table csv json; do \"$0\" bench --replay builtin --format $format; done; "
        "\"$0\" list --device cpu; \"$0\" bench vecadd --replay builtin --record r.json --trace t.json; "
        "\"$0\" shot memory --replay r.json -o unrecorded.svg --size 800x540; "
        "\"$0\" shot vecadd --replay r.json --set n=1.5e6 -o s.svg --size 800x540 --keys 'shift+s a'; "
        "\"$0\" shot flowers --replay builtin --tour tour --set photos=1 --set deadline=0.25 --keys a -o "
        "../unlike.png; "
        "cat tour *.json *.csv *.txt; cksum *.png *.svg";
    Result result = run_command(text_of("LOCPATH=%s", scratch(".")), text_of("LC_ALL=%s", locale), "sh", "-c",
                                script, program_path(), scratch(text_of("under-%s", locale)));
    assert_status(result, 0);
    return result.out;
}

TEST(decimal_commas_change_no_output) {
    if (!g_file_test("/usr/share/i18n/locales/de_DE", G_FILE_TEST_EXISTS))
        skip_because("the package locales is missing");
    assert_status(run_command("localedef", "-i", "de_DE", "-f", "ISO-8859-1", scratch("de_DE")), 0);
    assert_string_equal(
        run_command(text_of("LOCPATH=%s", scratch(".")), "LC_ALL=de_DE", "locale", "decimal_point").out,
        ",\n");
    const char *plain = outputs_under("C");
    assert_contains(plain, "deadline=0.25");
    assert_true(strcmp(outputs_under("de_DE"), plain) == 0);
}
