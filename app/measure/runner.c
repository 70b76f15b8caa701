#include "app/measure/runner.h"

#include <malloc.h>

#include "kernels/host/host.h"
#include "kernels/host/interrupt.h"

enum { BUDGET_MS = 200, REST_MS = 600, INTERRUPT_CHECK_MS = 50 };

struct Runner {
    Machine whole; // as it was at the start
    GThread *thread;
    Cancel cancel;
    atomic_long errand;

    pthread_mutex_t lock; // for all below
    pthread_cond_t changed;
    Setup setup;
    Wish wish;
    Board board;
    unsigned generation, trimmed_generation, version;
    bool quitting;
};

static void announce(Runner *r) {
    r->version++;
    pthread_cond_broadcast(&r->changed);
}

static void replace(Record **slot, Record *record) {
    record_unref(*slot);
    *slot = record_ref(record);
}

void board_clear(Board *board) {
    for (int mode = 0; mode < MAX_MODES; mode++)
        replace(&board->rungs[mode], NULL);
    replace(&board->latest, NULL);
}

static bool can_run(const Runner *r, int mode) {
    return !setup_obstacle(&r->setup, &r->wish.lesson->modes[mode]);
}

// The wished mode, or where that is not measured here, the one that keeps the lesson's pictures coming.
static int shown_mode(const Runner *r) {
    const Lesson *lesson = r->wish.lesson;
    return can_run(r, r->wish.mode) ? r->wish.mode : lesson->streams ? lesson->first_mode_no_gpu : -1;
}

static bool incomplete(const Runner *r, int mode) {
    return mode >= 0 && (can_run(r, mode) || mode == shown_mode(r)) &&
           !(r->board.rungs[mode] && r->board.rungs[mode]->complete);
}

// Rungs with no figures yet come before those that are still filling up. Beside a recorded mode, none is
// shown.
static int next_in_background(const Runner *r) {
    for (int begun = 0; can_run(r, r->wish.mode) && begun < 2; begun++)
        for (int mode = 0; mode < r->wish.lesson->mode_count; mode++)
            if (mode != shown_mode(r) && incomplete(r, mode) && (begun || !r->board.rungs[mode]))
                return mode;
    return -1;
}

static bool settled(const Runner *r) {
    return !incomplete(r, shown_mode(r)) && next_in_background(r) < 0;
}

// The mode on screen takes turns with the background. -1 when there is nothing to do.
static int next_mode(const Runner *r, int last) {
    if (!r->wish.lesson || interrupted())
        return -1;
    int shown = shown_mode(r), other = next_in_background(r);
    if (shown < 0)
        return other;
    const Record *record = r->board.rungs[shown];
    bool goes_on = record && !record->problem && !r->wish.paused && !r->wish.lesson->measures_once;
    bool wants_turn = incomplete(r, shown) || (goes_on && (other < 0 || r->wish.lesson->streams));
    return !record || (wants_turn && (last != shown || other < 0)) ? shown : other;
}

static void on_progress(void *runner, const char *doing, double share) {
    Runner *r = runner;
    pthread_mutex_lock(&r->lock);
    g_strlcpy(r->board.doing, share < 1 ? doing : "", sizeof r->board.doing);
    r->board.progress = share;
    announce(r);
    pthread_mutex_unlock(&r->lock);
}

static void on_news(void *runner, bool bad, const char *news) {
    Runner *r = runner;
    pthread_mutex_lock(&r->lock);
    g_strlcpy(r->board.news, news, sizeof r->board.news);
    r->board.news_is_bad = bad;
    r->board.news_count++;
    announce(r);
    pthread_mutex_unlock(&r->lock);
}

static void change_machine(Runner *r, const Machine *machine) {
    r->setup.machine = *machine;
    board_clear(&r->board);
    r->generation++;
    announce(r);
}

static void post(Runner *r, const Job *job, Record *record) {
    bool held = r->wish.paused && job->generation == r->generation && !incomplete(r, job->mode);
    if (record && job->generation == r->generation && !held) {
        replace(&r->board.rungs[job->mode], record);
        if (job->kind == JOB_SHOWN)
            replace(&r->board.latest, record);
    }
    r->board.doing[0] = '\0';
    r->board.restless = false;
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
static void trim_once_settled(Runner *r) {
    if (!r->wish.lesson || r->trimmed_generation == r->generation || !settled(r))
        return;
    r->trimmed_generation = r->generation;
    pthread_mutex_unlock(&r->lock);
    malloc_trim(0);
    pthread_mutex_lock(&r->lock);
}

static Job next_job(Runner *r, int mode, const Setup *setup, const Record *previous) {
    return (Job){.setup = setup,
                 .lesson = r->wish.lesson,
                 .mode = mode,
                 .settings = r->wish.settings,
                 .kind = mode == shown_mode(r) ? JOB_SHOWN : JOB_BACKGROUND,
                 .generation = r->generation,
                 .budget_ms = BUDGET_MS,
                 .previous = previous,
                 .unwatched = r->wish.unwatched,
                 .errand = &r->errand,
                 .cancel = &r->cancel,
                 .progress = on_progress,
                 .tell = on_news,
                 .listener = r};
}

static void *measure(void *runner) {
    Runner *r = runner;
    Started started = {0};
    pthread_mutex_lock(&r->lock);
    for (int mode = -1; !r->quitting; trim_once_settled(r)) {
        mode = next_mode(r, mode);
        Setup setup = r->setup;
        if (mode < 0 && is_started(&started, r->wish.lesson, &setup.machine)) {
            pthread_cond_wait(&r->changed, &r->lock);
            continue;
        }
        g_autoptr(Record) previous = mode >= 0 ? record_ref(r->board.rungs[mode]) : NULL;
        bool rests = mode >= 0 && settled(r) && !r->wish.lesson->streams;
        Job job = next_job(r, mode, &setup, previous);
        r->board.restless = mode >= 0 && job.lesson->modes[mode].restless;
        r->version += r->board.restless;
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

Runner *runner_create(const Setup *setup) {
    Runner *r = g_new(Runner, 1);
    *r = (Runner){.whole = setup->machine,
                  .setup = *setup,
                  .cancel = CANCEL_LOWERED,
                  .lock = PTHREAD_MUTEX_INITIALIZER,
                  .changed = PTHREAD_COND_INITIALIZER};
    r->thread = g_thread_new("measure", measure, r);
    return r;
}

void runner_destroy(Runner *r) {
    pthread_mutex_lock(&r->lock);
    r->quitting = true;
    cancel_set(&r->cancel, true);
    announce(r);
    pthread_mutex_unlock(&r->lock);
    g_thread_join(r->thread);
    board_clear(&r->board);
    g_free(r);
}

void runner_wish(Runner *r, Wish wish, bool afresh) {
    pthread_mutex_lock(&r->lock);
    bool other_lesson = wish.lesson != r->wish.lesson;
    afresh = afresh || other_lesson || !settings_equal(&wish.settings, &r->wish.settings);
    if (other_lesson)
        r->errand = 0;
    if (afresh) {
        Record *latest = other_lesson ? NULL : g_steal_pointer(&r->board.latest);
        board_clear(&r->board);
        r->board.latest = latest;
        r->generation++;
    } else if (wish.mode != r->wish.mode && r->board.rungs[wish.mode] && r->board.rungs[wish.mode]->problem) {
        replace(&r->board.rungs[wish.mode], NULL); // coming back to a mode tries it again
    }
    if (afresh || wish.mode != r->wish.mode)
        cancel_set(&r->cancel, true);
    r->wish = wish;
    announce(r);
    pthread_mutex_unlock(&r->lock);
}

void runner_send(Runner *r, long errand) {
    r->errand = errand;
}

void runner_retry_gpu(Runner *r) {
    pthread_mutex_lock(&r->lock);
    if (r->setup.machine.health == DEVICE_FULL) {
        change_machine(r, &r->whole);
        cancel_set(&r->cancel, true);
    }
    pthread_mutex_unlock(&r->lock);
}

unsigned runner_version(Runner *r) {
    pthread_mutex_lock(&r->lock);
    unsigned version = r->version;
    pthread_mutex_unlock(&r->lock);
    return version;
}

Board runner_board(Runner *r) {
    pthread_mutex_lock(&r->lock);
    Board board = r->board;
    board.machine = r->setup.machine;
    for (int mode = 0; mode < MAX_MODES; mode++)
        record_ref(board.rungs[mode]);
    record_ref(board.latest);
    pthread_mutex_unlock(&r->lock);
    return board;
}

bool runner_settled(Runner *r, bool wait) {
    pthread_mutex_lock(&r->lock);
    while (wait && !settled(r) && !interrupted()) // a signal handler cannot wake a condition
        wait_until(&r->changed, &r->lock, host_now_ms() + INTERRUPT_CHECK_MS);
    bool done = settled(r);
    pthread_mutex_unlock(&r->lock);
    return done;
}
