#include "app/records/gzip.h"

#include <string.h>

#define ZLIB_CONST
#include <zlib.h>

#include "kernels/host/file.h"

enum { GZIP_WINDOW = 15 + 16, PIECE = 1 << 16 };

static GBytes *gzipped(const char *text, Fault *fault) {
    z_stream stream = {.next_in = (const Bytef *)text, .avail_in = (uInt)strlen(text)};
    if (deflateInit2(&stream, Z_BEST_COMPRESSION, Z_DEFLATED, GZIP_WINDOW, 8, Z_DEFAULT_STRATEGY) != Z_OK) {
        fail(fault, "zlib did not start");
        return NULL;
    }
    stream.avail_out = (uInt)deflateBound(&stream, stream.avail_in);
    g_autofree Bytef *packed = stream.next_out = g_malloc(stream.avail_out);
    bool whole = deflate(&stream, Z_FINISH) == Z_STREAM_END;
    if (deflateEnd(&stream) == Z_OK && whole)
        return g_bytes_new(packed, stream.total_out);
    fail(fault, "zlib could not compress it");
    return NULL;
}

bool gzip_write(const char *path, const char *text, Fault *fault) {
    g_autoptr(GBytes) bytes =
        g_str_has_suffix(path, ".gz") ? gzipped(text, fault) : g_bytes_new(text, strlen(text));
    return bytes && file_write(path, bytes, fault);
}

bool gzip_unpack(const char *bytes, size_t length, size_t most, GString *text, Fault *fault) {
    z_stream stream = {.next_in = (const Bytef *)bytes, .avail_in = (uInt)length};
    int status = inflateInit2(&stream, GZIP_WINDOW);
    while (status == Z_OK && stream.total_out <= most) {
        char piece[PIECE];
        stream.next_out = (Bytef *)piece;
        stream.avail_out = sizeof piece;
        status = inflate(&stream, Z_NO_FLUSH);
        if (text)
            g_string_append_len(text, piece, (gssize)(sizeof piece - stream.avail_out));
    }
    bool closed = inflateEnd(&stream) == Z_OK;
    if (stream.total_out > most)
        return fail(fault, "it is over %zu MB", most >> 20);
    return (status == Z_STREAM_END && closed) ||
           fail(fault, "it is damaged: its gzip data is cut off or corrupt");
}
