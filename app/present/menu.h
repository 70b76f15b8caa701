// What the menu offers, and where its highlight is. M and a right click open the same one.
#pragma once

#include "app/present/commands.h"

enum { MENU_LESSONS, MENU_MODES, MENU_ACTIONS, MENU_COLUMNS, MENU_ROWS = MAX_MODES };

typedef struct {
    const char *label;
    char key[16];
    CommandId command;
    int argument;
    bool current;
} MenuItem;

typedef struct {
    const char *heading;
    MenuItem items[MENU_ROWS];
    int count;
} MenuColumn;

MenuColumn menu_column(const State *state, int column);

// `at` is NaN for the middle of the screen.
void menu_open(State *state, Point at);

// The highlight goes round at the ends.
void menu_move(State *state, int columns, int rows);
