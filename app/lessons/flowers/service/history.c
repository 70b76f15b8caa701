#include "app/lessons/flowers/service/history.h"

#include "app/lessons/flowers/flowers.h"

void history_add(History *history, const Request *request) {
    long index = (long)(request->done_ms / HISTORY_BIN_MS);
    HistoryBin *bin = &history->bins[index % HISTORY_BINS];
    double ms = request->done_ms - request->ready_ms;
    if (bin->index != index)
        *bin = (HistoryBin){index};
    bin->count++;
    bin->rung = request->rung;
    bin->total_ms += ms;
    bin->worst_ms = MAX(bin->worst_ms, ms);
    bin->most_waiting = MAX(bin->most_waiting, request->waiting);
    history->wall[history->answered++ % WALL_RESULTS] = request->outcome;
}

void history_write(const History *history, double now_ms, Record *record) {
    double rows[HISTORY_BINS][HISTORY_COLUMNS], wall[WALL_RESULTS];
    long now = (long)(now_ms / HISTORY_BIN_MS);
    int count = 0;
    for (long index = MAX(0, now - HISTORY_BINS + 1); index <= now; index++) {
        const HistoryBin *bin = &history->bins[index % HISTORY_BINS];
        if (bin->index != index || bin->count == 0)
            continue;
        double *row = rows[count++];
        row[HISTORY_SECONDS] = (double)(index - now) * HISTORY_BIN_MS / 1e3;
        row[HISTORY_MEAN_MS] = bin->total_ms / bin->count;
        row[HISTORY_WORST_MS] = bin->worst_ms;
        row[HISTORY_WAITING] = bin->most_waiting;
        row[HISTORY_MODE] = lesson_mode_index(&flowers_lesson, bin->rung->name);
    }
    record_set_series(record, figure_history, rows[0], count, HISTORY_COLUMNS);
    count = (int)MIN(history->answered, WALL_RESULTS);
    for (int i = 0; i < count; i++)
        wall[i] = history->wall[(history->answered - count + i) % WALL_RESULTS];
    record_set_series(record, figure_wall, wall, count, 1);
}
