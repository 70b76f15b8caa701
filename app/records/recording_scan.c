#include "app/records/recording_scan.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#include "app/records/json_stream.h"

// The format and the version may come after the records, and explain a bad one better than "damaged" does. So
// a small file is read to its end all the same.
enum { SMALL_FILE_BYTES = 1 << 20 };

typedef struct {
    JsonStream *stream;
    RecordVisitor visitor;
    bool has_format, has_records;
    json_int_t version;
    size_t record_count;
    Fault damage; // of the first bad record, or ""
} Scan;

static bool expect(Scan *scan, char wanted, Fault *fault) {
    return json_stream_skip(scan->stream, wanted) ||
           fail(fault, "line %d: '%c' is missing", scan->stream->line, wanted);
}

static bool scan_records(Scan *scan, Fault *fault) {
    scan->has_records = true;
    if (json_stream_skip(scan->stream, ']'))
        return true;
    do {
        Fault cause;
        json_auto_t *record = json_stream_value(scan->stream, fault);
        if (!record)
            return false;
        scan->record_count++;
        if (!*scan->damage.text &&
            !scan->visitor.take(scan->visitor.context, record, g_strchomp(scan->stream->text->str), &cause))
            fail(&scan->damage, "it is damaged: record %zu: %s", scan->record_count, cause.text);
        if (*scan->damage.text && scan->stream->bytes_read > SMALL_FILE_BYTES)
            return false;
    } while (json_stream_skip(scan->stream, ','));
    return expect(scan, ']', fault);
}

static bool scan_member(Scan *scan, Fault *fault) {
    json_auto_t *key = json_stream_value(scan->stream, fault);
    const char *name = json_string_value(key);
    if (!name)
        return key && fail(fault, "line %d: a name is missing", scan->stream->line);
    if (!expect(scan, ':', fault))
        return false;
    if (strcmp(name, "records") == 0 && json_stream_skip(scan->stream, '['))
        return scan_records(scan, fault);
    json_auto_t *value = json_stream_value(scan->stream, fault);
    if (strcmp(name, "format") == 0)
        scan->has_format = g_strcmp0(json_string_value(value), RECORDING_FORMAT) == 0;
    else if (strcmp(name, "version") == 0)
        scan->version = json_integer_value(value);
    else if (value && scan->visitor.other_members)
        json_object_set(scan->visitor.other_members, name, value);
    return value != NULL;
}

static bool scan_members(Scan *scan, Fault *fault) {
    if (!expect(scan, '{', fault))
        return false;
    if (json_stream_skip(scan->stream, '}'))
        return true;
    do {
        if (!scan_member(scan, fault))
            return false;
    } while (json_stream_skip(scan->stream, ','));
    return expect(scan, '}', fault);
}

static bool scan_one_recording(Scan scan, Fault *fault) {
    Fault syntax = {""};
    bool is_list = json_stream_peek(scan.stream) == '[';
    bool read_whole = !is_list && scan_members(&scan, &syntax);
    if (is_list || (read_whole && !scan.has_format))
        return fail(fault, "it is JSON, but no petalscope recording");
    if (scan.has_format && scan.version > RECORDING_VERSION)
        return fail(fault,
                    "it is from a newer petalscope: its version is %" JSON_INTEGER_FORMAT
                    ", and this one reads up to %d",
                    scan.version, RECORDING_VERSION);
    if (*scan.damage.text)
        return fail(fault, "%s", scan.damage.text);
    if (!read_whole)
        return fail(fault, "it is damaged, or no recording: %s", syntax.text);
    if (scan.version < 1)
        return fail(fault, "it is damaged: it has no version");
    return scan.has_records || fail(fault, "it is damaged: it has no list of records");
}

bool recording_scan(const char *bytes, size_t length, RecordVisitor visitor, Fault *fault) {
    if (!gzip_check(bytes, length, MAX_RECORDING_BYTES, fault))
        return false;
    g_auto(JsonStream) stream = json_stream_open(bytes, length);
    do {
        if (!scan_one_recording((Scan){&stream, visitor}, fault))
            return false;
    } while (json_stream_peek(&stream) != EOF);
    return true;
}

bool recording_scan_file(const char *path, RecordVisitor visitor, Fault *fault) {
    struct stat status;
    if (stat(path, &status) != 0)
        return fail(fault, "%s", g_strerror(errno));
    if (!S_ISREG(status.st_mode))
        return fail(fault, "it is not an ordinary file");
    if (status.st_size > MAX_RECORDING_BYTES)
        return fail(fault, "it is over %d MB", MAX_RECORDING_BYTES >> 20);
    if (status.st_size == 0)
        return fail(fault, "it is empty");
    g_autoptr(GError) error = NULL;
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, false, &error);
    return file ? recording_scan(g_mapped_file_get_contents(file), g_mapped_file_get_length(file), visitor,
                                 fault)
                : fail(fault, "%s", error->message);
}
