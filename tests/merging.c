// --record adds to a recording, and saves what was measured however the command ends.
#include <signal.h>
#include <string.h>

#include "app/lessons/debug/debug.h"
#include "app/record/recording_file.h"
#include "base/child.h"
#include "base/host.h"
#include "tests/support/display.h"

#define SMALL_SUM "petalscope bench reduction --mode cpu --set n=1000 "

static const char *record_of(const char *mode, const char *knobs, const char *device, double rate) {
    return text_of(
        "{\"lesson\":\"reduction\",\"mode\":\"%s\",\"knobs\":{%s},\"device\":\"%s\",\"date\":\"2026-01-01\","
        "\"ok\":true,\"figures\":{\"median_ms\":1,\"gb_per_s\":%g},\"series\":{},\"texts\":{},\"spans\":[]}",
        mode, knobs, device, rate);
}

static const char *recording_file(const char *name, const char *const *records) {
    const char *joined = keep(g_strjoinv(",", (char **)records), g_free);
    return scratch_text(name, text_of("{\"format\":\"petalscope-recording\",\"version\":1,\"course\":\"HPC\","
                                      "\"records\":[%s]}",
                                      joined));
}
#define RECORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

static Recording *opened(const char *name) {
    Error error;
    Recording *recording;
    assert_works(recording = keep(recording_read(scratch(name), &error), (GDestroyNotify)recording_free));
    return recording;
}

TEST(a_record_replaces_only_its_own_like) {
    const char *staying[] = {record_of("cpu", "\"n\":2000", host_name(), 1),
                             record_of("cpu", "\"n\":1000", "Another CPU", 2),
                             record_of("cpu", "\"n\":1000,\"colour\":3", host_name(), 3),
                             record_of("cpu", "\"n\":1000,\"type\":\"half\"", host_name(), 4),
                             record_of("tuned", "\"n\":1000", "A GPU", 5),
                             "{\"lesson\": \"scan\", \"precise\": 0.12345678901234567}"};
    const char *replaced = record_of("cpu", "\"n\":1000", host_name(), 6);
    const char *path = recording_file(
        "r.json", RECORDS(staying[0], staying[1], staying[2], replaced, staying[3], staying[4], staying[5]));
    Result result = run_script(SMALL_SUM "--record r.json");
    assert_status(result, 0);
    assert_contains(result.err, "mixes machines: reduction was recorded on Another CPU");
    const char *merged = read_whole(path, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(staying); i++)
        assert_contains(merged, staying[i]);
    assert_null(strstr(merged, replaced));
    json_auto_t *whole = json_loads(merged, 0, NULL);
    assert_int_equal(json_array_size(json_object_get(whole, "records")), G_N_ELEMENTS(staying) + 1);
    assert_string_equal(json_string_value(json_object_get(whole, "course")), "HPC");
}

TEST(one_machines_cpu_and_gpu_are_no_mix) {
    recording_file("r.json", RECORDS(record_of("tuned", "", "A GPU", 1)));
    assert_string_equal(run_script(SMALL_SUM "--record r.json").err, "");
    assert_string_equal(run_script("petalscope bench --replay r.json").err, "");
}

TEST(runs_that_end_together_all_get_in) {
    assert_status(run_script("for lesson in vecadd transfers memory debug; do "
                             "petalscope bench $lesson --replay builtin --record r.json.gz & done; wait"),
                  0);
    assert_int_equal(opened("r.json.gz")->records->len, 5 + 3 + 7 + 4);
}

TEST(a_file_that_is_no_recording_is_refused_before_measuring) {
    const char *contents[] = {"my notes\n", "{\"traceEvents\":[]}",
                              "{\"format\":\"petalscope-recording\",\"version\":2}"};
    for (size_t i = 0; i < G_N_ELEMENTS(contents); i++) {
        const char *path = scratch_text("notes", contents[i]);
        Result result = run_script(SMALL_SUM "--format json --record notes");
        assert_status(result, 1);
        assert_contains(result.err, "notes is left as it is");
        assert_string_equal(result.out, "");
        assert_string_equal(read_whole(path, NULL), contents[i]);
    }
    assert_status(run_script(": >empty; " SMALL_SUM "--record empty"), 0);
    assert_int_equal(opened("empty")->records->len, 1);
}

TEST(a_helper_program_adds_to_a_recording_too) {
    const char *helper = keep(helper_path("petalscope-acc"), g_free);
    if (!helper)
        skip_because("petalscope-acc is not built");
    recording_file("r.json", RECORDS(record_of("tuned", "", "A GPU", 1)));
    scratch_text("notes", "mine");
    const char *run = text_of(
        "ASAN_OPTIONS=detect_leaks=0 ACC_DEVICE_TYPE=host '%s' --set n=8 --budget 0 --record", helper);
    assert_status(run_script(text_of("%s r.json && %s r.json", run, run)), 0);
    assert_int_equal(opened("r.json")->records->len, 2);
    assert_contains(run_script(text_of("%s notes", run)).err, "notes is left as it is");
}

TEST(a_replay_shows_one_machine_and_names_it) {
    recording_file("r.json",
                   RECORDS(record_of("cpu", "", "A CPU", 11), record_of("shuffle", "", "First GPU", 222),
                           record_of("tuned", "", "First GPU", 333),
                           record_of("tuned", "", "Second GPU", 444)));
    Result result = run_script("petalscope bench --replay r.json --mode tuned --format json");
    assert_contains(result.err, "several machines (A CPU, First GPU, Second GPU)");
    assert_string_equal(text_field(json_lines(result.out), 0, "device"), "Second GPU");

    Setup *setup = copy_of_setup(cpu_setup());
    *setup = (Setup){setup->machine, .lesson_data = setup->lesson_data, .recording = opened("r.json"),
                     .replaying = true};
    App *app = start_app(setup, "reduction");
    press_keys(app, "Down Down Down");
    assert_contains(screen_text(app), "RECORDED · First GPU");
    assert_contains(screen_text(app), "\n333\n");
    press_keys(app, "Down");
    assert_contains(screen_text(app), "RECORDED · Second GPU");
    assert_contains(screen_text(app), "CPU: A CPU");
    assert_null(strstr(screen_text(app), "\n222\n"));
    assert_tidy_layout(app, 1024, 768);
}

TEST(a_remake_drops_the_old_records_unless_a_mode_cannot_run) {
    const char *old_sum = record_of("cpu", "\"n\":5", "Another CPU", 1);
    recording_file("r.json", RECORDS(old_sum));
    assert_status(run_script(SMALL_SUM "--record r.json --remake"), 0);
    assert_int_equal(opened("r.json")->records->len, 1);
    assert_string_equal(((Record *)opened("r.json")->records->pdata[0])->device, host_name());

    const char *before =
        read_whole(recording_file("r.json", RECORDS(old_sum, record_of("tuned", "", "A GPU", 1))), NULL);
    Result result = run_script("petalscope bench reduction --set n=1000 --record r.json --remake");
    assert_status(result, 1);
    assert_contains(result.err, "it has reduction / tuned, which did not run");
    assert_status(run_script("petalscope bench reduction --replay builtin --record r.json --remake"), 2);
    assert_string_equal(read_whole(scratch("r.json"), NULL), before);
}

TEST(a_tours_baseline_from_another_machine_is_named_as_missing) {
    recording_file("r.json",
                   RECORDS(record_of("shuffle", "", "A GPU", 1), record_of("tuned", "", "B GPU", 2)));
    scratch_text("tour", "reduction tuned baseline=shuffle\n");
    assert_contains(run_script("petalscope slides tour --replay r.json --size 320x240 -o out").err,
                    "No baseline: shuffle was not recorded on this machine");
}

TEST(a_remake_keeps_the_record_of_the_real_fault) {
    assert_status(run_script("petalscope bench debug --replay builtin --record r.json"), 0);
    g_autoptr(Recording) harmless = recording_new();
    for (Bug bug = BUG_UNINITIALISED; bug < BUGS; bug++) {
        g_autoptr(Record) record = record_new(&debug_lesson, bug, &(Settings){{0}});
        g_strlcpy(record->device, "New GPU", sizeof record->device);
        recording_add(harmless, record);
    }
    Error error;
    assert_works(recording_remake(harmless, scratch("r.json"), &error));
    const GPtrArray *records = opened("r.json")->records;
    assert_int_equal(records->len, BUGS);
    assert_contains(record_text(records->pdata[0], figure_line), "= *best;");
}

// The first row is the C loop's. Many variations would follow it.
#define LONG_BENCH \
    "\"$0\" bench reduction --set n=1000 --variations --format json --device cpu --record r.json"

TEST(a_closed_pipe_ends_a_bench_with_its_records_saved) {
    assert_string_equal(run_script(LONG_BENCH " | true; echo ${PIPESTATUS[0]}").out,
                        text_of("%d\n", 128 + SIGPIPE));
    assert_int_equal(opened("r.json")->records->len, 1);
}

TEST(a_signal_ends_a_bench_with_its_records_saved) {
    const int signals[] = {SIGINT, SIGTERM, SIGHUP};
    for (size_t i = 0; i < G_N_ELEMENTS(signals); i++) {
        const char *script =
            text_of("rm -f r.json; coproc { exec env --default-signal " LONG_BENCH "; }; pid=$!; "
                    "read -r <&${COPROC[0]}; kill -%d $pid; wait $pid",
                    signals[i]);
        assert_status(run_script(script), 128 + signals[i]);
        assert_true(opened("r.json")->records->len >= 1);
    }
}

TEST(interrupted_slides_save_their_records_and_leave_the_earlier_pdf) {
    scratch_text("tour", "reduction cpu n=1000\nflowers cpu photos=1000\n");
    assert_status(
        run_script("\"$0\" slides tour --device cpu -o slides --record r.json & "
                   "until [ -e slides/001-reduction-cpu.png ]; do sleep 0.05; done; kill $!; wait $!"),
        128 + SIGTERM);
    assert_int_equal(opened("r.json")->records->len, 1);
    const char *pdf = scratch_text("tour.pdf", "earlier");
    assert_status(run_script("timeout --preserve-status 1 \"$0\" slides tour --device cpu -o tour.pdf"),
                  128 + SIGTERM);
    assert_string_equal(read_whole(pdf, NULL), "earlier");
}

static Desktop *window_that_has_measured(void) {
    Desktop *desktop =
        open_window("reduction", "--device", "cpu", "--mode", "cpu", "--set", "n=1000", "--size", "640x480",
                    "--record", scratch("r.json"), "--out", scratch("."), "--keys", "s");
    await_log(desktop, "saved");
    return desktop;
}

TEST(the_window_saves_its_records_on_a_hangup) {
    Desktop *desktop = window_that_has_measured();
    send_signal(desktop, SIGHUP);
    assert_status(await_exit(desktop), 0);
    assert_int_equal(opened("r.json")->records->len, 1);
}

TEST(the_window_saves_its_records_when_the_x_server_goes) {
    Desktop *desktop = window_that_has_measured();
    end_x_server(desktop);
    Result result = await_exit(desktop);
    assert_status(result, 1);
    assert_contains(result.err, "the X server is lost");
    assert_int_equal(opened("r.json")->records->len, 1);
}
