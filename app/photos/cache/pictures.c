#include "app/photos/cache/pictures.h"

// The sides are a blob of their own, so that the pixels can be read straight into their picture.
typedef struct {
    int width, height;
} Sides;

static char *kind_of_sides(const char *kind) {
    return g_strconcat("sides of ", kind, NULL);
}

Picture *cache_get_picture(PhotoCache *cache, const char *kind, const PhotoStamp *stamp, int most_side) {
    g_autofree char *sides_kind = kind_of_sides(kind);
    Sides sides;
    if (!cache_get(cache, sides_kind, stamp, &sides, sizeof sides) || MIN(sides.width, sides.height) < 1 ||
        MAX(sides.width, sides.height) > most_side)
        return NULL;
    g_autoptr(Picture) picture = picture_new(sides.width, sides.height);
    return cache_get(cache, kind, stamp, picture->rgb, picture_bytes(picture)) ? picture_ref(picture) : NULL;
}

void cache_put_picture(PhotoCache *cache, const char *kind, const PhotoStamp *stamp, const Picture *picture) {
    g_autofree char *sides_kind = kind_of_sides(kind);
    Sides sides = {picture->width, picture->height};
    cache_put(cache, sides_kind, stamp, &sides, sizeof sides);
    cache_put(cache, kind, stamp, picture->rgb, picture_bytes(picture));
}
