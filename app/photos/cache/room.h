// Keeps the cache's folder within its bound, by removing the entries that have gone unused the longest.
// Any thread may make these calls.
#pragma once

#include <stdint.h>

#include "base/error.h"

// An entry's name is a SHA-256 in hexadecimal, and then this. No other file is counted or removed.
#define ENTRY_EXTENSION ".petalscope"

typedef struct CacheRoom CacheRoom;

CacheRoom *room_open(const char *folder, int64_t bound);

// Trims the folder once more, since another program may have been filling it too.
void room_close(CacheRoom *room);

// From now on this entry does not give way to another. Otherwise, with more photos than fit, each would be
// pushed out just before the next start asks for it.
void room_hold(CacheRoom *room, const char *name);

// Makes room for an entry of that size, and holds it.
bool room_make(CacheRoom *room, const char *name, int64_t bytes, Error *error);
