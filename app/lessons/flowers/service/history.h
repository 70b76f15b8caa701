// The service's recent past, across changes of mode and knobs. Every answered request is in it.
#pragma once

#include "app/lessons/flowers/service/request.h"

enum { HISTORY_BINS = 150, HISTORY_BIN_MS = 200, WALL_RESULTS = 240 };

typedef struct {
    long index; // of its stretch of the clock
    int count, most_waiting;
    const FlowerRung *rung;
    double total_ms, worst_ms;
} HistoryBin;

typedef struct {
    long made, answered;
    HistoryBin bins[HISTORY_BINS];
    Outcome wall[WALL_RESULTS]; // request number `answered` goes at that number, going round
} History;

void history_add(History *history, const Request *request);

// The series "history" has a row for each bin with any requests, oldest first; "wall" has outcomes, likewise.
enum { HISTORY_SECONDS, HISTORY_MEAN_MS, HISTORY_WORST_MS, HISTORY_WAITING, HISTORY_MODE, HISTORY_COLUMNS };
void history_write(const History *history, double now_ms, Record *record);
