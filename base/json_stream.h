// Walks through JSON text a value at a time. Jansson parses each value, but given a whole file it would need
// twenty times the file's size in memory before anything could be checked.
#pragma once

#include <jansson.h>

#include "base/gzip.h"

typedef struct {
    GzipReader *reader;
    const char *next, *end; // what is left of the reader's piece
    size_t bytes_read;
    int line;
    GString *text; // of the last value
} JsonStream;

// The bytes may be gzipped.
JsonStream json_stream_open(const char *bytes, size_t length);
void json_stream_close(JsonStream *stream);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(JsonStream, json_stream_close)

// The next character that is not white space or a byte-order mark, or EOF.
int json_stream_peek(JsonStream *stream);

// Passes that character if it comes next.
bool json_stream_skip(JsonStream *stream, char wanted);

// The same, but it is an error if something else does.
bool json_stream_expect(JsonStream *stream, char wanted, Error *error);

// The next value. One with far more parts than any record has is refused before it is parsed.
json_t *json_stream_value(JsonStream *stream, Error *error);
