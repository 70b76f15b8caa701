// The debugging lesson.
#include <string.h>
#include <sys/stat.h>

#include "app/lessons/debug/view.h"
#include "app/record/recording.h"
#include "base/child.h"
#include "base/host.h"
#include "tests/support/support.h"

TEST(a_report_counts_only_with_the_expected_finding_on_a_line_of_ours) {
    g_autoptr(Record) record = record_new(&debug_lesson, BUG_RACE, &(Settings){{0}});
    const char *race =
        "========= Error: Race reported between Write access at race::match+0x10 in /a/bugs.cu:1\n"
        "=========     and Read access at race::match+0x20 in bugs.cu:2 [4 hazards]\n=========\n"
        "========= RACECHECK SUMMARY: 1 hazard displayed (1 error, 0 warnings)\n";
    assert_true(debug_read_report(record, BUG_RACE, race));
    assert_string_equal(record_text(record, figure_line), "#include \"kernels/debug/bugs.h\"");
    assert_false(debug_read_report(record, BUG_BAD_ADDRESS, race));
    assert_false(debug_read_report(record, BUG_FIXED, race));
    assert_true(debug_read_report(record, BUG_FIXED, "========= ERROR SUMMARY: 0 errors\n"));
    assert_false(debug_read_report(record, BUG_RACE, "========= ERROR SUMMARY: 0 errors\n"));
    assert_false(debug_read_report(record, BUG_FIXED, "Segmentation fault\n"));
}

static void names_the_faulty_line(const Record *record) {
    const char *lines[] = {"= *best;", "tile[i] = photo[i];", "= tile[COUNT"};
    if (record->mode == BUG_FIXED)
        assert_near(record_figure(record, figure_findings), 0, 0);
    else
        assert_contains(record_text(record, figure_line), lines[record->mode]);
}

TEST(the_recorded_reports_name_the_faulty_lines) {
    for (int bug = 0; bug < BUGS; bug++)
        names_the_faulty_line(
            recording_nearest(cpu_setup()->recording, &debug_lesson, bug, &(Settings){{0}}));
}

// The screen of a recorded bug at one step.
static const char *screen_at(App *app, Bug bug, DebugStep step) {
    command_run(app, COMMAND_MODE, bug);
    app->state.phase = phase_of_step((Steps){DEBUG_STEPS}, step);
    return screen_text(app);
}

TEST(the_ladder_gives_each_symptom_and_no_time) {
    const char *text = screen_at(start_app(cpu_setup(), "debug"), BUG_FIXED, STEP_FIX);
    const char *symptoms[] = {"\ncrashes\n", "\nwrong\n", "\nright\n"};
    for (size_t i = 0; i < G_N_ELEMENTS(symptoms); i++)
        assert_contains(text, symptoms[i]);
    assert_false(g_regex_match_simple("\\d m?s$", text, G_REGEX_MULTILINE, 0));
}

TEST(a_step_gives_nothing_of_the_next_away) {
    App *app = start_app(cpu_setup(), "debug");
    const char *symptom = screen_at(app, BUG_BAD_ADDRESS, STEP_SYMPTOM);
    assert_contains(symptom, "an illegal memory access");
    assert_null(strstr(symptom, "line 34"));
    const char *report = screen_at(app, BUG_BAD_ADDRESS, STEP_REPORT);
    assert_contains(report, "\nInvalid __global__ read\n");
    assert_contains(report, "\nbugs.cu:34\n");
    assert_null(strstr(report, "INT_MAX"));
    assert_contains(screen_at(app, BUG_BAD_ADDRESS, STEP_FIX), "INT_MAX");
}

TEST(a_still_slide_has_the_symptom_the_report_and_the_fix) {
    const char *parts[][3] = {{"a crash", "line 34", "INT_MAX"},
                              {"192 of 256 wrong", "line 17", "blockIdx"},
                              {" of 256 wrong", "lines 44 and 47", "__syncthreads"}};
    App *app = start_app(cpu_setup(), "debug");
    for (int bug = 0; bug < BUG_FIXED; bug++) {
        command_run(app, COMMAND_MODE, bug);
        const char *text = screen_text(app);
        for (int part = 0; part < 3; part++)
            assert_contains(text, parts[bug][part]);
    }
}

TEST(a_fix_names_its_tool_and_tells_two_kernels_apart) {
    App *app = start_app(cpu_setup(), "debug");
    const char *text = screen_at(app, BUG_UNINITIALISED, STEP_FIX);
    assert_contains(text, "the bug in kernel 1");
    assert_contains(text, "reported in kernel 2");
    assert_contains(text, "compute-sanitizer --tool initcheck");
    assert_null(strstr(screen_at(app, BUG_RACE, STEP_FIX), "in kernel"));
}

TEST(a_symptom_gives_its_count_or_none) {
    g_autoptr(Record) record = record_new(&debug_lesson, BUG_RACE, &(Settings){{0}});
    const struct {
        const char *symptom, *on_the_ladder;
        int wrong;
    } cases[] = {{"0 of 256 matches are wrong", "right by luck", 0},
                 {"7 of 256 matches are wrong", "wrong", 7},
                 {"99999999999 of 256 matches are wrong", "wrong", BUG_FEATURES},
                 {"cudaDeviceSynchronize: an illegal memory access", "crashes", -1}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        record_set_text(record, figure_symptom, cases[i].symptom);
        assert_int_equal(debug_wrong_matches(record), cases[i].wrong);
        assert_string_equal(debug_ladder_words(record).text, cases[i].on_the_ladder);
    }
}

static void reports_live(Bug bug) {
    const char *why_unavailable = mode_why_unavailable(&debug_lesson, bug, &gpu_setup()->machine);
    if (why_unavailable)
        skip_because(why_unavailable);
    names_the_faulty_line(measure_mode(gpu_setup(), "debug", debug_lesson.modes[bug].name, ""));
}

TEST(gpu_reports_name_the_faulty_lines) {
    reports_live(BUG_UNINITIALISED);
    reports_live(BUG_RACE);
    reports_live(BUG_FIXED);
}

TEST(gpu_report_of_a_real_fault_names_its_line) {
    skip_unless_harm_is_allowed("makes a real illegal access");
    set_variable("PETALSCOPE_LIVE_FAULT", "1");
    reports_live(BUG_BAD_ADDRESS);
}

// Pretend GPUs, and scripts in place of petalscope-debug and compute-sanitizer, so that nothing here can
// reach a real GPU. The first script notes each bug that it is asked to run.
static void stand_in_for_the_gpu(const char *symptom) {
    const char *scripts[][2] = {
        {"bin/petalscope-debug", text_of("echo \"$1\" >>\"${0%%/*}/asked\"; echo 'symptom: %s'", symptom)},
        {"bin/compute-sanitizer", "shift 6; \"$@\"; echo '========= ERROR SUMMARY: 0 errors'"}};
    for (size_t i = 0; i < G_N_ELEMENTS(scripts); i++) {
        const char *text = text_of("#!/bin/sh\n%s\n", scripts[i][1]);
        assert_int_equal(chmod(scratch_text(scripts[i][0], text), 0755), 0);
    }
    scratch_file("bin/asked", "", 0);
    set_variable("PETALSCOPE_FAULT", "pretend-gpu");
    set_variable("PETALSCOPE_HELPERS", scratch("bin"));
}

#define with_stand_ins(...) run_command(text_of("PATH=%s:%s", scratch("bin"), g_getenv("PATH")), __VA_ARGS__)

static const char *bugs_asked_for(void) {
    return read_whole(scratch("bin/asked"), NULL);
}

TEST(no_command_runs_bad_address_unasked) {
    const char *tour = scratch_text("tour.txt", "debug bad-address\ndebug race\n");
    const char *commands[][7] = {{"bench", "debug"},
                                 {"bench", "debug", "--variations", "--record", scratch("r.json")},
                                 {"shot", "debug", "--mode", "race", "-o", scratch("race.png")},
                                 {"shot", "debug", "--keys", "b Down b Up", "-o", scratch("first.png")},
                                 {"slides", tour, "-o", scratch("tour.pdf")}};
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        stand_in_for_the_gpu("0 of 256 matches are wrong");
        const char **w = commands[i];
        with_stand_ins(program_path(), w[0], w[1], w[2], w[3], w[4], w[5]);
        assert_contains(bugs_asked_for(), "race\n");
        assert_null(strstr(bugs_asked_for(), "bad-address"));
    }
}

TEST(naming_bad_address_is_not_enough) {
    stand_in_for_the_gpu("none");
    const char *settings[] = {"UNRELATED=1", "PETALSCOPE_LIVE_FAULT=0", "PETALSCOPE_LIVE_FAULT="};
    for (size_t i = 0; i < G_N_ELEMENTS(settings); i++) {
        Result result = with_stand_ins(settings[i], program_path(), "bench", "debug", "--mode", "bad-address",
                                       "--format", "json");
        assert_status(result, 0);
        assert_contains(text_field(json_lines(result.out), 0, "skipped"), "PETALSCOPE_LIVE_FAULT=1");
    }
    assert_string_equal(bugs_asked_for(), "");

    Setup *setup = copy_of_setup(cpu_setup());
    Error error;
    assert_works(machine_open(&setup->machine, DEVICE_AUTO, false, &error));
    App *app = start_app(setup, "debug");
    assert_contains(screen_text(app), "RECORDED");
    assert_contains(screen_text(app), "Recorded, since " LIVE_FAULT_REFUSAL);
}

TEST(the_variable_lets_bad_address_run) {
    if (host_has_nvidia_gpu())
        skip_unless_harm_is_allowed("sets PETALSCOPE_LIVE_FAULT=1 on a machine with a GPU");
    stand_in_for_the_gpu("an illegal memory access");
    with_stand_ins("PETALSCOPE_LIVE_FAULT=1", program_path(), "bench", "debug", "--mode", "bad-address");
    assert_contains(bugs_asked_for(), "bad-address\n");
}

// With every GPU hidden, a helper that went past its guard would say that it found none.
TEST(the_program_that_launches_the_kernel_has_its_own_guard) {
    const char *helper = keep(helper_path("petalscope-debug"), g_free);
    if (!helper || !device_toolkit())
        skip_because("this build has no CUDA");
    Result guarded = run_command("CUDA_VISIBLE_DEVICES=", helper, "bad-address");
    assert_status(guarded, 1);
    assert_contains(guarded.err, LIVE_FAULT_REFUSAL);
    Result harmless = run_command("CUDA_VISIBLE_DEVICES=", helper, "race");
    assert_status(harmless, 1);
    assert_null(strstr(harmless.err, "PETALSCOPE_LIVE_FAULT"));
}

TEST(fixed_is_not_ok_with_a_wrong_match) {
    const char *symptoms[] = {"0 of 256 matches are wrong", "1 of 256 matches are wrong",
                              "256 of 256 matches are wrong"};
    for (size_t i = 0; i < G_N_ELEMENTS(symptoms); i++) {
        stand_in_for_the_gpu(symptoms[i]);
        Result result =
            with_stand_ins(program_path(), "bench", "debug", "--mode", "fixed", "--format", "json");
        assert_int_equal(json_is_true(field(json_lines(result.out), 0, "ok")), i == 0);
    }
}
