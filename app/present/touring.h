// Walking a tour, following its file, and adding to it.
#pragma once

#include "app/present/app.h"

// Shows that step of the app's tour. With a window, the terminal gets its note.
void touring_go(App *app, int index);

// Prints the note of the step that the tour is on.
void touring_print_note(const App *app);

// The first mode that stays hidden when G answers the question on screen, or -1 for none. Where the tour's
// next step is that answer, G shows no more than it does, so that the later questions are not given away.
int touring_hidden_after_answer(const App *app);

// tour_reload.c. Opens the tour's file again. With a mistake in it, the app keeps the tour that it has, and
// this gives false.
bool touring_reload(App *app);

// Does so once the file has changed, and has then been left alone for a moment.
void touring_follow_file(App *app);

// tour_adding.c. The tour's own file, or with NULL, petalscope-tour.txt in the folder for screenshots. Free
// it.
char *touring_file(const char *tour_path, const char *out_folder);

// Adds the screen to that file.
void touring_append(App *app);
