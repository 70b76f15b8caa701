// The photos that the classifier knows: a folder's, or painted ones. One thread uses a library at a time.
#pragma once

#include "app/lessons/flowers/feature_store.h"
#include "app/measure/job.h"

typedef struct Namer Namer;
typedef struct PhotoLibrary PhotoLibrary;

enum { PAINTED_SIDE = 1000, STRANGERS = 4, ORIGINAL_BYTES = PAINTED_SIDE * PAINTED_SIDE * 3 };

// A picture to make requests from, of at most ORIGINAL_BYTES.
typedef struct {
    Picture *picture;
    int photo; // NO_PHOTO for a stranger
} Original;

// A picture that joins the database while the program runs.
typedef struct {
    char *name;
    Picture *picture; // of at most ORIGINAL_BYTES
    int stranger;     // which of them it is, or NO_STRANGER
} Addition;

enum { NO_STRANGER = -1 };

void addition_clear(Addition *addition);

typedef struct {
    int count;
    int added;        // how many of them, at the end, are additions
    GPtrArray *names; // paths within the folder, or what a painted flower looks like
    FeatureStore *store;
    PhotoFeatures *features; // the store's array

    // Pixels are kept for a bounded sample of the photos, so that memory follows the features.
    GArray *originals;
    Original strangers[STRANGERS]; // painted, and in no database unless they are added

    const char *folder; // NULL when painted
    void *cpu_index, *gpu_index;
} Database;

// Lists the folder, or with NULL prepares to paint. A missing or empty folder fails here, at once.
PhotoLibrary *library_open(const char *folder, Error *error);
void library_close(PhotoLibrary *library);
bool library_has_folder(const PhotoLibrary *library);

// It names species from the same folder, and lasts as long as the library.
Namer *library_namer(const PhotoLibrary *library);

// For a command that makes no requests: a folder's database will then have no originals, and loads sooner.
void library_forgo_originals(PhotoLibrary *library);

// Whether asking for this many painted photos keeps the database in hand. If not, stop using it first.
bool library_holds(const PhotoLibrary *library, int painted_count);

// Loads on first use, and reports to the job. The library keeps the database.
Database *library_database(PhotoLibrary *library, int painted_count, const Job *job, Error *error);

// Copies it into the database in hand, and into every later one. Stop using the database first. On failure,
// the database is as it was.
bool library_add(PhotoLibrary *library, const Addition *addition, Error *error);

// Whether a picture has enough detail to match itself.
bool database_could_recognise(const Picture *picture);

// For display. It may read the file again, and gives NULL if that has gone.
Picture *database_picture(const Database *database, int photo);

// `cancel` may be NULL.
const void *database_index(Database *database, const FlowerBackend *backend, Cancel *cancel, Error *error);

RgbView view_of(const Picture *picture);
