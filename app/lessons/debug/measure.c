// Runs a bug in a child process, plainly and under compute-sanitizer, and reads what they print.
#include <string.h>

#include "app/lessons/debug/debug.h"
#include "app/measure/sampling.h"
#include "app/record/rung_file.h"
#include "base/child.h"
#include "base/host.h"
#include "base/team.h"

enum { PATIENCE_S = 60 };

Bug debug_bug_of(const Mode *mode) {
    static const char *const names[BUGS] = {BUG_NAMES};
    Bug bug = 0;
    while (bug < BUGS && strcmp(names[bug], mode->name) != 0)
        bug++;
    return bug;
}

static const char *debug_tool(Bug bug) {
    static const char *const tools[BUGS] = {"memcheck", "initcheck", "racecheck"};
    return tools[bug];
}

static void *find_sanitizer(G_GNUC_UNUSED void *unused) {
    char *path = g_find_program_in_path("compute-sanitizer");
#ifdef TOOLKIT_HOME
    if (!path)
        path = g_find_program_in_path(TOOLKIT_HOME "/bin/compute-sanitizer");
#endif
    return path ? path : g_find_program_in_path("/usr/local/cuda/bin/compute-sanitizer");
}

const char *debug_sanitizer(void) {
    static GOnce once = G_ONCE_INIT;
    return g_once(&once, find_sanitizer, NULL);
}

// The pattern's first group, or "". Free it.
static char *found_in(const char *text, const char *pattern) {
    g_autoptr(GRegex) regex = g_regex_new(pattern, 0, 0, NULL);
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_autoptr(GMatchInfo) match = NULL;
    return g_regex_match(regex, valid, 0, &match) ? g_match_info_fetch(match, 1) : g_strdup("");
}

bool debug_read_report(Record *record, Bug bug, const char *output) {
    static const char *const expected[BUGS] = {"Invalid __global__ read",
                                               "Uninitialized __global__ memory read", "Race reported"};
    g_autofree char *finding = found_in(output, "(========= (?:Invalid|Uninitialized|Error: Race|Warning: "
                                                "Race).*\\n(?:=========  +(?!Saved|Host).*\\S.*\\n){0,3})");
    g_autofree char *summary = found_in(output, "========= (\\w+ SUMMARY: .*)"),
                    *count = found_in(summary, "(\\d+)");
    g_autofree char *number =
        found_in(finding, bug == BUG_RACE ? "Read access .*bugs\\.cu:(\\d+)" : "bugs\\.cu:(\\d+)");
    g_autofree char *place = g_strdup_printf("kernels/debug/bugs.cu %s-%s", number, number);
    const char *named = source_lines(place).text;
    g_autofree char *line = named ? g_strchomp(g_strdup(named)) : NULL;
    g_autoptr(GRegex) margin = g_regex_new("========= |/\\S*/(?=bugs\\.cu)", 0, 0, NULL);
    g_autofree char *brief = g_regex_replace_literal(margin, finding, -1, 0, "", 0, NULL),
                    *report = g_strconcat(brief, summary, NULL);
    record_set_text(record, figure_report, report);
    record_set_text(record, figure_line, line ? line : "");
    record_set_figure(record, figure_findings, *count ? g_ascii_strtod(count, NULL) : NAN);
    return bug == BUG_FIXED ? strcmp(count, "0") == 0 : line && strstr(finding, expected[bug]);
}

static bool run_bug(const Job *job, const char *tool, GString *output, Error *error) {
    g_autofree char *helper = helper_path("petalscope-debug"),
                    *gpu = g_strdup_printf("%d", job->setup->machine.gpu.ordinal);
    const char *const words[] = {debug_sanitizer(),
                                 "--tool",
                                 tool,
                                 "--print-limit",
                                 "1",
                                 "--show-backtrace",
                                 "no",
                                 helper,
                                 job->lesson->modes[job->mode].name,
                                 gpu,
                                 NULL};
    int status;
    return child_run((Child){tool ? words : words + 7, NULL, PATIENCE_S, job->cancel}, output, &status,
                     error);
}

typedef struct {
    const Job *job;
    const char *tool; // NULL for the plain run
    GString *output;
    bool finished;
    double ms;
    Error error;
} BugRun;

static void take_run(void *runs, int index) {
    BugRun *run = (BugRun *)runs + index;
    double start = host_now_ms();
    run->finished = run_bug(run->job, run->tool, run->output, &run->error);
    run->ms = host_now_ms() - start;
}

// The plain run comes first.
static bool read_runs(const BugRun *runs, int count, Bug chosen, Record *record, Error *error) {
    for (const BugRun *run = runs; run < runs + count; run++)
        if (!run->finished)
            return fail(error, "%s", run->error.text);
    g_autofree char *symptom = found_in(runs->output->str, "symptom: (.*)");
    if (!*symptom)
        return fail(error, "petalscope-debug did not run: %.200s", g_strstrip(runs->output->str));
    record_set_text(record, figure_symptom, symptom);
    record->ok = chosen != BUG_FIXED || g_str_has_prefix(symptom, "0 of");

    g_autoptr(GString) reports = g_string_new(NULL);
    double longest_ms = 0;
    for (const BugRun *run = runs + 1; run < runs + count; run++) {
        record->ok = debug_read_report(record, chosen, run->output->str) && record->ok;
        g_autofree char *refusal = found_in(run->output->str, "========= Error: (?!Race|process)(.*)");
        if (*refusal || isnan(record_figure(record, figure_findings)))
            return refuse(error, "compute-sanitizer does not work here: %.200s",
                          *refusal ? refusal : g_strstrip(run->output->str));
        g_string_append_printf(reports, "%s%s: %s", reports->len ? "\n" : "", run->tool,
                               record_text(record, figure_report));
        longest_ms = fmax(longest_ms, run->ms);
    }
    if (chosen == BUG_FIXED)
        record_set_text(record, figure_report, reports->str);
    record_set_summary(record, summarise(&longest_ms, 1));
    return true;
}

// Starting CUDA is most of a run's time, so the runs go side by side. A real fault is kept away from the
// others.
bool debug_poll(G_GNUC_UNUSED void *unused, const Job *job, Record *record, Error *error) {
    const Mode *mode = &job->lesson->modes[job->mode];
    Bug chosen = debug_bug_of(mode);
    BugRun runs[BUGS] = {{job, NULL, g_string_new(NULL)}};
    int count = 1;
    for (Bug bug = 0; bug < BUG_FIXED; bug++)
        if (chosen == bug || chosen == BUG_FIXED)
            runs[count++] = (BugRun){job, debug_tool(bug), g_string_new(NULL)};
    Team *team = team_create(mode->faults ? 1 : count);
    team_run(team, count, take_run, runs);
    team_destroy(team);
    bool measured = read_runs(runs, count, chosen, record, error);
    for (int i = 0; i < count; i++)
        g_string_free(runs[i].output, true);
    return measured;
}
