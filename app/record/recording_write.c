// Which of a file's records stay when new ones are added.
#include <string.h>

#include "app/record/record_json.h"
#include "app/record/recording_file.h"

typedef struct {
    const Recording *added;
    const char *path;
    bool remaking;
    bool *warned;  // for each lesson
    Error missing; // a mode that the file has and the remake lacks, or ""
} Writing;

static bool replaces(const Record *added, const Record *earlier) {
    return added->lesson == earlier->lesson && added->mode == earlier->mode &&
           settings_equal(&added->settings, &earlier->settings) &&
           strcmp(added->device, earlier->device) == 0;
}

static bool goes_in_a_remake(Writing *writing, const Record *earlier) {
    const Mode *mode = &earlier->lesson->modes[earlier->mode];
    bool measured = recording_nearest(writing->added, earlier->lesson, earlier->mode, &earlier->settings);
    if (!measured && !mode->faults && recording_has_lesson(writing->added, earlier->lesson))
        fail(&writing->missing, "%s / %s", earlier->lesson->name, mode->name);
    return measured;
}

static bool stays(void *context, const json_t *json) {
    Writing *writing = context;
    Error ignored;
    g_autoptr(Record) earlier = record_from_json(json, &ignored);
    if (!earlier || record_json_unknown_knob(json, earlier->lesson))
        return true;
    if (writing->remaking && goes_in_a_remake(writing, earlier))
        return false;
    const Record *elsewhere = NULL;
    for (unsigned i = 0; i < writing->added->records->len; i++) {
        const Record *added = writing->added->records->pdata[i];
        if (replaces(added, earlier))
            return false;
        elsewhere = records_mix_machines(added, earlier) ? added : elsewhere;
    }
    bool *warned = &writing->warned[lesson_index(earlier->lesson->name)];
    if (elsewhere && !*warned && !*writing->missing.text)
        warn_of_mixed_machines(writing->path, earlier->lesson->name, earlier->device, elsewhere->device);
    *warned = *warned || elsewhere;
    return true;
}

static bool may_write(void *context, Error *error) {
    const Writing *writing = context;
    return !*writing->missing.text || fail(error, "%s is left as it is: it has %s, which did not run",
                                           writing->path, writing->missing.text);
}

static bool write_records(Writing writing, Error *error) {
    g_autofree bool *warned = g_new0(bool, lesson_count());
    writing.warned = warned;
    json_auto_t *records = json_array();
    for (unsigned i = 0; i < writing.added->records->len; i++)
        if (json_array_append_new(records, record_to_json(writing.added->records->pdata[i])) != 0)
            return fail(error, "cannot write %s: a record does not convert to JSON", writing.path);
    return recording_merge(writing.path, records, (MergeRule){stays, may_write, &writing}, error);
}

bool recording_write(const Recording *recording, const char *path, Error *error) {
    return write_records((Writing){recording, path}, error);
}

bool recording_remake(const Recording *recording, const char *path, Error *error) {
    return write_records((Writing){recording, path, .remaking = true}, error);
}
