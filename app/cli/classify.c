// `petalscope classify`: several threads read and classify, and the rows come out in input order.
#include <stdatomic.h>
#include <string.h>

#include "app/cli/verbs.h"
#include "app/lessons/flowers/flowers.h"
#include "app/photos/find.h"
#include "app/photos/inbox.h"
#include "app/photos/load.h"
#include "kernels/host/host.h"
#include "kernels/host/interrupt.h"
#include "kernels/host/team.h"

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
    Rung rung;
    GArray *queries;
    Reader readers[MAX_READERS];
    atomic_uint taken;

    GMutex lock; // for all below, and the queries' rows
    Rows *rows;
    unsigned written;
    bool any_failed;
} Pile;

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
        Fault fault;
        bool is_folder = g_file_test(*paths, G_FILE_TEST_IS_DIR);
        g_autoptr(GPtrArray) found = is_folder ? photos_find(*paths, &fault) : NULL;
        if (!found)
            add_query(queries, g_strdup(*paths), is_folder ? error_row(*paths, fault.text) : NULL);
        for (unsigned i = 0; found && i < found->len; i++)
            add_query(queries, g_build_filename(*paths, found->pdata[i], NULL), NULL);
    }
    return queries;
}

static json_t *verdict_row(const Pile *pile, const Reader *reader, const char *path, const Picture *picture) {
    Fault fault;
    RgbView view = view_of(picture);
    if (reader->pinned)
        view.rgb = memcpy(reader->pinned, picture->rgb, picture_bytes(picture));
    Verdict verdict;
    double start = host_now_ms();
    if (!classifier_run(&reader->classifier, &(Batch){pile->rung, 1, &view, &verdict}, &fault))
        return error_row(path, fault.text);
    double ms = host_now_ms() - start;
    json_t *match =
        verdict.photo == NO_PHOTO ? json_null() : json_text(pile->database->names->pdata[verdict.photo]);
    return json_pack("{so so si sf}", "query", json_text(path), "match", match, "score", verdict.score, "ms",
                     ms);
}

// Leaves the query with its picture, or else with its row.
static bool read_query(Query *query) {
    Fault fault;
    if (!query->row && !query->picture && !(query->picture = photo_load(query->path, &fault)))
        query->row = error_row(query->path, fault.text);
    return query->picture != NULL;
}

// Refusing a file should not have to wait for a database.
static bool has_any_picture(GArray *queries) {
    for (unsigned i = 0; i < queries->len; i++)
        if (read_query(&g_array_index(queries, Query, i)))
            return true;
    return false;
}

static void hand_in(Pile *pile, Query *query, json_t *row) {
    g_mutex_lock(&pile->lock);
    query->row = row;
    for (; pile->written < pile->queries->len; pile->written++) {
        json_t *next = g_array_index(pile->queries, Query, pile->written).row;
        if (!next)
            break;
        pile->any_failed = pile->any_failed || json_object_get(next, "error");
        rows_add(pile->rows, json_incref(next));
    }
    g_mutex_unlock(&pile->lock);
}

static void read_queries(void *context, int reader) {
    Pile *pile = context;
    for (unsigned i; (i = pile->taken++) < pile->queries->len;) {
        Query *query = &g_array_index(pile->queries, Query, i);
        Query own = *query; // another thread may be looking at its row
        if (read_query(&own))
            own.row = verdict_row(pile, &pile->readers[reader], own.path, own.picture);
        picture_unref(own.picture);
        query->picture = NULL;
        hand_in(pile, query, own.row);
    }
}

static void follow_inbox(Pile *pile, Inbox *inbox, const char *folder) {
    interrupt_catch();
    complain("watching %s; Ctrl+C ends it", folder);
    for (; !interrupted() && !ferror(stdout); g_usleep(1000 * LOOK_EVERY_MS)) {
        Arrival arrival;
        if (!inbox_look(inbox, host_now_ms(), &arrival.fault))
            complain("warning: %s", arrival.fault.text);
        while (!interrupted() && inbox_take(inbox, &arrival)) {
            g_autoptr(Picture) picture = arrival.picture;
            g_autofree char *path = g_build_filename(folder, arrival.name, NULL);
            json_t *row = picture ? verdict_row(pile, pile->readers, path, picture)
                                  : error_row(path, arrival.fault.text);
            pile->any_failed = pile->any_failed || json_object_get(row, "error");
            rows_add(pile->rows, row);
        }
    }
}

static bool open_readers(Pile *pile, int count, const Job *job, Fault *fault) {
    Database *database =
        shelf_database(job->setup->shelf, (int)job->settings.value[FLOWERS_PHOTOS], job, fault);
    if (!database)
        return false;
    pile->database = database;
    for (Reader *reader = pile->readers; reader < pile->readers + count; reader++) {
        reader->classifier = (Classifier){database, MAX(1, classifier_cpu_threads() / count)};
        if (!classifier_prepare(&reader->classifier, pile->rung, fault) ||
            (rung_is_pinned(pile->rung) && !(reader->pinned = device_pinned_alloc(PINNED_BYTES, fault))))
            return false;
    }
    return true;
}

static void release(Pile *pile) {
    for (int i = 0; i < MAX_READERS; i++) {
        classifier_close(&pile->readers[i].classifier);
        device_pinned_free(pile->readers[i].pinned);
    }
    for (unsigned i = 0; i < pile->queries->len; i++) {
        g_free(g_array_index(pile->queries, Query, i).path);
        picture_unref(g_array_index(pile->queries, Query, i).picture);
        json_decref(g_array_index(pile->queries, Query, i).row);
    }
    g_array_unref(pile->queries);
}

int run_classify(const Options *options, const Setup *setup) {
    Choice choice = options_state(options, setup).choices[0];
    const Mode *mode = &flowers_lesson.modes[choice.mode];
    if (mode_obstacle(mode, &setup->machine)) {
        complain("--mode %s cannot run here: %s", mode->name, mode_obstacle(mode, &setup->machine));
        return STATUS_FAILED;
    }
    Cancel never = CANCEL_LOWERED;
    Job job = job_on_terminal(setup, &flowers_lesson, &choice.settings, &never);
    Fault fault;
    Pile pile = {.rung = (Rung)choice.mode, .queries = list_queries(options->paths)};
    int readers = int_clamp((int)pile.queries->len, 1, MIN(host_cores(), MAX_READERS));
    bool ready =
        (!setup->inbox && !has_any_picture(pile.queries)) || open_readers(&pile, readers, &job, &fault);
    if (ready) {
        static const char *const columns[] = {"query", "match", "score", "ms", "error", NULL};
        bool streamed = setup->inbox && options->format == ROWS_TABLE; // a table waits for its last row
        pile.rows = rows_open(streamed ? ROWS_BLOCKS : options->format, columns);
        Team *team = team_create(readers);
        team_run(team, readers, read_queries, &pile);
        team_destroy(team);
        if (setup->inbox)
            follow_inbox(&pile, setup->inbox, options->inbox);
        rows_close(pile.rows);
    } else {
        complain("%s", fault.text);
    }
    release(&pile);
    return ready && !pile.any_failed ? STATUS_OK : STATUS_FAILED;
}
