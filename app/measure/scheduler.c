#include "app/measure/scheduler.h"

#include <malloc.h>

#include "app/measure/devices.h"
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

static void announce(Scheduler *s) {
    s->version++;
    pthread_cond_broadcast(&s->changed);
}

static void replace(Record **slot, Record *record) {
    record_unref(*slot);
    *slot = record_ref(record);
}

static bool can_run(const Scheduler *s, int mode) {
    return !setup_why_unavailable(&s->setup, s->selection.lesson, mode);
}

// The selected mode, or where that is not measured here, the one that keeps the lesson's pictures coming.
static int shown_mode(const Scheduler *s) {
    const Lesson *lesson = s->selection.lesson;
    return can_run(s, s->selection.mode) ? s->selection.mode
           : lesson->streams             ? lesson_first_mode(lesson, false)
                                         : -1;
}

static bool incomplete(const Scheduler *s, int mode) {
    return mode >= 0 && (can_run(s, mode) || mode == shown_mode(s)) &&
           !(results_rung(&s->results, mode) && results_rung(&s->results, mode)->complete);
}

// The shown rung's rival comes first, since the title waits for it. Then rungs with no figures yet come
// before those that are still filling up. Beside a recorded mode, none is shown.
static int next_in_background(const Scheduler *s) {
    int rival = lesson_rival(s->selection.lesson, s->selection.mode);
    if (can_run(s, s->selection.mode) && incomplete(s, rival) && !results_rung(&s->results, rival))
        return rival;
    for (int begun = 0; can_run(s, s->selection.mode) && begun < 2; begun++)
        for (int mode = 0; mode < s->selection.lesson->mode_count; mode++)
            if (mode != shown_mode(s) && incomplete(s, mode) && (begun || !results_rung(&s->results, mode)))
                return mode;
    return -1;
}

static bool settled(const Scheduler *s) {
    return !s->selection.lesson || (!incomplete(s, shown_mode(s)) && next_in_background(s) < 0);
}

// The mode on screen takes turns with the background. -1 when there is nothing to do.
static int next_mode(const Scheduler *s, int last) {
    if (!s->selection.lesson || interrupted())
        return -1;
    int shown = shown_mode(s), other = next_in_background(s);
    if (shown < 0)
        return other;
    const Record *record = results_rung(&s->results, shown);
    bool goes_on = record && !record->problem && !s->selection.paused && !s->selection.lesson->measures_once;
    bool wants_turn = incomplete(s, shown) || (goes_on && (other < 0 || s->selection.lesson->streams));
    return !record || (wants_turn && (last != shown || other < 0)) ? shown : other;
}

static void on_progress(void *scheduler, const char *doing, double share) {
    Scheduler *s = scheduler;
    pthread_mutex_lock(&s->lock);
    g_strlcpy(s->results.doing, share < 1 ? doing : "", sizeof s->results.doing);
    s->results.progress = share;
    if (!s->setup.has_window) // `shot` and `slides` have only the terminal
        progress_on_terminal(NULL, doing, share);
    announce(s);
    pthread_mutex_unlock(&s->lock);
}

static void on_news(void *scheduler, bool bad, const char *news) {
    Scheduler *s = scheduler;
    pthread_mutex_lock(&s->lock);
    g_strlcpy(s->results.news, news, sizeof s->results.news);
    s->results.news_is_bad = bad;
    s->results.news_count++;
    announce(s);
    pthread_mutex_unlock(&s->lock);
}

static void change_machine(Scheduler *s, const Machine *machine) {
    s->setup.machine = *machine;
    results_clear(&s->results);
    s->generation++;
    announce(s);
}

static void post(Scheduler *s, const Job *job, Record *record) {
    bool held = s->selection.paused && job->generation == s->generation && !incomplete(s, job->mode);
    if (record && job->generation == s->generation && !held) {
        results_set_rung(&s->results, job->mode, record);
        if (job->kind == JOB_SHOWN)
            replace(&s->results.latest, record);
    }
    s->results.doing[0] = '\0';
    s->results.restless = false;
    announce(s);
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
        job_stop_lesson(started->lesson, started->state);
    malloc_trim(0); // or the heap keeps the most that any lesson has used
    *started = (Started){lesson, machine->gpu_count, lesson ? job_start_lesson(lesson) : NULL};
}

// Much is freed after a lesson has begun: the last one's pictures, and the first measurements' scratch.
static void trim_once_settled(Scheduler *s) {
    if (!s->selection.lesson || s->trimmed_generation == s->generation || !settled(s))
        return;
    s->trimmed_generation = s->generation;
    pthread_mutex_unlock(&s->lock);
    malloc_trim(0);
    pthread_mutex_lock(&s->lock);
}

static Job next_job(Scheduler *s, int mode, const Setup *setup, const Record *previous) {
    return (Job){.setup = setup,
                 .lesson = s->selection.lesson,
                 .mode = mode,
                 .settings = s->selection.settings,
                 .kind = mode >= 0 && mode == shown_mode(s) ? JOB_SHOWN : JOB_BACKGROUND,
                 .generation = s->generation,
                 .budget_ms = BUDGET_MS,
                 .previous = previous,
                 .unwatched = s->selection.unwatched,
                 .on_costly_panel = s->selection.on_costly_panel,
                 .stands_in = mode >= 0 && !can_run(s, s->selection.mode),
                 .action = &s->action,
                 .cancel = &s->cancel,
                 .progress = on_progress,
                 .tell = on_news,
                 .listener = s};
}

static void *measure(void *scheduler) {
    Scheduler *s = scheduler;
    Started started = {0};
    pthread_mutex_lock(&s->lock);
    for (int mode = -1; !s->quitting; trim_once_settled(s)) {
        mode = next_mode(s, mode);
        Setup setup = s->setup;
        if (mode < 0 && is_started(&started, s->selection.lesson, &setup.machine)) {
            pthread_cond_wait(&s->changed, &s->lock);
            continue;
        }
        g_autoptr(Record) previous = mode >= 0 ? record_ref(results_rung(&s->results, mode)) : NULL;
        bool rests = mode >= 0 && settled(s) && !s->selection.lesson->streams;
        Job job = next_job(s, mode, &setup, previous);
        s->results.restless = mode >= 0 && job.lesson->modes[mode].restless;
        s->version += s->results.restless;
        cancel_set(&s->cancel, false);
        pthread_mutex_unlock(&s->lock);
        if (!is_started(&started, job.lesson, &setup.machine))
            restart(&started, job.lesson, &setup.machine);
        bool awake = !rests || cancel_sleep_until(&s->cancel, host_now_ms() + REST_MS);
        g_autoptr(Record) record = mode >= 0 && awake ? job_run(&job, started.state) : NULL;
        bool gpu_failed = record && record->problem && machine_drop_failed_gpu(&setup.machine);
        pthread_mutex_lock(&s->lock);
        if (gpu_failed)
            change_machine(s, &setup.machine);
        post(s, &job, record);
    }
    pthread_mutex_unlock(&s->lock);
    restart(&started, NULL, &s->whole);
    return NULL;
}

Scheduler *scheduler_create(const Setup *setup) {
    Scheduler *s = g_new(Scheduler, 1);
    *s = (Scheduler){.whole = setup->machine,
                     .setup = *setup,
                     .cancel = CANCEL_LOWERED,
                     .lock = PTHREAD_MUTEX_INITIALIZER,
                     .changed = PTHREAD_COND_INITIALIZER};
    s->thread = g_thread_new("measure", measure, s);
    return s;
}

void scheduler_destroy(Scheduler *s) {
    pthread_mutex_lock(&s->lock);
    s->quitting = true;
    cancel_set(&s->cancel, true);
    announce(s);
    pthread_mutex_unlock(&s->lock);
    g_thread_join(s->thread);
    results_clear(&s->results);
    g_free(s);
}

void scheduler_select(Scheduler *s, Selection selection, bool afresh) {
    pthread_mutex_lock(&s->lock);
    bool other_lesson = selection.lesson != s->selection.lesson;
    afresh = afresh || other_lesson || !settings_equal(&selection.settings, &s->selection.settings);
    // A window gets that panel's figures with its next results, but an export would not wait for them.
    afresh = afresh || (selection.on_costly_panel && !s->selection.on_costly_panel && !s->setup.has_window);
    if (other_lesson)
        s->action = 0;
    if (afresh) {
        Record *latest = other_lesson ? NULL : g_steal_pointer(&s->results.latest);
        results_clear(&s->results);
        s->results.latest = latest;
        s->generation++;
    } else if (selection.mode != s->selection.mode && results_rung(&s->results, selection.mode) &&
               results_rung(&s->results, selection.mode)->problem) {
        results_set_rung(&s->results, selection.mode, NULL); // coming back to a mode tries it again
    }
    if (afresh || selection.mode != s->selection.mode)
        cancel_set(&s->cancel, true);
    s->selection = selection;
    announce(s);
    pthread_mutex_unlock(&s->lock);
}

void scheduler_send(Scheduler *s, long action) {
    s->action = action;
}

void scheduler_retry_gpu(Scheduler *s) {
    pthread_mutex_lock(&s->lock);
    if (s->setup.machine.health == DEVICE_FULL) {
        change_machine(s, &s->whole);
        cancel_set(&s->cancel, true);
    }
    pthread_mutex_unlock(&s->lock);
}

unsigned scheduler_version(Scheduler *s) {
    pthread_mutex_lock(&s->lock);
    unsigned version = s->version;
    pthread_mutex_unlock(&s->lock);
    return version;
}

Results scheduler_results(Scheduler *s) {
    pthread_mutex_lock(&s->lock);
    Results results = results_copy(&s->results);
    results.machine = s->setup.machine;
    pthread_mutex_unlock(&s->lock);
    return results;
}

bool scheduler_settled(Scheduler *s, bool wait) {
    pthread_mutex_lock(&s->lock);
    while (wait && !settled(s) && !interrupted()) // a signal handler cannot wake a condition
        wait_until(&s->changed, &s->lock, host_now_ms() + INTERRUPT_CHECK_MS);
    bool done = settled(s);
    pthread_mutex_unlock(&s->lock);
    return done;
}
