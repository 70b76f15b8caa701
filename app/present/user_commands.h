// What the commands do while the user's own file or a tour's card is on screen, and the two that lead to it
// and from it.
#pragma once

#include "app/present/commands.h"

// False for a command that works there as it does anywhere.
bool user_view_takes(App *app, CommandId id, int argument);

// Whether the command does its usual work on this screen, so that help and the menu should list it.
bool command_applies(const State *state, bool has_tour, CommandId id);

void return_to_user_view(App *app, int unused);
void open_lesson_of_finding(App *app, int unused);
