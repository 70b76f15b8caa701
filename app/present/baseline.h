// The baseline that a tour's step asks for. It is pinned once it has figures.
#pragma once

#include "app/present/app.h"

// Whether it must be measured at knobs of its own, before the step itself.
bool baseline_needs_its_own_run(const App *app);

// Takes it from the results of that run, once they have it.
void baseline_take_own_run(App *app, const Results *results);

// Otherwise it comes from the ladder on screen, or from the recording.
void baseline_refresh(App *app);
