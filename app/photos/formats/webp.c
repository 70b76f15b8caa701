// WebP, by libwebp. Of an animation it takes the first frame.
#include <webp/decode.h>
#include <webp/demux.h>

#include "app/photos/formats/format.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(WebPAnimDecoder, WebPAnimDecoderDelete)

Picture *decode_webp(PhotoFile *file, Error *error) {
    int width, height;
    if (!WebPGetInfo(file->head, MIN(file->length, HEAD_BYTES), &width, &height))
        return decoding_cut_off(file, error);
    if (!decoding_admit(file, width, height, error))
        return NULL;
    file->orientation = chunked_orientation(file, true);
    size_t length = (size_t)little_endian(file->head + 4, 4) + 8;
    g_autofree uint8_t *bytes = length <= file->length ? g_try_malloc(length) : NULL;
    if (!bytes || fread(bytes, length, 1, file->stream) != 1)
        return decoding_cut_off(file, error);

    // This decoder reads still pictures too, and gives RGBA by default.
    g_autoptr(WebPAnimDecoder) decoder = WebPAnimDecoderNew(&(WebPData){bytes, length}, NULL);
    WebPAnimInfo info;
    uint8_t *rgba;
    int timestamp;
    if (!decoder || !WebPAnimDecoderGetInfo(decoder, &info) ||
        !WebPAnimDecoderGetNext(decoder, &rgba, &timestamp))
        return decoding_cut_off(file, error);
    Picture *picture = picture_new((int)info.canvas_width, (int)info.canvas_height);
    lay_on_white(picture->rgb, rgba, (size_t)picture->width * picture->height, false);
    return picture;
}
