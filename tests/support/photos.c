#include "tests/support/photos.h"

#include <string.h>

#include "app/photos/load.h"

const char *converted(const char *from, const char *options, const char *name) {
    const char *colon = strchr(name, ':'), *bare = colon ? colon + 1 : name, *path = scratch(bare);
    assert_status(run_command("sh", "-c", "convert \"$0\" $1 \"$2\"", from, options,
                              text_of("%.*s%s", (int)(bare - name), name, path)),
                  0);
    return path;
}

const char *original(void) {
    return scratch_picture("original.png", painted_flower(3, WIDTH, HEIGHT));
}

Picture *loaded(const char *path) {
    Error error;
    Picture *picture = keep(photo_load(path, &error), (GDestroyNotify)picture_unref);
    if (!picture)
        flunk("%s: %s", path, error.text);
    return picture;
}

void assert_shows(const char *path, const char *reference) {
    double difference = worst_block_difference(loaded(path), read_picture(reference));
    if (difference > 12)
        flunk("%s is off by %g", path, difference);
}

void assert_refused(const char *path, const char *cause) {
    Error error;
    g_autoptr(Picture) picture = photo_load(path, &error);
    if (picture)
        flunk("%s was read", path);
    assert_contains(error.text, cause);
}

GString *bytes_of(const char *path) {
    size_t length;
    const char *bytes = read_whole(path, &length);
    return keep_string(g_string_new_len(bytes, (gssize)length));
}

void is_read_whole_and_refused_when_cut(const char *path, const char *reference) {
    assert_shows(path, reference);
    const GString *bytes = bytes_of(path);
    const size_t cuts[] = {bytes->len / 10, bytes->len / 2, bytes->len - 100};
    for (size_t i = 0; i < G_N_ELEMENTS(cuts); i++) {
        const char *cut =
            scratch_file(text_of("cut-%zu-%s", cuts[i], strrchr(path, '/') + 1), bytes->str, cuts[i]);
        assert_refused(cut, "cut off");
    }
}

void need_program(const char *name) {
    if (!keep(g_find_program_in_path(name), g_free))
        skip_because(text_of("%s is missing", name));
}
