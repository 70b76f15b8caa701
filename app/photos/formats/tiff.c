// TIFF, by libtiff. Of several pages it takes the first.
#include <tiffio.h>

#include "app/photos/formats/format.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TIFF, TIFFClose)

typedef struct {
    PhotoFile *file;
    bool ran_out; // libtiff would go on without a tag that is cut off, even the palette
    TIFF *tiff;
    uint32_t width, height;
    uint16_t photometric, bits, samples, orientation;
    int colours; // the samples before any extra ones
    bool has_alpha, premultiplied;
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
    uint16_t extra_count, *extras;
    if (!TIFFGetField(tiff, TIFFTAG_IMAGEWIDTH, &page->width) ||
        !TIFFGetField(tiff, TIFFTAG_IMAGELENGTH, &page->height) ||
        !TIFFGetFieldDefaulted(tiff, TIFFTAG_ORIENTATION, &page->orientation) ||
        !TIFFGetFieldDefaulted(tiff, TIFFTAG_BITSPERSAMPLE, &page->bits) ||
        !TIFFGetFieldDefaulted(tiff, TIFFTAG_SAMPLESPERPIXEL, &page->samples) ||
        !TIFFGetFieldDefaulted(tiff, TIFFTAG_EXTRASAMPLES, &extra_count, &extras))
        return false;
    page->colours = page->samples - extra_count;
    page->has_alpha = extra_count > 0 && extras[0] != EXTRASAMPLE_UNSPECIFIED;
    page->premultiplied = page->has_alpha && extras[0] == EXTRASAMPLE_ASSOCALPHA;
    if (!TIFFGetField(tiff, TIFFTAG_PHOTOMETRIC, &page->photometric))
        page->photometric = page->colours == 3 ? PHOTOMETRIC_RGB : PHOTOMETRIC_MINISBLACK;
    return !page->ran_out;
}

// Grey, RGB or CMYK in whole bytes, side by side. libtiff's own conversion mishandles the alpha of all but
// RGB, and some 16-bit forms.
static bool is_plain(const Page *page) {
    uint16_t planes, numbers;
    int colours = page->photometric == PHOTOMETRIC_MINISBLACK  ? 1
                  : page->photometric == PHOTOMETRIC_RGB       ? 3
                  : page->photometric == PHOTOMETRIC_SEPARATED ? 4
                                                               : -1;
    return page->colours == colours && (page->bits == 8 || page->bits == 16) &&
           TIFFGetFieldDefaulted(page->tiff, TIFFTAG_PLANARCONFIG, &planes) &&
           planes == PLANARCONFIG_CONTIG &&
           TIFFGetFieldDefaulted(page->tiff, TIFFTAG_SAMPLEFORMAT, &numbers) && numbers == SAMPLEFORMAT_UINT;
}

static void convert_pixel(const Page *page, const void *piece, size_t pixel, uint8_t *rgb) {
    uint8_t sample[5] = {0}, rgba[4];
    for (int i = 0; i < page->colours + page->has_alpha; i++) {
        size_t at = pixel * page->samples + i;
        sample[i] = page->bits == 8 ? ((const uint8_t *)piece)[at] : ((const uint16_t *)piece)[at] >> 8;
    }
    if (page->colours == 4)
        inks_to_rgb(rgba, sample, 1, false);
    else
        for (int channel = 0; channel < 3; channel++)
            rgba[channel] = sample[channel % page->colours];
    bool inks_are_faded = page->colours == 4 && page->premultiplied; // so on white already
    rgba[3] = page->has_alpha && !inks_are_faded ? sample[page->colours] : 255;
    lay_on_white(rgb, rgba, 1, page->premultiplied);
}

// A strip is read as a tile of the picture's width.
static bool read_plain(const Page *page, size_t piece_bytes, Picture *picture) {
    TIFF *tiff = page->tiff;
    bool tiled = TIFFIsTiled(tiff);
    uint32_t across = page->width, down = 0;
    if (tiled ? !TIFFGetField(tiff, TIFFTAG_TILEWIDTH, &across) ||
                    !TIFFGetField(tiff, TIFFTAG_TILELENGTH, &down)
              : !TIFFGetFieldDefaulted(tiff, TIFFTAG_ROWSPERSTRIP, &down))
        return false;
    g_autofree void *piece = across > 0 && down > 0 ? g_try_malloc(piece_bytes) : NULL;
    for (size_t top = 0, index = 0; piece && top < page->height; top += down)
        for (size_t left = 0; left < page->width; left += across, index++) {
            size_t rows = MIN(down, page->height - top), columns = MIN(across, page->width - left);
            tmsize_t got = (tiled ? TIFFReadEncodedTile : TIFFReadEncodedStrip)(tiff, (uint32_t)index, piece,
                                                                                (tmsize_t)piece_bytes);
            if ((double)got < (double)rows * across * page->samples * page->bits / 8)
                return false;
            for (size_t y = 0; y < rows; y++)
                for (size_t x = 0; x < columns; x++)
                    convert_pixel(page, piece, y * across + x,
                                  picture->rgb + 3 * ((top + y) * page->width + left + x));
        }
    return piece != NULL;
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

static bool can_convert(const Page *page, Fault *fault) {
    char cause[1024] = "it has transparency in a rare layout";
    TIFFRGBAImage image;
    if ((page->has_alpha && page->photometric != PHOTOMETRIC_RGB) ||
        !TIFFRGBAImageBegin(&image, page->tiff, true, cause))
        return fail(fault, "this kind of TIFF is not read: %.300s", cause);
    TIFFRGBAImageEnd(&image);
    return true;
}

Picture *decode_tiff(PhotoFile *file, Fault *fault) {
    enum { MOST_BYTES_A_PIXEL = 16, SLACK = 64 << 20 };
    static GOnce once = G_ONCE_INIT;
    g_once(&once, silence, NULL);
    Page page = {file};
    g_autoptr(TIFF) tiff = page.tiff = TIFFClientOpen(file->path, "rm", &page, read_bytes, read_bytes,
                                                      seek_to, leave_open, length_of, NULL, NULL);
    if (!tiff || !read_tags(&page))
        return decoding_cut_off(file, fault);
    bool plain = is_plain(&page);
    if (!decoding_admit(file, page.width, page.height, fault) || !(plain || can_convert(&page, fault)))
        return NULL;
    file->orientation = page.orientation;
    // A strip or a tile is allocated whole, and a damaged one can claim any size.
    uint64_t piece_bytes = TIFFIsTiled(tiff) ? TIFFTileSize64(tiff) : TIFFStripSize64(tiff);
    g_autoptr(Picture) picture = picture_new((int)page.width, (int)page.height);
    bool whole = piece_bytes <= (uint64_t)MOST_BYTES_A_PIXEL * page.width * page.height + SLACK &&
                 (plain ? read_plain(&page, piece_bytes, picture) : read_converted(&page, picture));
    return whole ? g_steal_pointer(&picture) : decoding_cut_off(file, fault);
}
