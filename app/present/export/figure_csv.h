// The numbers behind the screen, a value a line: every rung's figures, then the chosen one's series and
// spans.
#pragma once

#include "app/screen/scene.h"

GBytes *figure_csv(const Scene *scene);
