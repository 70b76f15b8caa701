#include "app/lessons/flowers/database.h"

#include <stdatomic.h>
#include <stdlib.h>

#include "app/lessons/flowers/folder_photo.h"
#include "app/lessons/flowers/naming/namer.h"
#include "app/lessons/flowers/rungs.h"
#include "app/photos/cache/pictures.h"
#include "app/photos/find.h"
#include "app/photos/load.h"
#include "base/host.h"
#include "base/team.h"
#include "kernels/painter/painter.h"

_Static_assert((int)PHOTO_MAX_SIDE <= (int)FLOWER_MAX_SIDE, "every photo must fit the classifier");

enum { MAX_ORIGINALS = 100, MAX_LOADERS = 16, FIRST_STRANGER_SEED = 1000000 };

// Flowers that no request is made from are filler, and are painted small to save time. A large database has
// smaller filler still, and keeps its features on disk.
enum { FILLER_SIDE = 256, LARGE_FILLER_SIDE = 128, LARGE_ABOVE = 10000 };

struct PhotoLibrary {
    char *folder;
    GPtrArray *files;
    GArray *additions;
    bool forgoes_originals;
    Database *database;
    Namer *namer;
};

typedef struct {
    const PhotoLibrary *library;
    const Job *job;
    Database *database;
    int wanted;
    PhotoCache *cache;   // NULL when painting
    PhotoStamp *program; // likewise
    bool *sampled;       // whether requests are made from it
    char **names;        // NULL until it is loaded, so also for a file that failed
    Picture **kept;
    atomic_int done;
} Loading;

RgbView view_of(const Picture *picture) {
    return (RgbView){picture->rgb, picture->width, picture->height};
}

static Picture *painted(uint32_t seed, int side) {
    Picture *picture = picture_new(side, side);
    painter_paint(seed, side, picture->rgb);
    return picture;
}

typedef struct {
    uint32_t number;
    int photo;
} Lot;

static int in_order_drawn(const void *first, const void *second) {
    const Lot *a = first, *b = second;
    return a->number != b->number ? (a->number > b->number ? 1 : -1) : a->photo - b->photo;
}

// A photo draws its lot by its name. If it went by its place, one more photo would change the whole sample,
// and the cache would have none of the new one's pixels.
static void sample_files(const GPtrArray *files, bool *sampled) {
    g_autofree Lot *lots = g_new(Lot, files->len);
    for (unsigned i = 0; i < files->len; i++)
        lots[i] = (Lot){hash32(g_str_hash(files->pdata[i])), (int)i};
    qsort(lots, files->len, sizeof *lots, in_order_drawn);
    for (unsigned i = 0; i < files->len && i < MAX_ORIGINALS; i++)
        sampled[lots[i].photo] = true;
}

static void sample_evenly(int count, bool *sampled) {
    for (int i = 0; i < count; i += ceil_div(count, MAX_ORIGINALS))
        sampled[i] = true;
}

static void release_features(const Database *db, int photo) {
    PhotosCopied release = feature_store_releaser(db->store);
    if (release)
        release(&db->features[photo], 1);
}

static void finish_photo(Loading *loading, int index) {
    release_features(loading->database, index);
    int done = ++loading->done;
    g_autofree char *doing =
        g_strdup_printf(loading->library->folder ? "Reading photo %s of %s" : "Painting flower %s of %s",
                        format_count(done).text, format_count(loading->wanted).text);
    loading->job->progress(loading->job->listener, doing, (double)done / (loading->wanted + 1));
}

static FolderPhoto folder_photo_at(const Loading *loading, int index, bool with_original) {
    const PhotoLibrary *library = loading->library;
    return (FolderPhoto){library->folder, library->files->pdata[index], &loading->database->features[index],
                         with_original ? &loading->kept[index] : NULL};
}

static void recall_photo(Loading *loading, int index) {
    FolderPhoto photo =
        folder_photo_at(loading, index, loading->sampled[index] && !loading->library->forgoes_originals);
    if (!folder_photo_recall(photo, loading->cache))
        return;
    loading->names[index] = g_strdup(photo.name);
    finish_photo(loading, index);
}

// An original is cached even if this start forgoes it, since the next may be a window's.
static void study_photo(Loading *loading, int index) {
    FolderPhoto photo = folder_photo_at(loading, index, loading->sampled[index]);
    if (folder_photo_study(photo, loading->cache))
        loading->names[index] = g_strdup(photo.name);
    if (loading->library->forgoes_originals)
        g_clear_pointer(&loading->kept[index], picture_unref);
    finish_photo(loading, index);
}

static void paint_photo(Loading *loading, int index) {
    char name[PAINTER_NAME_SIZE];
    painter_name((uint32_t)index, name);
    int filler_side = loading->wanted > LARGE_ABOVE ? LARGE_FILLER_SIDE : FILLER_SIDE;
    g_autoptr(Picture) picture =
        painted((uint32_t)index, loading->sampled[index] ? PAINTED_SIDE : filler_side);
    flower_describe(view_of(picture), &loading->database->features[index]);
    loading->names[index] = g_strdup(name);
    if (loading->sampled[index])
        loading->kept[index] = picture_ref(picture);
    finish_photo(loading, index);
}

// Painting the strangers would be most of a second start. They depend on the program alone, so they are
// cached as if they came from its file.
static char *stranger_kind(int index) {
    return g_strdup_printf("stranger %d", index);
}

static void recall_stranger(Loading *loading, int index) {
    g_autofree char *kind = stranger_kind(index);
    loading->database->strangers[index] =
        (Original){cache_get_picture(loading->cache, kind, loading->program, PAINTED_SIDE), NO_PHOTO};
}

static void paint_stranger(Loading *loading, int index) {
    g_autofree char *kind = stranger_kind(index);
    Picture *picture = painted(FIRST_STRANGER_SEED + index, PAINTED_SIDE);
    loading->database->strangers[index] = (Original){picture, NO_PHOTO};
    if (loading->cache)
        cache_put_picture(loading->cache, kind, loading->program, picture);
}

// The items are the strangers, and then the photos.
static void recall_item(void *context, int item) {
    Loading *loading = context;
    if (cancel_raised(loading->job->cancel))
        return;
    if (item < STRANGERS)
        recall_stranger(loading, item);
    else
        recall_photo(loading, item - STRANGERS);
}

static void make_item_if_missing(void *context, int item) {
    Loading *loading = context;
    int photo = item - STRANGERS;
    bool in_hand =
        item < STRANGERS ? loading->database->strangers[item].picture != NULL : loading->names[photo] != NULL;
    if (in_hand || cancel_raised(loading->job->cancel))
        return;
    if (item < STRANGERS)
        paint_stranger(loading, item);
    else if (loading->library->folder)
        study_photo(loading, photo);
    else
        paint_photo(loading, photo);
}

// All that the cache has is taken first, so that no new entry pushes out one that is still wanted.
static void load_all(Loading *loading) {
    const PhotoLibrary *library = loading->library;
    Team *team = team_create(MIN(host_cores(), MAX_LOADERS));
    if (library->folder) {
        sample_files(library->files, loading->sampled);
        loading->cache = cache_open(library->folder);
        loading->program = stamp_take("/proc/self/exe");
        team_run(team, STRANGERS + loading->wanted, recall_item, loading);
    } else {
        sample_evenly(loading->wanted, loading->sampled);
    }
    team_run(team, STRANGERS + loading->wanted, make_item_if_missing, loading);
    team_destroy(team);
    g_clear_pointer(&loading->program, stamp_free);
    g_clear_pointer(&loading->cache, cache_close);
}

// Closes the gaps that unreadable files left.
static void gather(Loading *loading) {
    Database *db = loading->database;
    for (int i = 0; i < loading->wanted; i++) {
        if (!loading->names[i])
            continue;
        Original original = {loading->kept[i], db->count};
        if (original.picture)
            g_array_append_val(db->originals, original);
        g_ptr_array_add(db->names, loading->names[i]);
        if (db->count != i) {
            db->features[db->count] = db->features[i];
            release_features(db, db->count);
            release_features(db, i);
        }
        db->count++;
    }
    bool lacks_originals = db->count > 0 && db->originals->len == 0 && !loading->library->forgoes_originals;
    Original first = {lacks_originals ? database_picture(db, 0) : NULL, 0};
    if (first.picture) // every photo of the sample was unreadable
        g_array_append_val(db->originals, first);
}

static void clear_original(void *original) {
    picture_unref(((Original *)original)->picture);
}

void addition_clear(Addition *addition) {
    g_clear_pointer(&addition->name, g_free);
    g_clear_pointer(&addition->picture, picture_unref);
}

static void drop_indexes(Database *db) {
    if (db->cpu_index)
        flower_cpu_backend()->index_destroy(g_steal_pointer(&db->cpu_index));
    if (db->gpu_index)
        flower_gpu_backend()->index_destroy(g_steal_pointer(&db->gpu_index));
}

static bool append(Database *db, const Addition *addition, Error *error) {
    if (!feature_store_grow(db->store, db->count + 1, error))
        return false;
    drop_indexes(db);
    db->features = feature_store_array(db->store);
    flower_describe(view_of(addition->picture), &db->features[db->count]);
    g_ptr_array_add(db->names, g_strdup(addition->name));
    Original original = {picture_ref(addition->picture), db->count};
    g_array_append_val(db->originals, original);
    if (addition->stranger != NO_STRANGER)
        db->strangers[addition->stranger].photo = db->count;
    db->count++;
    db->added++;
    return true;
}

static void database_destroy(Database *db) {
    drop_indexes(db);
    for (int i = 0; i < STRANGERS; i++)
        clear_original(&db->strangers[i]);
    g_array_unref(db->originals);
    g_ptr_array_unref(db->names);
    feature_store_close(db->store);
    g_free(db);
}

// A large database takes minutes to load, so a GPU that cannot hold it says so first.
static bool fits_on_gpu(int photos, Error *error) {
    enum { USUAL_REQUESTS = 5 * MAX_BATCH }; // of four workers, and of the thread that measures
    return photos <= LARGE_ABOVE || flower_gpu_backend()->has_room(photos, USUAL_REQUESTS, error);
}

static Database *load(const PhotoLibrary *library, int wanted, const Job *job, Error *error) {
    if (flowers_rung(job->mode)->on_gpu && !fits_on_gpu(wanted, error))
        return NULL;
    FeatureStore *store = feature_store_open(wanted, wanted > LARGE_ABOVE, library->folder, error);
    if (!store)
        return NULL;
    Database *db = g_new0(Database, 1);
    db->folder = library->folder;
    db->names = g_ptr_array_new_with_free_func(g_free);
    db->store = store;
    db->features = feature_store_array(store);
    db->originals = g_array_new(false, false, sizeof(Original));
    g_array_set_clear_func(db->originals, clear_original);

    g_autofree char **names = g_new0(char *, wanted);
    g_autofree Picture **kept = g_new0(Picture *, wanted);
    g_autofree bool *sampled = g_new0(bool, wanted);
    Loading loading = {library, job, db, wanted, .sampled = sampled, .names = names, .kept = kept};
    load_all(&loading);
    gather(&loading);
    job->progress(job->listener, "", 1);

    if (cancel_raised(job->cancel))
        fail(error, "cancelled");
    else if (db->count == 0 || (db->originals->len == 0 && !library->forgoes_originals))
        fail(error, "--db %s: none of its pictures can be read", library->folder);
    else
        return db;
    database_destroy(db);
    return NULL;
}

PhotoLibrary *library_open(const char *folder, Error *error) {
    Error cause;
    GPtrArray *files = folder ? photos_find(folder, &cause) : NULL;
    if (folder && !files) {
        fail(error, "--db %s: %s", folder, cause.text);
        return NULL;
    }
    PhotoLibrary *library = g_new0(PhotoLibrary, 1);
    library->folder = g_strdup(folder);
    library->files = files;
    library->namer = namer_open(library->folder, files);
    library->additions = g_array_new(false, false, sizeof(Addition));
    g_array_set_clear_func(library->additions, (GDestroyNotify)addition_clear);
    return library;
}

void library_close(PhotoLibrary *library) {
    if (!library)
        return;
    g_clear_pointer(&library->database, database_destroy);
    namer_close(library->namer);
    g_clear_pointer(&library->files, g_ptr_array_unref);
    g_array_unref(library->additions);
    g_free(library->folder);
    g_free(library);
}

bool library_has_folder(const PhotoLibrary *library) {
    return library->folder != NULL;
}

Namer *library_namer(const PhotoLibrary *library) {
    return library->namer;
}

void library_forgo_originals(PhotoLibrary *library) {
    library->forgoes_originals = library->folder != NULL;
}

bool library_holds(const PhotoLibrary *library, int painted_count) {
    return library->database &&
           (library->folder || library->database->count - library->database->added == painted_count);
}

Database *library_database(PhotoLibrary *library, int painted_count, const Job *job, Error *error) {
    if (!library_holds(library, painted_count)) {
        g_clear_pointer(&library->database, database_destroy);
        library->database =
            load(library, library->folder ? (int)library->files->len : painted_count, job, error);
        for (unsigned i = 0; library->database && i < library->additions->len; i++)
            if (!append(library->database, &g_array_index(library->additions, Addition, i), error))
                g_clear_pointer(&library->database, database_destroy);
    }
    return library->database;
}

bool library_add(PhotoLibrary *library, const Addition *addition, Error *error) {
    if (!append(library->database, addition, error))
        return false;
    Addition kept = {g_strdup(addition->name), picture_ref(addition->picture), addition->stranger};
    g_array_append_val(library->additions, kept);
    return true;
}

bool database_could_recognise(const Picture *picture) {
    const FlowerBackend *cpu = flower_cpu_backend(); // none of whose calls can fail
    g_autofree PhotoFeatures *features = g_new(PhotoFeatures, 1);
    RgbView view = view_of(picture);
    flower_describe(view, features);
    Error unused;
    Verdict verdict;
    void *index = cpu->index_create(features, 1, &unused),
         *instance = cpu->instance_create(index, 1, &unused);
    bool classified = cpu->classify(instance, &(Batch){flowers_top_rung(false), 1, &view, &verdict}, &unused);
    cpu->instance_destroy(instance);
    cpu->index_destroy(index);
    return classified && verdict.photo != NO_PHOTO;
}

Picture *database_picture(const Database *db, int photo) {
    for (unsigned i = 0; i < db->originals->len; i++)
        if (g_array_index(db->originals, Original, i).photo == photo)
            return picture_ref(g_array_index(db->originals, Original, i).picture);
    if (!db->folder)
        return painted((uint32_t)photo, PAINTED_SIDE);
    return folder_photo_original(db->folder, db->names->pdata[photo]);
}

const void *database_index(Database *db, const FlowerBackend *backend, Cancel *cancel, Error *error) {
    void **index = backend == flower_cpu_backend() ? &db->cpu_index : &db->gpu_index;
    if (*index)
        return *index;
    if (backend == flower_cpu_backend())
        *index = backend->index_create(db->features, db->count, error);
    else if (fits_on_gpu(db->count, error))
        *index = backend->index_create_in_parts(db->features, db->count, feature_store_releaser(db->store),
                                                cancel, error);
    return *index;
}
