#include "ui/window/gl.h"

bool gl_ok(const char *doing, Error *error) {
    GLenum first = glGetError();
    // A lost context can report errors for ever.
    for (int i = 0; first != GL_NO_ERROR && i < 16 && glGetError() != GL_NO_ERROR; i++)
        continue;
    return first == GL_NO_ERROR || fail(error, "OpenGL error 0x%04x while %s", first, doing);
}

static bool attach(GLuint program, GLenum stage, const char *source, Error *error) {
    GLuint shader = glCreateShader(stage);
    GLint compiled = GL_FALSE;
    char log[400] = "";
    glShaderSource(shader, 1, &source, NULL);
    glCompileShader(shader);
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    glGetShaderInfoLog(shader, sizeof log, NULL, log);
    glAttachShader(program, shader);
    glDeleteShader(shader);
    return compiled || fail(error, "a shader does not compile: %s", log);
}

GLuint gl_program(const char *vertex_source, const char *fragment_source, Error *error) {
    GLuint program = glCreateProgram();
    if (attach(program, GL_VERTEX_SHADER, vertex_source, error) &&
        attach(program, GL_FRAGMENT_SHADER, fragment_source, error)) {
        GLint linked = GL_FALSE;
        char log[400] = "";
        glLinkProgram(program);
        glGetProgramiv(program, GL_LINK_STATUS, &linked);
        glGetProgramInfoLog(program, sizeof log, NULL, log);
        if (linked)
            return program;
        fail(error, "the shaders do not link: %s", log);
    }
    glDeleteProgram(program);
    return 0;
}
