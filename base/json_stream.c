#include "base/json_stream.h"

#include <stdio.h>

// A record has at most 100,000 spans, and a series at most 2^20 values.
enum { MOST_CONTAINERS = 400000, MOST_COMMAS_IN_A_ROW = 1 << 21 };

JsonStream json_stream_open(const char *bytes, size_t length) {
    return (JsonStream){.reader = gzip_reader_new(bytes, length), .line = 1, .text = g_string_new(NULL)};
}

void json_stream_close(JsonStream *stream) {
    gzip_reader_free(stream->reader);
    g_string_free(stream->text, true);
}

static inline int current(JsonStream *stream) {
    if (stream->next == stream->end) {
        size_t length = gzip_reader_next(stream->reader, &stream->next);
        stream->end = stream->next + length;
        stream->bytes_read += length;
    }
    return stream->next < stream->end ? (unsigned char)*stream->next : EOF;
}

static inline void advance(JsonStream *stream) {
    stream->line += *stream->next++ == '\n';
}

static inline bool is_blank(int c) {
    bool of_byte_order_mark = c == 0xef || c == 0xbb || c == 0xbf;
    return c == ' ' || c == '\n' || c == '\r' || c == '\t' || of_byte_order_mark;
}

int json_stream_peek(JsonStream *stream) {
    while (is_blank(current(stream)))
        advance(stream);
    return current(stream);
}

bool json_stream_skip(JsonStream *stream, char wanted) {
    bool found = json_stream_peek(stream) == wanted;
    if (found)
        advance(stream);
    return found;
}

bool json_stream_expect(JsonStream *stream, char wanted, Error *error) {
    return json_stream_skip(stream, wanted) || fail(error, "line %d: '%c' is missing", stream->line, wanted);
}

// Copies up to the comma, colon or bracket that follows the value. False if it has too many parts.
static bool copy_value(JsonStream *stream) {
    int depth = 0, containers = 0, commas = 0;
    bool quoted = false, escaped = false;
    for (int c; (c = current(stream)) != EOF; advance(stream)) {
        if (quoted) {
            quoted = escaped || c != '"';
            escaped = !escaped && c == '\\';
        } else if (depth == 0 && (c == ',' || c == ':' || c == ']' || c == '}')) {
            break;
        } else if (c == '[' || c == '{') {
            depth++;
            containers++;
            commas = 0;
        } else {
            depth -= c == ']' || c == '}';
            commas += c == ',';
            quoted = c == '"';
        }
        if (containers > MOST_CONTAINERS || commas > MOST_COMMAS_IN_A_ROW)
            return false;
        g_string_append_c(stream->text, (char)c);
    }
    return true;
}

json_t *json_stream_value(JsonStream *stream, Error *error) {
    json_stream_peek(stream);
    g_string_truncate(stream->text, 0);
    int first_line = stream->line;
    if (!copy_value(stream)) {
        fail(error, "line %d: one value has far more parts than a record may", first_line);
        return NULL;
    }
    json_error_t failure;
    json_t *value = json_loadb(stream->text->str, stream->text->len, JSON_DECODE_ANY, &failure);
    if (!value)
        fail(error, "line %d: %s", first_line + MAX(failure.line, 1) - 1, failure.text);
    return value;
}
