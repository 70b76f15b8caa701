// Walking a tour, and adding to one.
#pragma once

#include "app/present/app.h"

// Shows that step of the app's tour.
void touring_go(App *app, int index);

// Pins the step's baseline once it has figures.
void touring_refresh(App *app);

// The tour's own file, or with NULL, petalscope-tour.txt in the folder for screenshots. Free it.
char *touring_file(const char *tour_path, const char *out_folder);

// Adds the screen to that file.
void touring_append(App *app);
