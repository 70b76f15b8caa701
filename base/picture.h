// A counted RGB8 picture. Once shared it never changes, so any thread may read it.
#pragma once

#include <glib.h>
#include <stdint.h>

typedef struct {
    int width, height;
    void *device_rgb; // the same pixels in a device block that the picture owns, or NULL
    void (*free_device_rgb)(void *block);
    uint8_t rgb[];
} Picture;

// Its pixels are not set.
Picture *picture_new(int width, int height);
Picture *picture_ref(Picture *picture);
void picture_unref(Picture *picture);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Picture, picture_unref)

size_t picture_bytes(const Picture *picture);

// Averages over each new pixel's area. Neither side may grow.
Picture *picture_shrunk(const Picture *picture, int width, int height);

// The picture itself, or a smaller copy, with no side over `side`. The caller owns a reference.
Picture *picture_within(Picture *picture, int side);
