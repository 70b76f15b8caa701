#include "base/gzip.h"

#include <string.h>

#define ZLIB_CONST
#include <zlib.h>

#include "base/file.h"

enum { GZIP_WINDOW = 15 + 16, PIECE = 1 << 16 };

GBytes *gzip_bytes(const char *text, Error *error) {
    z_stream stream = {.next_in = (const Bytef *)text, .avail_in = (uInt)strlen(text)};
    if (deflateInit2(&stream, Z_BEST_COMPRESSION, Z_DEFLATED, GZIP_WINDOW, 8, Z_DEFAULT_STRATEGY) != Z_OK) {
        fail(error, "zlib did not start");
        return NULL;
    }
    stream.avail_out = (uInt)deflateBound(&stream, stream.avail_in);
    g_autofree Bytef *packed = stream.next_out = g_malloc(stream.avail_out);
    bool whole = deflate(&stream, Z_FINISH) == Z_STREAM_END;
    if (deflateEnd(&stream) == Z_OK && whole)
        return g_bytes_new(packed, stream.total_out);
    fail(error, "zlib could not compress it");
    return NULL;
}

bool gzip_write(const char *path, const char *text, Error *error) {
    g_autoptr(GBytes) bytes =
        g_str_has_suffix(path, ".gz") ? gzip_bytes(text, error) : g_bytes_new(text, strlen(text));
    return bytes && file_write(path, bytes, error);
}

struct GzipReader {
    z_stream stream;
    bool packed;
    int status; // zlib's
    char piece[PIECE];
};

GzipReader *gzip_reader_new(const char *bytes, size_t length) {
    GzipReader *reader = g_new0(GzipReader, 1);
    reader->stream = (z_stream){.next_in = (const Bytef *)bytes, .avail_in = (uInt)length};
    reader->packed = length >= 2 && memcmp(bytes, "\x1f\x8b", 2) == 0;
    reader->status = reader->packed ? inflateInit2(&reader->stream, GZIP_WINDOW) : Z_STREAM_END;
    return reader;
}

void gzip_reader_free(GzipReader *reader) {
    if (reader->packed)
        inflateEnd(&reader->stream);
    g_free(reader);
}

// Some programs pad a gzip file with zeros. Anything else that follows must be another one.
static void go_on_to_next_file(GzipReader *reader) {
    z_stream *stream = &reader->stream;
    for (; stream->avail_in > 0 && *stream->next_in == 0; stream->avail_in--)
        stream->next_in++;
    if (stream->avail_in > 0)
        reader->status = inflateReset(stream);
}

size_t gzip_reader_next(GzipReader *reader, const char **piece) {
    z_stream *stream = &reader->stream;
    if (!reader->packed) {
        size_t length = stream->avail_in;
        *piece = (const char *)stream->next_in;
        stream->avail_in = 0;
        return length;
    }
    *piece = reader->piece;
    stream->next_out = (Bytef *)reader->piece;
    stream->avail_out = PIECE;
    while (reader->status == Z_OK && stream->avail_out > 0) {
        reader->status = inflate(stream, Z_NO_FLUSH);
        if (reader->status == Z_STREAM_END)
            go_on_to_next_file(reader);
    }
    return PIECE - stream->avail_out;
}

bool gzip_check(const char *bytes, size_t length, size_t most, Error *error) {
    g_autoptr(GzipReader) reader = gzip_reader_new(bytes, length);
    const char *piece;
    for (size_t total = 0, more = 1; more > 0;) {
        more = gzip_reader_next(reader, &piece);
        total += more;
        if (total > most)
            return fail(error, "it is over %zu MB", most >> 20);
    }
    return reader->status == Z_STREAM_END ||
           fail(error, "it is damaged: its gzip data is cut off or corrupt");
}
