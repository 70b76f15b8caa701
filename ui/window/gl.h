// Checked OpenGL.
#pragma once

#include <GL/glew.h>

#include "kernels/host/fault.h"

// False if any GL call since the last check failed.
bool gl_ok(const char *doing, Fault *fault);

// Returns 0 on failure.
GLuint gl_program(const char *vertex_source, const char *fragment_source, Fault *fault);
