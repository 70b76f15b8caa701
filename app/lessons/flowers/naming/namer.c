#include "app/lessons/flowers/naming/namer.h"

#include <string.h>
#include <unistd.h>

#include "app/photos/cache/cache.h"
#include "app/photos/load.h"
#include "base/host.h"
#include "base/log.h"
#include "base/team.h"
#include "embeddings-version.h" // the build writes it
#include "kernels/blas/openblas.h"
#include "kernels/network/model.h"
#include "kernels/network/pixels.h"

enum { MOST_AT_ONCE = 16, THUMBNAIL_SIDE = 512 };

typedef struct {
    const char *name;
    int species;
} LabelledFile;

struct Namer {
    const char *folder;
    GArray *files; // those in a subfolder, shuffled, so that every species is soon among the learnt
    GPtrArray *species;

    KnownPhoto *photos;  // one for each file
    int recalled, tried; // the files before these have been looked for in the cache; and embedded if need be
    int left, learnt;
    PhotoCache *cache; // open while any are left
    char *cache_kind;
    double next_line_ms;

    GMutex lock; // for opening these two
    const Embedder *embedder;
    void *network;
};

static int by_hash_of_name(const void *first, const void *second) {
    const char *a = ((const LabelledFile *)first)->name, *b = ((const LabelledFile *)second)->name;
    uint32_t of_a = hash32(g_str_hash(a)), of_b = hash32(g_str_hash(b));
    return of_a != of_b ? (of_a > of_b ? 1 : -1) : strcmp(a, b);
}

// The files come in byte order, so those of one subfolder come together.
Namer *namer_open(const char *folder, const GPtrArray *files) {
    Namer *namer = g_new0(Namer, 1);
    namer->folder = folder;
    namer->files = g_array_new(false, false, sizeof(LabelledFile));
    GPtrArray *species = namer->species = g_ptr_array_new_with_free_func(g_free);
    g_mutex_init(&namer->lock);
    for (unsigned i = 0; files && i < files->len; i++) {
        const char *name = files->pdata[i], *slash = strchr(name, '/');
        if (!slash)
            continue;
        g_autofree char *subfolder = g_strndup(name, slash - name);
        if (species->len == 0 || !g_str_equal(subfolder, species->pdata[species->len - 1]))
            g_ptr_array_add(species, g_steal_pointer(&subfolder));
        LabelledFile file = {name, (int)species->len - 1};
        g_array_append_val(namer->files, file);
    }
    g_array_sort(namer->files, by_hash_of_name);
    namer->left = (int)namer->files->len;
    return namer;
}

static void close_network(Namer *namer) {
    if (namer->network)
        namer->embedder->close(g_steal_pointer(&namer->network));
}

void namer_close(Namer *namer) {
    close_network(namer);
    g_clear_pointer(&namer->cache, cache_close);
    g_mutex_clear(&namer->lock);
    g_array_unref(namer->files);
    g_ptr_array_unref(namer->species);
    g_free(namer->photos);
    g_free(namer->cache_kind);
    g_free(namer);
}

const char *namer_why_off(const Namer *namer, const Machine *machine) {
    if (model_why_absent())
        return model_why_absent();
    if (namer->files->len == 0)
        return namer->folder ? "the photos of --db are in no subfolders. Make one for each species"
                             : "that needs --db DIR, with a subfolder of photos for each species";
    if (namer->left == 0 && namer->learnt == 0)
        return "none of the photos in the subfolders of --db can be read";
    return machine->gpu_count > 0 ? NULL : blas_why_unavailable();
}

// The CPU takes over where the GPU has no room for the network, or is lost while the window runs.
static bool open_network(Namer *namer, const Machine *machine, Error *error) {
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&namer->lock);
    bool has_gpu = machine->gpu_count > 0 && &gpu_embedder;
    if (namer->network && (has_gpu || namer->embedder == &cpu_embedder))
        return true;
    close_network(namer);
    const Weights *weights = model_weights(error);
    const Embedder *const choices[] = {&gpu_embedder, &cpu_embedder};
    for (size_t i = has_gpu ? 0 : 1; weights && !namer->network && i < G_N_ELEMENTS(choices); i++) {
        namer->embedder = choices[i];
        namer->network = choices[i]->open(weights, MOST_AT_ONCE, error);
    }
    return namer->network != NULL;
}

static bool embed(Namer *namer, const Machine *machine, const uint8_t *pixels, int count,
                  Embedding *embeddings, float *last_qkv, Error *error) {
    if (!open_network(namer, machine, error) ||
        !namer->embedder->embed(namer->network, pixels, count, embeddings, last_qkv, error))
        return false;
    for (int i = 0; i < count; i++)
        if (!(fabsf(similarity_of(&embeddings[i], &embeddings[i]) - 1) < 0.01f))
            return fail(error, "the model's numbers overflow, so it gives no embedding");
    return true;
}

static char *path_of(const Namer *namer, int photo) {
    return g_build_filename(namer->folder, g_array_index(namer->files, LabelledFile, photo).name, NULL);
}

static void mark_learnt(Namer *namer, int photo) {
    namer->photos[photo].species = g_array_index(namer->files, LabelledFile, photo).species;
    namer->left--;
    namer->learnt++;
}

static bool begin_learning(Namer *namer, Error *error) {
    const Weights *weights = model_weights(error);
    if (!weights)
        return false;
    namer->cache = cache_open(namer->folder);
    namer->cache_kind = g_strdup_printf("embedding " EMBEDDINGS_VERSION " %08x", weights->checksum);
    namer->photos = g_new(KnownPhoto, namer->files->len);
    for (unsigned i = 0; i < namer->files->len; i++)
        namer->photos[i].species = NO_SPECIES;
    return true;
}

static void recall_next(Namer *namer) {
    int photo = namer->recalled++;
    g_autofree char *path = path_of(namer, photo);
    g_autoptr(PhotoStamp) stamp = stamp_take(path);
    if (cache_get(namer->cache, namer->cache_kind, stamp, &namer->photos[photo].embedding, sizeof(Embedding)))
        mark_learnt(namer, photo);
}

typedef struct {
    const Namer *namer;
    int photos[MOST_AT_ONCE];
    PhotoStamp *stamps[MOST_AT_ONCE];
    bool is_read[MOST_AT_ONCE];
    uint8_t pixels[MOST_AT_ONCE][PICTURE_BYTES];
} PhotoBatch;

// The database has already warned of a photo that cannot be read.
static void read_photo(void *context, int place) {
    PhotoBatch *batch = context;
    g_autofree char *path = path_of(batch->namer, batch->photos[place]);
    batch->stamps[place] = stamp_take(path);
    g_autoptr(Picture) picture = photo_load(path, &(Error){0});
    g_autoptr(Picture) square = picture ? network_square(picture) : NULL;
    batch->is_read[place] = square != NULL;
    if (square)
        memcpy(batch->pixels[place], square->rgb, PICTURE_BYTES);
}

// Each of the team's threads reads a photo.
static bool embed_next(Namer *namer, const Machine *machine, Team *team, int most, Error *error) {
    g_autofree PhotoBatch *batch = g_new0(PhotoBatch, 1);
    batch->namer = namer;
    int count = 0, next = namer->tried;
    for (; next < (int)namer->files->len && count < most; next++)
        if (namer->photos[next].species == NO_SPECIES)
            batch->photos[count++] = next;
    team_run(team, count, read_photo, batch);
    Embedding embeddings[MOST_AT_ONCE];
    bool has_any = memchr(batch->is_read, true, sizeof batch->is_read) != NULL;
    bool embedded = !has_any || embed(namer, machine, batch->pixels[0], count, embeddings, NULL, error);
    for (int i = 0; i < count; i++) {
        if (embedded && batch->is_read[i]) {
            namer->photos[batch->photos[i]].embedding = embeddings[i];
            mark_learnt(namer, batch->photos[i]);
            cache_put(namer->cache, namer->cache_kind, batch->stamps[i], &embeddings[i], sizeof(Embedding));
        }
        namer->left -= embedded && !batch->is_read[i];
        g_clear_pointer(&batch->stamps[i], stamp_free);
    }
    namer->tried = embedded ? next : namer->tried;
    return embedded;
}

// On a CPU this can take many minutes, so a log or a pipe also gets a line now and then.
static void report(Namer *namer, const Job *job) {
    enum { LINE_EVERY_MS = 10000 };
    int count = namer_photo_count(namer), done = count - namer->left;
    g_autofree char *doing =
        g_strdup_printf("Embedding photo %s of %s", format_count(done).text, format_count(count).text);
    job->progress(job->listener, doing, (double)done / (count + 1));
    if (namer->tried > 0 && !isatty(STDERR_FILENO) && host_now_ms() >= namer->next_line_ms) {
        complain("%s", doing);
        namer->next_line_ms = host_now_ms() + LINE_EVERY_MS;
    }
}

// All that the cache has is taken first, so that no new entry pushes out one that is still wanted.
bool namer_learn(Namer *namer, const Job *job, double until_ms, Error *error) {
    if (namer->left == 0)
        return true;
    if (!namer->photos && !begin_learning(namer, error))
        return false;
    const Machine *machine = &job->setup->machine;
    int at_once = MIN(host_cores(), MOST_AT_ONCE);
    Team *team = team_create(at_once);
    bool well = true;
    do {
        if (namer->recalled < (int)namer->files->len)
            recall_next(namer);
        else
            well = embed_next(namer, machine, team, at_once, error);
        if (isinf(until_ms))
            report(namer, job);
    } while (well && namer->left > 0 && host_now_ms() < until_ms && !cancel_raised(job->cancel));
    team_destroy(team);
    if (isinf(until_ms))
        job->progress(job->listener, "", 1);
    if (namer->left == 0)
        g_clear_pointer(&namer->cache, cache_close);
    return well;
}

int namer_photo_count(const Namer *namer) {
    return (int)namer->files->len;
}

int namer_species_count(const Namer *namer) {
    return (int)namer->species->len;
}

int namer_photos_left(const Namer *namer) {
    return namer->left;
}

bool namer_embed(Namer *namer, const Machine *machine, const Picture *square, Embedding *embedding,
                 double looked[PATCHES], Error *error) {
    g_autofree float *last_qkv = looked ? g_new(float, TOKENS *QKV_WIDTH) : NULL;
    if (!embed(namer, machine, square->rgb, 1, embedding, last_qkv, error))
        return false;
    if (looked)
        where_it_looked(last_qkv, looked);
    return true;
}

Vote namer_vote(const Namer *namer, const Embedding *embedding) {
    return vote_on(embedding, namer->photos, namer->photos ? namer_photo_count(namer) : 0,
                   (int)namer->species->len);
}

const char *namer_species(const Namer *namer, int species) {
    return species == NO_SPECIES ? NULL : namer->species->pdata[species];
}

const char *namer_species_of_photo(const Namer *namer, int photo) {
    return namer_species(namer, namer->photos[photo].species);
}

Picture *namer_thumbnail(const Namer *namer, int photo) {
    g_autofree char *path = path_of(namer, photo);
    g_autoptr(Picture) whole = photo_load(path, &(Error){0});
    return whole ? picture_within(whole, THUMBNAIL_SIDE) : NULL;
}
