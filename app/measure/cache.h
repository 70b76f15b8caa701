// What a lesson keeps between polls: its buffers, and sweeps that fill in point by point.
#pragma once

#include "app/measure/job.h"

typedef struct {
    void *resources;
    GDestroyNotify close;
    char key[64];
} Slot;

// Whether the slot has buffers for this key. If not, it is emptied, and the caller opens them into it.
bool slot_holds(Slot *slot, GDestroyNotify close, const char *key_format, ...) G_GNUC_PRINTF(3, 4);
void slot_empty(Slot *slot);

enum { CACHE_SLOTS = 4 };

typedef struct {
    Slot slots[CACHE_SLOTS];
    GHashTable *sweeps;
    double traced_ms;
} Cache;

// A lesson's `start` and `stop`.
void *cache_start(void);
void cache_stop(void *cache);

// True where the record has no timeline yet, and then about once for each sweep of the playhead.
bool cache_wants_trace(Cache *cache, const Job *job, const Record *record);

enum { OLD_SWEEP_COLUMNS = 8 };

typedef struct {
    const Figure *series; // where it goes in the record
    const char *key;      // all that its figures depend on, so that other knobs leave it standing
    int points, columns;
    void *context;
    bool (*measure)(void *context, int point, double row[OLD_SWEEP_COLUMNS], Error *error);
} OldSweep;

// Measures some more points, and marks the record incomplete while any are left. A point that is refused
// ends the sweep there.
bool cache_sweep(Cache *cache, const Job *job, OldSweep sweep, Record *record, Error *error);

// The job's mode, and every knob that it uses except the one that the sweep runs along. Free it.
char *sweep_key(const Job *job, int swept_knob);
