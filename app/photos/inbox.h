// A folder that people drop pictures into. It is looked at again and again, which also works on a network
// share. One thread uses it at a time.
#pragma once

#include "base/error.h"
#include "base/picture.h"

typedef struct Inbox Inbox;

typedef struct {
    const char *name; // its path within the folder; lasts until the next look
    Picture *picture; // the caller's to release; NULL for a broken file
    Error error;      // what is wrong with that
} Arrival;

// The files that are there already do not count as arrivals.
Inbox *inbox_open(const char *folder, Error *error);
void inbox_close(Inbox *inbox);

// Notes what is new or has changed. It fails once when the folder goes, and carries on if that comes back.
// A large folder is looked at less often than this is called.
bool inbox_look(Inbox *inbox, double now_ms, Error *error);

// The pictures that were fully written at the last look.
int inbox_waiting(const Inbox *inbox);

// Makes a picture that was taken arrive again, at its old place in the line.
void inbox_put_back(Inbox *inbox, const char *name);

// The oldest of those. False when there is none.
bool inbox_take(Inbox *inbox, Arrival *arrival);
