// The species of a request on show, and what the window draws of it.
#pragma once

#include "app/lessons/flowers/naming/namer.h"
#include "app/lessons/flowers/recent.h"

enum { NEAREST_SHOWN = 4 };

typedef struct {
    long request;    // its number
    Picture *square; // NULL until one has been named
    Embedding embedding;
    double looked[PATCHES];
    Vote vote;
    Picture *nearest[NEAREST_SHOWN]; // each may be NULL
    Error failure;                   // once this has a text, nothing more is tried
} NamedRequest;

// Spends the service's rest, until that time, on learning the database's photos.
void naming_learn(NamedRequest *named, Namer *namer, const Job *job, double until_ms);

// Names the newest request if it is an arrival, or if its panel is on screen. On a CPU that takes so long
// that the service's other requests are left alone.
void naming_follow(NamedRequest *named, Namer *namer, const Job *job, const Recents *recents);

void naming_write(const NamedRequest *named, const Namer *namer, const Job *job, Record *record);
void naming_clear(NamedRequest *named);
