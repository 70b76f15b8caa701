// Recordings: the file, the shipped one, and replay.
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#include "app/lessons/vecadd/vecadd.h"
#include "app/record/recording_file.h"
#include "base/gzip.h"
#include "tests/support/support.h"

static Setup *replaying(Recording *recording) {
    Setup *setup = copy_of_setup(cpu_setup());
    setup->recording = recording;
    setup->replaying = true;
    return setup;
}

static Recording *written_and_read(const Recording *recording, const char *name) {
    Error error;
    Recording *again;
    assert_works(recording_write(recording, scratch(name), &error));
    assert_works(again = recording_read(scratch(name), &error));
    return keep(again, (GDestroyNotify)recording_free);
}

TEST(a_recording_read_back_draws_the_same_picture) {
    Recording *shipped = cpu_setup()->recording;
    Recording *again = written_and_read(written_and_read(shipped, "r.json.gz"), "r.json");
    assert_int_equal(again->records->len, shipped->records->len);
    assert_status(run_command("gzip", "-t", scratch("r.json.gz")), 0);
    App *apps[] = {start_app(replaying(shipped), "vecadd"), start_app(replaying(again), "vecadd")};
    for (int l = 1; l < lesson_count(); l++)
        for (int mode = 0; mode < lesson_at(l)->mode_count; mode++) {
            for (int i = 0; i < 2; i++) {
                command_run(apps[i], COMMAND_LESSON, l);
                command_run(apps[i], COMMAND_MODE, mode);
            }
            assert_true(draws_alike(apps[0], apps[1]));
        }
    press_keys(apps[0], "2");
    press_keys(apps[1], "2 bracketright");
    assert_false(draws_alike(apps[0], apps[1]));
}

TEST(what_bench_measures_it_replays) {
    const char *path = scratch("live.json");
    json_t *live = json_lines(petalscope("bench", "flowers", "--mode", "cpu", "--set", "photos=1", "--record",
                                         path, "--format", "json")
                                  .out);
    json_t *replayed = json_lines(petalscope("bench", "--replay", path, "--format", "json").out);
    assert_string_equal(text_field(replayed, 0, "source"), "recorded");
    assert_near(number_field(replayed, 0, "median_ms"), number_field(live, 0, "median_ms"),
                1e-5 * number_field(live, 0, "median_ms"));
    assert_true(json_equal(field(replayed, 0, "knobs"), field(live, 0, "knobs")));
    assert_contains(text_field(replayed, 1, "skipped"), "not in the recording");
}

TEST(the_shipped_recording_has_every_mode_and_is_small) {
    double bytes = 0;
    for (int l = 0; l < lesson_count(); l++) {
        const Lesson *lesson = lesson_at(l);
        Settings defaults = lesson_defaults(lesson);
        for (int mode = 0; mode < lesson->mode_count; mode++) {
            const Record *record = recording_nearest(cpu_setup()->recording, lesson, mode, &defaults);
            if (lesson->modes[mode].gpus < 2 && !(record && record->ok && record_is_at(record, &defaults)))
                flunk("%s / %s is not recorded at its defaults", lesson->name, lesson->modes[mode].name);
        }
        bytes += g_ascii_strtod(
            run_command("stat", "-c%s", text_of("assets/recordings/%s.json.gz", lesson->name)).out, NULL);
    }
    assert_true(bytes > 1e4 && bytes < 3e6);
}

TEST(without_a_gpu_the_recording_stands_in_and_knobs_step_through_it) {
    App *app = start_app(cpu_setup(), "vecadd");
    assert_contains(screen_text(app), "RECORDED");
    assert_contains(screen_text(app), "GPU faults");
    const double *n = &app->state.choices[app->state.lesson].settings.value[VECADD_KNOB_N];
    press_keys(app, "Right");
    assert_near(*n, 0x1p26, 0);
    press_keys(app, "Right");
    assert_contains(screen_text(app), "no higher value of n");
    press_keys(app, "Left Left b Down");
    assert_near(*n, 0x1p22, 0);
    assert_contains(screen_text(app), "\nbaseline\n");
    press_keys(app, "3 Down Down Down");
    assert_contains(screen_text(app), "schematic");
    assert_contains(screen_text(app), "needs two GPUs");
}

TEST(every_recorded_screen_is_tidy) {
    const Recording *shipped = cpu_setup()->recording;
    App *app = start_app(replaying(cpu_setup()->recording), "vecadd");
    for (unsigned i = 0; i < shipped->records->len; i++) {
        const Record *record = shipped->records->pdata[i];
        if (record->lesson->streams)
            continue;
        app->state.lesson = lesson_index(record->lesson->name);
        app->state.choices[app->state.lesson] = (Choice){record->mode, 0, record->settings};
        app_follow_state(app, false);
        assert_tidy_layout(app, 800, 540);
    }
}

TEST(bench_prints_recorded_figures_only_under_replay) {
    json_t *live = json_lines(petalscope("bench", "vecadd", "--device", "cpu", "--format", "json").out);
    assert_contains(text_field(live, 0, "skipped"), "--device cpu");
    json_t *rows = json_lines(
        petalscope("bench", "vecadd", "--replay", "builtin", "--set", "n=1e6", "--format", "json").out);
    assert_int_equal(json_array_size(rows), vecadd_lesson.mode_count);
    assert_int_equal(json_integer_value(json_object_get(field(rows, 4, "knobs"), "n")), 1 << 20);
    assert_contains(text_field(rows, 4, "device"), "NVIDIA");
}

TEST(a_trace_has_a_track_a_stream) {
    assert_status(petalscope("bench", "vecadd", "--mode", "streams", "--replay", "builtin", "--trace",
                             scratch("t.json")),
                  0);
    json_auto_t *trace = json_load_file(scratch("t.json"), 0, NULL);
    json_t *events = json_object_get(trace, "traceEvents");
    int streams = 0, kernels = 0;
    for (size_t i = 0; i < json_array_size(events); i++)
        if (strcmp(text_field(events, i, "ph"), "M") == 0)
            streams += g_str_has_prefix(json_string_value(json_object_get(field(events, i, "args"), "name")),
                                        "stream ");
        else
            kernels +=
                strcmp(text_field(events, i, "cat"), "kernel") == 0 && number_field(events, i, "dur") > 0;
    assert_int_equal(streams, vecadd_lesson.knobs[VECADD_KNOB_STREAMS].initial);
    assert_int_equal(kernels, vecadd_lesson.knobs[VECADD_KNOB_CHUNKS].initial);
}

static void is_refused(const char *path, const char *cause) {
    Result result = petalscope("bench", "--replay", path);
    assert_status(result, 1);
    assert_contains(result.err, path);
    assert_contains(result.err, cause);
    assert_int_equal(line_count(result.err), 1);
}

// The first release's format, in full. Every later release must open it.
static const char version_1[] = "{\"format\":\"petalscope-recording\",\"version\":1,\"records\":[{\"lesson\":"
                                "\"vecadd\",\"mode\":\"streams\","
                                "\"knobs\":{\"n\":1024},\"device\":\"A "
                                "GPU\",\"date\":\"2026-12-25\",\"ok\":true,\"figures\":{\"median_ms\":1.5,"
                                "\"spread\":null},\"series\":{\"pages\":{\"columns\":3,\"values\":[0,7,1]}},"
                                "\"texts\":{\"traced_by\":\"CUPTI\"},"
                                "\"spans\":[[\"kernel\",\"stream 1\",\"add\",0,1.25]]}]}";

static const char *edited(const char *from, const char *to) {
    g_autoptr(GString) text = g_string_new(version_1);
    assert_int_equal(g_string_replace(text, from, to, 1), 1);
    return scratch_file("edited.json", text->str, text->len);
}

TEST(version_1_opens_whole) {
    Error error;
    g_autoptr(Recording) recording = recording_new();
    assert_works(recording_parse(recording, version_1, strlen(version_1), &error));
    const Record *record = recording->records->pdata[0];
    assert_near(record->settings.value[VECADD_KNOB_N], 1024, 0);
    assert_near(record_figure(record, figure_median_ms), 1.5, 0);
    assert_near(series_at(record_series(record, figure_pages), 0, 1), 7, 0);
    assert_string_equal(record_text(record, figure_traced_by), "CUPTI");
    assert_near(g_array_index(record->spans, Span, 0).end_ms, 1.25, 0);
    assert_status(petalscope("shot", "--replay", edited("[0,7,1]", "[0,1e9,-4]"), "-o", scratch("odd.png")),
                  0);
}

TEST(a_damaged_newer_or_oversized_recording_is_refused) {
    is_refused(scratch("absent.json"), "No such file");
    is_refused(scratch_file("cut.json", version_1, 100), "damaged");
    is_refused(scratch_file("other.json", "[]", 2), "no petalscope recording");
    is_refused(edited("\"version\":1", "\"version\":2"), "newer petalscope");
    is_refused(edited("1024", "-1"), "record 1: n must be");
    is_refused(edited("[0,7,1]", "[0,7]"), "series 'pages'");
    is_refused(edited("0,1.25", "2,1.25"), "span 1");
    is_refused(edited("\"ok\":true,", ""), "ok");
    assert_status(
        run_command("sh", "-c", "head -c 2000 assets/recordings/vecadd.json.gz >\"$0\"", scratch("cut.gz")),
        0);
    is_refused(scratch("cut.gz"), "cut off");
    assert_int_equal(truncate(scratch_file("huge.json", "", 0), MAX_RECORDING_BYTES + 1), 0);
    is_refused(scratch("huge.json"), "over 256 MB");
    assert_status(run_command("gzip", "-1", scratch("huge.json")), 0);
    is_refused(scratch("huge.json.gz"), "over 256 MB");
}

TEST(recordings_that_were_joined_are_read_whole) {
    scratch_text("a.json", version_1);
    scratch_text("b.json", text_of("\xef\xbb\xbf%s\r\n", read_whole(edited("streams", "prefetch"), NULL)));
    assert_status(run_script("cat a.json b.json >both.json; gzip -k a.json b.json; cat ?.json.gz >both.gz; "
                             "cat a.json.gz b.json >mixed.gz"),
                  0);
    const char *names[] = {"both.json", "both.gz"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        Error error;
        const Recording *both;
        assert_works(both = keep(recording_read(scratch(names[i]), &error), (GDestroyNotify)recording_free));
        assert_int_equal(both->records->len, 2);
    }
    is_refused(scratch("mixed.gz"), "corrupt");
}

TEST(an_unknown_knob_in_a_record_gets_a_warning) {
    Result result = petalscope("bench", "--replay", edited("\"n\":1024", "\"n\":1024,\"colour\":3"));
    assert_status(result, 0);
    assert_contains(result.err, "vecadd has no knob 'colour'");
}

TEST(a_newer_version_is_named_even_after_its_records) {
    is_refused(
        scratch_text("sorted.json", "{\"format\":\"petalscope-recording\",\"records\":[7],\"version\":2}"),
        "newer petalscope");
}

// 32 MB of text each. Parsed whole, any of them would run into the limit of 200 MB.
TEST(a_small_file_that_unpacks_to_millions_of_values_is_refused_in_little_memory) {
    skip_under_address_sanitizer();
    const char *cases[][3] = {{"\"records\":[", "{},", "record 1"},
                              {"\"records\":[{\"spans\":[", "[],", "far more parts"},
                              {"\"other\":[", "10,", "far more parts"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const char *make =
            text_of("{ echo '{\"format\":\"petalscope-recording\",%s'; yes '%s' | head -n 8000000; } "
                    "| gzip -1 >vast.gz",
                    cases[i][0], cases[i][1]);
        assert_status(run_script(make), 0);
        assert_contains(run_script("ulimit -d 200000; petalscope bench --replay vast.gz").err, cases[i][2]);
    }
}

TEST(a_recording_of_many_megabytes_opens_whole) {
    enum { RECORDS = 40000 };
    const char *record = strchr(version_1, '[') + 1;
    GString *text = keep_string(g_string_new_len(version_1, record - version_1));
    for (int i = 0; i < RECORDS; i++)
        g_string_append_printf(text, "%s%.*s", i ? ",\n" : "", (int)strlen(record) - 2, record);
    Error error;
    assert_works(gzip_write(scratch("long.json.gz"), g_string_append(text, "]}")->str, &error));
    g_autoptr(Recording) recording = recording_read(scratch("long.json.gz"), &error);
    assert_works(recording);
    assert_int_equal(recording->records->len, RECORDS);
}

TEST(slices_on_a_track_nest_or_stay_apart) {
    assert_status(petalscope("bench", "--replay", "builtin", "--trace", scratch("t.json")), 0);
    json_auto_t *trace = json_load_file(scratch("t.json"), 0, NULL);
    json_t *events = json_object_get(trace, "traceEvents");
    g_autoptr(GArray) slices = g_array_new(false, false, sizeof(long long[3]));
    for (size_t i = 0; i < json_array_size(events); i++) {
        if (strcmp(text_field(events, i, "ph"), "X") != 0)
            continue;
        long long start = llround(1e3 * number_field(events, i, "ts"));
        long long slice[3] = {llround(1e6 * number_field(events, i, "pid") + number_field(events, i, "tid")),
                              start, start + llround(1e3 * number_field(events, i, "dur"))};
        g_array_append_vals(slices, slice, 1);
    }
    const long long(*all)[3] = (const void *)slices->data;
    assert_true(slices->len > 1000);
    for (unsigned a = 0; a < slices->len; a++)
        for (unsigned b = 0; b < slices->len; b++)
            assert_false(all[a][0] == all[b][0] && all[a][1] < all[b][1] && all[b][1] < all[a][2] &&
                         all[a][2] < all[b][2]);
}

TEST(recording_nothing_leaves_the_earlier_file) {
    const char *path = scratch_text("kept.json", version_1);
    assert_status(petalscope("bench", "vecadd", "--device", "cpu", "--record", path), 1);
    assert_string_equal(run_command("cat", path).out, version_1);
    assert_contains(petalscope("bench", "--record", scratch("absent/r.json")).err,
                    "absent/r.json: No such file");
}
