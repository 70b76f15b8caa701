// A knob is a typed setting of a lesson: a number in a range, or one of some named choices.
#pragma once

#include <jansson.h>

#include "app/record/settings.h"
#include "base/error.h"
#include "base/format.h"

typedef struct {
    const char *name, *help;
    const char *unit; // may be NULL
    double initial;

    const char *const *choices; // ends with NULL; the value is an index. NULL for a number

    double min, max;
    bool fractions;
    const double *steps; // what the arrow keys walk, rising; --set takes anything in range
    int step_count;
    bool only_steps;       // --set takes only the steps too
    const char *zero_name; // what 0 means, if not zero
} Knob;

#define KNOB_STEPS(...) \
    .steps = (const double[]){__VA_ARGS__}, .step_count = sizeof((double[]){__VA_ARGS__}) / sizeof(double)
#define KNOB_CHOICES(...) .choices = ((const char *const[]){__VA_ARGS__, NULL})

bool settings_equal(const Settings *a, const Settings *b);

// Reads 1000003, 2.5, 1e6, 2^24, 16M (a million each) or 16Mi (2^20 each), and likewise k and G.
bool parse_amount(const char *text, double *amount);

bool knob_allows(const Knob *knob, double value);

// A choice or an amount, which may have marks between its thousands: 16,777,216.
bool knob_parse(const Knob *knob, const char *text, double *value, Error *error);

// The next step up (+1) or down (-1). Numbers stop at their ends, and choices go round.
double knob_turned(const Knob *knob, double value, int direction);

ShortText knob_shown(const Knob *knob, double value);

// As --set and a tour take it, with all its digits.
ShortText knob_typed(const Knob *knob, double value);
json_t *knob_json(const Knob *knob, double value);

// Such as "a whole number from 1 to 16". Free it.
char *knob_allowed_text(const Knob *knob);
