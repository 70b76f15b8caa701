// The requests on show: sampled from the service, or arrivals.
#pragma once

#include "app/lessons/flowers/service/service.h"

// A record's series "recent" has a row for each request on show, newest first. Row N has the pictures
// "query.N" and "match.N", the text "match.N" and the series "links.N"; an arrival also has the text
// "guest.N".
static inline ShortText picture_name(const char *kind, int row) {
    ShortText name;
    g_snprintf(name.text, sizeof name.text, "%s.%d", kind, row);
    return name;
}

enum { RECENT_COUNT = 6 };
enum {
    RECENT_NUMBER,
    RECENT_OUTCOME,
    RECENT_STRANGER,
    RECENT_LATENCY_MS,
    RECENT_SCORE,
    RECENT_VERDICT, // the outcome, were there no deadline
    RECENT_MIRRORED,
    RECENT_COLUMNS
};

// A paused screen can be one request behind, and E must still find its oldest.
enum { RECENT_KEPT = RECENT_COUNT + 2 };

typedef struct {
    Sample sample;
    Picture *original; // what the request was made from, unspoilt
    Picture *match;
    char *match_name;
    char *arrival_name; // NULL for the service's own
} RecentRequest;

typedef struct {
    RecentRequest requests[RECENT_KEPT];
    int count;
} Recents;

// Takes over the sample's picture.
void recents_add(Recents *recents, const Job *job, const Database *database, Sample sample,
                 const char *arrival_name);
void recents_clear(Recents *recents);

// NULL once it has gone by.
const RecentRequest *recents_find(const Recents *recents, long number);

// A row for each of the verdict's links: x and y in the query, then in the photo, from 0 to 1.
void record_set_links(Record *record, const Figure *figure, const Verdict *verdict);

void recents_write(const Recents *recents, Record *record);
