#include "app/record/recording_file.h"

#include "app/record/record_json.h"
#include "base/log.h"

// A file can hold thousands of records with the same oddity, so only the first of each kind is named.
typedef struct {
    Recording *into;
    bool adds_modes, has_added_modes;
    Error passed_over, unknown_knob;
} Reading;

static bool take_record(void *context, const json_t *json, G_GNUC_UNUSED const char *text, Error *error) {
    Reading *reading = context;
    Record *record = record_from_json(json, error);
    if (!record && error->refused && reading->adds_modes && record_json_add_mode(json)) {
        reading->has_added_modes = true;
        return true;
    }
    if (!record && error->refused && !*reading->passed_over.text)
        reading->passed_over = *error;
    if (!record)
        return error->refused;
    const char *knob = record_json_unknown_knob(json, record->lesson);
    if (knob && !*reading->unknown_knob.text)
        fail(&reading->unknown_knob, "%s has no knob '%.40s'", record->lesson->name, knob);
    if (record->lesson->complete_old_record)
        record->lesson->complete_old_record(record);
    g_ptr_array_add(reading->into->records, record);
    return true;
}

static void warn_of_oddities(const Reading *reading) {
    if (*reading->passed_over.text)
        complain("warning: part of the recording is passed over: %s", reading->passed_over.text);
    if (*reading->unknown_knob.text)
        complain("warning: a knob in the recording is ignored: in this release, %s",
                 reading->unknown_knob.text);
}

bool recording_parse(Recording *into, const char *bytes, size_t length, Error *error) {
    Reading reading = {into};
    if (!recording_scan(bytes, length, (RecordVisitor){take_record, &reading}, error))
        return false;
    warn_of_oddities(&reading);
    return true;
}

static Recording *read_file(const char *path, bool adds_modes, Error *error) {
    g_autoptr(Recording) recording = recording_new();
    Reading reading = {recording, adds_modes};
    if (!recording_scan_file(path, (RecordVisitor){take_record, &reading}, error))
        return NULL;
    if (reading.has_added_modes) // they have moved other modes along their ladders
        return read_file(path, false, error);
    warn_of_oddities(&reading);
    if (recording->records->len > 0)
        return g_steal_pointer(&recording);
    fail(error, "it holds no record that this release can show");
    return NULL;
}

Recording *recording_read(const char *path, Error *error) {
    return read_file(path, false, error);
}

Recording *recording_read_with_its_modes(const char *path, Error *error) {
    return read_file(path, true, error);
}
