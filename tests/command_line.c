// The program as a script sees it.
#include <string.h>
#include <unistd.h>

#include "tests/support/support.h"

TEST(a_wrong_command_line_gets_one_line_and_status_2) {
    const char *cases[][5] = {
        {"allowed: --mode", "--colour"},
        {"allowed: --mode", "-x"},
        {"bench takes no option --theme", "bench", "--theme", "dark"},
        {"--db needs a value", "--db"},
        {"allowed: classify", "flours"},
        {"allowed: flowers", "bench", "flours"},
        {"one word too many", "bench", "flowers", "cpu"},
        {"allowed: cpu", "--mode", "fast"},
        {"from 0 to 100", "--set", "noise=101"},
        {"whole number from 1 to 16", "--set", "workers=1.5"},
        {"specks or gaussian", "--set", "kind=pink"},
        {"knobs: noise, kind", "--set", "volume=11"},
        {"knobs: noise, kind", "--set", "noise"},
        {"table, json or csv", "list", "--format", "xml"},
        {"auto, cpu or", "--device", "gpu"},
        {"allowed here: auto", "--device", "99"},
        {"WxH from", "--size", "1920"},
        {"'F13' is no key", "--keys", "Down F13"},
        {"needs a picture", "classify"},
        {"needs -o", "shot", "flowers"},
        {"must end in", "shot", "-o", "slide.doc"},
        {"'a?b' is no mode", "--mode", "a\nb"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        Result result = petalscope(cases[i][1], cases[i][2], cases[i][3]);
        assert_status(result, 2);
        assert_contains(result.err, cases[i][0]);
        assert_int_equal(line_count(result.err), 1);
        assert_string_equal(result.out, "");
    }
}

TEST(help_and_version_work_anywhere_on_the_line) {
    Result help = petalscope("shot", "--help"), version = petalscope("--version");
    assert_status(help, 0);
    assert_contains(help.out, "--set KNOB=VALUE");
    assert_string_equal(version.out, "petalscope " PETALSCOPE_VERSION "\n");
}

TEST(no_display_points_to_shot) {
    Result result = petalscope("flowers");
    assert_status(result, 1);
    assert_contains(result.err, "no display");
    assert_contains(result.err, "petalscope shot");
}

TEST(list_says_what_can_run_and_why_not) {
    json_t *rows = json_lines(petalscope("list", "--device", "cpu", "--format", "json").out);
    assert_int_equal(json_array_size(rows), lesson_count());
    json_t *modes = field(rows, 0, "modes");
    // Scripts rely on these names. New rungs come after them.
    const char *released[] = {"cpu",        "naive",  "reuse", "on-demand", "float",
                              "precompute", "pinned", "fused", "graph",     "tuned"};
    for (size_t i = 0; i < G_N_ELEMENTS(released); i++)
        assert_string_equal(text_field(modes, i, "name"), released[i]);
    assert_true(json_is_true(field(modes, 0, "available")));
    for (size_t i = 1; i < json_array_size(modes); i++) {
        assert_true(json_is_false(field(modes, i, "available")));
        assert_contains(text_field(modes, i, "reason"), "--device cpu");
    }
    assert_string_equal(text_field(field(rows, 0, "knobs"), 0, "name"), "noise");
}

TEST(an_unused_gpu_gets_a_warning) {
    Result result =
        run_command("CUDA_VISIBLE_DEVICES=", "PETALSCOPE_DRIVER_FILE=/dev/null", program_path(), "list");
    assert_status(result, 0);
    assert_contains(result.err, "WARNING: this machine's NVIDIA GPU is unused");
}

static const char *make_database(void) {
    scratch_picture("db/a.png", painted_flower(0, 400, 300));
    scratch_picture("db/sub/b.jpg", painted_flower(1, 300, 400));
    scratch_picture("db/=c, \"d\".bmp", painted_flower(2, 333, 333));
    scratch_file("db/notes.txt", "not a picture", 13);
    return scratch("db");
}

static void classifies_in_order(const char *device) {
    const char *db = make_database(), *broken = scratch_file("broken.png", "\x89PNG\r\n\x1a\n", 8);
    const char *query = scratch_picture("in/caf\xe9.jpg", painted_flower(1, 500, 500));
    scratch_picture("in/stranger.png", painted_flower(5, 300, 300));
    Result result = petalscope("classify", "--device", device, "--db", db, "--format", "json", broken,
                               scratch("in"), scratch("absent.jpg"), "--", query);
    assert_status(result, 1);
    assert_contains(result.err, "broken.png: the PNG is cut off");
    json_t *rows = json_lines(result.out);
    assert_int_equal(json_array_size(rows), 5);
    assert_string_equal(text_field(rows, 0, "query"), broken);
    assert_contains(text_field(rows, 0, "error"), "cut off");
    assert_string_equal(text_field(rows, 1, "match"), "sub/b.jpg");
    assert_true(number_field(rows, 1, "score") >= 15 && number_field(rows, 1, "ms") > 0);
    assert_true(json_is_false(field(rows, 1, "mirrored")));
    assert_true(json_is_null(field(rows, 2, "match")));
    assert_null(json_object_get(json_array_get(rows, 2), "mirrored"));
    assert_contains(text_field(rows, 3, "error"), "No such file");
    assert_string_equal(text_field(rows, 4, "match"), "sub/b.jpg");
}

TEST(classify_answers_in_order_and_goes_on_past_bad_files) {
    classifies_in_order("cpu");
}

TEST(gpu_classify_answers_the_same) {
    gpu_setup();
    classifies_in_order("0");
}

TEST(a_name_stays_text_in_csv) {
    Result result =
        petalscope("classify", "--db", make_database(), "--format", "csv", scratch("db/=c, \"d\".bmp"));
    assert_status(result, 0);
    assert_true(g_str_has_prefix(result.out, "query,match,score,ms,error,mirrored\n"));
    assert_contains(result.out, ",\"'=c, \"\"d\"\".bmp\",");
}

TEST(a_missing_empty_or_unreadable_database_is_an_error) {
    const char *query = scratch_picture("q.png", noise_picture(1, 8, 8));
    scratch_file("empty/notes.txt", "text", 4);
    scratch_file("broken/x.jpg", "text", 4);
    const char *cases[][2] = {
        {"absent", "No such file"}, {"empty", "holds no"}, {"broken", "none of its pictures"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        Result result = petalscope("classify", "--db", scratch(cases[i][0]), query);
        assert_status(result, 1);
        assert_contains(result.err, text_of("--db %s: ", scratch(cases[i][0])));
        assert_contains(result.err, cases[i][1]);
    }
}

TEST(bench_measures_what_can_run_and_skips_the_rest) {
    Result result =
        petalscope("bench", "flowers", "--device", "cpu", "--set", "photos=2", "--format", "json");
    assert_status(result, 0);
    json_t *rows = json_lines(result.out);
    assert_string_equal(text_field(rows, 0, "source"), "measured");
    assert_true(json_is_true(field(rows, 0, "ok")));
    assert_int_equal(json_integer_value(json_object_get(field(rows, 0, "knobs"), "photos")), 2);
    assert_true(number_field(rows, 0, "p99_known_ms") > 0);
    assert_true(number_field(rows, 0, "p99_ms") >= number_field(rows, 0, "median_ms"));
    assert_true(number_field(rows, 0, "per_s") > 0 && number_field(rows, 0, "samples") >= 3);
    assert_contains(text_field(rows, 1, "skipped"), "--device cpu");
}

TEST(bench_fails_its_check_when_the_answers_are_lost) {
    Result result = petalscope("bench", "flowers", "--mode", "cpu", "--set", "photos=2", "--set", "noise=95",
                               "--format", "json");
    assert_status(result, 1);
    assert_true(json_is_false(field(json_lines(result.out), 0, "ok")));
}

TEST(shot_draws_a_slide_in_either_theme) {
    const char *path = scratch("slide.png");
    assert_status(petalscope("shot", "flowers", "--set", "photos=2", "--size", "1024x768", "--theme", "light",
                             "-o", path),
                  0);
    const Picture *slide = read_picture(path);
    assert_int_equal(slide->width, 1024);
    assert_int_equal(slide->height, 768);
    assert_int_equal(slide->rgb[0], theme_colour(THEME_LIGHT, INK_BACKGROUND) >> 16);
}

TEST(a_write_that_fails_is_reported) {
    Result shot = petalscope("shot", "flowers", "--set", "photos=1", "-o", scratch("absent/slide.png"));
    assert_status(shot, 1);
    assert_contains(shot.err, "absent/slide.png: No such file");
    Result full = run_command("sh", "-c", "\"$0\" list >/dev/full", program_path());
    assert_status(full, 1);
    assert_contains(full.err, "standard output");
}
