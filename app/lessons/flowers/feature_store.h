// Room for the photos' features, as one array. A large one is a file that is mapped into memory, so that
// only the pages in use take any.
#pragma once

#include "kernels/flowers/problem/backend.h"

typedef struct FeatureStore FeatureStore;

// The array starts as zeros. With `wants_file` it goes into the cache's folder, in a file that has no name
// and so ends with the program. If that fails, it goes into memory, provided there is room. `photo_folder`
// may be NULL.
FeatureStore *feature_store_open(int count, bool wants_file, const char *photo_folder, Error *error);
void feature_store_close(FeatureStore *store);

// It moves when the store grows.
PhotoFeatures *feature_store_array(const FeatureStore *store);

// On failure, the store is as it was.
bool feature_store_grow(FeatureStore *store, int count, Error *error);

// A function that takes photos of the array out of memory until they are next used. NULL where the store has
// no file to get them back from.
PhotosCopied feature_store_releaser(const FeatureStore *store);
