#include "ui/window/compositor.h"

#include "base/embed.h"

EMBED_FILE(quad_shader, "shaders/quad.vert");
EMBED_FILE(picture_shader, "shaders/picture.frag");
EMBED_FILE(slide_shader, "shaders/slide.frag");

struct Compositor {
    GLuint picture_program, slide_program, vertex_array, slide_texture;
    int slide_width, slide_height;
};

Compositor *compositor_create(Error *error) {
    Compositor *c = g_new0(Compositor, 1);
    c->picture_program = gl_program(quad_shader, picture_shader, error);
    c->slide_program = gl_program(quad_shader, slide_shader, error);
    glGenVertexArrays(1, &c->vertex_array); // empty, but the core profile draws nothing without one
    glBindVertexArray(c->vertex_array);
    glGenTextures(1, &c->slide_texture);
    glBindTexture(GL_TEXTURE_2D, c->slide_texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    if (c->picture_program && c->slide_program && gl_ok("setting up", error))
        return c;
    compositor_destroy(c);
    return NULL;
}

void compositor_destroy(Compositor *c) {
    glDeleteProgram(c->picture_program);
    glDeleteProgram(c->slide_program);
    glDeleteVertexArrays(1, &c->vertex_array);
    glDeleteTextures(1, &c->slide_texture);
    g_free(c);
}

static void set_rect(GLuint program, const char *uniform, Rect r) {
    glUniform4f(glGetUniformLocation(program, uniform), (float)r.x, (float)r.y, (float)r.w, (float)r.h);
}

static void draw_quad(GLuint program, Rect place, Rect crop) {
    glUseProgram(program);
    set_rect(program, "place", place);
    set_rect(program, "crop", crop);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
}

static void upload_slide(Compositor *c, cairo_surface_t *slide, int width, int height, Rect changed) {
    glBindTexture(GL_TEXTURE_2D, c->slide_texture);
    if (width != c->slide_width || height != c->slide_height)
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_BGRA, GL_UNSIGNED_BYTE, NULL);
    c->slide_width = width;
    c->slide_height = height;
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, (int)changed.y, width, (int)changed.h, GL_BGRA,
                    GL_UNSIGNED_INT_8_8_8_8_REV,
                    cairo_image_surface_get_data(slide) + 4 * (size_t)changed.y * width);
}

bool compositor_draw(Compositor *c, Textures *textures, const Canvas *canvas, cairo_surface_t *slide,
                     Rect changed, Error *error) {
    int width = cairo_image_surface_get_width(slide), height = cairo_image_surface_get_height(slide), count;
    glViewport(0, 0, width, height);
    glClear(GL_COLOR_BUFFER_BIT);
    glDisable(GL_BLEND);
    const PictureNote *notes = canvas_pictures(canvas, &count);
    for (int i = 0; i < count; i++) {
        Rect at = notes[i].pixels;
        textures_bind(textures, notes[i].picture);
        glUseProgram(c->picture_program);
        glUniform2f(glGetUniformLocation(c->picture_program, "grain"),
                    (float)(notes[i].grain / at.w * notes[i].crop.w),
                    (float)(notes[i].grain / at.h * notes[i].crop.h));
        draw_quad(c->picture_program, (Rect){at.x / width, at.y / height, at.w / width, at.h / height},
                  notes[i].crop);
    }
    textures_sweep(textures);

    const Rect whole = {0, 0, 1, 1};
    upload_slide(c, slide, width, height, changed);
    glEnable(GL_BLEND);
    draw_quad(c->slide_program, whole, whole);
    return gl_ok("drawing a frame", error);
}
