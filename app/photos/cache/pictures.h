// Pictures in the cache. The rules of cache_get and cache_put hold for these too.
#pragma once

#include "app/photos/cache/cache.h"
#include "base/picture.h"

// NULL unless it was kept, and has no side over `most_side`.
Picture *cache_get_picture(PhotoCache *cache, const char *kind, const PhotoStamp *stamp, int most_side);
void cache_put_picture(PhotoCache *cache, const char *kind, const PhotoStamp *stamp, const Picture *picture);
