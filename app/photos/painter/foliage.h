// Everything behind the bloom, painted small because it is out of focus.
#pragma once

#include "app/photos/painter/flower.h"
#include "app/photos/painter/render.h"

// An opaque backdrop for a picture `side` pixels wide, whose bloom stands at `bloom`. The caller frees it.
PainterImage painter_foliage(const Flower *flower, Setting setting, const Look *look, const Pose *bloom,
                             int side, Dice *dice);
