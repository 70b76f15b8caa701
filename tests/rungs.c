// A rung is one file: its head, its place in records, its code pane, and the floors that keep it so.
#include <string.h>

#include "app/record/record_json.h"
#include "app/record/recording_file.h"
#include "app/record/rung_file.h"
#include "tests/support/support.h"

TEST(a_head_gives_the_words_and_the_rest_is_the_code) {
    Mode mode;
    Error error;
    assert_works(rung_file_parse(
        "kernels/x/two-step.cu",
        "// petalscope rung\n// place: 5\n// why:  One: first.\n//       Two.\n\n// Idea.\nint x;\n", &mode,
        &error));
    keep(mode.head, (GDestroyNotify)json_delete);
    assert_string_equal(mode.name, "two-step");
    assert_string_equal(mode_says(&mode, "why"), "One: first. Two.");
    assert_string_equal(mode.source.text, "// Idea.\nint x;\n");
    assert_int_equal(mode.source.first_line, 6);

    assert_false(rung_file_parse("a.cu", "// petalscope rung\n// place: 5\nint x;\n", &mode, &error));
    assert_contains(error.text, "a.cu:3: 'int x;' is not `// key: value`");
    assert_false(rung_file_parse("a.cu", "// petalscope rung\n// place: 5\n// place: 6\n", &mode, &error));
    assert_contains(error.text, "`place:` is there twice");
}

// The record of bad-address is made only on a GPU that nobody shares, so it may be older.
TEST(no_shipped_record_is_older_than_its_code) {
    const GPtrArray *records = cpu_setup()->recording->records;
    assert_true(records->len > 0);
    for (unsigned i = 0; i < records->len; i++) {
        const Record *record = records->pdata[i];
        const Mode *mode = &record->lesson->modes[record->mode];
        if (!mode->faults && g_strcmp0(record->source.hash, mode->source.hash) != 0)
            flunk("%s, or a file that it shares, has changed since it was recorded: run `make recording "
                  "LESSONS=%s` on a GPU",
                  mode->source.path, record->lesson->name);
    }
}

TEST(a_record_carries_its_labels_units_machine_and_source) {
    json_t *json = keep(record_to_json(measure_mode(cpu_setup(), "reduction", "cpu", "n=1000")),
                        (GDestroyNotify)json_delete);
    const char *label, *unit, *cpu, *path, *text, *hash;
    assert_int_equal(json_unpack(json, "{s{ss} s{ss} s{ss} s{ss ss ss}}", "rung", "label", &label, "units",
                                 "gb_per_s", &unit, "machine", "cpu", &cpu, "source", "path", &path, "text",
                                 &text, "hash", &hash),
                     0);
    assert_string_equal(label, "cpu");
    assert_string_equal(unit, "GB/s");
    assert_true(g_str_has_suffix(read_whole(path, NULL), text));
    assert_true(*cpu && strlen(hash) == 64);
}

// A copy of a shipped record, as a later build with one more rung would write it.
static json_t *record_of_a_new_rung(const Lesson *lesson, int mode, int number) {
    Settings defaults = lesson_defaults(lesson);
    const Record *shipped = recording_nearest(cpu_setup()->recording, lesson, mode, &defaults);
    if (!shipped)
        flunk("%s is not in the shipped recording", lesson->modes[mode].source.path);
    json_t *json = record_to_json(shipped);
    json_object_set_new(json, "mode", json_sprintf("new-%d", number));
    json_object_set_new(json, "rung",
                        json_pack("{ss ss ss ss ss}", "place", "15", "label", "brand new", "summary",
                                  "a later idea", "why", "It is new. It helps.", "gpus", "1"));
    json_object_set_new(json, "source",
                        json_pack("{ss si ss ss}", "path", "kernels/x/new.cu", "first_line", 1, "text",
                                  "int from_the_future;\n", "hash", "0"));
    return json;
}

TEST(a_recording_can_bring_rungs_that_this_build_lacks) {
    enum { NEW_RUNGS = 10 };
    json_t *records = json_array();
    GString *tour = keep_string(g_string_new(NULL));
    for (int l = 0; l < lesson_count(); l++) {
        for (int number = 0; number < NEW_RUNGS; number++)
            json_array_append_new(records,
                                  record_of_a_new_rung(lesson_at(l), lesson_at(l)->mode_count > 1, number));
        g_string_append_printf(tour, "%s new-3\n", lesson_at(l)->name);
    }
    g_string_append(tour, "reduction new-0 whole-code\n");
    json_t *file =
        keep(json_pack("{ss si so}", "format", "petalscope-recording", "version", 1, "records", records),
             (GDestroyNotify)json_delete);
    assert_int_equal(json_dump_file(file, scratch("r.json"), JSON_COMPACT), 0);
    Result result = run_script("petalscope bench --mode new-9 --replay r.json --format json");
    assert_string_equal(result.err, "");
    assert_int_equal(json_array_size(json_lines(result.out)), lesson_count());

    scratch_text("tour", tour->str);
    assert_status(run_script("petalscope slides tour --replay r.json -o s.pdf"), 0);
    skip_without_program("pdftotext");
    result = run_script("pdftotext s.pdf -");
    assert_contains(result.out, "brand new");
    assert_contains(result.out, "from_the_future");
}

static void assert_on_a_page(const char *pages, const char *line) {
    g_autoptr(GRegex) blank = g_regex_new("\\s", 0, 0, NULL);
    g_autofree char *all = g_regex_replace_literal(blank, pages, -1, 0, "", 0, NULL);
    g_autofree char *wanted = g_regex_replace_literal(blank, line, -1, 0, "", 0, NULL);
    if (!strstr(all, wanted))
        flunk("no page shows '%s'", line);
}

TEST(the_code_pane_shows_every_line_in_pages) {
    App *app = start_app(cpu_setup(), "reduction");
    const Lesson *lesson = state_lesson(&app->state);
    command_run(app, COMMAND_MODE, lesson_mode_index(lesson, "tuned"));
    press_keys(app, "c c");
    assert_contains(screen_text(app), "page 1 of ");
    GString *pages = keep_string(g_string_new(screen_text(app)));
    for (press_keys(app, "bracketright"); !strstr(screen_text(app), "page 1 of ");
         press_keys(app, "bracketright"))
        g_string_append(pages, screen_text(app));
    const char *text = lesson->modes[lesson_mode_index(lesson, "tuned")].source.text;
    for (char **line = keep(g_strsplit(text, "\n", -1), (GDestroyNotify)g_strfreev); *line; line++)
        assert_on_a_page(pages->str, *line);
}

TEST(the_floors_check_names_each_wrong_include) {
    assert_status(run_command("scripts/check-floors"), 0);
    scratch_text("base/a.h", "#include \"app/record/b.h\"\n");
    scratch_text("ui/b.c", "#include \"base/a.h\"\n#include \"kernels/device/device.h\"\n");
    scratch_text("app/lessons/one/c.c", "#include \"kernels/one/c.h\"\n#include \"kernels/two/c.h\"\n");
    scratch_text("app/lessons/two/c.c", "");
    scratch_text("kernels/one/c.h", "");
    Result result = run_command("scripts/check-floors", scratch("."));
    assert_status(result, 1);
    assert_int_equal(line_count(result.err), 3);
    assert_contains(result.err, "base/a.h:1: it may not include app/record/b.h");
    assert_contains(result.err, "ui/b.c:2: ");
    assert_contains(result.err, "that belongs to the lesson two");
}

// The first release recorded neither source nor units, nor the pictures that now come from the CPU runner.
TEST(an_old_record_gets_this_builds_units_and_pictures) {
    skip_without_cpu_runner();
    const char *old =
        "{\"format\":\"petalscope-recording\",\"version\":1,\"records\":[{\"lesson\":\"memory\","
        "\"mode\":\"transpose-shared\",\"knobs\":{},\"device\":\"A GPU\",\"date\":\"2026-01-01\",\"ok\":true,"
        "\"figures\":{\"median_ms\":1},\"series\":{},\"texts\":{},\"spans\":[]}]}";
    Setup *setup = copy_of_setup(cpu_setup());
    Error error;
    assert_works(setup->recording = keep(recording_read(scratch_text("old.json", old), &error),
                                         (GDestroyNotify)recording_free));
    setup->replaying = true;
    const Record *record = setup->recording->records->pdata[0];
    assert_string_equal(record_series(record, figure_median_ms)->unit, "ms");
    App *app = start_app(setup, "memory");
    command_run(app, COMMAND_MODE, record->mode);
    assert_contains(screen_text(app), "a 32-way bank conflict");
    press_keys(app, "c c");
    assert_contains(screen_text(app), "__shared__");
}

TEST(the_build_calls_the_last_function_however_the_file_is_typed) {
    const char *ends[] = {" {\n}\n", " { // a comment\n}\n", "\r\n{\r\n}\r\n"};
    scratch_text("x/problem/adapter.cuh", "");
    for (size_t i = 0; i < G_N_ELEMENTS(ends); i++) {
        const char *path = scratch_text("x/a.cu", text_of("// petalscope rung\n\n__global__ void k(int n) "
                                                          "{\n}\n\nvoid go(const float *in,\n    size_t n)%s",
                                                          ends[i]));
        assert_contains(run_command("scripts/rung", "wrapper", path).out, "#define RUNG_CALL go(in,n)\n");
    }
}
