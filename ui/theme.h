// Colours by meaning. The chart inks come from Okabe and Ito's palette for colour-blind eyes.
#pragma once

#include <stdint.h>

typedef enum {
    INK_TEXT,
    INK_MUTED,
    INK_BACKGROUND,
    INK_PANEL,
    INK_RAISED,
    INK_GRID,
    INK_BAR,
    INK_ACCENT,
    INK_ON_CHART, // text on any of the six below
    INK_TO_GPU,
    INK_KERNEL,
    INK_TO_CPU,
    INK_CPU_WORK,
    INK_FAULT,
    INK_PEER,
    INK_OTHER_MACHINE, // no hue, since each has a meaning; the first machine has the accent
    INK_CODE_KEYWORD,
    INK_CODE_CALL,
    INK_GOOD,
    INK_WARNING,
    INK_BAD,
    INK_BLANK, // black in both themes, so that a projector leaves the board alone
    INKS
} Ink;

typedef enum { THEME_DARK, THEME_LIGHT } Theme;

// As 0xRRGGBB.
uint32_t theme_colour(Theme theme, Ink ink);
