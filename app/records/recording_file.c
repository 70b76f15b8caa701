#include "app/records/recording_file.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

#define ZLIB_CONST
#include <zlib.h>

#include "app/log.h"
#include "app/records/record_json.h"
#include "ui/export.h"

enum { GZIP_WINDOW = 15 + 16, PIECE = 1 << 16 };

static const char format_name[] = "petalscope-recording";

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

bool recording_write(const Recording *recording, const char *path, Fault *fault) {
    json_t *records = json_array();
    for (unsigned i = 0; i < recording->records->len; i++)
        json_array_append_new(records, record_to_json(recording->records->pdata[i]));
    json_auto_t *root =
        json_pack("{ss si so}", "format", format_name, "version", RECORDING_VERSION, "records", records);
    g_autofree char *text = json_dumps(root, JSON_COMPACT | JSON_SORT_KEYS | JSON_REAL_PRECISION(8));
    if (!text || json_array_size(records) != recording->records->len)
        return fail(fault, "cannot write %s: a record does not convert to JSON", path);
    g_autoptr(GBytes) bytes =
        g_str_has_suffix(path, ".gz") ? gzipped(text, fault) : g_bytes_new(text, strlen(text));
    return bytes && export_write(path, bytes, fault);
}

static bool too_large(Fault *fault) {
    return fail(fault, "it is over %d MB", MAX_RECORDING_BYTES >> 20);
}

// With no `text` it only counts, so that a small file that unpacks to gigabytes costs no memory.
static bool unzip(const char *bytes, size_t length, GString *text, Fault *fault) {
    z_stream stream = {.next_in = (const Bytef *)bytes, .avail_in = (uInt)length};
    int status = inflateInit2(&stream, GZIP_WINDOW);
    while (status == Z_OK && stream.total_out <= MAX_RECORDING_BYTES) {
        char piece[PIECE];
        stream.next_out = (Bytef *)piece;
        stream.avail_out = sizeof piece;
        status = inflate(&stream, Z_NO_FLUSH);
        if (text)
            g_string_append_len(text, piece, (gssize)(sizeof piece - stream.avail_out));
    }
    bool closed = inflateEnd(&stream) == Z_OK;
    if (stream.total_out > MAX_RECORDING_BYTES)
        return too_large(fault);
    return (status == Z_STREAM_END && closed) ||
           fail(fault, "it is damaged: its gzip data is cut off or corrupt");
}

static bool add_records(Recording *into, const json_t *records, Fault *fault) {
    if (!json_is_array(records))
        return fail(fault, "it is damaged: it has no list of records");
    Fault passed_over = {""};
    for (size_t i = 0; i < json_array_size(records); i++) {
        Fault cause;
        g_autoptr(Record) record = record_from_json(json_array_get(records, i), &cause);
        if (record)
            g_ptr_array_add(into->records, g_steal_pointer(&record));
        else if (cause.refused)
            passed_over = cause;
        else
            return fail(fault, "it is damaged: record %zu: %s", i + 1, cause.text);
    }
    if (*passed_over.text)
        complain("warning: part of the recording is passed over: %s", passed_over.text);
    return true;
}

bool recording_parse(Recording *into, const char *bytes, size_t length, Fault *fault) {
    g_autoptr(GString) unpacked = g_string_new(NULL);
    if (length >= 2 && memcmp(bytes, "\x1f\x8b", 2) == 0) {
        if (!unzip(bytes, length, NULL, fault) || !unzip(bytes, length, unpacked, fault))
            return false;
        bytes = unpacked->str;
        length = unpacked->len;
    }
    size_t mark = length >= 3 && memcmp(bytes, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    json_error_t error;
    json_auto_t *root = json_loadb(bytes + mark, length - mark, 0, &error);
    if (!root)
        return fail(fault, "it is damaged, or no recording: line %d: %s", error.line, error.text);
    if (g_strcmp0(json_string_value(json_object_get(root, "format")), format_name) != 0)
        return fail(fault, "it is JSON, but no petalscope recording");
    json_int_t version = json_integer_value(json_object_get(root, "version"));
    if (version > RECORDING_VERSION)
        return fail(fault,
                    "it is from a newer petalscope: its version is %" JSON_INTEGER_FORMAT
                    ", and this one reads up to %d",
                    version, RECORDING_VERSION);
    return version >= 1 ? add_records(into, json_object_get(root, "records"), fault)
                        : fail(fault, "it is damaged: it has no version");
}

static bool read_into(Recording *recording, const char *path, Fault *fault) {
    struct stat status;
    if (stat(path, &status) != 0)
        return fail(fault, "%s", g_strerror(errno));
    if (!S_ISREG(status.st_mode))
        return fail(fault, "it is not an ordinary file");
    if (status.st_size > MAX_RECORDING_BYTES)
        return too_large(fault);
    g_autofree char *bytes = NULL;
    g_autoptr(GError) error = NULL;
    size_t length;
    if (!g_file_get_contents(path, &bytes, &length, &error))
        return fail(fault, "%s", error->message);
    return recording_parse(recording, bytes, length, fault) &&
           (recording->records->len > 0 || fail(fault, "it holds no record that this release can show"));
}

Recording *recording_read(const char *path, Fault *fault) {
    g_autoptr(Recording) recording = recording_new();
    return read_into(recording, path, fault) ? g_steal_pointer(&recording) : NULL;
}
