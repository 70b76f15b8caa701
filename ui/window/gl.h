// Checked OpenGL.
#pragma once

#include <GL/glew.h>

#include "base/error.h"

// False if any GL call since the last check failed.
bool gl_ok(const char *doing, Error *error);

// Returns 0 on failure.
GLuint gl_program(const char *vertex_source, const char *fragment_source, Error *error);
