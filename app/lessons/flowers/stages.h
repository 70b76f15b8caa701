// What each stage makes of one request. The CPU works it out again, since every rung gives the same bits.
#pragma once

#include "app/lessons/flowers/recent.h"

enum { COMPARED_PHOTOS = 6, SHOWN_TESTS = 8 };

typedef struct {
    Picture *query, *filtered, *pyramid;
    double corners[MAX_FEATURES][2]; // from 0 to 1
    int corner_count;

    // Around one corner. NULL where the picture has none at its largest size.
    Picture *patch;
    double tests[SHOWN_TESTS][4], bits[DESCRIPTOR_BITS];

    // A few photos of the database, with the match among them.
    Picture *photos[COMPARED_PHOTOS];
    double matches[COMPARED_PHOTOS];
    int photo_count;

    Verdict verdict;
    Picture *match; // NULL where there is none
    char *match_name;
} StageResults;

// Replaces what `results` held. They start as zeros.
bool stage_results_find(StageResults *results, const RecentRequest *request, const Database *database,
                        Error *error);
void stage_results_clear(StageResults *results);

// The picture of stage N is "stage.N", and the photos are "compared.N". figures.h has the rest.
void stage_results_write(const StageResults *results, Record *record);
