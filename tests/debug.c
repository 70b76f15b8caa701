// The debugging lesson.
#include "app/lessons/debug/debug.h"
#include "app/records/recording.h"
#include "app/view/source.h"
#include "tests/support/support.h"

TEST(a_report_counts_only_with_the_expected_finding_on_a_line_of_ours) {
    g_autoptr(Record) record = record_new(&debug_lesson, BUG_RACE, &(Settings){{0}});
    const char *race =
        "========= Error: Race reported between Write access at race::match+0x10 in /a/bugs.cu:1\n"
        "=========     and Read access at race::match+0x20 in bugs.cu:2 [4 hazards]\n=========\n"
        "========= RACECHECK SUMMARY: 1 hazard displayed (1 error, 0 warnings)\n";
    assert_true(debug_read_report(record, BUG_RACE, race));
    assert_string_equal(record_text(record, "line"), (char *)keep(source_line("bugs.cu", 2), g_free));
    assert_false(debug_read_report(record, BUG_BAD_ADDRESS, race));
    assert_false(debug_read_report(record, BUG_FIXED, race));
    assert_true(debug_read_report(record, BUG_FIXED, "========= ERROR SUMMARY: 0 errors\n"));
    assert_false(debug_read_report(record, BUG_RACE, "========= ERROR SUMMARY: 0 errors\n"));
    assert_false(debug_read_report(record, BUG_FIXED, "Segmentation fault\n"));
}

static void names_the_faulty_lines(const Record *const *records) {
    const char *lines[] = {"= *best;", "tile[i] = photo[i];", "= tile[COUNT"};
    for (Bug bug = 0; bug < BUG_FIXED; bug++)
        assert_contains(record_text(records[bug], "line"), lines[bug]);
    assert_near(record_figure(records[BUG_FIXED], "findings"), 0, 0);
}

TEST(the_recorded_reports_name_the_faulty_lines) {
    const Record *records[BUGS];
    for (int bug = 0; bug < BUGS; bug++)
        records[bug] = recording_nearest(cpu_setup()->recording, &debug_lesson, bug, &(Settings){{0}});
    names_the_faulty_lines(records);
}

TEST(gpu_reports_name_the_faulty_lines) {
    const char *obstacle = mode_obstacle(&debug_lesson.modes[0], &gpu_setup()->machine);
    if (obstacle)
        skip_because(obstacle);
    const Record *records[BUGS];
    for (int bug = 0; bug < BUGS; bug++)
        records[bug] = measure_mode(gpu_setup(), "debug", debug_lesson.modes[bug].name, "");
    names_the_faulty_lines(records);
}
