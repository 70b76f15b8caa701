// The code pane, guessing, tours, export and the doctor.
#include <string.h>

#include "app/present/tour.h"
#include "app/present/touring.h"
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

static GArray *parsed(const char *bytes, size_t length) {
    Error error;
    GArray *steps;
    assert_works(steps = keep(tour_parse(bytes, length, NULL, &error), (GDestroyNotify)g_array_unref));
    return steps;
}

// The first release's format, in full. Every later release must open it.
static const char every_feature[] = "\xef\xbb\xbf# a comment\r\n\r\n\tVecAdd  Streams\tN = 2^20 CODE timing "
                                    "baseline=one-stream | Caf\xc3\xa9 #1\r\n"
                                    "flowers service guess whole-code kind=Gaussian # why\rdebug";

TEST(tours_open_as_any_editor_saves_them) {
    size_t length;
    char *wide = keep(g_convert(every_feature + 3, -1, "UTF-16", "UTF-8", NULL, &length, NULL), g_free);
    char *latin = keep(g_convert(every_feature + 3, -1, "CP1252", "UTF-8", NULL, NULL, NULL), g_free);
    GArray *forms[] = {parsed(every_feature, strlen(every_feature)), parsed(wide, length),
                       parsed(latin, strlen(latin))};
    for (size_t i = 0; i < G_N_ELEMENTS(forms); i++) {
        const TourStep *steps = (const TourStep *)forms[i]->data;
        assert_int_equal(forms[i]->len, 3);
        assert_true(steps[0].mode == 4 && steps[0].settings.value[0] == 0x1p20 && steps[0].timing &&
                    steps[0].baseline == 3);
        assert_string_equal(steps[0].title, "Café #1");
        assert_true(g_strcmp0(steps[1].panel, "service") == 0 && steps[1].guess &&
                    steps[1].code == CODE_PANE_WHOLE && steps[1].settings.value[1] == 1);
    }
}

TEST(a_mistake_in_a_tour_is_named_with_its_line) {
    const char *cases[][2] = {{"vecadd\n\nvecad\n", "t.txt: line 3: 'vecad' is no lesson"},
                              {"vecadd fast", "line 1: 'fast' is no mode"},
                              {"\nvecadd n=0", "line 2: n must be"},
                              {"# nothing", "no steps"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        Result result = petalscope("slides", scratch_file("t.txt", cases[i][0], strlen(cases[i][0])), "-o",
                                   scratch("t.pdf"));
        assert_status(result, 1);
        assert_contains(result.err, cases[i][1]);
    }
}

TEST(a_adds_the_screen_and_page_down_brings_it_back) {
    App *app = start_app(cpu_setup(), "vecadd");
    press_keys(app, "a b Down Left c a");
    Error error;
    assert_works(app->tour = tour_open(scratch("shots/petalscope-tour.txt"), &error));
    press_keys(app, "c c");
    const char *before = text_of("%s", format_ms(record_figure(app_record(app), figure_median_ms)).text);
    press_keys(app, "r 6 Page_Down Page_Down Page_Down");
    assert_int_equal(app->tour_step, 1);
    assert_true(app->state.code == CODE_PANE_CHANGES && app->baselines[app->state.lesson]);
    assert_string_equal(format_ms(record_figure(app_record(app), figure_median_ms)).text, before);
}

TEST(the_shipped_tours_open_and_one_becomes_a_pdf_with_real_text) {
    Error error;
    assert_works(keep(tour_open("kernels", &error), (GDestroyNotify)g_array_unref) &&
                 keep(tour_open("flowers", &error), (GDestroyNotify)g_array_unref));
    skip_without_program("pdftotext");
    assert_status(petalscope("slides", "moving-data", "--device", "cpu", "-o", scratch("t.pdf")), 0);
    const char *text = run_command("pdftotext", scratch("t.pdf"), "-").out;
    assert_contains(text, "the trip costs more than the work");
    assert_contains(text, "RECORDED · NVIDIA");
    assert_null(strstr(text, "screenshot"));
    assert_contains(run_command("pdfinfo", scratch("t.pdf")).out, " 21\n");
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
    assert_int_equal(json_array_size(rows), 15);
    assert_contains(text_field(rows, 0, "missing"), "recording stands in");
    assert_contains(text_field(rows, 6, "found"), "no display");
}
