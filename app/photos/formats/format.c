// Knows a file's format by its first bytes.
#include "app/photos/formats/format.h"

#include <string.h>

#define MAGIC(at, bytes) at, bytes, sizeof(bytes) - 1

static bool is_bmp(const PhotoFile *file) {
    uint32_t header = little_endian(file->head + 14, 4);
    return header >= 12 && header <= 124 && header % 4 == 0;
}

static bool is_netpbm(const PhotoFile *file) {
    return g_regex_match_simple("^P[1-6]\\s+(#|\\d+\\s+(#|\\d))", (const char *)file->head, G_REGEX_RAW, 0);
}

// An AVIF may call itself plain HEIF first, and name its own brand further on.
static bool has_brand(const PhotoFile *file, const char *brand) {
    return memmem(file->head, MIN(big_endian(file->head, 4), HEAD_BYTES), brand, 4);
}

static bool is_avif(const PhotoFile *file) {
    return has_brand(file, "avif");
}

static bool is_avif_sequence(const PhotoFile *file) {
    return has_brand(file, "avis");
}

// A TGA has no magic number, so every field of its header has to make sense.
static bool is_tga(const PhotoFile *file) {
    const uint8_t *head = file->head;
    int kind = head[2] & ~8, bits = head[16];
    bool depth_fits = bits == 8 || bits == 15 || bits == 16 || bits == 24 || bits == 32;
    return kind >= 1 && kind <= 3 && head[1] == (kind == 1) && depth_fits && head[17] < 64 &&
           little_endian(head + 12, 2) > 0 && little_endian(head + 14, 2) > 0;
}

static const struct {
    int at;
    const char *magic;
    size_t length;
    Format format;
    bool (*confirm)(const PhotoFile *file);
} signatures[] = {
    {MAGIC(0, "\xff\xd8"), {"JPEG", decode_jpeg}},
    {MAGIC(0, "\x89PNG"), {"PNG", decode_png}},
    {MAGIC(0, "BM"), {"BMP", decode_bmp}, is_bmp},
    {MAGIC(0, "GIF87a"), {"GIF", decode_gif}},
    {MAGIC(0, "GIF89a"), {"GIF", decode_gif}},
    {MAGIC(0, "P"), {"PPM", decode_netpbm}, is_netpbm},
    {MAGIC(8, "WEBPVP8"), {"WebP", decode_webp}},
    {MAGIC(8, "CR\x02"), {"Canon raw"}},
    {MAGIC(0, "II*\0"), {"TIFF", decode_tiff}},
    {MAGIC(0, "MM\0*"), {"TIFF", decode_tiff}},
    {MAGIC(0, "II+\0"), {"TIFF", decode_tiff}},
    {MAGIC(0, "MM\0+"), {"TIFF", decode_tiff}},
    {MAGIC(4, "ftyp"), {"AVIF", decode_avif_sequence}, is_avif_sequence},
    {MAGIC(4, "ftyp"), {"AVIF", decode_heif}, is_avif},
    {MAGIC(4, "ftyphe"), {"HEIC", decode_heif}},
    {MAGIC(4, "ftypmif1"), {"HEIC", decode_heif}},
    {MAGIC(4, "ftypmsf1"), {"HEIC", decode_heif}},

    {MAGIC(4, "ftypcrx"), {"Canon raw"}},
    {MAGIC(0, "FUJIFILMCCD"), {"Fujifilm raw"}},
    {MAGIC(0, "IIRO"), {"Olympus raw"}},
    {MAGIC(0, "IIU\0"), {"Panasonic raw"}},
    {MAGIC(0, "\xff\x0a"), {"JPEG XL"}},
    {MAGIC(4, "JXL \r\n"), {"JPEG XL"}},
    {MAGIC(4, "jP  \r\n"), {"JPEG 2000"}},
    {MAGIC(0, "\xff\x4f\xff\x51"), {"JPEG 2000"}},
    {MAGIC(0, "8BPS"), {"Photoshop"}},
    {MAGIC(0, "gimp xcf"), {"GIMP"}},
    {MAGIC(0, "\x76\x2f\x31\x01"), {"OpenEXR"}},
    {MAGIC(0, "#?RADIANCE"), {"Radiance HDR"}},
    {MAGIC(0, "P7\n"), {"PAM"}},
    {MAGIC(0, "qoif"), {"QOI"}},
    {MAGIC(0, "DDS |"), {"DDS"}},

    {MAGIC(0, "\0\0\1\0"), {.refusal = "a Windows icon"}},
    {MAGIC(4, "ftyp"), {.refusal = "an MP4 or QuickTime video"}},
    {MAGIC(0, "%PDF"), {.refusal = "a PDF document"}},
    {MAGIC(0, "PK\3\4"), {.refusal = "a ZIP archive"}},
    {MAGIC(0, "<svg"), {.refusal = "an SVG drawing"}},
    {MAGIC(0, "<?xml"), {.refusal = "XML or an SVG drawing"}},
    {MAGIC(0, "<"), {.refusal = "an HTML page or other markup"}},
    {MAGIC(0, "version https://git-lfs"), {.refusal = "a Git LFS pointer (run git lfs pull)"}},
    {MAGIC(0, "\0\5\26\7"), {.refusal = "macOS's AppleDouble data about another file"}},

    {MAGIC(0, ""), {"TGA", decode_tga}, is_tga},
};

Format format_of(const PhotoFile *file) {
    for (size_t i = 0; i < G_N_ELEMENTS(signatures); i++)
        if (memcmp(file->head + signatures[i].at, signatures[i].magic, signatures[i].length) == 0 &&
            (!signatures[i].confirm || signatures[i].confirm(file)))
            return signatures[i].format;
    return (Format){0};
}
