// The code pane, guessing, export and the doctor.
#include <string.h>

#include "app/screen/source.h"
#include "tests/support/support.h"

TEST(every_mode_has_its_lines_and_its_sentence) {
    App *app = start_app(cpu_setup(), "vecadd");
    app->state.code = CODE_PANE_CHANGES;
    for (int l = 0; l < lesson_count(); l++)
        for (int mode = 0; mode < lesson_at(l)->mode_count; mode++) {
            const Mode *rung = &lesson_at(l)->modes[mode];
            if (!*rung->source.text || !g_regex_match_simple("^.+\\.$", rung->why, 0, 0))
                flunk("%s lacks its code or its sentence", rung->source.path);
            command_run(app, COMMAND_LESSON, l);
            command_run(app, COMMAND_MODE, mode);
            assert_tidy_layout(app, 1024, 768);
        }
}

TEST(the_code_pane_shows_what_changed_and_what_the_kernel_takes) {
    App *app = start_app(cpu_setup(), "reduction");
    press_keys(app, "Down Down c");
    assert_contains(screen_text(app), "what changed from strided");
    assert_contains(screen_text(app), " registers, ");
    press_keys(app, "c");
    assert_contains(screen_text(app), "kernels/reduction/sequential.cu");
}

TEST(guessing_hides_the_next_result_everywhere) {
    App *app = start_app(cpu_setup(), "transfers");
    press_keys(app, "Down");
    const char *figure = text_of("\n%s\n", format_ms(record_figure(app_record(app), figure_median_ms)).text);
    press_keys(app, "Up g");
    assert_null(strstr(screen_text(app), figure));
    press_keys(app, "Down o");
    assert_null(strstr(screen_text(app), figure));
    assert_null(strstr(screen_text(app), "× faster"));
    press_keys(app, "g");
    assert_contains(screen_text(app), figure);
}

TEST(shot_writes_vectors_and_the_bare_figure) {
    assert_status(petalscope("shot", "vecadd", "--device", "cpu", "-o", scratch("s.SVG")), 0);
    assert_null(strstr(run_command("cat", scratch("s.SVG")).out, "<image"));
    skip_without_program("pdftotext");
    assert_status(petalscope("shot", "vecadd", "--device", "cpu", "--bare", "-o", scratch("s.pdf")), 0);
    const char *text = run_command("pdftotext", scratch("s.pdf"), "-").out;
    assert_contains(text, "GPU memory");
    assert_contains(text, "recorded on NVIDIA");
    assert_null(strstr(text, "time once a and b are filled"));
    assert_null(strstr(text, "checked"));
}

TEST(shot_writes_a_video_or_says_what_it_needs) {
    assert_contains(run_command("PATH=/absent", program_path(), "shot", "vecadd", "--device", "cpu", "-o",
                                scratch("v.mp4"))
                        .err,
                    "install the package ffmpeg");
    skip_without_program("ffmpeg");
    assert_status(
        petalscope("shot", "reduction", "--device", "cpu", "--size", "481x271", "-o", scratch("v.gif")), 0);
    assert_true(g_str_has_prefix(run_command("head", "-c6", scratch("v.gif")).out, "GIF89a"));
}

static void await_toast(App *app, const char *part) {
    for (int try = 0; !strstr(app->toast, part); try++, g_usleep(20000)) {
        assert_true(try < 3000);
        app_refresh(app);
    }
}

TEST(shift_s_saves_three_files_and_a_bad_folder_is_survived) {
    App *app = start_app(cpu_setup(), "vecadd");
    scratch_file("shots/petalscope-vecadd-cpu-init-001.csv", "taken", 5);
    press_keys(app, "shift+s");
    await_toast(app, "002.png");
    assert_contains(run_command("cat", scratch("shots/petalscope-vecadd-cpu-init-002.csv")).out,
                    "vecadd,streams,recorded,NVIDIA");
    assert_string_equal(run_command("head", "-c4", scratch("shots/petalscope-vecadd-cpu-init-002.pdf")).out,
                        "%PDF");
    app->out_folder = scratch("shots/petalscope-vecadd-cpu-init-001.csv/within");
    press_keys(app, "s");
    await_toast(app, "cannot make the folder");
}

// A limit on the size of files fails a write part of the way through, as a full disk does.
TEST(a_full_disk_leaves_no_half_file) {
    const char *path = scratch_file("full/slide.png", "earlier", 7);
    Result result = run_command(
        "sh", "-c",
        "ulimit -f 8; exec \"$0\" shot vecadd --device cpu -o \"$1\" --out \"${1%/*}\" --keys shift+s",
        program_path(), path);
    assert_status(result, 1);
    assert_contains(result.err, "slide.png: File too large");
    assert_string_equal(run_command("ls", "-A", scratch("full")).out, "slide.png\n");
    assert_string_equal(run_command("cat", path).out, "earlier");
}

TEST(the_doctor_passes_a_machine_that_can_replay) {
    Result result = petalscope("doctor", "--device", "cpu", "--format", "json");
    assert_status(result, 0);
    json_t *rows = json_lines(result.out);
    assert_true(json_array_size(rows) >= 15);
    assert_contains(text_field(rows, 0, "missing"), "recording stands in");
    assert_contains(result.out, "no display");
}
