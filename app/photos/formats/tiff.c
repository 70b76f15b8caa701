// TIFF, by libtiff. Of several pages it takes the first.
#include <math.h>
#include <tiffio.h>

#include "app/photos/formats/format.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TIFF, TIFFClose)

typedef struct {
    PhotoFile *file;
    bool ran_out; // libtiff would go on without a tag that is cut off, even the palette
    TIFF *tiff;
    uint32_t width, height;
    uint16_t photometric, bits, samples, numbers, orientation;
    int colours; // the samples before any extra ones
    bool has_alpha, premultiplied;
    bool planar;           // each sample has strips or tiles of its own
    double white;          // the float that stands for full brightness
    double sum, brightest; // of the floats read so far
} Page;

static tmsize_t read_bytes(void *context, void *bytes, tmsize_t count) {
    Page *page = context;
    tmsize_t got = (tmsize_t)fread(bytes, 1, (size_t)count, page->file->stream);
    page->ran_out = page->ran_out || got < count;
    return got;
}

static toff_t seek_to(void *page, toff_t offset, int whence) {
    FILE *stream = ((Page *)page)->file->stream;
    return fseeko(stream, (off_t)offset, whence) == 0 ? (toff_t)ftello(stream) : (toff_t)-1;
}

static toff_t length_of(void *page) {
    return ((Page *)page)->file->length;
}

static int leave_open(G_GNUC_UNUSED void *page) {
    return 0;
}

// Left alone, libtiff prints its own account of every odd tag.
static void *silence(G_GNUC_UNUSED void *unused) {
    TIFFSetErrorHandler(NULL);
    TIFFSetWarningHandler(NULL);
    return NULL;
}

static bool read_tags(Page *page) {
    TIFF *tiff = page->tiff;
    uint16_t extra_count, *extras, planes;
    if (!TIFFGetField(tiff, TIFFTAG_IMAGEWIDTH, &page->width) ||
        !TIFFGetField(tiff, TIFFTAG_IMAGELENGTH, &page->height) ||
        !TIFFGetFieldDefaulted(tiff, TIFFTAG_ORIENTATION, &page->orientation) ||
        !TIFFGetFieldDefaulted(tiff, TIFFTAG_BITSPERSAMPLE, &page->bits) ||
        !TIFFGetFieldDefaulted(tiff, TIFFTAG_SAMPLESPERPIXEL, &page->samples) ||
        !TIFFGetFieldDefaulted(tiff, TIFFTAG_PLANARCONFIG, &planes) ||
        !TIFFGetFieldDefaulted(tiff, TIFFTAG_SAMPLEFORMAT, &page->numbers) ||
        !TIFFGetFieldDefaulted(tiff, TIFFTAG_EXTRASAMPLES, &extra_count, &extras))
        return false;
    page->planar = planes == PLANARCONFIG_SEPARATE;
    page->colours = page->samples - extra_count;
    page->has_alpha = extra_count > 0 && extras[0] != EXTRASAMPLE_UNSPECIFIED;
    page->premultiplied = page->has_alpha && extras[0] == EXTRASAMPLE_ASSOCALPHA;
    if (!TIFFGetField(tiff, TIFFTAG_PHOTOMETRIC, &page->photometric))
        page->photometric = page->colours == 3 ? PHOTOMETRIC_RGB : PHOTOMETRIC_MINISBLACK;
    return !page->ran_out;
}

// Grey, RGB or CMYK, in whole bytes or in floats. libtiff's own conversion takes no floats, and mishandles
// the alpha of all but RGB, and some 16-bit forms.
static bool is_plain(const Page *page) {
    int colours = page->photometric == PHOTOMETRIC_MINISBLACK  ? 1
                  : page->photometric == PHOTOMETRIC_RGB       ? 3
                  : page->photometric == PHOTOMETRIC_SEPARATED ? 4
                                                               : -1;
    if (page->colours != colours)
        return false;
    if (page->numbers == SAMPLEFORMAT_IEEEFP)
        return page->bits == 16 || page->bits == 32 || page->bits == 64;
    return page->numbers == SAMPLEFORMAT_UINT && (page->bits == 8 || page->bits == 16);
}

// A half has a sign, 5 bits of exponent and 10 of fraction. GCC has a type for it only from release 12.
static double from_half(uint16_t half) {
    int exponent = half >> 10 & 31, fraction = half & 1023;
    double size = exponent == 31  ? NAN
                  : exponent == 0 ? ldexp(fraction, -24)
                                  : ldexp(1024 + fraction, exponent - 25);
    return half >> 15 ? -size : size;
}

static uint8_t read_sample(Page *page, const void *plane, size_t at, bool is_alpha) {
    if (page->numbers == SAMPLEFORMAT_UINT)
        return page->bits == 8 ? ((const uint8_t *)plane)[at] : ((const uint16_t *)plane)[at] >> 8;
    double value = page->bits == 16   ? from_half(((const uint16_t *)plane)[at])
                   : page->bits == 32 ? ((const float *)plane)[at]
                                      : ((const double *)plane)[at];
    if (!isfinite(value) || value < 0) // such values mark pixels with no data
        return 0;
    if (!is_alpha) {
        page->sum += value;
        page->brightest = MAX(page->brightest, value);
        value /= page->white;
    }
    return (uint8_t)(MIN(value, 1) * 255 + 0.5);
}

static void convert_pixel(Page *page, const uint8_t *piece, size_t plane_bytes, size_t pixel, uint8_t *rgb) {
    uint8_t sample[5] = {0}, rgba[4];
    for (int i = 0; i < page->colours + page->has_alpha; i++)
        sample[i] = page->planar ? read_sample(page, piece + i * plane_bytes, pixel, i == page->colours)
                                 : read_sample(page, piece, pixel * page->samples + i, i == page->colours);
    if (page->colours == 4)
        inks_to_rgb(rgba, sample, 1, false);
    else
        for (int channel = 0; channel < 3; channel++)
            rgba[channel] = sample[channel % page->colours];
    bool inks_are_faded = page->colours == 4 && page->premultiplied; // so on white already
    rgba[3] = page->has_alpha && !inks_are_faded ? sample[page->colours] : 255;
    lay_on_white(rgb, rgba, 1, page->premultiplied);
}

// Reads the strip or tile at that corner, one plane after another. Each must hold that many pixels.
static bool read_piece(const Page *page, uint32_t left, uint32_t top, size_t pixels, uint8_t *piece,
                       size_t plane_bytes) {
    TIFF *tiff = page->tiff;
    int planes = page->planar ? page->colours + page->has_alpha : 1;
    double least_bytes = (double)pixels * (page->planar ? 1 : page->samples) * page->bits / 8;
    for (int plane = 0; plane < planes; plane++, piece += plane_bytes) {
        tmsize_t got = TIFFIsTiled(tiff)
                           ? TIFFReadEncodedTile(tiff, TIFFComputeTile(tiff, left, top, 0, plane), piece,
                                                 (tmsize_t)plane_bytes)
                           : TIFFReadEncodedStrip(tiff, TIFFComputeStrip(tiff, top, plane), piece,
                                                  (tmsize_t)plane_bytes);
        if ((double)got < least_bytes)
            return false;
    }
    return true;
}

// A strip is read as a tile of the picture's width.
static bool read_pieces(Page *page, size_t plane_bytes, Picture *picture) {
    TIFF *tiff = page->tiff;
    uint32_t across = page->width, down = 0;
    if (TIFFIsTiled(tiff) ? !TIFFGetField(tiff, TIFFTAG_TILEWIDTH, &across) ||
                                !TIFFGetField(tiff, TIFFTAG_TILELENGTH, &down)
                          : !TIFFGetFieldDefaulted(tiff, TIFFTAG_ROWSPERSTRIP, &down))
        return false;
    size_t planes = page->planar ? page->colours + page->has_alpha : 1;
    g_autofree uint8_t *piece = across > 0 && down > 0 ? g_try_malloc(planes * plane_bytes) : NULL;
    for (size_t top = 0; piece && top < page->height; top += down)
        for (size_t left = 0; left < page->width; left += across) {
            size_t rows = MIN(down, page->height - top), columns = MIN(across, page->width - left);
            if (!read_piece(page, left, top, rows * across, piece, plane_bytes))
                return false;
            for (size_t y = 0; y < rows; y++)
                for (size_t x = 0; x < columns; x++)
                    convert_pixel(page, piece, plane_bytes, y * across + x,
                                  picture->rgb + 3 * ((top + y) * page->width + left + x));
        }
    return piece != NULL;
}

// Photo editors take 1 as white, and let highlights go past it. Scientific programs keep the range that the
// picture had, such as 0 to 255. A mean over 1 shows that, and the picture is then read again to scale.
static bool read_plain(Page *page, size_t plane_bytes, Picture *picture) {
    page->white = 1;
    if (!read_pieces(page, plane_bytes, picture))
        return false;
    if (page->sum <= (double)page->width * page->height * page->colours)
        return true;
    page->white = page->brightest;
    return read_pieces(page, plane_bytes, picture);
}

// libtiff can flip but not turn, so it is asked for the pixels as they are stored.
static bool read_converted(const Page *page, Picture *picture) {
    size_t pixels = (size_t)page->width * page->height;
    g_autofree uint32_t *raster = g_try_new(uint32_t, pixels);
    if (!raster ||
        !TIFFReadRGBAImageOriented(page->tiff, page->width, page->height, raster, page->orientation, true))
        return false;
    for (size_t i = 0; i < pixels; i++)
        raster[i] = GUINT32_TO_LE(raster[i]);
    lay_on_white(picture->rgb, (const uint8_t *)raster, pixels, true);
    return true;
}

static bool can_convert(const Page *page, Error *error) {
    char cause[1024] = "it has transparency in a rare layout";
    TIFFRGBAImage image;
    if ((page->has_alpha && page->photometric != PHOTOMETRIC_RGB) ||
        !TIFFRGBAImageBegin(&image, page->tiff, true, cause))
        return fail(error, "this kind of TIFF is not read: %.300s", cause);
    TIFFRGBAImageEnd(&image);
    return true;
}

Picture *decode_tiff(PhotoFile *file, Error *error) {
    enum { MOST_BYTES_A_PIXEL = 32, SLACK = 64 << 20 };
    static GOnce once = G_ONCE_INIT;
    g_once(&once, silence, NULL);
    Page page = {file};
    g_autoptr(TIFF) tiff = page.tiff = TIFFClientOpen(file->path, "rm", &page, read_bytes, read_bytes,
                                                      seek_to, leave_open, length_of, NULL, NULL);
    if (!tiff || !read_tags(&page))
        return decoding_cut_off(file, error);
    bool plain = is_plain(&page);
    if (!decoding_admit(file, page.width, page.height, error) || !(plain || can_convert(&page, error)))
        return NULL;
    file->orientation = page.orientation;
    // A strip or a tile is allocated whole, and a damaged one can claim any size.
    uint64_t piece_bytes = TIFFIsTiled(tiff) ? TIFFTileSize64(tiff) : TIFFStripSize64(tiff);
    g_autoptr(Picture) picture = picture_new((int)page.width, (int)page.height);
    bool whole = piece_bytes <= (uint64_t)MOST_BYTES_A_PIXEL * page.width * page.height + SLACK &&
                 (plain ? read_plain(&page, piece_bytes, picture) : read_converted(&page, picture));
    return whole ? g_steal_pointer(&picture) : decoding_cut_off(file, error);
}
