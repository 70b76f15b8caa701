// `petalscope trace`. With no GPU, a script that copies a raw file stands in for the tracer.
#include <signal.h>
#include <string.h>

#include "app/tracing/findings.h"
#include "app/tracing/trace_view.h"
#include "app/tracing/track.h"
#include "base/child.h"
#include "tests/support/support.h"

enum { US = 1000, MS = 1000000, MEGABYTE = 1 << 20, THREAD = 77, STREAM = 7 };
static const uint64_t EPOCH = 1800000000ULL * 1000000000;

static void add_raw(GString *raw, EventKind kind, long start_ns, long length_ns, uint64_t amount,
                    const char *name, bool is_slow_way) {
    bool of_thread = kind <= EVENT_RANGE || kind == RAW_RANGE_START || kind == RAW_RANGE_END;
    RawEvent event = {EPOCH + start_ns,
                      EPOCH + start_ns + length_ns,
                      amount,
                      of_thread ? THREAD : STREAM,
                      (uint16_t)strlen(name),
                      kind,
                      is_slow_way};
    g_string_append(g_string_append_len(raw, (const char *)&event, sizeof event), name);
}

static GString *new_raw(void) {
    GString *raw = keep_string(g_string_new(NULL));
    add_raw(raw, RAW_CUDA, 0, 0, 0, "", false);
    add_raw(raw, RAW_DEVICE, 0, 0, 100, "A GPU", false);
    return raw;
}

static ProgramTrace *kept_trace(ProgramTrace *trace) {
    return keep(trace, (GDestroyNotify)program_trace_free);
}

static ProgramTrace *collected(const GString *raw, unsigned most) {
    scratch_file("raw/one", raw->str, raw->len);
    Error error;
    bool used_cuda = false;
    ProgramTrace *trace;
    assert_works(trace = program_trace_collect(scratch("raw"), most, &used_cuda, &error));
    assert_true(used_cuda);
    return kept_trace(trace);
}

static ProgramTrace *read_trace(const char *path) {
    Error error;
    ProgramTrace *trace;
    assert_true(file_is_program_trace(path));
    assert_works(trace = program_trace_read(path, &error));
    return kept_trace(trace);
}

// Such as "idle GPU 9; page faults 2.5; ", with each cost in milliseconds.
static const char *findings_of(const ProgramTrace *trace) {
    g_auto(Analysis) analysis = analyse_trace(trace);
    GString *text = keep_string(g_string_new(NULL));
    for (const TraceFinding *finding = analysis.findings; finding < analysis.findings + analysis.count;
         finding++) {
        g_string_append_printf(text, "%s %.4g; ", finding->label, finding->cost_ms);
        assert_true(lesson_mode_index(lesson_at(lesson_index(finding->lesson)), finding->mode) >= 0);
    }
    return text->str;
}

typedef struct {
    EventKind kind;
    long start_us, length_us;
    uint64_t amount;
    const char *name;
    bool is_slow_way;
} Step;

// Ten rounds of these steps, a millisecond apart.
static GString *rounds_of(const Step *steps) {
    GString *raw = new_raw();
    for (long round = 0; round < 10; round++)
        for (const Step *step = steps; step->name; step++)
            add_raw(raw, step->kind, round * MS + step->start_us * US, step->length_us * US, step->amount,
                    step->name, step->is_slow_way);
    add_raw(raw, RAW_FLUSHED, 0, 0, 0, "", false);
    return raw;
}

#define FINDINGS_OF(...) findings_of(collected(rounds_of((Step[]){__VA_ARGS__, {0}}), MOST_TRACED_EVENTS))

TEST(each_habit_is_found_with_its_cost_and_a_good_program_has_none) {
    const Step kernel = {EVENT_KERNEL, 0, 1000, 500, "add"};
    assert_string_equal(FINDINGS_OF(kernel, {EVENT_COPY_TO_GPU, 0, 900, MEGABYTE, "copy"}), "");
    assert_string_equal(FINDINGS_OF(kernel, {EVENT_COPY_TO_CPU, 0, 400, MEGABYTE, "copy", true}),
                        "pageable 4; ");
    assert_string_equal(
        FINDINGS_OF({EVENT_COPY_TO_GPU, 0, 300, MEGABYTE, "copy"}, {EVENT_KERNEL, 300, 700, 500, "add"}),
        "no overlap 3; ");
    assert_string_equal(FINDINGS_OF({EVENT_KERNEL, 0, 200, 500, "add"}), "idle GPU 7.2; ");
    assert_string_equal(FINDINGS_OF({EVENT_KERNEL, 0, 1000, 50, "add"}), "small grids 10; ");
    assert_string_equal(FINDINGS_OF(kernel, {EVENT_GPU_FAULTS, 0, 200, 9, "faults"},
                                    {EVENT_PAGES_TO_GPU, 100, 200, 4096, "pages", true}),
                        "page faults 3; ");
    assert_string_equal(FINDINGS_OF(kernel, {EVENT_PAGES_TO_GPU, 0, 500, 4096, "prefetched"}), "");
    assert_string_equal(FINDINGS_OF({EVENT_COPY_TO_GPU, 0, 5, 64, "copy"},
                                    {EVENT_COPY_TO_GPU, 95, 5, 64, "copy"},
                                    {EVENT_MEMSET, 100, 900, 64, "memset"}),
                        "small copies 1; ");
    // Only the 100 µs of each cudaFree in which the GPU is idle count, and the last is after its work.
    assert_string_equal(FINDINGS_OF({EVENT_KERNEL, 0, 800, 500, "add"}, {EVENT_CALL, 10, 890, 0, "cudaFree"},
                                    {EVENT_CALL, 900, 100, 0, "cudaMalloc"}),
                        "allocation 1.9; ");
}

TEST(a_trace_comes_back_from_its_file) {
    GString *raw = new_raw();
    add_raw(raw, RAW_RANGE_END, 900, 0, 2, "", false);
    add_raw(raw, RAW_RANGE_START, 0, 0, 1, "never \"ended\"\n\xff", false);
    add_raw(raw, RAW_RANGE_START, 100, 0, 2, "inner", false);
    add_raw(raw, EVENT_COPY_TO_GPU, 1001, 2002, 5ULL << 32, "copy", true);
    g_string_append(raw, "half an event");
    const ProgramTrace *trace = collected(raw, MOST_TRACED_EVENTS);
    Error error;
    assert_works(program_trace_write(trace, scratch("t.json.gz"), &error) &&
                 program_trace_write(trace, scratch("t.json"), &error));
    assert_non_null(keep(json_load_file(scratch("t.json"), 0, NULL), (GDestroyNotify)json_delete));
    const ProgramTrace *back = read_trace(scratch("t.json.gz"));
    assert_int_equal(back->events->len, 3);
    assert_contains(back->missing->str, "did not end normally");
    const ProgramEvent *outer = program_event(back, 0), *inner = program_event(back, 1),
                       *copy = program_event(back, 2);
    assert_string_equal(outer->name, "never \"ended\"\n\xef\xbf\xbd");
    assert_near(outer->end_ms, 0.003003, 1e-12);
    assert_true(inner->lane != outer->lane && g_str_equal(inner->name, "inner"));
    assert_near(inner->end_ms - inner->start_ms, 0.0008, 1e-12);
    assert_true(copy->is_slow_way && copy->amount == 5ULL << 32 && back->multiprocessors == 100);
    assert_string_equal(back->lanes->pdata[copy->lane], "stream 7");
}

TEST(past_the_limit_it_says_what_was_dropped) {
    GString *raw = rounds_of((Step[]){{EVENT_KERNEL, 0, 1000, 500, "add"}, {0}});
    assert_string_equal(collected(raw, 6)->missing->str,
                        "the 4 events after 5.00 ms were dropped, since a trace holds 6");
    add_raw(raw, RAW_DROPPED, 2500 * US, 0, 100, "", false);
    assert_contains(collected(raw, 20)->missing->str, "the 107 events after 2.00 ms");
}

TEST(a_million_events_are_a_few_bars_at_any_zoom) {
    Track track = track_new(0, INK_KERNEL);
    for (int i = 0; i < 1000000; i++)
        track_add(&track, i * 0.01, i * 0.01 + 0.001, "short");
    track_add(&track, 10000, 20000, "long");
    GArray *bars = keep(g_array_new(false, false, sizeof(TimelineBar)), (GDestroyNotify)g_array_unref);
    track_bars(&track, 0, 20000, 40, bars);
    assert_in_range(bars->len, 250, 253);
    assert_near(g_array_index(bars, TimelineBar, 0).faintness, 0.54, 0.001);
    assert_string_equal(g_array_index(bars, TimelineBar, bars->len - 1).label, "long");
    g_array_set_size(bars, 0);
    track_bars(&track, 5000.005, 5000.105, 0.0002, bars);
    assert_int_equal(bars->len, 10);
    track_clear(&track);
}

static const char *written_trace(void) {
    Error error;
    const Step steps[] = {{EVENT_RANGE, 0, 900, 0, "a <step>"},
                          {EVENT_CALL, 0, 300, 0, "cudaMemcpy"},
                          {EVENT_COPY_TO_GPU, 0, 300, MEGABYTE, "pageable copy", true},
                          {EVENT_KERNEL, 300, 100, 2, "add"},
                          {0}};
    assert_works(
        program_trace_write(collected(rounds_of(steps), MOST_TRACED_EVENTS), scratch("t.json"), &error));
    return scratch("t.json");
}

TEST(the_screen_names_each_finding_and_leads_to_its_lesson) {
    const ProgramTrace *trace = read_trace(written_trace());
    App *app = start_app(replay_setup(), "memory");
    app->user_view = trace_view_open(trace);
    press_keys(app, "y Up Up");
    const char *titles[] = {"The GPU is busy for 4.00 ms of 9.40 ms",
                            "The GPU is idle for 5.40 ms of 9.40 ms",
                            "Copying 10 MiB of pageable memory takes 3.00 ms, at 3.5 GB/s"};
    for (size_t i = 0; i < 5; i++) {
        assert_contains(screen_text(app), i < G_N_ELEMENTS(titles) ? titles[i] : "1.00 ms");
        assert_tidy_layout(app, 1920, 1080);
        assert_tidy_layout(app, 1024, 768);
        press_keys(app, "Down");
    }
    for (int i = 0; i < 30; i++) {
        press_keys(app, "] Right");
        assert_tidy_layout(app, 1024, 768);
    }
    press_keys(app, "r Up Up l");
    assert_string_equal(keep(app_screen_name(app, " "), g_free), "transfers pinned");
}

TEST(a_trace_is_exported_and_a_damaged_one_is_refused) {
    const char *path = written_trace();
    assert_status(petalscope("slides", "--replay", path, "--device", "cpu", "--size", "320x240", "-o",
                             scratch("slides")),
                  0);
    assert_int_equal(line_count(run_command("ls", scratch("slides")).out), 5);
    assert_contains(petalscope("bench", "--replay", path).err, "is a program's trace");
    const char *cases[][2] = {
        {text_of("%.600s", read_whole(path, NULL)), "it is damaged"},
        {"{\"format\": \"petalscope trace\", \"version\": 2}", "newer petalscope"},
        {"{\"traceEvents\": []}", "for Perfetto"},
        {"{\"traceEvents\": [{\"ph\": \"X\", \"cat\": \"kernel\", \"tid\": 1}]}", "ts or dur"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        Result result =
            petalscope("shot", "--replay", scratch_text("bad.json", cases[i][0]), "-o", scratch("a.png"));
        assert_status(result, 1);
        assert_contains(result.err, cases[i][1]);
    }
}

static void skip_without_tracer(void) {
    if (!keep(helper_path("petalscope-tracer.so"), g_free))
        skip_because("this build has no tracer");
}

TEST(input_output_and_status_pass_through) {
    skip_without_tracer();
    const char *script = "echo in | \"$0\" trace -o \"$1\" -- sh -c 'cat; echo \"$0\" >&2; exit 7' --help";
    Result result = run_command("sh", "-c", script, program_path(), scratch("t.json"));
    assert_status(result, 7);
    assert_string_equal(result.out, "in\n");
    assert_true(g_str_has_prefix(result.err, "--help\n"));
    assert_contains(result.err, "never started CUDA");
    assert_false(g_file_test(scratch("t.json"), G_FILE_TEST_EXISTS));
    assert_status(petalscope("trace", "-o", scratch("t.json"), "--", scratch("none")), 127);
    assert_status(petalscope("trace", "--", "true"), 2);
    const char *mine = scratch_text("mine.sh", "echo ran");
    assert_string_equal(petalscope("trace", "-o", mine, "--", "sh", mine).out, "");
}

TEST(a_program_that_is_ended_leaves_its_trace) {
    skip_without_tracer();
    const GString *raw = rounds_of((Step[]){{EVENT_KERNEL, 0, 200, 500, "add"}, {0}});
    const char *script = "cp \"$0\" \"$" TRACE_FOLDER_VARIABLE "\"; kill -TERM $PPID; exec sleep 60";
    Result result = petalscope("trace", "-o", scratch("t.json"), "--", "sh", "-c", script,
                               scratch_file("raw", raw->str, raw->len));
    assert_status(result, 128 + SIGTERM);
    assert_contains(result.err, "The GPU is idle for 7.20 ms");
    assert_contains(read_trace(scratch("t.json"))->ending, "Terminated");
}

static const ProgramTrace *trace_habit(const char *habit, const char *ending) {
    Result result = petalscope("trace", "-o", scratch("t.json"), "--",
                               keep(helper_path("petalscope-traced-fixtures"), g_free), habit, "10", ending);
    assert_status(result, ending ? 128 + SIGABRT : 0);
    assert_string_equal(result.out, ending ? "" : "done\n");
    const ProgramTrace *trace = read_trace(scratch("t.json"));
    assert_string_equal(trace->missing->str, "");
    return trace;
}

static int count_of(const ProgramTrace *trace, EventKind kind, const char *name) {
    int count = 0;
    for (unsigned i = 0; i < trace->events->len; i++)
        count += program_event(trace, i)->kind == kind && g_str_equal(program_event(trace, i)->name, name);
    return count;
}

TEST(gpu_program_shows_its_habit) {
    gpu_setup();
    skip_without_tracer();
    const char *cases[][2] = {{"pageable", "pageable"},     {"small-copies", "small copies"},
                              {"no-overlap", "no overlap"}, {"idle", "idle GPU"},
                              {"allocation", "allocation"}, {"small-grid", "small grids"},
                              {"faults", "page faults"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_contains(findings_of(trace_habit(cases[i][0], NULL)), cases[i][1]);
}

TEST(gpu_program_that_aborts_leaves_all_that_it_did) {
    gpu_setup();
    skip_without_tracer();
    const ProgramTrace *trace = trace_habit("no-overlap", "abort");
    assert_int_equal(count_of(trace, EVENT_KERNEL, "churn"), 10);
    assert_int_equal(count_of(trace, EVENT_COPY_TO_GPU, "copy"), 10);
    assert_int_equal(count_of(trace, EVENT_CALL, "cudaMemcpyAsync"), 10);
    assert_int_equal(count_of(trace, EVENT_RANGE, "a step"), 10);
    assert_int_equal(count_of(trace, EVENT_RANGE, "the whole"), 1);
    assert_contains(trace->ending, "Aborted");
}
