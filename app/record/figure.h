// A figure is one thing that a record can hold: a number, a table of numbers or a text. Each is declared
// once, in a file called figures.h. Code refers to the declaration, so a mistyped name does not compile.
#pragma once

#include "base/portable.h"

typedef struct {
    const char *name; // in recordings, in CSV and in `bench`
    const char *unit; // "" for a count, a ratio, a table or a text
    const char *meaning;
} Figure;

// FIGURE(median_ms, "ms", "...") declares figure_median_ms. It is an array of one, so it needs no `&`.
#ifndef FIGURE
#define FIGURE(name, unit, meaning) extern const Figure figure_##name[1]
#endif

// NULL where this build declares no such figure.
const Figure *figure_named(const char *name);

// One of several figures of a kind: figure_links and 2 give "links.2". It lasts to the end of the block.
#define NUMBERED(figure, number) \
    (&(Figure){figure_numbered_name(figure, number), (figure)->unit, (figure)->meaning})
const char *figure_numbered_name(const Figure *figure, int number);
