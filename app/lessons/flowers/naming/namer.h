// Names the species of a picture. A photo's species is the subfolder of --db that holds it.
#pragma once

#include "app/lessons/flowers/naming/vote.h"
#include "app/measure/job.h"

typedef struct Namer Namer;

// `files` are paths within the folder, and must outlive it. Both may be NULL. It does no work yet.
Namer *namer_open(const char *folder, const GPtrArray *files);
void namer_close(Namer *namer);

// Why it names nothing on that machine, or NULL.
const char *namer_why_off(const Namer *namer, const Machine *machine);

// Gets more of the photos' embeddings, from the cache or else from the network, until about that time. With
// INFINITY it gets them all, and reports its progress to the job. A photo that cannot be read is passed over.
bool namer_learn(Namer *namer, const Job *job, double until_ms, Error *error);

int namer_species_count(const Namer *namer);
int namer_photo_count(const Namer *namer);
int namer_photos_left(const Namer *namer);

// Of a network_square. `looked` may be NULL. Several threads may call it at once.
bool namer_embed(Namer *namer, const Machine *machine, const Picture *square, Embedding *embedding,
                 double looked[PATCHES], Error *error);

// Among the photos that have been learnt so far.
Vote namer_vote(const Namer *namer, const Embedding *embedding);

// NULL for NO_SPECIES.
const char *namer_species(const Namer *namer, int species);
const char *namer_species_of_photo(const Namer *namer, int photo);

// It reads the file again, and gives NULL if that has gone.
Picture *namer_thumbnail(const Namer *namer, int photo);
