#include "ui/window/textures.h"

#include <stdio.h>
#include <string.h>

enum { BUFFER_PIXELS = 2048 * 2048, PATTERN_PIXELS = 4099 };

typedef struct {
    GLuint name;
    bool used;
} Texture;

struct Textures {
    GHashTable *of_picture;
    GLuint buffer;
    const Interop *cuda;
    SharedBuffer *shared; // NULL when pictures go through the host
    Error why_not;
    long interop_count;
};

static void delete_texture(void *texture) {
    glDeleteTextures(1, &((Texture *)texture)->name);
    g_free(texture);
}

Textures *textures_create(void) {
    Textures *textures = g_new0(Textures, 1);
    textures->of_picture = g_hash_table_new_full(NULL, NULL, (GDestroyNotify)picture_unref, delete_texture);
    fail(&textures->why_not, "no GPU is in use");
    return textures;
}

static void release_buffer(Textures *textures) {
    if (textures->shared)
        textures->cuda->unregister_buffer(g_steal_pointer(&textures->shared));
    glDeleteBuffers(1, &textures->buffer);
    textures->buffer = 0;
}

void textures_destroy(Textures *textures) {
    release_buffer(textures);
    g_hash_table_unref(textures->of_picture);
    g_free(textures);
}

static void fall_back_to_host(Textures *textures) {
    release_buffer(textures);
    const char *vendor = (const char *)glGetString(GL_VENDOR);
    fprintf(stderr, "petalscope: pictures go through the host, since interop failed: %s\n",
            textures->why_not.text);
    if (vendor && !strstr(vendor, "NVIDIA"))
        fprintf(stderr,
                "petalscope: OpenGL runs on %s. On a laptop, start with "
                "__NV_PRIME_RENDER_OFFLOAD=1 __GLX_VENDOR_LIBRARY_NAME=nvidia\n",
                vendor);
}

// With GL on another GPU, every call can succeed and the buffer still stay blank.
static bool pattern_arrives(Textures *textures, Error *error) {
    uint8_t sent[PATTERN_PIXELS][3], seen[PATTERN_PIXELS][4] = {{0}};
    for (uint32_t i = 0; i < 3 * PATTERN_PIXELS; i++)
        sent[i / 3][i % 3] = (uint8_t)hash32(i);
    void *block = textures->cuda->take_block(sizeof sent, error);
    if (!block)
        return false;
    bool written = textures->cuda->upload(block, sent, sizeof sent, error) &&
                   textures->cuda->write(textures->shared, block, PATTERN_PIXELS, error);
    textures->cuda->give_block(block);
    if (!written)
        return false;
    glGetBufferSubData(GL_PIXEL_UNPACK_BUFFER, 0, sizeof seen, seen);
    for (int i = 0; i < PATTERN_PIXELS; i++)
        if (memcmp(sent[i], seen[i], 3) != 0)
            return fail(error, "a test pattern written by CUDA did not reach OpenGL");
    return gl_ok("reading the test pattern", error);
}

void textures_try_interop(Textures *textures, const Interop *cuda) {
    Error *error = &textures->why_not;
    textures->cuda = cuda;
    glGenBuffers(1, &textures->buffer);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, textures->buffer);
    glBufferData(GL_PIXEL_UNPACK_BUFFER, (GLsizeiptr)BUFFER_PIXELS * 4, NULL, GL_STREAM_DRAW);
    if (g_getenv("PETALSCOPE_NO_INTEROP"))
        fail(error, "PETALSCOPE_NO_INTEROP is set");
    else if (gl_ok("making the shared buffer", error))
        textures->shared = textures->cuda->register_buffer(textures->buffer, error);
    if (!textures->shared || !pattern_arrives(textures, error))
        fall_back_to_host(textures);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
}

const char *textures_why_no_interop(const Textures *textures) {
    return textures->shared ? NULL : textures->why_not.text;
}

long textures_interop_count(const Textures *textures) {
    return textures->interop_count;
}

static bool fill_through_interop(Textures *textures, const Picture *picture) {
    int pixels = picture->width * picture->height;
    if (!textures->shared || !picture->device_rgb || pixels > BUFFER_PIXELS)
        return false;
    if (!textures->cuda->write(textures->shared, picture->device_rgb, pixels, &textures->why_not)) {
        fall_back_to_host(textures);
        return false;
    }
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, textures->buffer);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, picture->width, picture->height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 NULL);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
    textures->interop_count++;
    return true;
}

static Texture *make_texture(Textures *textures, const Picture *picture) {
    Texture *texture = g_new0(Texture, 1);
    glGenTextures(1, &texture->name);
    glBindTexture(GL_TEXTURE_2D, texture->name);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    if (!fill_through_interop(textures, picture))
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, picture->width, picture->height, 0, GL_RGB, GL_UNSIGNED_BYTE,
                     picture->rgb);
    glGenerateMipmap(GL_TEXTURE_2D);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    return texture;
}

void textures_bind(Textures *textures, Picture *picture) {
    Texture *texture = g_hash_table_lookup(textures->of_picture, picture);
    if (!texture) {
        texture = make_texture(textures, picture);
        g_hash_table_insert(textures->of_picture, picture_ref(picture), texture);
    }
    texture->used = true;
    glBindTexture(GL_TEXTURE_2D, texture->name);
}

static gboolean went_unused(void *picture, void *entry, void *unused) {
    (void)picture, (void)unused;
    Texture *texture = entry;
    bool used = texture->used;
    texture->used = false;
    return !used;
}

void textures_sweep(Textures *textures) {
    g_hash_table_foreach_remove(textures->of_picture, went_unused, NULL);
}
