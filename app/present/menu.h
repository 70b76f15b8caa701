// What the menu offers, and where its highlight is. M and a right click open the same one.
#pragma once

#include "app/present/commands.h"

enum { MENU_LESSONS, MENU_MODES, MENU_ACTIONS, MENU_COLUMNS };

typedef struct {
    const char *label;
    ShortText key;
    CommandId command;
    int argument;
    bool current;
} MenuItem;

// An array of MenuItem.
GArray *menu_items(const State *state, int column);
int menu_row_count(const State *state, int column);

// `at` is NaN for the middle of the screen.
void menu_open(State *state, Point at);

// The highlight goes round at the ends.
void menu_move(State *state, int columns, int rows);
