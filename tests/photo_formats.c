// Photos as people save them. ImageMagick writes them, and is the second opinion on what they show.
#include <string.h>
#include <unistd.h>

#include "app/photos/formats/format.h"
#include "app/photos/load.h"
#include "tests/support/photos.h"

static const char *const forms[][2] = {
    {"420.jpg", "-sampling-factor 4:2:0"},
    {"progressive.jpg", "-interlace JPEG"},
    {"cmyk.jpg", "-colorspace CMYK"},
    {"PNG48:deep.png", "-depth 16"},
    {"PNG8:palette.png", "-colors 256 -interlace PNG"},
    {"PNG24:misnamed.jpg", ""},
    {"BMP2:os2.bmp", "-type TrueColor"},
    {"BMP3:palette.bmp", "-colors 256 -type Palette -compress None"},
    {"alpha.bmp", "-alpha opaque -type TrueColorAlpha"},
#ifdef HAVE_GDK_PIXBUF
    {"BMP3:run-length.bmp", "-colors 256 -type Palette -compress RLE"},
    {"BMP2:os2-palette.bmp", "-colors 256 -type Palette"},
#endif
    {"plain.gif", ""},
    {"TGA:no-extension", "-orient TopLeft"},
    {"packed.tga", "-orient TopLeft -compress RLE"},
    {"plain.ppm", ""},
    {"deep.ppm", "-depth 16"},
    {"ten-bit.ppm", "-depth 10"},
    {"text.ppm", "-compress None"},
    {"lossy.webp", ""},
    {"lossless.webp", "-define webp:lossless=true"},
    {"inks.tiff", "-colorspace CMYK -depth 16"},
    {"palette.tiff", "-colors 256 -type Palette"},
    {"planes.tiff", "-interlace Plane"},
    {"float.tiff", "-define quantum:format=floating-point -depth 32 -compress Zip"},
    {"lzw.tiff", "-compress LZW"},
    {"tiled.tiff", "-depth 16 -define tiff:tile-geometry=64x64 -define tiff:endian=msb"},
};

TEST(every_form_is_read_whole_and_refused_when_cut) {
    const char *source = original();
    for (size_t i = 0; i < G_N_ELEMENTS(forms); i++)
        is_read_whole_and_refused_when_cut(converted(source, forms[i][1], forms[i][0]), source);
}

static void need_libheif(void) {
    if (heif_why_unavailable()) {
        assert_refused(scratch_file("x.heic", "\0\0\0\020ftypheic\0\0\0\0", 16), "HEIC needs libheif");
        skip_because(heif_why_unavailable());
    }
}

TEST(heic_is_read_where_libheif_is) {
    need_libheif();
    const char *source = original(), *path = scratch("photo.heic");
    if (run_command("convert", source, "-quality", "80", path).status != 0 ||
        memcmp(read_whole(path, NULL) + 4, "ftyp", 4) != 0)
        skip_because("this ImageMagick has no encoder for HEIC, such as libheif-plugin-x265");
    is_read_whole_and_refused_when_cut(path, source);
}

TEST(avif_is_read_where_libheif_is) {
    need_libheif();
    need_program("avifenc");
    const char *source = original(), *path = scratch("photo.avif");
    assert_status(run_command("avifenc", "--speed", "10", source, path), 0);
    is_read_whole_and_refused_when_cut(path, source);
}

TEST(grey_and_bilevel_forms_are_read) {
    const char *grey = converted(original(), "-colorspace Gray", "grey.png");
    const char *bilevel = converted(grey, "-threshold 40% -crop 203x144+0+0 +repage", "bilevel.png");
    assert_shows(converted(grey, "", "grey.jpg"), grey);
    assert_shows(converted(grey, "-depth 16", "grey.pgm"), grey);
    assert_shows(converted(grey, "-depth 16 -define tiff:tile-geometry=128x128", "grey.tiff"), grey);
    assert_shows(converted(bilevel, "-compress Group4", "fax.tiff"), bilevel);
    assert_shows(converted(bilevel, "", "bits.pbm"), bilevel);
    assert_shows(converted(bilevel, "-compress None", "text.pbm"), bilevel);
}

TEST(every_orientation_comes_upright) {
    const char *source = original(), *plain = converted(source, "", "plain.jpg");
    char exif[] = "Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0?\0\0\0\0\0";
    for (char orientation = 1; orientation <= 8; orientation++) {
        exif[25] = orientation;
        GString *jpeg = g_string_insert_len(bytes_of(plain), 2, exif, sizeof exif);
        g_string_insert_len(jpeg, 2, (const char[]){'\xff', '\xe1', 0, sizeof exif + 2}, 4);
        const char *turned = scratch_file("turned.jpg", jpeg->str, jpeg->len);
        const char *upright = converted(turned, "-auto-orient", "upright.png");
        assert_int_equal(read_picture(upright)->width, orientation < 5 ? WIDTH : HEIGHT);
        assert_shows(turned, upright);
        assert_shows(converted(turned, "-compress None", "turned.tiff"), upright);
        assert_shows(converted(turned, "", "turned.webp"), upright);

        enum { AFTER_IHDR = 33, BLOCK = sizeof exif - 6 };
        GString *png = g_string_insert_len(bytes_of(source), AFTER_IHDR, "CRC?", 4);
        g_string_insert_len(png, AFTER_IHDR, exif + 6, BLOCK);
        g_string_insert_len(png, AFTER_IHDR, (const char[]){0, 0, 0, BLOCK, 'e', 'X', 'I', 'f'}, 8);
        assert_shows(scratch_file("turned.png", png->str, png->len), upright);
    }
}

TEST(a_jpeg_may_lack_its_end_marker_or_have_stray_bytes_but_no_scan) {
    const char *source = original();
    for (int progressive = 0; progressive < 2; progressive++) {
        GString *jpeg = bytes_of(converted(source, progressive ? "-interlace JPEG" : "", "whole.jpg"));
        assert_shows(scratch_file("endless.jpg", jpeg->str, jpeg->len - 2), source);
        g_string_insert(jpeg, (gssize)jpeg->len - 2, "some stray bytes");
        g_string_insert(jpeg, 2, "and here");
        g_string_append(jpeg, "and a phone's trailer");
        assert_shows(scratch_file("stray.jpg", jpeg->str, jpeg->len), source);
        size_t last_table = jpeg->len - 2;
        while (memcmp(jpeg->str + last_table, "\xff\xc4", 2) != 0)
            last_table--;
        assert_refused(scratch_file("between-scans.jpg", jpeg->str, last_table), "JPEG is cut off");
    }
}

TEST(a_file_whose_second_half_is_still_zeros_is_cut_off) {
    const char *source = original(), *names[] = {"presized.jpg", "presized.gif", "presized.png"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        const char *path = converted(source, "-define jpeg:optimize-coding=false -quality 98", names[i]);
        off_t length = (off_t)bytes_of(path)->len;
        assert_int_equal(truncate(path, length + 500), 0); // padding after the end does no harm
        assert_shows(path, source);
        assert_true(truncate(path, length / 2) == 0 && truncate(path, length) == 0);
        assert_refused(path, "the ");
    }
}

TEST(a_large_jpeg_is_shrunk_as_it_is_decoded) {
    const char *source = original();
    const Picture *picture = loaded(converted(source, "-sample 2000%", "large.jpg"));
    assert_int_equal(picture->width, 20 * WIDTH / 4);
    g_autoptr(Picture) small = picture_shrunk(picture, WIDTH, HEIGHT);
    assert_true(worst_block_difference(small, read_picture(source)) < 4);
}

TEST(transparency_is_laid_on_white) {
    const char *veiled =
        converted(original(), "-alpha set -channel A -fx floor(3*i/w)/2", "PNG32:veiled.png");
    const char *flat = converted(veiled, "-background white -alpha remove", "PNG24:flat.png");
    assert_int_equal(loaded(veiled)->rgb[0], 255);
    assert_shows(veiled, flat);
    assert_shows(converted(veiled, "", "veiled.webp"), flat);
    assert_shows(converted(veiled, "", "veiled.tiff"), flat);
    assert_shows(converted(veiled, "-colorspace CMYK", "inks.tiff"), flat);
    const char *grey = converted(veiled, "-colorspace Gray", "grey.tiff");
    assert_shows(grey, converted(grey, "-background white -alpha remove", "PNG24:flat-grey.png"));
    GString *tga = bytes_of(converted(veiled, "-orient TopLeft", "veiled.tga"));
    assert_shows(scratch("veiled.tga"), flat);
    tga->str[17] &= ~15; // its fourth byte is now only padding
    assert_shows(scratch_file("padded.tga", tga->str, tga->len), original());
}

#define BYTES(literal) literal, sizeof(literal) - 1

typedef struct {
    const char *cause, *bytes;
    size_t length;
} Refusal;

TEST(over_256_megapixels_is_refused_from_the_header_alone) {
    const Refusal headers[] = {
        {"PNG is 30000×30000", BYTES("\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\x75\x30\0\0\x75\x30\x08\x02\0\0\0")},
        {"GIF is 30000×30000", BYTES("GIF89a\x30\x75\x30\x75")},
        {"PPM is 30000×30000", BYTES("P6\n# a comment\n30000 30000\n255\n")},
        {"TGA is 30000×30000", BYTES("\0\0\2\0\0\0\0\0\0\0\0\0\x30\x75\x30\x75\x18\0")},
        {"BMP is 30000×30000",
         BYTES("BM\0\0\0\0\0\0\0\0\x36\0\0\0\x28\0\0\0\x30\x75\0\0\xd0\x8a\xff\xff\1\0\x18")},
        {"WebP is 16384×16384", BYTES("RIFF\0\0\0\x01WEBPVP8L\0\0\x10\0\x2f\xff\xff\xff\x0f")},
        {"JPEG is 30000×30000",
         BYTES("\xff\xd8\xff\xc0\0\x0b\x08\x75\x30\x75\x30\1\1\x11\0\xff\xda\0\x08\1\1\0\0\x3f\0")},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(headers); i++) {
        const char *path = scratch_file("huge", headers[i].bytes, headers[i].length);
        assert_int_equal(truncate(path, 3000000000), 0); // sparse, and ruinous to read whole
        assert_refused(path, text_of("%s, which is over 256 megapixels", headers[i].cause));
    }
}

TEST(anything_else_is_refused_by_name) {
    const Refusal files[] = {{"JPEG XL format is not read", BYTES("\xff\x0a\xfa\x1f")},
                             {"Canon raw", BYTES("II*\0\x10\0\0\0CR\2\0")},
                             {"video", BYTES("\0\0\0\024ftypqt  \0\0\0\0")},
                             {"HTML", BYTES("<!DOCTYPE html>")},
                             {"git lfs pull", BYTES("version https://git-lfs.github.com/spec/v1\n")},
                             {"not a JPEG, PNG", BYTES("BMW service notes, to be filed")},
                             {"empty", BYTES("")}};
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++)
        assert_refused(scratch_file("photo.jpg", files[i].bytes, files[i].length), files[i].cause);
    const char *source = original();
    assert_refused(converted(source, "", "layers.psd"), "Photoshop");
    assert_refused(scratch("."), "not an ordinary file");
}

TEST(a_photo_with_damaged_bytes_is_read_or_refused) {
    GRand *dice = seeded_dice();
    const char *source = scratch_picture("small.png", painted_flower(3, 40, 28));
    int read = 0, refused = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(forms); i++) {
        const GString *whole = bytes_of(converted(source, forms[i][1], forms[i][0]));
        for (int round = 0; round < test_rounds(30); round++) {
            g_autofree char *bytes = g_memdup2(whole->str, whole->len);
            for (int hits = g_rand_int_range(dice, 1, 4); hits > 0; hits--) {
                int reach = g_rand_boolean(dice) ? 64 : (int)whole->len;
                bytes[g_rand_int_range(dice, 0, reach)] ^= (char)(1 << g_rand_int_range(dice, 0, 8));
            }
            Error error = {""};
            g_autoptr(Picture) picture = photo_load(scratch_file("damaged", bytes, whole->len), &error);
            assert_true(picture ? picture->width > 0 && picture->height > 0 : *error.text != '\0');
            ++*(picture ? &read : &refused);
        }
    }
    assert_true(read > 0 && refused > 0);
}
