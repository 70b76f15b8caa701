#include "app/homework/tries.h"

#include "app/homework/check.h"
#include "app/homework/examples.h"
#include "app/homework/submission.h"
#include "base/file.h"
#include "base/host.h"
#include "base/interrupt.h"

// Some editors save by removing the file and renaming another, so one that is gone gets a moment to come
// back.
enum { LOOK_EVERY_MS = 50, LOOKS_WHILE_GONE = 20, MOST_RUNGS = 200 };

struct Tries {
    char *path;
    int gpu;
    bool trust;
    GThread *watcher, *checker;
    Cancel stop_watching, stop_check;
    struct stat seen; // the watcher's own

    pthread_mutex_t lock; // for all below
    pthread_cond_t changed;
    GArray *rungs;
    const Exercise *exercise; // of our rungs
    unsigned version, last_id;
    int try_count;
    bool quitting;
};

static void clear_rung(void *rung) {
    verdict_unref(((TryRung *)rung)->verdict);
}

static GArray *new_rungs(void) {
    GArray *rungs = g_array_new(false, false, sizeof(TryRung));
    g_array_set_clear_func(rungs, clear_rung);
    return rungs;
}

static TryRung *rung_at(const Tries *tries, unsigned index) {
    return &g_array_index(tries->rungs, TryRung, index);
}

static void announce(Tries *tries) {
    tries->version++;
    pthread_cond_broadcast(&tries->changed);
}

// Tries at another exercise cannot be compared with this one's, so they go too.
static void change_exercise(Tries *tries, const Exercise *exercise) {
    for (unsigned i = tries->rungs->len; i-- > 0;)
        if (rung_at(tries, i)->is_ours || rung_at(tries, i)->verdict->exercise)
            g_array_remove_index(tries->rungs, i);
    tries->exercise = exercise;
    for (int number = 0;; number++) {
        g_autofree char *name = NULL, *text = exercise_rung(exercise, number, &name);
        if (!text)
            return;
        TryRung rung = {.is_ours = true, .verdict = verdict_new(text), .id = ++tries->last_id};
        g_strlcpy(rung.label, name, sizeof rung.label);
        g_array_insert_val(tries->rungs, (unsigned)number, rung);
    }
}

// The last try gives way if it was never checked, or has the same text. `text` is NULL where it cannot be
// read.
static void add_try(Tries *tries, const char *text, const Error *why_not) {
    TryRung rung = {.verdict = verdict_new(text ? text : ""), .checked = !text};
    if (text)
        submission_read_launch(rung.verdict);
    else
        verdict_set_mistake(rung.verdict, PROBLEM_SETUP, 0, "%s", why_not->text);
    pthread_mutex_lock(&tries->lock);
    const TryRung *last = tries->try_count > 0 ? rung_at(tries, tries->rungs->len - 1) : NULL;
    if (last &&
        (!last->checked || !*last->verdict->text || g_str_equal(last->verdict->text, rung.verdict->text)))
        g_array_set_size(tries->rungs, tries->rungs->len - 1);
    else
        tries->try_count++;
    if (rung.verdict->exercise && rung.verdict->exercise != tries->exercise)
        change_exercise(tries, rung.verdict->exercise);
    for (unsigned i = 0; tries->rungs->len >= MOST_RUNGS; i++)
        if (!rung_at(tries, i)->is_ours)
            g_array_remove_index(tries->rungs, i);
    rung.id = ++tries->last_id;
    g_snprintf(rung.label, sizeof rung.label, "your try %d", tries->try_count);
    g_array_append_val(tries->rungs, rung);
    cancel_set(&tries->stop_check, true);
    announce(tries);
    pthread_mutex_unlock(&tries->lock);
}

static void read_file(Tries *tries) {
    Error error;
    g_autofree char *text = submission_read(tries->path, &error);
    add_try(tries, text, &error);
}

// It looks at the path, not at an open file. So it sees a save by renaming, and one on a network drive. A
// file is read once it has stood still from one look to the next.
static void *watch(void *context) {
    Tries *tries = context;
    struct stat before = tries->seen;
    for (int still = 0; cancel_sleep_until(&tries->stop_watching, host_now_ms() + LOOK_EVERY_MS);) {
        struct stat now = file_status(tries->path);
        still = file_is_same_save(&now, &before) ? MIN(still + 1, LOOKS_WHILE_GONE) : 0;
        before = now;
        if (!file_is_same_save(&now, &tries->seen) && still >= (now.st_size > 0 ? 1 : LOOKS_WHILE_GONE)) {
            tries->seen = now;
            read_file(tries);
        }
    }
    return NULL;
}

bool rung_needs_work(const TryRung *rung) {
    return !rung->checked || rung->awaits_gpu;
}

// The last try comes first, and then our rungs' counts, before anything else is timed.
static TryRung *next_rung(const Tries *tries) {
    if (rung_needs_work(rung_at(tries, tries->rungs->len - 1)))
        return rung_at(tries, tries->rungs->len - 1);
    for (unsigned i = 0; i < tries->rungs->len; i++)
        if (!rung_at(tries, i)->checked)
            return rung_at(tries, i);
    for (unsigned i = 0; i < tries->rungs->len; i++)
        if (rung_needs_work(rung_at(tries, i)))
            return rung_at(tries, i);
    return NULL;
}

// The rung may have moved or gone meanwhile. `verdict` is NULL after a failure.
static void post(Tries *tries, unsigned id, Verdict *verdict, const Error *failure) {
    for (unsigned i = 0; i < tries->rungs->len; i++) {
        TryRung *rung = rung_at(tries, i);
        if (rung->id != id)
            continue;
        rung->awaits_gpu =
            !rung->checked && tries->gpu != NO_GPU && verdict && verdict->mistake.kind == PROBLEM_NONE;
        rung->checked = true;
        if (verdict) {
            verdict_unref(rung->verdict);
            rung->verdict = verdict_ref(verdict);
        } else {
            rung->failure = *failure;
        }
        announce(tries);
    }
}

static void *check_rungs(void *context) {
    Tries *tries = context;
    pthread_mutex_lock(&tries->lock);
    while (!tries->quitting && !interrupted()) {
        const TryRung *next = next_rung(tries);
        if (!next) {
            pthread_cond_wait(&tries->changed, &tries->lock);
            continue;
        }
        TryRung rung = *next;
        g_autoptr(Verdict) before = verdict_ref(rung.verdict);
        cancel_set(&tries->stop_check, false);
        pthread_mutex_unlock(&tries->lock);
        Error error = {""};
        g_autoptr(Verdict) after =
            rung.checked ? homework_check_on_gpu(before, tries->gpu, true, tries->trust, &tries->stop_check)
                         : homework_check(before->text, tries->trust, &tries->stop_check, &error);
        pthread_mutex_lock(&tries->lock);
        if (after || !cancel_raised(&tries->stop_check))
            post(tries, rung.id, after, &error);
    }
    pthread_mutex_unlock(&tries->lock);
    return NULL;
}

Tries *tries_start(const char *path, int gpu, bool trust) {
    Tries *tries = g_new(Tries, 1);
    *tries = (Tries){.path = g_strdup(path),
                     .gpu = gpu,
                     .trust = trust,
                     .stop_watching = CANCEL_LOWERED,
                     .stop_check = CANCEL_LOWERED,
                     .seen = file_status(path),
                     .lock = PTHREAD_MUTEX_INITIALIZER,
                     .changed = PTHREAD_COND_INITIALIZER,
                     .rungs = new_rungs()};
    read_file(tries);
    tries->watcher = g_thread_new("watch", watch, tries);
    tries->checker = g_thread_new("check", check_rungs, tries);
    return tries;
}

unsigned tries_version(Tries *tries) {
    pthread_mutex_lock(&tries->lock);
    unsigned version = tries->version;
    pthread_mutex_unlock(&tries->lock);
    return version;
}

GArray *tries_rungs(Tries *tries) {
    GArray *copy = new_rungs();
    pthread_mutex_lock(&tries->lock);
    g_array_append_vals(copy, tries->rungs->data, tries->rungs->len);
    for (unsigned i = 0; i < copy->len; i++)
        verdict_ref(g_array_index(copy, TryRung, i).verdict);
    pthread_mutex_unlock(&tries->lock);
    return copy;
}

void tries_repeat(Tries *tries) {
    pthread_mutex_lock(&tries->lock);
    g_autofree char *text = g_strdup(rung_at(tries, tries->rungs->len - 1)->verdict->text);
    pthread_mutex_unlock(&tries->lock);
    if (*text)
        add_try(tries, text, NULL);
}

void tries_stop(Tries *tries) {
    cancel_set(&tries->stop_watching, true);
    g_thread_join(tries->watcher);
    pthread_mutex_lock(&tries->lock);
    tries->quitting = true;
    cancel_set(&tries->stop_check, true);
    announce(tries);
    pthread_mutex_unlock(&tries->lock);
    g_thread_join(tries->checker);
    g_array_unref(tries->rungs);
    g_free(tries->path);
    g_free(tries);
}
