// The drawn screens of one lesson. They have most of their SVG elements in common, so each element is kept
// once, and a screen is a list of their numbers.
#pragma once

#include <jansson.h>

#include "base/error.h"

typedef struct Pack Pack;

Pack *pack_new(void);
void pack_free(Pack *pack);

// `elements` has one a line. Returns the screen's number, which is the same for screens that look the same.
int pack_add_screen(Pack *pack, const char *elements);

// Takes the description of a place (see places.h), whose screens are this pack's.
void pack_add_place(Pack *pack, const char *address, json_t *place);

// As JSON, gzipped, in base64. page.js calls it a Pack. Free it.
char *pack_encode(const Pack *pack, Error *error);
