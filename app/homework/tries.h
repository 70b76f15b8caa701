// Follows a student's file as it is saved. Threads of its own check each save, and then our rungs of the same
// exercise. No call here waits for them, except the last.
#pragma once

#include "app/homework/verdict.h"

typedef struct Tries Tries;

enum { NO_GPU = -1 };

// A rung of the ladder: one of ours, or one try.
typedef struct {
    char label[32];
    bool is_ours;
    Verdict *verdict; // until it has been checked, that holds only its text
    bool checked, awaits_gpu;
    Error failure; // why it could not be checked, or ""
    unsigned id;   // it changes with each save
} TryRung;

// It has yet to be checked, or to be timed.
bool rung_needs_work(const TryRung *rung);

Tries *tries_start(const char *path, int gpu, bool trust);

// Changes whenever the rungs do.
unsigned tries_version(Tries *tries);

// A copy of the TryRungs: ours, and then the tries, of which there is at least one. Free it with
// g_array_unref.
GArray *tries_rungs(Tries *tries);

// Checks the last try again.
void tries_repeat(Tries *tries);

void tries_stop(Tries *tries);
