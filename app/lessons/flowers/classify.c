// `petalscope classify`: several threads read and classify, and the rows come out in input order.
#include <stdatomic.h>
#include <string.h>
#include <unistd.h>

#include "app/lessons/flowers/flowers.h"
#include "app/lessons/flowers/naming/namer.h"
#include "app/photos/find.h"
#include "app/photos/inbox.h"
#include "app/photos/load.h"
#include "base/host.h"
#include "base/interrupt.h"
#include "base/log.h"
#include "base/team.h"
#include "kernels/blas/openblas.h"
#include "kernels/device/device.h"
#include "kernels/network/model.h"
#include "kernels/network/pixels.h"

enum { MAX_READERS = 8, LOOK_EVERY_MS = 200, PINNED_BYTES = FLOWER_MAX_SIDE * FLOWER_MAX_SIDE * 3 };

typedef struct {
    char *path;
    json_t *row;      // once it is answered
    Picture *picture; // where it was read ahead
} Query;

typedef struct {
    Classifier classifier;
    uint8_t *pinned; // NULL at the rungs that use pageable memory
} Reader;

typedef struct {
    const Database *database;
    const FlowerRung *rung;
    Namer *namer;             // NULL where no species is named
    const char *species_hint; // why not, for a user who may have expected them
    const Machine *machine;
    GArray *queries;
    Reader readers[MAX_READERS];
    atomic_uint taken;

    GMutex lock; // for all below, and the queries' rows
    Rows *rows;
    unsigned written;
    bool any_failed, any_unknown;
} Classification;

static json_t *error_row(const char *path, const char *cause) {
    complain("%s: %s", path, cause);
    return json_pack("{so so}", "query", json_text(path), "error", json_text(cause));
}

static void add_query(GArray *queries, char *path, json_t *row) {
    Query query = {path, row};
    g_array_append_val(queries, query);
}

static GArray *list_queries(char **paths) {
    GArray *queries = g_array_new(false, false, sizeof(Query));
    for (; *paths; paths++) {
        Error error;
        bool is_folder = g_file_test(*paths, G_FILE_TEST_IS_DIR);
        g_autoptr(GPtrArray) found = is_folder ? photos_find(*paths, &error) : NULL;
        if (!found)
            add_query(queries, g_strdup(*paths), is_folder ? error_row(*paths, error.text) : NULL);
        for (unsigned i = 0; found && i < found->len; i++)
            add_query(queries, g_build_filename(*paths, found->pdata[i], NULL), NULL);
    }
    return queries;
}

static bool add_species(json_t *row, const Classification *work, Picture *picture, Error *error) {
    g_autoptr(Picture) square = network_square(picture);
    Embedding embedding;
    if (!namer_embed(work->namer, work->machine, square, &embedding, NULL, error))
        return false;
    Vote vote = namer_vote(work->namer, &embedding);
    const char *species = namer_species(work->namer, vote.species);
    json_object_set_new(row, "species", species ? json_text(species) : json_null());
    json_object_set_new(row, "similarity", json_figure(fmin(vote.nearest.similarities[0], 1)));
    return true;
}

static json_t *verdict_row(const Classification *work, const Reader *reader, const char *path,
                           Picture *picture) {
    Error error;
    RgbView view = view_of(picture);
    if (reader->pinned)
        view.rgb = memcpy(reader->pinned, picture->rgb, picture_bytes(picture));
    Verdict verdict;
    double start = host_now_ms();
    if (!classifier_run(&reader->classifier, &(Batch){work->rung, 1, &view, &verdict}, &error))
        return error_row(path, error.text);
    double ms = host_now_ms() - start;
    bool is_known = verdict.photo != NO_PHOTO;
    json_t *match = is_known ? json_text(work->database->names->pdata[verdict.photo]) : json_null();
    json_t *row =
        json_pack("{so so so* si sf}", "query", json_text(path), "match", match, "mirrored",
                  is_known ? json_boolean(verdict.mirrored) : NULL, "score", verdict.score, "ms", ms);
    if (work->namer && !add_species(row, work, picture, &error))
        complain("warning: %s has no species, since %s", path, error.text);
    return row;
}

// Leaves the query with its picture, or else with its row.
static bool read_query(Query *query) {
    Error error;
    if (!query->row && !query->picture && !(query->picture = photo_load(query->path, &error)))
        query->row = error_row(query->path, error.text);
    return query->picture != NULL;
}

// Refusing a file should not have to wait for a database.
static bool has_any_picture(GArray *queries) {
    for (unsigned i = 0; i < queries->len; i++)
        if (read_query(&g_array_index(queries, Query, i)))
            return true;
    return false;
}

static void finish_query(Classification *work, Query *query, json_t *row) {
    g_mutex_lock(&work->lock);
    query->row = row;
    for (; work->written < work->queries->len; work->written++) {
        json_t *next = g_array_index(work->queries, Query, work->written).row;
        if (!next)
            break;
        work->any_failed = work->any_failed || json_object_get(next, "error");
        work->any_unknown = work->any_unknown || json_is_null(json_object_get(next, "match"));
        rows_add(work->rows, json_incref(next));
    }
    g_mutex_unlock(&work->lock);
}

static void read_queries(void *context, int reader) {
    Classification *work = context;
    for (unsigned i; (i = work->taken++) < work->queries->len;) {
        Query *query = &g_array_index(work->queries, Query, i);
        Query own = *query; // another thread may be looking at its row
        if (read_query(&own))
            own.row = verdict_row(work, &work->readers[reader], own.path, own.picture);
        picture_unref(own.picture);
        query->picture = NULL;
        finish_query(work, query, own.row);
    }
}

static void follow_inbox(Classification *work, Inbox *inbox, const char *folder) {
    interrupt_catch();
    complain("watching %s; Ctrl+C ends it", folder);
    for (; !interrupted() && !ferror(stdout); g_usleep(1000 * LOOK_EVERY_MS)) {
        Arrival arrival;
        if (!inbox_look(inbox, host_now_ms(), &arrival.error))
            complain("warning: %s", arrival.error.text);
        while (!interrupted() && inbox_take(inbox, &arrival)) {
            g_autoptr(Picture) picture = arrival.picture;
            g_autofree char *path = g_build_filename(folder, arrival.name, NULL);
            json_t *row = picture ? verdict_row(work, work->readers, path, picture)
                                  : error_row(path, arrival.error.text);
            work->any_failed = work->any_failed || json_object_get(row, "error");
            rows_add(work->rows, row);
        }
    }
}

// Matching does not need the species, so it goes on without them. Only a model that the user named must work.
static bool prepare_naming(Classification *work, const Job *job, Error *error) {
    Namer *namer = library_namer(setup_data_of(job->setup, &flowers_lesson));
    bool has_subfolders = namer_photo_count(namer) > 0;
    if (!namer_why_off(namer, work->machine) && !namer_learn(namer, job, INFINITY, error)) {
        if (!model_was_chosen())
            complain("warning: no species is named, since %s", error->text);
        return !model_was_chosen();
    }
    const char *why_off = namer_why_off(namer, work->machine);
    bool expects_species =
        model_why_absent() ? has_subfolders && !model_was_chosen() : job->setup->photo_folder != NULL;
    if (why_off && expects_species)
        work->species_hint = why_off;
    if (!why_off && namer_species_count(namer) == 1)
        complain("note: all the photos are of one species, %s. --db should be the folder that has a "
                 "subfolder for each",
                 namer_species(namer, 0));
    work->namer = why_off ? NULL : namer;
    return true;
}

static bool open_readers(Classification *work, int count, const Job *job, Error *error) {
    library_forgo_originals(setup_data_of(job->setup, &flowers_lesson));
    Database *database = library_database(setup_data_of(job->setup, &flowers_lesson),
                                          (int)job->settings.value[FLOWERS_PHOTOS], job, error);
    if (!database)
        return false;
    work->database = database;
    for (Reader *reader = work->readers; reader < work->readers + count; reader++) {
        reader->classifier = (Classifier){database, MAX(1, classifier_cpu_threads() / count)};
        if (!classifier_prepare(&reader->classifier, work->rung, error) ||
            (work->rung->pinned_pictures && !(reader->pinned = device_pinned_alloc(PINNED_BYTES, error))))
            return false;
    }
    if (!prepare_naming(work, job, error))
        return false;
    if (work->namer && work->machine->gpu_count == 0) // the readers share the cores
        blas_threads(MAX(1, blas_threads(0) / count));
    return true;
}

static void release(Classification *work) {
    for (int i = 0; i < MAX_READERS; i++) {
        classifier_close(&work->readers[i].classifier);
        device_pinned_free(work->readers[i].pinned);
    }
    for (unsigned i = 0; i < work->queries->len; i++) {
        g_free(g_array_index(work->queries, Query, i).path);
        picture_unref(g_array_index(work->queries, Query, i).picture);
        json_decref(g_array_index(work->queries, Query, i).row);
    }
    g_array_unref(work->queries);
}

int flowers_classify(const Setup *setup, int mode, const Settings *settings, char **paths, RowFormat format) {
    const char *why_not = mode_why_unavailable(&flowers_lesson, mode, &setup->machine);
    if (why_not) {
        complain("--mode %s cannot run here: %s", flowers_lesson.modes[mode].name, why_not);
        return STATUS_FAILED;
    }
    Cancel never = CANCEL_LOWERED;
    Job job = job_on_terminal(setup, &flowers_lesson, settings, &never);
    job.mode = mode;
    Error error;
    Classification work = {
        .rung = flowers_rung(mode), .machine = &setup->machine, .queries = list_queries(paths)};
    int readers = int_clamp((int)work.queries->len, 1, MIN(host_cores(), MAX_READERS));
    bool ready =
        (!setup->inbox && !has_any_picture(work.queries)) || open_readers(&work, readers, &job, &error);
    if (ready) {
        // A new column goes last, since scripts may count them.
        static const char *const columns[] = {"query", "match", "score", "ms", "error", "mirrored", NULL};
        static const char *const with_species[] = {"query",    "match",   "score",      "ms", "error",
                                                   "mirrored", "species", "similarity", NULL};
        bool streamed = setup->inbox && format == ROWS_TABLE; // a table waits for its last row
        work.rows = rows_open(streamed ? ROWS_BLOCKS : format, work.namer ? with_species : columns);
        Team *team = team_create(readers);
        team_run(team, readers, read_queries, &work);
        team_destroy(team);
        // A script that has never had a model is not told of it at every run.
        if (work.species_hint && (setup->inbox || work.any_unknown) &&
            (isatty(STDERR_FILENO) || !model_why_absent()))
            complain("note: no species is named, since %s", work.species_hint);
        if (setup->inbox)
            follow_inbox(&work, setup->inbox, setup->inbox_folder);
        rows_close(work.rows);
    } else {
        complain("%s", error.text);
    }
    release(&work);
    return ready && !work.any_failed ? STATUS_OK : STATUS_FAILED;
}
