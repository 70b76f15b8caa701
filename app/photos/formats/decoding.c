// What the decoders share: the limit on size, byte orders and transparency.
#include <pthread.h>
#include <unistd.h>

#include "app/photos/formats/format.h"

enum { MAX_MEGAPIXELS = 256, LARGE_MEGAPIXELS = 32 };

// A large picture takes up to 2 GB while it is decoded, and sixteen threads may be loading.
static pthread_mutex_t large_turn = PTHREAD_MUTEX_INITIALIZER;

bool decoding_admit(PhotoFile *file, double width, double height, Error *error) {
    if (width < 1 || height < 1)
        return fail(error, "the %s is damaged: it has no pixels", file->format);
    if (width * height > MAX_MEGAPIXELS * 1e6)
        return fail(error, "the %s is %.0f×%.0f, which is over %d megapixels", file->format, width, height,
                    MAX_MEGAPIXELS);
    if (width * height > LARGE_MEGAPIXELS * 1e6 && !file->holds_turn)
        file->holds_turn = pthread_mutex_lock(&large_turn) == 0;
    return true;
}

void decoding_end(PhotoFile *file) {
    if (file->holds_turn)
        pthread_mutex_unlock(&large_turn);
    file->holds_turn = false;
}

Picture *decoding_cut_off(const PhotoFile *file, Error *error) {
    if (ferror(file->stream))
        fail(error, "it cannot be read to its end");
    else
        fail(error, "the %s is cut off or damaged", file->format);
    return NULL;
}

int byte_before_zero_tail(const PhotoFile *file) {
    enum { LONG_TAIL = 32 };
    uint8_t block[4096];
    for (size_t end = file->length; end > 0;) {
        size_t count = MIN(end, sizeof block);
        if (pread(fileno(file->stream), block, count, (off_t)(end - count)) != (ssize_t)count)
            break;
        for (; count > 0; count--, end--)
            if (block[count - 1])
                return file->length - end >= LONG_TAIL ? block[count - 1] : NO_ZERO_TAIL;
    }
    return NO_ZERO_TAIL;
}

uint32_t little_endian(const uint8_t *bytes, int count) {
    uint32_t number = 0;
    for (int i = count - 1; i >= 0; i--)
        number = number << 8 | bytes[i];
    return number;
}

uint32_t big_endian(const uint8_t *bytes, int count) {
    uint32_t number = 0;
    for (int i = 0; i < count; i++)
        number = number << 8 | bytes[i];
    return number;
}

void lay_on_white(uint8_t *to, const uint8_t *rgba, size_t pixels, bool premultiplied) {
    for (size_t i = 0; i < pixels; i++, rgba += 4) {
        int alpha = rgba[3];
        for (int channel = 0; channel < 3; channel++) {
            int shown = premultiplied ? MIN(rgba[channel], alpha) : (rgba[channel] * alpha + 127) / 255;
            *to++ = (uint8_t)(shown + 255 - alpha);
        }
    }
}

void inks_to_rgb(uint8_t *rgb, const uint8_t *cmyk, int pixels, bool inverted) {
    int flip = inverted ? 0 : 255;
    for (int i = 0; i < pixels; i++, cmyk += 4)
        for (int channel = 0; channel < 3; channel++)
            *rgb++ = (uint8_t)(((cmyk[channel] ^ flip) * (cmyk[3] ^ flip) + 127) / 255);
}
