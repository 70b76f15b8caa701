// Walking a tour, and adding to one.
#pragma once

#include "app/control/app.h"

// Shows that step of the app's tour.
void touring_go(App *app, int index);

// Pins the step's baseline once it has figures.
void touring_refresh(App *app);

// To the tour's own file, or else to petalscope-tour.txt in the folder for screenshots.
void touring_append(App *app);
