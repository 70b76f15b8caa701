#include "app/records/recording_file.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

#include "app/log.h"
#include "app/records/gzip.h"
#include "app/records/record_json.h"
#include "app/records/version.h"

bool recording_write(const Recording *recording, const char *path, Fault *fault) {
    json_t *records = json_array();
    for (unsigned i = 0; i < recording->records->len; i++)
        json_array_append_new(records, record_to_json(recording->records->pdata[i]));
    json_auto_t *root =
        json_pack("{ss si so}", "format", RECORDING_FORMAT, "version", RECORDING_VERSION, "records", records);
    g_autofree char *text = json_dumps(root, JSON_COMPACT | JSON_SORT_KEYS | JSON_REAL_PRECISION(8));
    if (!text || json_array_size(records) != recording->records->len)
        return fail(fault, "cannot write %s: a record does not convert to JSON", path);
    return gzip_write(path, text, fault);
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
        if (!gzip_unpack(bytes, length, MAX_RECORDING_BYTES, NULL, fault) ||
            !gzip_unpack(bytes, length, MAX_RECORDING_BYTES, unpacked, fault))
            return false;
        bytes = unpacked->str;
        length = unpacked->len;
    }
    size_t mark = length >= 3 && memcmp(bytes, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    json_error_t error;
    json_auto_t *root = json_loadb(bytes + mark, length - mark, 0, &error);
    if (!root)
        return fail(fault, "it is damaged, or no recording: line %d: %s", error.line, error.text);
    if (g_strcmp0(json_string_value(json_object_get(root, "format")), RECORDING_FORMAT) != 0)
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
        return fail(fault, "it is over %d MB", MAX_RECORDING_BYTES >> 20);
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
