// The measuring thread. It measures the mode on screen first, then the other rungs, then the mode on
// screen again and again. No call here waits for a measurement, except to destroy it or to settle.
#pragma once

#include "app/lesson.h"

typedef struct Runner Runner;

typedef struct {
    const Lesson *lesson;
    int mode;
    Settings settings;
    bool paused;    // hold the results as they are, once they are complete
    bool unwatched; // something else covers the lesson's pictures
} Wish;

// What has been measured for the present wish.
typedef struct {
    Record *rungs[MAX_MODES]; // NULL where there is nothing yet
    Record *latest;           // the last that ran on screen in this lesson, even at other knobs
    char doing[96];           // slow work under way, or ""
    double progress;
    bool restless;   // the mode being measured wants the window to redraw without pause
    Machine machine; // without its GPU, once that has failed
    char news[600];
    bool news_is_bad;
    unsigned news_count;
} Board;

Runner *runner_create(const Setup *setup);
void runner_destroy(Runner *runner);

// Another lesson or other knobs clear the board, and so does `afresh`.
void runner_wish(Runner *runner, Wish wish, bool afresh);

// Asks something of the lesson's next poll on screen.
void runner_send(Runner *runner, long errand);

// If the GPU was left out for lack of memory, takes it back and clears the board.
void runner_retry_gpu(Runner *runner);

// Changes whenever the board does.
unsigned runner_version(Runner *runner);

// Release it with board_clear.
Board runner_board(Runner *runner);
void board_clear(Board *board);

// Whether every rung that can run has a complete record; with `wait`, it returns once that is so, or on
// Ctrl+C.
bool runner_settled(Runner *runner, bool wait);
