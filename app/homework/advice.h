// What a verdict means, in plain words: the finding, and what to try.
#pragma once

#include "app/homework/verdict.h"
#include "app/record/lesson.h"
#include "ui/widgets/warp.h"

// What the ladder can rank by.
typedef enum { RANK_SECTORS, RANK_WAYS, RANK_LANES, RANK_ATOMICS, RANK_COST, RANK_TIME, RANKS } Rank;

// NaN where it was not counted or timed.
double verdict_amount(const Verdict *verdict, Rank rank);

typedef struct {
    char title[TITLE_SIZE], sentence[SENTENCE_SIZE];
    int count;                 // the LineCount that it is about, or else the busiest; -1 where there is none
    bool has_remedy;           // a right kernel could be better
    Rank rank;                 // that shows it
    const char *lesson, *mode; // the rung that teaches it; may be NULL
} Advice;

Advice advice_for(const Verdict *verdict);

// Whether it fetches far more than it uses, or queues at a bank.
bool count_is_wasteful(const LineCount *count);

WarpAccess count_sample(const LineCount *count);

// A mean that is usually whole, with its unit: "1 way", "4.5 sectors".
ShortText format_cost(double mean, const char *unit);
