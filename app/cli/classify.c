// `petalscope classify`: several threads read and classify, and the rows come out in input order.
#include <stdatomic.h>
#include <string.h>

#include "app/cli/verbs.h"
#include "app/lessons/flowers/flowers.h"
#include "app/photos/find.h"
#include "app/photos/load.h"
#include "kernels/host/host.h"
#include "kernels/host/team.h"

enum { MAX_READERS = 8, PINNED_BYTES = FLOWER_MAX_SIDE * FLOWER_MAX_SIDE * 3 };

typedef struct {
    char *path;
    json_t *row; // once it is answered
} Query;

typedef struct {
    Classifier classifier;
    uint8_t *pinned; // NULL on the CPU
} Reader;

typedef struct {
    const Database *database;
    GArray *queries;
    Reader readers[MAX_READERS];
    atomic_uint taken;

    GMutex lock; // for all below, and the queries' rows
    Rows *rows;
    unsigned written;
    bool any_failed;
} Batch;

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

static json_t *answer(const Batch *batch, const Reader *reader, const char *path) {
    Fault fault;
    g_autoptr(Picture) picture = photo_load(path, &fault);
    if (!picture)
        return error_row(path, fault.text);
    RgbView view = view_of(picture);
    if (reader->pinned)
        view.rgb = memcpy(reader->pinned, picture->rgb, picture_bytes(picture));
    Verdict verdict;
    double start = host_now_ms();
    if (!reader->classifier.backend->classify(reader->classifier.pipeline, view, &verdict, NULL, &fault))
        return error_row(path, fault.text);
    double ms = host_now_ms() - start;
    json_t *match =
        verdict.photo == NO_PHOTO ? json_null() : json_text(batch->database->names->pdata[verdict.photo]);
    return json_pack("{so so si sf}", "query", json_text(path), "match", match, "score", verdict.score, "ms",
                     ms);
}

static void hand_in(Batch *batch, Query *query, json_t *row) {
    g_mutex_lock(&batch->lock);
    query->row = row;
    for (; batch->written < batch->queries->len; batch->written++) {
        json_t *next = g_array_index(batch->queries, Query, batch->written).row;
        if (!next)
            break;
        batch->any_failed = batch->any_failed || json_object_get(next, "error");
        rows_add(batch->rows, json_incref(next));
    }
    g_mutex_unlock(&batch->lock);
}

static void read_queries(void *context, int reader) {
    Batch *batch = context;
    for (unsigned i; (i = batch->taken++) < batch->queries->len;) {
        Query *query = &g_array_index(batch->queries, Query, i);
        hand_in(batch, query, query->row ? query->row : answer(batch, &batch->readers[reader], query->path));
    }
}

static bool open_readers(Batch *batch, int count, Database *database, int mode, Fault *fault) {
    for (Reader *reader = batch->readers; reader < batch->readers + count; reader++) {
        if (!classifier_open(&reader->classifier, flowers_backend(mode), database,
                             MAX(1, classifier_cpu_threads() / count), fault))
            return false;
        reader->pinned = mode == FLOWERS_CPU ? NULL : device_pinned_alloc(PINNED_BYTES, fault);
        if (mode != FLOWERS_CPU && !reader->pinned)
            return false;
    }
    return true;
}

static void release(Batch *batch) {
    for (int i = 0; i < MAX_READERS; i++) {
        classifier_close(&batch->readers[i].classifier);
        device_pinned_free(batch->readers[i].pinned);
    }
    for (unsigned i = 0; i < batch->queries->len; i++) {
        g_free(g_array_index(batch->queries, Query, i).path);
        json_decref(g_array_index(batch->queries, Query, i).row);
    }
    g_array_unref(batch->queries);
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
    Database *database =
        shelf_database(setup->shelf, (int)choice.settings.value[FLOWERS_PHOTOS], &job, &fault);
    Batch batch = {.database = database, .queries = list_queries(options->paths)};
    int readers = MIN(MIN(host_cores(), MAX_READERS), (int)batch.queries->len);
    bool ready = database && open_readers(&batch, readers, database, choice.mode, &fault);
    if (ready) {
        static const char *const columns[] = {"query", "match", "score", "ms", "error", NULL};
        batch.rows = rows_open(options->format, columns);
        Team *team = team_create(readers);
        team_run(team, readers, read_queries, &batch);
        team_destroy(team);
        rows_close(batch.rows);
    } else {
        complain("%s", fault.text);
    }
    release(&batch);
    return ready && !batch.any_failed ? STATUS_OK : STATUS_FAILED;
}
