// Turns a mesh into lit, anti-aliased rows of pixels.
#pragma once

#include "kernels/painter/shader.h"

// Receives mesh->pixels premultiplied colours for each row, from the top.
typedef void RowSink(void *context, int y, const Vec *row);

void painter_render(Mesh *mesh, const Look *look, RowSink *sink, void *context);
