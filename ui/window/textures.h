// A GL texture for each picture on screen. CUDA writes the pixels through interop where that works, and
// they go through the host where it does not.
#pragma once

#include "base/interop.h"
#include "base/picture.h"
#include "ui/window/gl.h"

typedef struct Textures Textures;

Textures *textures_create(void);
void textures_destroy(Textures *textures);

// Turns interop on if a test pattern comes through it whole. Call it once a GPU is open.
void textures_try_interop(Textures *textures, const Interop *cuda);

// NULL while interop is in use; or else why it is not.
const char *textures_why_no_interop(const Textures *textures);

// How many pictures CUDA has written.
long textures_interop_count(const Textures *textures);

// Binds the picture's texture, filling it first if it is new.
void textures_bind(Textures *textures, Picture *picture);

// Frees the textures that were not bound since the last sweep.
void textures_sweep(Textures *textures);
