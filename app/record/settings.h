// The values of one lesson's knobs, in the order of its table. They are passed and copied by value.
#pragma once

enum { MAX_KNOBS = 16 }; // more would not fit on the screen

typedef struct {
    double value[MAX_KNOBS];
} Settings;
