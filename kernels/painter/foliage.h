// Everything behind the bloom, painted small because it is out of focus.
#pragma once

#include "kernels/painter/flower.h"
#include "kernels/painter/render.h"

// An opaque backdrop for a picture `side` pixels wide, whose bloom stands at `bloom`. The caller frees it.
PainterImage painter_foliage(const Flower *flower, Setting setting, const Look *look, const Pose *bloom,
                             int side, Dice *dice);
