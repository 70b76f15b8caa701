// A frame of the canvas as SVG. cairo's own SVG turns letters into outlines, and here text stays text.
#pragma once

#include <glib.h>

#include "base/error.h"

typedef enum {
    SVG_FILE, // stands alone, to be edited in a slide program
    SVG_PAGE, // part of a web page, whose style sheet gives the colours. Its frames share their pictures
} SvgKind;

// Draw on it by giving it to canvas_begin, in the setup.
typedef struct Svg Svg;
Svg *svg_new(SvgKind kind);
void svg_free(Svg *svg);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Svg, svg_free)

// The last frame: its <svg> tag, and what goes inside it, an element a line. Free both.
char *svg_opening_tag(const Svg *svg);
char *svg_elements(const Svg *svg);

// The <image> elements that a page's frames refer to. Those that were not kept sharp are made smaller, if
// that is needed to fit them into about `room` bytes. Free it.
char *svg_pictures(Svg *svg, double room);

// Those of the last frame.
void svg_keep_pictures_sharp(Svg *svg);

// False if a picture of any frame could not be encoded.
bool svg_is_whole(const Svg *svg, Error *error);
