// An inverted file finds descriptors as a book's index finds pages. A few thousand descriptors, drawn at
// random from all photos, serve as its words. Every feature of every photo is listed under its nearest word.
#pragma once

#include "base/cancel.h"
#include "base/error.h"
#include "kernels/flowers/problem/types.h"

// For one set of each photo. The arrays are on the device.
struct InvertedFile {
    int word_count;
    Descriptor *words;
    uint32_t *starts;  // the list of word w is entries[starts[w]] up to entries[starts[w + 1]]
    uint32_t *entries; // photo × MAX_FEATURES + feature
};

// `photos` is on the device. On failure, the file is left all zeros.
bool inverted_file_build(InvertedFile *file, const FeatureSet *photos, int count, Cancel *cancel,
                         Error *error);
void inverted_file_free(InvertedFile *file);

// To probe is to look through one word's list. Each feature of a request probes a few.
enum { PROBES = 4 };

struct Probes {
    int word[PROBES];
    int distance; // to the nearest word
};

// The device memory with which one request searches.
struct Search {
    Probes *probes;         // one for each feature of the request
    uint32_t *votes;        // one for each photo of the database
    int *numbers;           // of the photos that were picked, in rising order
    FeatureSet *candidates; // their features, side by side
};
