// TIFF, by libtiff. Of several pages it takes the first.
#include <tiffio.h>

#include "app/photos/formats/format.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TIFF, TIFFClose)

// Left alone, libtiff prints its own account of every odd tag.
static void *silence(G_GNUC_UNUSED void *unused) {
    TIFFSetErrorHandler(NULL);
    TIFFSetWarningHandler(NULL);
    return NULL;
}

// A strip or a tile is allocated whole, and a damaged one can claim any size.
static bool pieces_fit(TIFF *tiff, double pixels) {
    enum { MOST_BYTES_A_PIXEL = 16, SLACK = 64 << 20 };
    double piece = (double)(TIFFIsTiled(tiff) ? TIFFTileSize64(tiff) : TIFFStripSize64(tiff));
    return piece <= MOST_BYTES_A_PIXEL * pixels + SLACK;
}

Picture *decode_tiff(PhotoFile *file, Fault *fault) {
    static GOnce once = G_ONCE_INIT;
    g_once(&once, silence, NULL);
    g_autoptr(TIFF) tiff = TIFFOpen(file->path, "rm"); // not mapped: a file that shrinks would be a crash
    uint32_t width, height;
    uint16_t orientation;
    if (!tiff || !TIFFGetField(tiff, TIFFTAG_IMAGEWIDTH, &width) ||
        !TIFFGetField(tiff, TIFFTAG_IMAGELENGTH, &height) ||
        !TIFFGetFieldDefaulted(tiff, TIFFTAG_ORIENTATION, &orientation))
        return decoding_cut_off(file, fault);
    if (!decoding_admit(file, width, height, fault))
        return NULL;
    char cause[1024];
    if (!TIFFRGBAImageOK(tiff, cause)) {
        fail(fault, "this kind of TIFF is not read: %.300s", cause);
        return NULL;
    }
    size_t pixels = (size_t)width * height;
    g_autofree uint32_t *raster = pieces_fit(tiff, (double)pixels) ? g_try_new(uint32_t, pixels) : NULL;
    // libtiff can flip but not turn, so it is asked for the pixels as they are stored.
    if (!raster || !TIFFReadRGBAImageOriented(tiff, width, height, raster, orientation, true))
        return decoding_cut_off(file, fault);
    file->orientation = orientation;
    for (size_t i = 0; i < pixels; i++)
        raster[i] = GUINT32_TO_LE(raster[i]);
    Picture *picture = picture_new((int)width, (int)height);
    lay_on_white(picture->rgb, (const uint8_t *)raster, pixels, true);
    return picture;
}
