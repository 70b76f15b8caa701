#include "app/measure/job.h"

#include <stdio.h>
#include <unistd.h>

#include "app/measure/driver.h"
#include "base/log.h"

long job_take_action(const Job *job) {
    return job->action ? atomic_exchange(job->action, 0) : 0;
}

void job_tell(const Job *job, bool bad, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments), *news = printable(text);
    va_end(arguments);
    complain("%s%s", bad ? "warning: " : "", news);
    if (job->tell)
        job->tell(job->listener, bad, news);
}

void *job_start_lesson(const Lesson *lesson) {
    return lesson->experiment ? driver_create() : lesson->start ? lesson->start() : NULL;
}

void job_stop_lesson(const Lesson *lesson, void *lesson_state) {
    if (lesson->experiment)
        driver_destroy(lesson_state);
    else if (lesson->stop)
        lesson->stop(lesson_state);
}

Record *job_run(const Job *job, void *lesson_state) {
    g_autoptr(Record) record = record_new(job->lesson, job->mode, &job->settings);
    record_stamp(record, &job->setup->machine);
    record->complete = true;
    if (job->previous && !job->lesson->streams)
        record_inherit(record, job->previous);

    Error error = {"it failed without a reason"};
    bool measured = job->lesson->experiment ? driver_poll(lesson_state, job, record, &error)
                                            : job->lesson->poll(lesson_state, job, record, &error);
    if (cancel_raised(job->cancel))
        return NULL;
    if (!measured) {
        record->problem = g_strdup(error.text);
        record->complete = true;
        record->refused = error.refused;
        record->ok = false;
    }
    return g_steal_pointer(&record);
}

void progress_on_terminal(void *unused, const char *doing, double share) {
    (void)unused;
    if (!isatty(STDERR_FILENO))
        return;
    if (share < 1)
        fprintf(stderr, "\r\033[K%s\r", doing);
    else
        fputs("\r\033[K", stderr);
}

Job job_on_terminal(const Setup *setup, const Lesson *lesson, const Settings *settings, Cancel *cancel) {
    return (Job){.setup = setup,
                 .lesson = lesson,
                 .settings = *settings,
                 .kind = JOB_BENCH,
                 .budget_ms = 1500,
                 .cancel = cancel,
                 .progress = progress_on_terminal};
}
