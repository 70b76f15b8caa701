#include "app/homework/check.h"

#include <math.h>
#include <signal.h>
#include <string.h>

#include "app/homework/compile.h"
#include "app/homework/sandbox.h"
#include "app/homework/submission.h"
#include "base/child.h"
#include "base/file.h"
#include "base/rows.h"

enum { MOST_COUNTS = 20000, WIDEST_ACCESS = 16 };

// The confined compiler looks only in the system's folders.
static bool has_program(const char *name) {
    g_autofree char *in_usr = g_build_filename("/usr/bin", name, NULL),
                    *in_bin = g_build_filename("/bin", name, NULL);
    return g_file_test(in_usr, G_FILE_TEST_IS_EXECUTABLE) || g_file_test(in_bin, G_FILE_TEST_IS_EXECUTABLE);
}

bool homework_can_be_checked(bool trust, Error *error) {
    g_autofree char *helper = helper_path("petalscope-homework");
    if (!helper)
        return fail(error, "petalscope-homework is missing; run make again");
    if (!has_program("g++") || !has_program("perl"))
        return fail(error, "the CPU runner needs g++ and perl in /usr/bin: install them");
    g_autoptr(GString) output = g_string_new(NULL);
    Cancel never = CANCEL_LOWERED;
    int status;
    if (!child_run((Child){(const char *[]){helper, "probe", NULL}, NULL, MOST_WALL_S, &never}, output,
                   &status, error))
        return false;
    return status == 0 || trust ||
           fail(error,
                "a kernel cannot be confined here: %.300s. If you trust the code, --trust runs it all the "
                "same",
                output->str);
}

static void take_sample(const json_t *sample, LineCount *count) {
    count->sample.warp = (int)fmin(report_number(sample, "warp"), 31);
    count->sample.width = (int)fmin(report_number(sample, "width"), WIDEST_ACCESS);
    count->sample.ways = (int)fmin(report_number(sample, "ways"), 32);
    g_strlcpy(count->sample.array, json_field_text(sample, "array"), sizeof count->sample.array);
    bool any_lane = false;
    for (size_t lane = 0; lane < G_N_ELEMENTS(count->sample.offsets); lane++) {
        json_int_t offset = json_integer_value(json_array_get(json_object_get(sample, "offsets"), lane));
        count->sample.offsets[lane] = CLAMP(offset, -1, UINT32_MAX);
        any_lane = any_lane || offset >= 0;
    }
    if (!any_lane)
        count->sample.width = 0;
}

static void take_counts(const json_t *report, Verdict *verdict) {
    const json_t *counts = json_object_get(report, "counts");
    verdict->counted_elements = report_number(report, "elements");
    g_strlcpy(verdict->counted_size, json_field_text(report, "size"), sizeof verdict->counted_size);
    for (size_t i = 0; i < MIN(json_array_size(counts), MOST_COUNTS); i++) {
        const json_t *line = json_array_get(counts, i);
        LineCount count = {.line = (int)fmin(report_number(line, "line"), MOST_SOURCE_BYTES),
                           .shared = json_is_true(json_object_get(line, "shared")),
                           .operation = (Operation)fmin(report_number(line, "operation"), OPERATION_ATOMIC),
                           .requests = fmax(1, report_number(line, "requests")),
                           .lanes = report_number(line, "lanes"),
                           .bytes = report_number(line, "bytes"),
                           .cost = report_number(line, "cost"),
                           .worst_cost = report_number(line, "worst_cost")};
        take_sample(json_object_get(line, "sample"), &count);
        g_array_append_val(verdict->counts, count);
    }
}

// A wrong result is shown on the last line that writes the output, or else on the kernel's first.
static int line_of_output(const Verdict *verdict) {
    const char *output = verdict->exercise->arrays[verdict->exercise->inputs];
    int line = verdict->kernel_line;
    for (unsigned i = 0; i < verdict->counts->len; i++) {
        const LineCount *count = verdict_count(verdict, i);
        bool may_be_output = count->sample.width == 0 || g_str_equal(count->sample.array, output);
        if (!count->shared && count->operation != OPERATION_LOAD && may_be_output && count->line > 0)
            line = count->line;
    }
    return line;
}

static void explain_early_end(const StepResult *result, Verdict *verdict) {
    const char *load_error = json_field_text(result->report, "load_error"),
               *symbol = strstr(load_error, "undefined symbol");
    if (*load_error)
        verdict_set_mistake(verdict, PROBLEM_COMPILE, 0, "it cannot be linked: %s",
                            symbol ? symbol : "its variables pass the memory limit");
    else if (result->timed_out || result->status == BY_SIGNAL + SIGXCPU)
        verdict_set_mistake(verdict, PROBLEM_ENDLESS, 0, "it was still running after %d s on the CPU runner",
                            result->timed_out ? MOST_WALL_S : MOST_CPU_S);
    else if (result->status > BY_SIGNAL)
        verdict_set_mistake(verdict, PROBLEM_OUT_OF_BOUNDS, 0,
                            "it brought the CPU runner down (%s), as an overrun of a local array can",
                            g_strsignal(result->status - BY_SIGNAL));
    else
        verdict_set_mistake(verdict, PROBLEM_WRONG, 0, "it ended the program before the check was done");
    g_strlcpy(verdict->mistake.size, json_field_text(result->report, "running"),
              sizeof verdict->mistake.size);
}

static bool run(const Checking *checking, Error *error) {
    Verdict *verdict = checking->verdict;
    g_auto(StepResult) result = {0};
    if (!step_run(checking, "petalscope-homework", "run", &result, error))
        return false;
    verdict->ran = true;
    if (result.output->len > 0)
        verdict->printed =
            g_utf8_make_valid(result.output->str, (gssize)MIN(result.output->len, MOST_PRINTED_BYTES));
    take_counts(result.report, verdict);
    if (result.status == 0 && json_is_true(json_object_get(result.report, "done")))
        report_take_problem(result.report, verdict);
    else
        explain_early_end(&result, verdict);
    Mistake *mistake = &verdict->mistake;
    if (mistake->kind != PROBLEM_NONE && mistake->place.line == 0)
        mistake->place.line = mistake->kind == PROBLEM_WRONG ? line_of_output(verdict) : verdict->kernel_line;
    return true;
}

Verdict *homework_check(const char *text, bool trust, Cancel *cancel, Error *error) {
    g_autoptr(Verdict) verdict = verdict_new(text);
    if (!submission_read_launch(verdict))
        return g_steal_pointer(&verdict);
    char *folder = scratch_folder_make(error);
    if (!folder)
        return NULL;
    Checking checking = {verdict, folder, trust, 0, cancel};
    bool checked = homework_compile(&checking, error) &&
                   (verdict->mistake.kind != PROBLEM_NONE || run(&checking, error));
    scratch_folder_remove(folder);
    return checked ? g_steal_pointer(&verdict) : NULL;
}
