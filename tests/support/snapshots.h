// Pictures as a class sends them, made from a painted flower. All are freed when the test ends.
#pragma once

#include "base/picture.h"

Picture *mirror_image(const Picture *photo);

// A copy of `page` with the middle of `photo` in a square window.
Picture *with_window(const Picture *page, const Picture *photo, int side);

// How a print is held before the camera. At zoom 1 it is as wide as the snapshot.
typedef struct {
    double zoom;
    double turn, tilt, tilt_axis; // in degrees
} Holding;

// 800×600, with a busy desk around the print.
Picture *snapshot_of(const Picture *photo, Holding how);

// Each kind of mark is the same on every photo.
typedef enum { MARK_CAPTION, MARK_LOGO, MARK_FRAME, MARK_WATERMARK, MARK_KINDS } MarkKind;
Picture *marked(const Picture *photo, MarkKind kind);
