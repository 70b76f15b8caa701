// The second recording of --against, beside the figures on screen.
#pragma once

#include "app/record/comparison.h"
#include "app/screen/scene.h"

// For one mode of the scene. Without --against, it says so.
Counterpart scene_counterpart(const Scene *scene, int mode);

typedef struct {
    ShortText own, other;
} MachineNames;

// Two machines of one name are told apart.
MachineNames machine_names(const Record *own, const Record *other);

// Cuts a strip off the top of `area`. It gives the chosen mode on both machines, each with its share of its
// own ceiling.
void draw_against_strip(Canvas *canvas, Rect *area, const Scene *scene);

// Cuts a line off the bottom of the ladder, which says whose the second bars are.
void draw_against_key(Canvas *canvas, Rect *ladder, const Scene *scene);

// against_panel.c. A list of one panel, which every lesson has: what each change gains on each machine.
extern const Panel against_panel[];
