// What the tests of photo formats share. ImageMagick writes the photos.
#pragma once

#include "tests/support/support.h"

enum { WIDTH = 208, HEIGHT = 144 };

// A PNG of a painted flower, of that size.
const char *original(void);

// Options are apart by spaces. `name` may start with ImageMagick's "FORMAT:".
const char *converted(const char *from, const char *options, const char *name);

// These last until the test ends.
Picture *loaded(const char *path);
GString *bytes_of(const char *path);

// Allows for what a lossy format changes.
void assert_shows(const char *path, const char *reference);
void assert_refused(const char *path, const char *cause);
void is_read_whole_and_refused_when_cut(const char *path, const char *reference);

// Skips the test unless that encoder is on the PATH.
void need_program(const char *name);
