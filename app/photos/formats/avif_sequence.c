// An AVIF sequence, which is an animation or a burst of shots. Of its frames this takes the first, by
// libavif.
#include "app/photos/formats/format.h"

#ifdef HAVE_LIBAVIF
#include <avif/avif.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(avifDecoder, avifDecoderDestroy)

static bool avif_ok(avifResult result, Error *error) {
    return result == AVIF_RESULT_OK || fail(error, "libavif %s cannot read this AVIF sequence: %s",
                                            avifVersion(), avifResultToString(result));
}

static Picture *pixels_of(const avifImage *frame, Error *error) {
    size_t pixels = (size_t)frame->width * frame->height;
    g_autofree uint8_t *rgba = g_malloc_n(pixels, 4);
    avifRGBImage converted;
    avifRGBImageSetDefaults(&converted, frame);
    converted.format = AVIF_RGB_FORMAT_RGBA;
    converted.depth = 8;
    converted.pixels = rgba;
    converted.rowBytes = 4 * frame->width;
    if (!avif_ok(avifImageYUVToRGB(frame, &converted), error))
        return NULL;
    Picture *picture = picture_new((int)frame->width, (int)frame->height);
    lay_on_white(picture->rgb, rgba, pixels, false);
    return picture;
}

static Picture *decode_first_frame(PhotoFile *file, Error *error) {
    g_autoptr(avifDecoder) decoder = avifDecoderCreate();
    if (!decoder) {
        fail(error, "there is no memory to decode the AVIF");
        return NULL;
    }
    decoder->strictFlags = AVIF_STRICT_DISABLED; // older encoders leave out boxes that no pixel depends on
    // The size is checked again after decoding, since a frame need not have the size that the header gave.
    bool decoded = avif_ok(avifDecoderSetIOFile(decoder, file->path), error) &&
                   avif_ok(avifDecoderParse(decoder), error) &&
                   decoding_admit(file, decoder->image->width, decoder->image->height, error) &&
                   avif_ok(avifDecoderNextImage(decoder), error) &&
                   decoding_admit(file, decoder->image->width, decoder->image->height, error);
    return decoded ? pixels_of(decoder->image, error) : NULL;
}

#else

static Picture *decode_first_frame(G_GNUC_UNUSED PhotoFile *file, Error *error) {
    fail(error, "an AVIF sequence needs libavif, but this build was made without it");
    return NULL;
}

#endif

// Most sequences also hold a still picture, which libheif reads and turns upright.
Picture *decode_avif_sequence(PhotoFile *file, Error *error) {
    if (boxes_survey(file).cut_off)
        return decoding_cut_off(file, error);
    Picture *still = decode_heif(file, error);
    return still ? still : decode_first_frame(file, error);
}
