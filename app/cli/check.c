// `petalscope check`: a row for each file of a class.
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "app/cli/verbs.h"
#include "app/homework/check.h"
#include "app/homework/submission.h"
#include "app/photos/find.h"
#include "base/host.h"
#include "base/interrupt.h"

enum { QUIET_PROGRESS_MS = 10000 };

typedef struct {
    char *path;
    Error unreadable; // where that is known beforehand; else ""
    json_t *row;      // NULL until it has been checked, and after Ctrl+C
} Submission;

typedef struct {
    int gpu; // -1 for none
    bool trust;
    Cancel cancel; // only Ctrl+C raises it
    GAsyncQueue *finished;
} Marking;

static bool is_kernel_file(const char *path) {
    return g_regex_match_simple("\\.cu$", path, G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

static Submission *add_submission(GArray *submissions, char *path) {
    g_array_append_vals(submissions, &(Submission){path}, 1);
    return &g_array_index(submissions, Submission, submissions->len - 1);
}

// A link that came out of a student's archive could lead to the marker's solution.
static void add_folder(GArray *submissions, const char *folder) {
    Error error = {"it is a folder with no .cu file"};
    g_autoptr(GPtrArray) found = files_find(folder, is_kernel_file, true, &error);
    g_autofree char *root = realpath(folder, NULL);
    if (!found || found->len == 0 || !root) {
        add_submission(submissions, g_strdup(folder))->unreadable = error;
        return;
    }
    for (unsigned i = 0; i < found->len; i++) {
        Submission *submission = add_submission(submissions, g_build_filename(folder, found->pdata[i], NULL));
        g_autofree char *direct = g_build_filename(root, found->pdata[i], NULL),
                        *real = realpath(submission->path, NULL);
        if (g_strcmp0(direct, real) != 0)
            fail(&submission->unreadable, "it is reached by a link, which is not followed within a folder");
    }
}

static json_t *text_or_null(const char *text) {
    return text && *text ? json_text(text) : json_null();
}

static json_t *row_of_verdict(const char *path, const Verdict *verdict) {
    const Mistake *mistake = &verdict->mistake;
    g_autofree char *message = verdict_message(verdict);
    json_t *row = json_pack(
        "{so so so so so so so so so}", "file", json_text(path), "exercise",
        text_or_null(verdict->exercise ? verdict->exercise->name : NULL), "ok",
        mistake->kind == PROBLEM_UNSUPPORTED ? json_null() : json_boolean(mistake->kind == PROBLEM_NONE),
        "ran_on", json_text(*verdict->gpu.device ? verdict->gpu.device : "cpu"), "problem",
        text_or_null(problem_name(mistake->kind)), "line",
        json_figure(mistake->place.line > 0 ? mistake->place.line : NAN), "message", text_or_null(message),
        "sectors_per_request", json_figure(verdict_worst_cost(verdict, false)), "bank_conflict_ways",
        json_figure(verdict_worst_cost(verdict, true)));
    json_set_figure(row, "median_ms", verdict->gpu.median_ms);
    if (*verdict->gpu.size)
        json_object_set_new(row, "timed_at", json_text(verdict->gpu.size));
    return row;
}

// Where the machine fails, such as for a full disk, the student is not at fault. NULL after Ctrl+C.
static Verdict *verdict_on(const Submission *submission, Marking *marking) {
    Error error = submission->unreadable;
    g_autofree char *text = *error.text ? NULL : submission_read(submission->path, &error);
    g_autoptr(Verdict) verdict = text ? homework_check(text, marking->trust, &marking->cancel, &error) : NULL;
    if (interrupted())
        return NULL;
    if (!verdict) {
        verdict = verdict_new("");
        verdict_set_mistake(verdict, text ? PROBLEM_UNSUPPORTED : PROBLEM_SETUP, 0, "%s%s",
                            text ? "this machine could not check it: " : "", error.text);
    }
    return marking->gpu >= 0
               ? homework_check_on_gpu(verdict, marking->gpu, false, marking->trust, &marking->cancel)
               : g_steal_pointer(&verdict);
}

static void check_one(void *task, void *context) {
    Submission *submission = task;
    Marking *marking = context;
    g_autoptr(Verdict) verdict = interrupted() ? NULL : verdict_on(submission, marking);
    submission->row = verdict ? row_of_verdict(submission->path, verdict) : NULL;
    g_async_queue_push(marking->finished, submission);
}

// A table reads better with empty cells than with nulls.
static void add_row(Rows *rows, json_t *row, RowFormat format) {
    const char *name;
    json_t *value;
    void *next;
    json_object_foreach_safe(row, next, name, value) {
        if (format == ROWS_TABLE && json_is_null(value) && !g_str_equal(name, "ok"))
            json_object_del(row, name);
    }
    rows_add(rows, row);
}

// A terminal gets one line that changes. A log gets a line now and then.
static void show_progress(unsigned done, unsigned all, double *said_ms) {
    g_autofree char *text = g_strdup_printf("checked %u of %u files", done, all);
    progress_on_terminal(NULL, text, (double)done / all);
    if (!isatty(STDERR_FILENO) && done < all && host_now_ms() - *said_ms > QUIET_PROGRESS_MS) {
        complain("%s", text);
        *said_ms = host_now_ms();
    }
}

// Rows are written in input order, each as soon as those before it are done. It returns how many are ok.
static unsigned write_rows(GArray *submissions, Marking *marking, RowFormat format) {
    static const char *const for_table[] = {"file",
                                            "exercise",
                                            "ok",
                                            "ran_on",
                                            "problem",
                                            "line",
                                            "sectors_per_request",
                                            "bank_conflict_ways",
                                            "median_ms",
                                            "timed_at",
                                            "message",
                                            NULL};
    static const char *const for_csv[] = {"file",
                                          "exercise",
                                          "ok",
                                          "ran_on",
                                          "problem",
                                          "line",
                                          "message",
                                          "sectors_per_request",
                                          "bank_conflict_ways",
                                          "median_ms",
                                          "timed_at",
                                          NULL};
    Rows *rows = rows_open(format, format == ROWS_TABLE ? for_table : for_csv);
    Submission *all = (Submission *)submissions->data;
    g_autofree bool *is_done = g_new0(bool, submissions->len);
    unsigned written = 0, ok = 0;
    double said_ms = host_now_ms();
    for (unsigned done = 0; done < submissions->len; done++) {
        show_progress(done, submissions->len, &said_ms);
        is_done[(Submission *)g_async_queue_pop(marking->finished) - all] = true;
        progress_on_terminal(NULL, "", 1);
        for (; written < submissions->len && is_done[written]; written++) {
            ok += json_is_true(json_object_get(all[written].row, "ok"));
            if (all[written].row)
                add_row(rows, all[written].row, format);
            g_free(all[written].path);
        }
    }
    rows_close(rows);
    return ok;
}

int run_check(const Options *options, const Setup *setup) {
    Error error;
    if (!homework_can_be_checked(options->trust, &error)) {
        complain("%s", error.text);
        return STATUS_FAILED;
    }
    interrupt_catch();
    interrupt_catch_closed_pipe();
    g_autoptr(GArray) submissions = g_array_new(false, false, sizeof(Submission));
    for (char **path = options->paths; *path; path++) {
        if (g_file_test(*path, G_FILE_TEST_IS_DIR))
            add_folder(submissions, *path);
        else
            add_submission(submissions, g_strdup(*path));
    }
    g_autoptr(GAsyncQueue) finished = g_async_queue_new();
    Marking marking = {machine_gpu_number(&setup->machine), options->trust, CANCEL_LOWERED, finished};
    GThreadPool *pool = g_thread_pool_new(check_one, &marking, host_cores(), false, NULL);
    for (unsigned i = 0; i < submissions->len; i++)
        if (!g_thread_pool_push(pool, &g_array_index(submissions, Submission, i), NULL))
            complain("warning: a thread could not be started, so this may be slow");
    unsigned ok = write_rows(submissions, &marking, options->format);
    g_thread_pool_free(pool, false, true);
    if (submissions->len > 1 && !interrupted())
        complain("%u of %u files are ok", ok, submissions->len);
    return ok == submissions->len ? STATUS_OK : STATUS_FAILED;
}
