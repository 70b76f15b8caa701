// HEIC and AVIF files are a row of boxes, each of which starts with its length and a name of four letters.
#include <string.h>
#include <unistd.h>

#include "app/photos/formats/format.h"

// The `meta` box lists the file's items, and a gain map is an item of the type `tmap`.
static bool lists_gain_map(const PhotoFile *file, uint64_t start, uint64_t length) {
    enum { LONGEST_LIST = 1 << 20 };
    g_autofree char *list = g_malloc(LONGEST_LIST);
    ssize_t got = pread(fileno(file->stream), list, MIN(length, LONGEST_LIST), (off_t)start);
    return got > 0 && memmem(list, (size_t)got, "tmap", 4);
}

Boxes boxes_survey(const PhotoFile *file) {
    enum { SHORT_HEADER = 8, LONG_HEADER = 16, LENGTH_FOLLOWS = 1, MOST_BOXES = 1000 };
    Boxes boxes = {0};
    uint64_t start = 0;
    for (int count = 0; count < MOST_BOXES && start < file->length; count++) {
        uint8_t header[LONG_HEADER + 1] = {0}; // ends in a zero, so the name can be read as a string
        const char *name = (const char *)header + 4;
        if (pread(fileno(file->stream), header, LONG_HEADER, (off_t)start) < SHORT_HEADER)
            break;
        uint64_t length = big_endian(header, 4);
        if (length == LENGTH_FOLLOWS)
            length = (uint64_t)big_endian(header + 8, 4) << 32 | big_endian(header + 12, 4);
        // The last box may give no length, and some programs add bytes after it that are no box.
        if (length < SHORT_HEADER || strspn(name, "abcdefghijklmnopqrstuvwxyz") < 4)
            break;
        if (length > file->length - start)
            return (Boxes){.cut_off = true};
        if (g_str_has_prefix(name, "meta") && !boxes.has_gain_map)
            boxes.has_gain_map = lists_gain_map(file, start, length);
        start += length;
    }
    return boxes;
}
