// Tours and settings as people type, paste, save and join them.
#include <string.h>

#include "app/present/tour/tour.h"
#include "tests/support/support.h"

TEST(thousands_marks_are_read_or_called_ambiguous) {
    const Knob whole = {"n", .max = 1e12}, fractional = {"deadline", .max = 1e12, .fractions = true};
    const struct {
        const Knob *knob;
        const char *text;
        double value;
        const char *refusal;
    } cases[] = {{&whole, "16,777,216", 16777216},
                 {&whole, "16.777.216", 16777216},
                 {&whole, "16'777'216", 16777216},
                 {&whole, "1,024", 1024},
                 {&whole, "1.000M", 1e6},
                 {&whole, "1.0", 1},
                 {&fractional, "1.000", 1},
                 {&fractional, "1,000,000.5", 1000000.5},
                 {&whole, "1.000", .refusal = "ambiguous"},
                 {&whole, "+1.000", .refusal = "ambiguous"},
                 {&whole, "16.384", .refusal = "ambiguous"},
                 {&whole, "1,500M", .refusal = "ambiguous"},
                 {&fractional, "1,500", .refusal = "ambiguous"},
                 {&fractional, "0,750", .refusal = "decimals take a point"},
                 {&whole, "16,77,216", .refusal = "in threes"},
                 {&whole, "1,000,00", .refusal = "in threes"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        double value = 0;
        Error error = {""};
        assert_int_equal(knob_parse(cases[i].knob, cases[i].text, &value, &error), !cases[i].refusal);
        assert_near(value, cases[i].value, 0);
        assert_contains(error.text, cases[i].refusal ? cases[i].refusal : "");
    }
}

TEST(the_command_line_takes_a_word_processors_hyphens_and_spaces) {
    const char *plain = petalscope("bench", "offload", "--replay", "builtin", "--mode", "gpu-pooled", "--set",
                                   "fast-math=on", "--set", "n=1048576")
                            .out;
    assert_contains(plain, "gpu-pooled");
    assert_string_equal(petalscope("bench", "offload", "--replay", "builtin", "--mode", "gpu\u2011pooled",
                                   "--set", "fast\u2013math=on\u200b", "--set", "n=1\u202f048\u202f576")
                            .out,
                        plain);
}

// Each step as it would be written, a line each.
static const char *steps_of(const char *tour, GPtrArray *warnings) {
    Error error;
    GArray *steps;
    assert_works(steps =
                     keep(tour_parse(tour, strlen(tour), warnings, &error), (GDestroyNotify)g_array_unref));
    GString *text = keep_string(g_string_new(NULL));
    for (unsigned i = 0; i < steps->len; i++) {
        tour_write_step(text, &g_array_index(steps, TourStep, i));
        g_string_append_c(text, '\n');
    }
    return text->str;
}

TEST(a_pasted_or_joined_tour_equals_a_clean_one) {
    const char *clean = "vecadd one-stream n=4096 whole-code | A \u2013 B\nmemory copy\n";
    const char *forms[] = {
        "vecadd one\u2011stream n=4,096 whole\u2010code | A \u2013 B\nmemory\u00a0co\u00adpy",
        "vecadd one-stream n=4\u2019096 whole-code | A \u2013 B\nmemory copy",
        "vecadd one-stream n=4\u202f096 whole-code | A \u2013 B\nmemory copy",
        "\ufeffvecadd one-stream n=4096 whole-code | A \u2013 B\r\n\ufeffmemory copy\r\n",
        "\ufeffvecadd one-stream n=4096 whole-code | A \u2013 B\ufeffMemory copy",
        "\ufeffvecadd one-stream n=4096 whole-code | A \u2013 B\ufeff# second\nmemory copy"};
    for (size_t i = 0; i < G_N_ELEMENTS(forms); i++)
        assert_string_equal(steps_of(forms[i], NULL), clean);
}

TEST(another_encoding_and_two_modes_get_a_warning_with_their_line) {
    g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
    assert_string_equal(
        steps_of("vecadd prefetch streams\r\n\r\nmemory copy | Caf\xe9\r\n# \x81\x9d", warnings),
        "vecadd streams\nmemory copy | Café\n");
    assert_int_equal(warnings->len, 2);
    assert_contains(warnings->pdata[0], "line 3: it is not UTF-8");
    assert_contains(warnings->pdata[1], "line 1: it names two modes, prefetch and streams");
}

TEST(a_long_title_wraps_and_an_endless_one_is_cut) {
    GString *title = keep_string(g_string_new(NULL));
    while (title->len < 200)
        g_string_append(title, "Overlap hides the download, ");
    App *app = start_app(cpu_setup(), "vecadd");
    app->state.title = g_string_append(title, "and that is all")->str;
    assert_contains(screen_text(app), title->str);
    assert_tidy_layout(app, 1024, 768);
    while (title->len < 100000)
        app->state.title = g_string_append(title, " и так далее")->str;
    assert_contains(screen_text(app), "…\n");
    assert_tidy_layout(app, 1024, 768);
    assert_contains(steps_of(text_of("vecadd | %s", title->str), NULL), title->str);
}

static GBytes *encoded(const char *text, const char *encoding) {
    size_t length;
    char *bytes = g_convert(text, -1, encoding, "UTF-8", NULL, &length, NULL);
    assert_non_null(bytes);
    return keep(g_bytes_new_take(bytes, length), (GDestroyNotify)g_bytes_unref);
}

TEST(a_only_appends_in_the_files_own_encoding_and_line_endings) {
    const char *cases[][3] = {{"CP1251", "# Лекция\r\nmemory copy\r\n", "vecadd streams\r\n"},
                              {"UTF-8", "\ufeff# Лекция\nmemory copy", "\nvecadd streams\n"},
                              {"UTF-16LE", "\ufeff# Лекция\r\nmemory copy", "\r\nvecadd streams\r\n"},
                              {"UTF-16BE", "\ufeffmemory copy\r", "vecadd streams\r"}};
    const TourStep *step =
        (void *)((GArray *)keep(tour_parse("vecadd streams", 14, NULL, NULL), (GDestroyNotify)g_array_unref))
            ->data;
    assert_status(run_script("ln -s tour link"), 0);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        GBytes *before = encoded(cases[i][1], cases[i][0]),
               *after = encoded(text_of("%s%s", cases[i][1], cases[i][2]), cases[i][0]);
        scratch_file("tour", g_bytes_get_data(before, NULL), g_bytes_get_size(before));
        Error error;
        assert_works(tour_append(scratch("link"), step, &error));
        size_t length;
        const char *found = read_whole(scratch("tour"), &length);
        assert_int_equal(length, g_bytes_get_size(after));
        assert_memory_equal(found, g_bytes_get_data(after, NULL), length);
    }
}

TEST(a_step_that_cannot_be_added_whole_changes_nothing) {
    const char *tour = text_of("#%1005s\nvecadd streams\n", ""), *path = scratch_text("tour", tour);
    run_script("ulimit -f 1; petalscope shot --tour tour --keys a -o s.png");
    assert_string_equal(read_whole(path, NULL), tour);
    run_script("chmod 444 tour; petalscope shot --tour tour --keys a -o s.png");
    assert_string_equal(read_whole(path, NULL), tour);
    run_script("chmod 644 tour; petalscope shot --tour tour --keys a -o s.png");
    assert_string_equal(read_whole(path, NULL), text_of("%svecadd streams\n", tour));
}
