// `new` and `check`. In tests/homework/wrong, the line of each file's mistake says "expect: PROBLEM".
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "app/homework/compile.h"
#include "app/homework/submission.h"
#include "app/photos/find.h"
#include "base/file.h"
#include "tests/support/homework.h"

#define check_on_cpu(...) petalscope("check", "--device", "cpu", "--format", "json", __VA_ARGS__)

static size_t row_of_file(json_t *rows, const char *ending) {
    for (size_t row = 0; row < json_array_size(rows); row++)
        if (g_str_has_suffix(text_field(rows, row, "file"), ending))
            return row;
    flunk("no row is of %s", ending);
}

TEST(right_files_pass_in_any_style) {
    skip_without_homework();
    Result result = check_on_cpu("tests/homework/right");
    assert_status(result, 0);
    json_t *rows = json_lines(result.out);
    assert_true(json_array_size(rows) >= 15);
    for (size_t row = 0; row < json_array_size(rows); row++) {
        assert_true(json_is_true(field(rows, row, "ok")) && json_is_null(field(rows, row, "problem")));
        assert_string_equal(text_field(rows, row, "ran_on"), "cpu");
        assert_null(json_object_get(json_array_get(rows, row), "median_ms"));
    }
    // A warp reads 16 rows of a 16-wide tile in two columns, and every other row starts in the same bank.
    assert_near(number_field(rows, row_of_file(rows, "two-kernels.cu"), "bank_conflict_ways"), 8, 0);
    assert_near(number_field(rows, row_of_file(rows, "float4.cu"), "sectors_per_request"), 16, 0);
    assert_near(number_field(rows, row_of_file(rows, "macros.cu"), "sectors_per_request"), 4, 0);
    assert_near(number_field(rows, row_of_file(rows, "macros.cu"), "bank_conflict_ways"), 1, 0);
}

TEST(each_mistake_is_named_on_its_line) {
    skip_without_homework();
    Result result = check_on_cpu("tests/homework/wrong");
    assert_status(result, 1);
    json_t *rows = json_lines(result.out);
    assert_true(json_array_size(rows) >= 25);
    for (size_t row = 0; row < json_array_size(rows); row++) {
        const char *path = text_field(rows, row, "file"), *text = read_whole(path, NULL);
        const char *mark = strstr(text, "expect: "), *problem = mark + strlen("expect: ");
        const char *wanted = text_of("%s:%d: %.*s", path, 1 + line_count(text) - line_count(mark),
                                     (int)strcspn(problem, "\n"), problem);
        assert_string_equal(
            text_of("%s:%g: %s", path, number_field(rows, row, "line"), text_field(rows, row, "problem")),
            wanted);
        assert_int_equal(json_typeof(field(rows, row, "ok")),
                         strstr(wanted, "unsupported") ? JSON_NULL : JSON_FALSE);
    }
    assert_contains(text_field(rows, row_of_file(rows, "no-guard.cu"), "message"),
                    "thread 232 of block 3 reads element 1000 of a, which has 1000 elements");
    assert_contains(text_field(rows, row_of_file(rows, "initialiser.cu"), "message"),
                    "cannot have an initial value");
    assert_contains(text_field(rows, row_of_file(rows, "host-helper.cu"), "message"), "__device__");
}

TEST(each_starter_compiles_and_is_never_written_over) {
    skip_without_homework();
    for (const Exercise *exercise = all_exercises; exercise->name; exercise++)
        assert_status(petalscope("new", exercise->name, "-o", scratch(text_of("%s.cu", exercise->name))), 0);
    json_t *rows = json_lines(check_on_cpu(scratch(".")).out);
    assert_int_equal(json_array_size(rows), 6);
    for (size_t row = 0; row < 6; row++) {
        assert_string_equal(text_field(rows, row, "problem"), "wrong");
        assert_true(g_str_has_suffix(text_field(rows, row, "file"),
                                     text_of("/%s.cu", text_field(rows, row, "exercise"))));
    }
    const char *mine = scratch_text("matmul.cu", "mine");
    assert_status(run_command("sh", "-c", "cd \"$1\" && \"$0\" new matmul", program_path(), scratch(".")), 1);
    assert_string_equal(read_whole(mine, NULL), "mine");
    assert_contains(petalscope("new", "sort").err, "allowed: vecadd, reduction");
}

static const char *scratch_encoded(const char *name, const char *text, const char *encoding) {
    size_t length;
    const char *bytes = keep(g_convert(text, -1, encoding, "UTF-8", NULL, &length, NULL), g_free);
    return scratch_file(name, bytes, length);
}

TEST(a_file_gets_one_verdict_however_it_was_saved) {
    skip_without_homework();
    GString *text =
        keep_string(g_string_new(vecadd_with("#define TWICE(x) /* é */ \\\n (2 * (x))", "c[TWICE(n)] = 0;")));
    scratch_text("clean.cu", text->str);
    g_string_replace(text, "\n", "\r\n", 0);
    scratch_encoded("windows.cu", text->str, "WINDOWS-1252");
    scratch_text("marked.cu", text_of("\xef\xbb\xbf%s", text->str));
    scratch_encoded("wide \"x\",$(y).CU", text->str, "UTF-16");
    json_t *rows = json_lines(check_on_cpu(scratch(".")).out);
    assert_int_equal(json_array_size(rows), 4);
    assert_near(number_field(rows, 0, "line"), 5, 0);
    for (size_t row = 0; row < 4; row++) {
        json_object_del(json_array_get(rows, row), "file");
        assert_true(json_equal(json_array_get(rows, row), json_array_get(rows, 0)));
    }
}

static const Verdict *launch_of(const char *text) {
    Verdict *verdict = keep(verdict_new(text), (GDestroyNotify)verdict_unref);
    submission_read_launch(verdict);
    return verdict;
}

TEST(a_launch_comment_is_read_as_people_type_it) {
    const char *alike[] = {
        "// petalscope: matmul block=16x8 tile=32x32 shared=8192",
        "int x; ///PetalScope : MatMul, shared = 8192, block=16 × 8;\ttile=32X32x1 // mine",
        "/*\n * petalscope:\xc2\xa0matmul block=16x8 tile=32x32 shared=8192 */",
        "// // petalscope: vecadd block=1\n/* petalscope: matmul block=16x8 tile=32x32 shared=8192 */"};
    for (size_t i = 0; i < G_N_ELEMENTS(alike); i++) {
        const Verdict *verdict = launch_of(alike[i]);
        assert_string_equal(verdict->mistake.message, "");
        assert_string_equal(verdict->exercise->name, "matmul");
        assert_memory_equal(&verdict->launch, (&(LaunchShape){{16, 8}, {32, 32}, 8192}), sizeof(LaunchShape));
    }
    assert_int_equal(launch_of("// petalscope: vecadd block=96")->launch.tile[0], 96);
    const char *refused[][2] = {{"int x;", "no launch comment"},
                                {"// petalscope:", "no exercise"},
                                {"// petalscope: sort block=1", "'sort' is no exercise"},
                                {"// petalscope: vecadd", "lacks the threads"},
                                {"// petalscope: vecadd block=0", "1 to 1,024 threads"},
                                {"// petalscope: vecadd block=16,16", "like block=256"},
                                {"// petalscope: vecadd block=1 block=2", "both block=1 and block=2"},
                                {"// petalscope: vecadd block=1 grid=2", "none of block="},
                                {"// petalscope: vecadd block=1 shared=8k", "plain number"},
                                {"// petalscope: vecadd block=1\n// petalscope: vecadd block=2", "differs"}};
    for (size_t i = 0; i < G_N_ELEMENTS(refused); i++) {
        assert_int_equal(launch_of(refused[i][0])->mistake.kind, PROBLEM_SETUP);
        assert_contains(launch_of(refused[i][0])->mistake.message, refused[i][1]);
    }
}

TEST(what_cannot_be_read_gets_a_row_and_stops_nothing) {
    skip_without_homework();
    const char *right = scratch_text("=right.cu", vecadd_with("", ""));
    const char *large = scratch_text("large.cu", keep(g_strnfill((256 << 10) + 1, ' '), g_free));
    scratch_file("class/binary.cu", "\x7f\0\1", 3);
    scratch_file("empty/notes.txt", "", 0);
    assert_int_equal(symlink(right, scratch("class/link.cu")), 0);
    assert_int_equal(mkfifo(scratch("pipe.cu"), 0600), 0);
    Result result = check_on_cpu(scratch("missing.cu"), large, scratch("pipe.cu"), scratch("class"),
                                 scratch("empty"), right);
    assert_status(result, 1);
    json_t *rows = json_lines(result.out);
    const char *causes[] = {"No such file",    "over 256 KiB", "not an ordinary",
                            "not a text file", "by a link",    "no .cu file"};
    for (size_t row = 0; row < G_N_ELEMENTS(causes); row++) {
        assert_string_equal(text_field(rows, row, "problem"), "setup");
        assert_contains(text_field(rows, row, "message"), causes[row]);
    }
    assert_true(json_is_true(field(rows, G_N_ELEMENTS(causes), "ok")));
    assert_string_equal(run_script("petalscope check =right.cu --format csv").out,
                        "file,exercise,ok,ran_on,problem,line,message,sectors_per_request,bank_conflict_ways,"
                        "median_ms,timed_at\n'=right.cu,vecadd,true,cpu,,,,4,1,,\n");
}

TEST(the_gpu_gets_only_the_text_that_the_runner_checked) {
    skip_without_homework();
    const Verdict *verdict = verdict_of(
        vecadd_with("int on_host() { return 1; }", "\n#if __CUDA_ARCH__ >= 800\nc[-1] = unchecked;\n#endif"),
        false);
    assert_int_equal(verdict->mistake.kind, PROBLEM_NONE);
    assert_contains(verdict->gpu_source, "c[i] = a[i] + b[i];");
    assert_true(!strstr(verdict->gpu_source, "unchecked") && !strstr(verdict->gpu_source, "on_host"));
}

TEST(nvrtc_compiles_files_as_students_write_them) {
    skip_without_homework();
    if (!keep(helper_path("petalscope-homework-gpu"), g_free))
        skip_because("this build has no CUDA");
    const char *names[] = {"vecadd-grid-stride",      "vecadd-template", "reduction-dynamic-shared",
                           "reduction-volatile-warp", "histogram-words", "histogram-terse",
                           "reduction-switch",        "stencil-halo"};
    Cancel never = CANCEL_LOWERED;
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        Verdict *verdict =
            (Verdict *)launch_of(read_whole(text_of("tests/homework/right/%s.cu", names[i]), NULL));
        Error error;
        Checking checking = {verdict,
                             keep(scratch_folder_make(&error), (GDestroyNotify)scratch_folder_remove),
                             .cancel = &never};
        StepResult *result = keep(g_new0(StepResult, 1), g_free);
        keep(result, (GDestroyNotify)step_result_clear);
        assert_works(homework_compile(&checking, &error) &&
                     step_run(&checking, "petalscope-homework-gpu", "compile", result, &error));
        assert_true(json_is_true(json_object_get(result->report, "done")));
    }
}

// A script stands in for the helper that uses the GPU.
static const Verdict *after_gpu_helper(const Verdict *verdict, const char *script) {
    assert_int_equal(
        chmod(scratch_text("helpers/petalscope-homework-gpu", text_of("#!/bin/sh\n%s\n", script)), 0755), 0);
    set_variable("PETALSCOPE_HELPERS", scratch("helpers"));
    Cancel never = CANCEL_LOWERED;
    return keep(homework_check_on_gpu(verdict, 0, false, false, &never), (GDestroyNotify)verdict_unref);
}

TEST(only_a_kernel_that_passed_goes_on_and_a_death_there_is_a_message) {
    skip_without_homework();
    const Verdict *right = verdict_of(vecadd_with("", ""), false),
                  *wrong = verdict_of(vecadd_with("", "c[n] = 0;"), false),
                  *unsupported = verdict_of(vecadd_with("", "if (n > 99999) asm(\"exit;\");"), false);
    const char *leaves_a_mark = text_of(": >'%s'", scratch("mark"));
    after_gpu_helper(wrong, leaves_a_mark);
    after_gpu_helper(unsupported, leaves_a_mark);
    assert_false(g_file_test(scratch("mark"), G_FILE_TEST_EXISTS));
    assert_contains(after_gpu_helper(right, leaves_a_mark)->gpu.why_not, "ended early");
    assert_true(g_file_test(scratch("mark"), G_FILE_TEST_EXISTS));

    const Verdict *died = after_gpu_helper(right, "kill -KILL $$");
    assert_contains(died->gpu.why_not, "died (Killed)");
    assert_true(died->mistake.kind == PROBLEM_NONE && isnan(died->gpu.median_ms) && !*died->gpu.device);
    const Verdict *faulted = after_gpu_helper(right, "echo '{\"device\": \"G\", \"problem\": {\"kind\": "
                                                     "\"out-of-bounds\", \"size\": \"n = 9\"}}' >report");
    assert_true(faulted->mistake.kind == PROBLEM_OUT_OF_BOUNDS && g_str_equal(faulted->gpu.device, "G"));
    assert_int_equal(after_gpu_helper(right, "kill -ALRM $$")->mistake.kind, PROBLEM_ENDLESS);
    set_variable("PETALSCOPE_PATIENCE", "0.2");
    assert_contains(after_gpu_helper(right, "while :; do echo busy; done")->gpu.why_not, "was stopped");
}

static bool is_a_rung(const char *path) {
    return !strstr(path, "starter");
}

TEST(gpu_checks_and_times_right_kernels) {
    const Setup *setup = gpu_setup();
    skip_without_homework();
    Error error;
    GPtrArray *rungs =
        keep(files_find("assets/exercises", is_a_rung, true, &error), (GDestroyNotify)g_ptr_array_unref);
    GPtrArray *words = keep(g_ptr_array_new(), (GDestroyNotify)g_ptr_array_unref);
    const char *first[] = {program_path(), "check", "--format", "json", "tests/homework/right"};
    for (size_t i = 0; i < G_N_ELEMENTS(first) + rungs->len; i++)
        g_ptr_array_add(words,
                        i < G_N_ELEMENTS(first)
                            ? (void *)first[i]
                            : text_of("assets/exercises/%s", (char *)rungs->pdata[i - G_N_ELEMENTS(first)]));
    g_ptr_array_add(words, NULL);
    Result result = run_words((const char *const *)words->pdata);
    assert_status(result, 0);
    json_t *rows = json_lines(result.out);
    for (size_t row = 0; row < json_array_size(rows); row++) {
        if (!json_is_null(field(rows, row, "message")))
            flunk("%s: %s", text_field(rows, row, "file"), text_field(rows, row, "message"));
        assert_string_equal(text_field(rows, row, "ran_on"), setup->machine.gpu.name);
        print_message("%s: %g ms at %s\n", text_field(rows, row, "file"),
                      number_field(rows, row, "median_ms"), text_field(rows, row, "timed_at"));
        assert_true(number_field(rows, row, "median_ms") > 0);
    }
}

TEST(gpu_counts_what_the_runner_counted) {
    const Setup *setup = gpu_setup();
    skip_without_homework();
    Cancel never = CANCEL_LOWERED;
    const Verdict *passed = verdict_of(read_whole("assets/exercises/transpose/1-naive.cu", NULL), false);
    const Verdict *verdict =
        keep(homework_check_on_gpu(passed, setup->machine.gpu.ordinal, true, false, &never),
             (GDestroyNotify)verdict_unref);
    assert_string_equal(verdict->gpu.why_not, "");
    if (*record_text(verdict->gpu.counters, figure_counters_missing))
        skip_because(record_text(verdict->gpu.counters, figure_counters_missing));
    assert_near(record_figure(verdict->gpu.counters, figure_store_sectors),
                verdict_worst_cost(verdict, false), 0.1);
}
