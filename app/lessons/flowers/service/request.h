// One picture on its way through the service, and how its verdict is judged.
#pragma once

#include "app/lessons/flowers/database.h"
#include "app/lessons/flowers/service/distort.h"

typedef enum {
    OUTCOME_RIGHT,   // it named the photo, or said "unknown" of a stranger
    OUTCOME_WRONG,   // it named another photo
    OUTCOME_UNKNOWN, // it did not recognise a photo of the database
    OUTCOME_LATE,    // whatever it said
    OUTCOMES
} Outcome;

typedef struct {
    uint8_t *pageable, *pinned; // ORIGINAL_BYTES each; the second may be NULL
    const FlowerRung *rung;     // that it was made for, and is answered at
    int width, height;
    Picture *original; // borrowed
    int truth;         // which photo that is, or NO_PHOTO
    int stranger;      // which stranger, or NO_STRANGER

    unsigned epoch;
    long number;
    int times_sent; // of this same picture
    int waiting;    // requests still in the queue when it was taken
    double ready_ms, done_ms;
    Verdict verdict;
    Outcome outcome;
} Request;

// Returns NULL on failure.
Request *requests_create(int count, bool pinned, Error *error);
void requests_destroy(Request *requests, int count);

// One request in twelve shows a stranger.
bool request_is_stranger(long number);

// A stranger takes a second look, and so several times as long. A benchmark's pool has one at the end of each
// round, so that even the median of three samples is that of a usual request.
enum { POOL_ROUND = 16 };
long request_number_in_pool(int place);

// Makes the picture of request `number`.
void request_make(Request *request, const Database *database, Distortion how, const FlowerRung *rung,
                  long number);

// Copies in a picture as it is, of at most ORIGINAL_BYTES.
void request_fill(Request *request, Picture *picture, const FlowerRung *rung);

RgbView request_view(const Request *request);

// By the verdict alone: the deadline is the caller's matter.
Outcome outcome_of(int truth, int answer);

// The flowers' check: none wrong, and at least 99% right.
bool verdicts_pass(long total, long right, long wrong);
