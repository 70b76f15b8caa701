#include "app/record/recording_scan.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#include "base/json_stream.h"

// The format and the version may come after the records, and explain a bad one better than "damaged" does. So
// a small file is read to its end all the same.
enum { SMALL_FILE_BYTES = 1 << 20 };

typedef struct {
    JsonStream *stream;
    RecordVisitor visitor;
    bool has_format, has_records;
    json_int_t version;
    size_t record_count;
    Error damage; // of the first bad record, or ""
} Scan;

static bool scan_records(Scan *scan, Error *error) {
    scan->has_records = true;
    if (json_stream_skip(scan->stream, ']'))
        return true;
    do {
        Error cause;
        json_auto_t *record = json_stream_value(scan->stream, error);
        if (!record)
            return false;
        scan->record_count++;
        if (!*scan->damage.text &&
            !scan->visitor.take(scan->visitor.context, record, g_strchomp(scan->stream->text->str), &cause))
            fail(&scan->damage, "it is damaged: record %zu: %s", scan->record_count, cause.text);
        if (*scan->damage.text && scan->stream->bytes_read > SMALL_FILE_BYTES)
            return false;
    } while (json_stream_skip(scan->stream, ','));
    return json_stream_expect(scan->stream, ']', error);
}

static bool scan_member(Scan *scan, Error *error) {
    json_auto_t *key = json_stream_value(scan->stream, error);
    const char *name = json_string_value(key);
    if (!name)
        return key && fail(error, "line %d: a name is missing", scan->stream->line);
    if (!json_stream_expect(scan->stream, ':', error))
        return false;
    if (strcmp(name, "records") == 0 && json_stream_skip(scan->stream, '['))
        return scan_records(scan, error);
    json_auto_t *value = json_stream_value(scan->stream, error);
    if (strcmp(name, "format") == 0)
        scan->has_format = g_strcmp0(json_string_value(value), RECORDING_FORMAT) == 0;
    else if (strcmp(name, "version") == 0)
        scan->version = json_integer_value(value);
    else if (value && scan->visitor.other_members)
        json_object_set(scan->visitor.other_members, name, value);
    return value != NULL;
}

static bool scan_members(Scan *scan, Error *error) {
    if (!json_stream_expect(scan->stream, '{', error))
        return false;
    if (json_stream_skip(scan->stream, '}'))
        return true;
    do {
        if (!scan_member(scan, error))
            return false;
    } while (json_stream_skip(scan->stream, ','));
    return json_stream_expect(scan->stream, '}', error);
}

static bool scan_one_recording(Scan scan, Error *error) {
    Error syntax = {""};
    bool is_list = json_stream_peek(scan.stream) == '[';
    bool read_whole = !is_list && scan_members(&scan, &syntax);
    if (is_list || (read_whole && !scan.has_format))
        return fail(error, "it is JSON, but no petalscope recording");
    if (scan.has_format && scan.version > RECORDING_VERSION)
        return fail(error,
                    "it is from a newer petalscope: its version is %" JSON_INTEGER_FORMAT
                    ", and this one reads up to %d",
                    scan.version, RECORDING_VERSION);
    if (*scan.damage.text)
        return fail(error, "%s", scan.damage.text);
    if (!read_whole)
        return fail(error, "it is damaged, or no recording: %s", syntax.text);
    if (scan.version < 1)
        return fail(error, "it is damaged: it has no version");
    return scan.has_records || fail(error, "it is damaged: it has no list of records");
}

bool recording_scan(const char *bytes, size_t length, RecordVisitor visitor, Error *error) {
    if (!gzip_check(bytes, length, MAX_RECORDING_BYTES, error))
        return false;
    g_auto(JsonStream) stream = json_stream_open(bytes, length);
    do {
        if (!scan_one_recording((Scan){&stream, visitor}, error))
            return false;
    } while (json_stream_peek(&stream) != EOF);
    return true;
}

bool recording_scan_file(const char *path, RecordVisitor visitor, Error *error) {
    struct stat status;
    if (stat(path, &status) != 0)
        return fail(error, "%s", g_strerror(errno));
    if (!S_ISREG(status.st_mode))
        return fail(error, "it is not an ordinary file");
    if (status.st_size > MAX_RECORDING_BYTES)
        return fail(error, "it is over %d MB", MAX_RECORDING_BYTES >> 20);
    if (status.st_size == 0)
        return fail(error, "it is empty");
    g_autoptr(GError) failure = NULL;
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, false, &failure);
    return file ? recording_scan(g_mapped_file_get_contents(file), g_mapped_file_get_length(file), visitor,
                                 error)
                : fail(error, "%s", failure->message);
}
