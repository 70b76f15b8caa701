#include "app/measure/scheduler.h"

#include <malloc.h>

#include "base/host.h"
#include "base/interrupt.h"

enum { BUDGET_MS = 200, REST_MS = 600, INTERRUPT_CHECK_MS = 50 };

struct Scheduler {
    Machine whole; // as it was at the start
    GThread *thread;
    Cancel cancel;
    atomic_long action;

    pthread_mutex_t lock; // for all below
    pthread_cond_t changed;
    Setup setup;
    Selection selection;
    Results results;
    unsigned generation, trimmed_generation, version;
    bool quitting;
};

static void announce(Scheduler *r) {
    r->version++;
    pthread_cond_broadcast(&r->changed);
}

static void replace(Record **slot, Record *record) {
    record_unref(*slot);
    *slot = record_ref(record);
}

void results_clear(Results *results) {
    for (int mode = 0; mode < MAX_MODES; mode++)
        replace(&results->rungs[mode], NULL);
    replace(&results->latest, NULL);
}

static bool can_run(const Scheduler *r, int mode) {
    return !setup_why_unavailable(&r->setup, &r->selection.lesson->modes[mode]);
}

// The selected mode, or where that is not measured here, the one that keeps the lesson's pictures coming.
static int shown_mode(const Scheduler *r) {
    const Lesson *lesson = r->selection.lesson;
    return can_run(r, r->selection.mode) ? r->selection.mode
           : lesson->streams             ? lesson->first_mode_no_gpu
                                         : -1;
}

static bool incomplete(const Scheduler *r, int mode) {
    return mode >= 0 && (can_run(r, mode) || mode == shown_mode(r)) &&
           !(r->results.rungs[mode] && r->results.rungs[mode]->complete);
}

// Rungs with no figures yet come before those that are still filling up. Beside a recorded mode, none is
// shown.
static int next_in_background(const Scheduler *r) {
    for (int begun = 0; can_run(r, r->selection.mode) && begun < 2; begun++)
        for (int mode = 0; mode < r->selection.lesson->mode_count; mode++)
            if (mode != shown_mode(r) && incomplete(r, mode) && (begun || !r->results.rungs[mode]))
                return mode;
    return -1;
}

static bool settled(const Scheduler *r) {
    return !incomplete(r, shown_mode(r)) && next_in_background(r) < 0;
}

// The mode on screen takes turns with the background. -1 when there is nothing to do.
static int next_mode(const Scheduler *r, int last) {
    if (!r->selection.lesson || interrupted())
        return -1;
    int shown = shown_mode(r), other = next_in_background(r);
    if (shown < 0)
        return other;
    const Record *record = r->results.rungs[shown];
    bool goes_on = record && !record->problem && !r->selection.paused && !r->selection.lesson->measures_once;
    bool wants_turn = incomplete(r, shown) || (goes_on && (other < 0 || r->selection.lesson->streams));
    return !record || (wants_turn && (last != shown || other < 0)) ? shown : other;
}

static void on_progress(void *scheduler, const char *doing, double share) {
    Scheduler *r = scheduler;
    pthread_mutex_lock(&r->lock);
    g_strlcpy(r->results.doing, share < 1 ? doing : "", sizeof r->results.doing);
    r->results.progress = share;
    announce(r);
    pthread_mutex_unlock(&r->lock);
}

static void on_news(void *scheduler, bool bad, const char *news) {
    Scheduler *r = scheduler;
    pthread_mutex_lock(&r->lock);
    g_strlcpy(r->results.news, news, sizeof r->results.news);
    r->results.news_is_bad = bad;
    r->results.news_count++;
    announce(r);
    pthread_mutex_unlock(&r->lock);
}

static void change_machine(Scheduler *r, const Machine *machine) {
    r->setup.machine = *machine;
    results_clear(&r->results);
    r->generation++;
    announce(r);
}

static void post(Scheduler *r, const Job *job, Record *record) {
    bool held = r->selection.paused && job->generation == r->generation && !incomplete(r, job->mode);
    if (record && job->generation == r->generation && !held) {
        replace(&r->results.rungs[job->mode], record);
        if (job->kind == JOB_SHOWN)
            replace(&r->results.latest, record);
    }
    r->results.doing[0] = '\0';
    r->results.restless = false;
    announce(r);
}

// A lesson that has been started, and on what.
typedef struct {
    const Lesson *lesson;
    int gpu_count;
    void *state;
} Started;

static bool is_started(const Started *started, const Lesson *lesson, const Machine *machine) {
    return started->lesson == lesson && (!lesson || started->gpu_count == machine->gpu_count);
}

static void restart(Started *started, const Lesson *lesson, const Machine *machine) {
    if (started->lesson)
        started->lesson->stop(started->state);
    malloc_trim(0); // or the heap keeps the most that any lesson has used
    *started = (Started){lesson, machine->gpu_count, lesson ? lesson->start() : NULL};
}

// Much is freed after a lesson has begun: the last one's pictures, and the first measurements' scratch.
static void trim_once_settled(Scheduler *r) {
    if (!r->selection.lesson || r->trimmed_generation == r->generation || !settled(r))
        return;
    r->trimmed_generation = r->generation;
    pthread_mutex_unlock(&r->lock);
    malloc_trim(0);
    pthread_mutex_lock(&r->lock);
}

static Job next_job(Scheduler *r, int mode, const Setup *setup, const Record *previous) {
    return (Job){.setup = setup,
                 .lesson = r->selection.lesson,
                 .mode = mode,
                 .settings = r->selection.settings,
                 .kind = mode == shown_mode(r) ? JOB_SHOWN : JOB_BACKGROUND,
                 .generation = r->generation,
                 .budget_ms = BUDGET_MS,
                 .previous = previous,
                 .unwatched = r->selection.unwatched,
                 .action = &r->action,
                 .cancel = &r->cancel,
                 .progress = on_progress,
                 .tell = on_news,
                 .listener = r};
}

static void *measure(void *scheduler) {
    Scheduler *r = scheduler;
    Started started = {0};
    pthread_mutex_lock(&r->lock);
    for (int mode = -1; !r->quitting; trim_once_settled(r)) {
        mode = next_mode(r, mode);
        Setup setup = r->setup;
        if (mode < 0 && is_started(&started, r->selection.lesson, &setup.machine)) {
            pthread_cond_wait(&r->changed, &r->lock);
            continue;
        }
        g_autoptr(Record) previous = mode >= 0 ? record_ref(r->results.rungs[mode]) : NULL;
        bool rests = mode >= 0 && settled(r) && !r->selection.lesson->streams;
        Job job = next_job(r, mode, &setup, previous);
        r->results.restless = mode >= 0 && job.lesson->modes[mode].restless;
        r->version += r->results.restless;
        cancel_set(&r->cancel, false);
        pthread_mutex_unlock(&r->lock);
        if (!is_started(&started, job.lesson, &setup.machine))
            restart(&started, job.lesson, &setup.machine);
        bool awake = !rests || cancel_sleep_until(&r->cancel, host_now_ms() + REST_MS);
        g_autoptr(Record) record = mode >= 0 && awake ? job_run(&job, started.state) : NULL;
        bool gpu_failed = record && record->problem && machine_drop_failed_gpu(&setup.machine);
        pthread_mutex_lock(&r->lock);
        if (gpu_failed)
            change_machine(r, &setup.machine);
        post(r, &job, record);
    }
    pthread_mutex_unlock(&r->lock);
    restart(&started, NULL, &r->whole);
    return NULL;
}

Scheduler *scheduler_create(const Setup *setup) {
    Scheduler *r = g_new(Scheduler, 1);
    *r = (Scheduler){.whole = setup->machine,
                     .setup = *setup,
                     .cancel = CANCEL_LOWERED,
                     .lock = PTHREAD_MUTEX_INITIALIZER,
                     .changed = PTHREAD_COND_INITIALIZER};
    r->thread = g_thread_new("measure", measure, r);
    return r;
}

void scheduler_destroy(Scheduler *r) {
    pthread_mutex_lock(&r->lock);
    r->quitting = true;
    cancel_set(&r->cancel, true);
    announce(r);
    pthread_mutex_unlock(&r->lock);
    g_thread_join(r->thread);
    results_clear(&r->results);
    g_free(r);
}

void scheduler_select(Scheduler *r, Selection selection, bool afresh) {
    pthread_mutex_lock(&r->lock);
    bool other_lesson = selection.lesson != r->selection.lesson;
    afresh = afresh || other_lesson || !settings_equal(&selection.settings, &r->selection.settings);
    if (other_lesson)
        r->action = 0;
    if (afresh) {
        Record *latest = other_lesson ? NULL : g_steal_pointer(&r->results.latest);
        results_clear(&r->results);
        r->results.latest = latest;
        r->generation++;
    } else if (selection.mode != r->selection.mode && r->results.rungs[selection.mode] &&
               r->results.rungs[selection.mode]->problem) {
        replace(&r->results.rungs[selection.mode], NULL); // coming back to a mode tries it again
    }
    if (afresh || selection.mode != r->selection.mode)
        cancel_set(&r->cancel, true);
    r->selection = selection;
    announce(r);
    pthread_mutex_unlock(&r->lock);
}

void scheduler_send(Scheduler *r, long action) {
    r->action = action;
}

void scheduler_retry_gpu(Scheduler *r) {
    pthread_mutex_lock(&r->lock);
    if (r->setup.machine.health == DEVICE_FULL) {
        change_machine(r, &r->whole);
        cancel_set(&r->cancel, true);
    }
    pthread_mutex_unlock(&r->lock);
}

unsigned scheduler_version(Scheduler *r) {
    pthread_mutex_lock(&r->lock);
    unsigned version = r->version;
    pthread_mutex_unlock(&r->lock);
    return version;
}

Results scheduler_results(Scheduler *r) {
    pthread_mutex_lock(&r->lock);
    Results results = r->results;
    results.machine = r->setup.machine;
    for (int mode = 0; mode < MAX_MODES; mode++)
        record_ref(results.rungs[mode]);
    record_ref(results.latest);
    pthread_mutex_unlock(&r->lock);
    return results;
}

bool scheduler_settled(Scheduler *r, bool wait) {
    pthread_mutex_lock(&r->lock);
    while (wait && !settled(r) && !interrupted()) // a signal handler cannot wake a condition
        wait_until(&r->changed, &r->lock, host_now_ms() + INTERRUPT_CHECK_MS);
    bool done = settled(r);
    pthread_mutex_unlock(&r->lock);
    return done;
}
