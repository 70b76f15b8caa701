// The less common ways to lay out a BMP, a TIFF, a HEIC or an AVIF.
#include <math.h>
#include <string.h>
#include <tiffio.h>

#include "app/photos/formats/format.h"
#include "app/photos/load.h"
#include "tests/support/photos.h"

static void assert_same_pixels(const char *path, const char *reference, int tolerance) {
    const Picture *got = loaded(path), *wanted = read_picture(reference);
    assert_int_equal(got->width, wanted->width);
    assert_int_equal(got->height, wanted->height);
    for (size_t i = 0; i < picture_bytes(got); i++)
        if (abs(got->rgb[i] - wanted->rgb[i]) > tolerance)
            flunk("byte %zu of %s is %d, not %d", i, path, got->rgb[i], wanted->rgb[i]);
}

static const char *saved(const char *name, const GString *bytes) {
    return scratch_file(name, bytes->str, bytes->len);
}

static void add_to_little_endian(GString *bytes, size_t at, uint32_t amount) {
    uint32_t number = GUINT32_TO_LE(little_endian((uint8_t *)bytes->str + at, 4) + amount);
    memcpy(bytes->str + at, &number, sizeof number);
}

static void need_gdk_pixbuf(G_GNUC_UNUSED const char *path) {
#ifndef HAVE_GDK_PIXBUF
    assert_refused(path, "needs gdk-pixbuf");
    skip_because("this build was made without gdk-pixbuf");
#endif
}

// Its rows need padding.
static const char *odd_width(void) {
    return converted(original(), "-crop 203x144+0+0 +repage", "PNG24:odd.png");
}

TEST(run_length_and_os2_bmps_give_their_palettes_colours) {
    const char *few = converted(odd_width(), "-colors 200", "PNG24:few.png");
    const char *runs = converted(few, "-type Palette -compress RLE", "BMP3:runs.bmp");
    assert_int_equal(read_whole(runs, NULL)[30], 1);
    need_gdk_pixbuf(runs);
    assert_same_pixels(runs, few, 0);
    assert_same_pixels(converted(few, "-type Palette", "BMP2:os2.bmp"), few, 0);

    GString *unfinished = bytes_of(runs);
    memset(unfinished->str + unfinished->len / 2, 0, unfinished->len - unfinished->len / 2);
    assert_refused(saved("unfinished.bmp", unfinished), "cut off");
}

// ImageMagick writes no runs of four bits.
TEST(a_run_length_bmp_of_16_colours_may_skip_pixels) {
    const char bmp[] = "BM\x4c\0\0\0\0\0\0\0\x3e\0\0\0"
                       "\x28\0\0\0\3\0\0\0\2\0\0\0\1\0\4\0\2\0\0\0\x0e\0\0\0" // 3 × 2, RLE4
                       "\0\0\0\0\0\0\0\0\2\0\0\0\0\0\0\0"                     // two colours:
                       "\0\0\xc8\0\xc8\0\0\0"                                 // red and blue
                       "\3\x01\0\0"                                           // the lower row, in turns
                       "\0\2\2\0\1\x10\0\0\0\1";                              // skip two, one blue, the end
    const uint8_t wanted[] = {255, 255, 255, 255, 255, 255, 0, 0, 200, 200, 0, 0, 0, 0, 200, 200, 0, 0};
    const char *path = scratch_file("runs.bmp", bmp, sizeof bmp - 1);
    need_gdk_pixbuf(path);
    assert_int_equal(picture_bytes(loaded(path)), sizeof wanted);
    assert_memory_equal(loaded(path)->rgb, wanted, sizeof wanted);
}

TEST(a_colour_table_before_true_colour_pixels_is_passed_over) {
    enum { FILE_LENGTH = 2, PIXELS_AT = 10, COLOURS_USED = 46, COLOURS = 256 };
    const char *source = odd_width(), *table = text_of("%*s", 4 * COLOURS, "");
    const char *forms[][2] = {{"BMP3:short-header.bmp", "-type TrueColor"},
                              {"long-header.bmp", "-type TrueColor"},
                              {"bit-fields.bmp", "-alpha opaque -type TrueColorAlpha"}};
    for (size_t i = 0; i < G_N_ELEMENTS(forms); i++) {
        GString *bmp = bytes_of(converted(source, forms[i][1], forms[i][0]));
        g_string_insert(bmp, little_endian((uint8_t *)bmp->str + PIXELS_AT, 4), table);
        add_to_little_endian(bmp, FILE_LENGTH, 4 * COLOURS);
        add_to_little_endian(bmp, PIXELS_AT, 4 * COLOURS);
        add_to_little_endian(bmp, COLOURS_USED, COLOURS);
        const char *path = saved(text_of("table-%zu.bmp", i), bmp);
        assert_same_pixels(path, source, 0);
        is_read_whole_and_refused_when_cut(path, source);
    }
}

TEST(float_tiffs_of_each_width_and_layout_are_read) {
    const char *source = odd_width(), *grey = converted(source, "-colorspace Gray", "grey.png");
    const char *layouts[] = {"-depth 16", "-depth 32", "-depth 64", "-depth 32 -interlace Plane",
                             "-depth 32 -define tiff:tile-geometry=64x64"};
    for (size_t i = 0; i < G_N_ELEMENTS(layouts); i++) {
        const char *options = text_of("-define quantum:format=floating-point -compress Zip %s", layouts[i]);
        assert_same_pixels(converted(source, options, text_of("rgb-%zu.tiff", i)), source, 1);
        assert_same_pixels(converted(grey, options, text_of("grey-%zu.tiff", i)), grey, 1);
    }
}

enum { ROW = 5 };

static void assert_floats_show_as(float *row, const uint8_t *greys) {
    TIFF *tiff = TIFFOpen(scratch("row.tiff"), "w");
    assert_non_null(tiff);
    assert_true(TIFFSetField(tiff, TIFFTAG_IMAGEWIDTH, ROW) && TIFFSetField(tiff, TIFFTAG_IMAGELENGTH, 1) &&
                TIFFSetField(tiff, TIFFTAG_BITSPERSAMPLE, 32) &&
                TIFFSetField(tiff, TIFFTAG_SAMPLEFORMAT, SAMPLEFORMAT_IEEEFP) &&
                TIFFSetField(tiff, TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK));
    assert_true(TIFFWriteScanline(tiff, row, 0, 0) == 1 && TIFFFlush(tiff));
    TIFFClose(tiff);
    const Picture *picture = loaded(scratch("row.tiff"));
    for (int x = 0; x < ROW; x++)
        assert_int_equal(picture->rgb[3 * x], greys[x]);
}

TEST(floats_are_white_at_1_unless_their_range_is_wider) {
    assert_floats_show_as((float[ROW]){0, 0.2f, 0.4f, 1, 3}, (uint8_t[ROW]){0, 51, 102, 255, 255});
    assert_floats_show_as((float[ROW]){0, 1, 100, 200, 255}, (uint8_t[ROW]){0, 1, 100, 200, 255});
    assert_floats_show_as((float[ROW]){NAN, INFINITY, -9999, 1000, 5000}, (uint8_t[ROW]){0, 0, 0, 51, 255});
}

// Where the first box of that name starts.
static size_t box_at(const GString *file, const char *name) {
    const char *found = memmem(file->str, file->len, name, 4);
    if (!found)
        flunk("the file has no %s box", name);
    return (size_t)(found - file->str) - 4;
}

static uint32_t box_length(const GString *file, const char *name) {
    return big_endian((uint8_t *)file->str + box_at(file, name), 4);
}

// The boxes are named from the outermost inwards, and the bytes go at the end of the last.
static void append_within(GString *file, const char *const *boxes, const char *bytes, size_t count) {
    size_t end = 0;
    for (; *boxes; boxes++) {
        end = box_at(file, *boxes) + box_length(file, *boxes);
        uint32_t length = GUINT32_TO_BE(box_length(file, *boxes) + count);
        memcpy(file->str + box_at(file, *boxes), &length, sizeof length);
    }
    g_string_insert_len(file, (gssize)end, bytes, (gssize)count);
}

// Readers pass over a box named `free`.
static void hide_box(GString *file, const char *name) {
    g_string_overwrite(file, box_at(file, name) + 4, "free");
}

// A recent phone's photo has a gain map item, and its extra pictures belong to both that and the photo.
// Here the extra picture is the alpha plane.
static void add_gain_map(GString *file) {
    enum { ITEM_COUNT = 13, TARGET_COUNT = 11 }; // the low bytes, within their boxes
    const char item[] = "\0\0\0\x15infe\2\0\0\0\0\x40\0\0tmap", *its_number = item + 12;
    GString *meta = keep_string(g_string_new_len(file->str + box_at(file, "meta"), box_length(file, "meta")));
    append_within(meta, (const char *[]){"meta", "iinf", NULL}, item, sizeof item);
    meta->str[box_at(meta, "iinf") + ITEM_COUNT]++;
    append_within(meta, (const char *[]){"meta", "iref", "auxl", NULL}, its_number, 2);
    meta->str[box_at(meta, "auxl") + TARGET_COUNT]++;
    hide_box(file, "meta"); // growing it in place would move the pixels that it points to
    g_string_append_len(file, meta->str, (gssize)meta->len);
}

// Either a HEIC or, where libheif cannot write one, an AVIF. Their boxes are the same.
static GString *still_with_alpha(const char *source) {
    if (heif_why_unavailable())
        skip_because(heif_why_unavailable());
    need_program("heif-enc");
    need_program("avifenc");
    const char *veiled = converted(source, "-alpha set -channel A -evaluate set 99%", "PNG32:veiled.png");
    if (run_command("heif-enc", "-q", "80", veiled, "-o", scratch("still.heic")).status == 0)
        return bytes_of(scratch("still.heic"));
    assert_status(run_command("avifenc", "--speed", "10", veiled, scratch("still.avif")), 0);
    return bytes_of(scratch("still.avif"));
}

TEST(a_phones_hdr_photo_is_read_or_libheif_is_called_too_old) {
    const char *source = original();
    GString *photo = still_with_alpha(source);
    add_gain_map(photo);
    const char *path = saved("hdr.heic", photo);
    if (run_command("pkg-config", "--atleast-version=1.18", "libheif").status == 0)
        assert_shows(path, source);
    else
        assert_refused(path, "is too old for this HDR");
}

TEST(a_whole_file_that_libheif_rejects_is_not_called_damaged) {
    GString *photo = still_with_alpha(original());
    hide_box(photo, "iloc");
    Error error;
    assert_null(photo_load(saved("strange.heic", photo), &error));
    assert_contains(error.text, "may be too old");
    assert_null(strstr(error.text, "damaged"));
}

TEST(an_avif_sequence_gives_its_first_frame_with_or_without_a_still) {
    need_program("avifenc");
    const char *first = original(), *second = converted(first, "-negate", "PNG24:second.png");
    assert_status(run_command("avifenc", "--speed", "10", first, second, scratch("both.avif")), 0);
    GString *frames = bytes_of(scratch("both.avif"));
    hide_box(frames, "meta");
    // These two brands promise a still.
    g_string_overwrite(frames, box_at(frames, "avif") + 4, "avis");
    g_string_overwrite(frames, box_at(frames, "mif1") + 4, "msf1");
    const char *path = saved("frames.avif", frames);
#ifndef HAVE_LIBAVIF
    assert_refused(path, "needs libavif");
    skip_because("this build was made without libavif");
#endif
    is_read_whole_and_refused_when_cut(path, first);
    is_read_whole_and_refused_when_cut(scratch("both.avif"), first);
}
