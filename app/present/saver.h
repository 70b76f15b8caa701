// Encodes and writes screenshots on a thread of its own, so that the window never waits for a disk.
#pragma once

#include <cairo.h>
#include <glib.h>
#include <stdbool.h>

typedef struct Saver Saver;

Saver *saver_create(void);

// Finishes what is pending. False if anything it was ever given failed.
bool saver_destroy(Saver *saver);

// Whether so many are pending that another should be refused: a held key would fill the memory.
bool saver_is_full(Saver *saver);

// Takes the image, and the PDF and CSV unless both are NULL. It writes all under one new name, or none.
void saver_save(Saver *saver, cairo_surface_t *image, GBytes *pdf, GBytes *csv, const char *folder,
                const char *stem);

// The next "Saved …" or error to show, or NULL. Free it.
char *saver_news(Saver *saver, bool *failed);
