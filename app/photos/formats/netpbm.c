// PPM, PGM and PBM, as bytes or as text. stb_image crashes on 16 bits, and ignores the stated maximum.
#include "app/photos/formats/format.h"

enum { MAX_SAMPLE = 65535, END = -1 };

typedef struct {
    FILE *stream;
    bool as_text, bilevel;
    int maximum;
    int byte; // that a bilevel row's next bits come from
} Samples;

static int next_token_start(FILE *stream) {
    bool in_comment = false;
    for (int c; (c = getc_unlocked(stream)) != EOF;) {
        in_comment = c == '#' || (in_comment && c != '\n' && c != '\r');
        if (!in_comment && !g_ascii_isspace(c))
            return c;
    }
    return EOF;
}

// Takes the one character after the number too, as the header's last field requires.
static int read_number(FILE *stream) {
    int c = next_token_start(stream);
    long number = g_ascii_isdigit(c) ? 0 : END;
    for (; g_ascii_isdigit(c); c = getc_unlocked(stream))
        number = MIN(10 * number + (c - '0'), G_MAXINT);
    return (int)number;
}

// In a bilevel picture, 1 is black.
static int read_bit(Samples *samples, int column) {
    if (samples->as_text) {
        int c = next_token_start(samples->stream);
        return c == '0' ? 1 : c == '1' ? 0 : END;
    }
    if (column % 8 == 0)
        samples->byte = getc_unlocked(samples->stream);
    return samples->byte == EOF ? END : !(samples->byte & 128 >> column % 8);
}

static int read_sample(Samples *samples, int column) {
    if (samples->bilevel)
        return read_bit(samples, column);
    if (samples->as_text)
        return read_number(samples->stream);
    int high = samples->maximum > 255 ? getc_unlocked(samples->stream) : 0,
        low = getc_unlocked(samples->stream);
    return high == EOF || low == EOF ? END : high << 8 | low;
}

Picture *decode_netpbm(PhotoFile *file, Error *error) {
    static const char *const names[] = {"PBM", "PGM", "PPM"};
    int kind = (file->head[1] - '1') % 3, channels = kind == 2 ? 3 : 1;
    file->format = names[kind];
    Samples samples = {file->stream, .as_text = file->head[1] <= '3', .bilevel = kind == 0};
    if (fseek(file->stream, 2, SEEK_SET) != 0)
        return decoding_cut_off(file, error);
    int width = read_number(file->stream), height = read_number(file->stream);
    samples.maximum = samples.bilevel ? 1 : read_number(file->stream);
    if (width == END || height == END || samples.maximum < 1 || samples.maximum > MAX_SAMPLE)
        return decoding_cut_off(file, error);
    if (!decoding_admit(file, width, height, error))
        return NULL;
    g_autoptr(Picture) picture = picture_new(width, height);
    uint8_t *out = picture->rgb;
    for (int y = 0; y < height; y++)
        for (int i = 0; i < width * channels; i++) {
            int sample = read_sample(&samples, i);
            if (sample == END)
                return decoding_cut_off(file, error);
            for (int copy = 0; copy < 3 / channels; copy++)
                *out++ =
                    (uint8_t)((MIN(sample, samples.maximum) * 255 + samples.maximum / 2) / samples.maximum);
        }
    return g_steal_pointer(&picture);
}
