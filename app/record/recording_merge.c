#include "app/record/recording_merge.h"

#include <fcntl.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "base/gzip.h"
#include "base/log.h"

typedef struct {
    MergeRule rule;
    GString *records; // as text, apart by commas; NULL when the file is only being checked
} Merge;

static void add_text(GString *records, const char *text) {
    g_string_append(records, records->len > 0 ? "," : "");
    g_string_append(records, text);
}

static bool take_earlier(void *context, const json_t *record, const char *text, Error *error) {
    Merge *merge = context;
    if (!json_is_string(json_object_get(record, "lesson")))
        return fail(error, "it names no lesson");
    if (merge->records && merge->rule.stays(merge->rule.context, record))
        add_text(merge->records, text);
    return true;
}

static bool read_earlier(const char *path, Merge *merge, json_t *other_members, Error *error) {
    struct stat status;
    if (file_is_stream(path) || stat(path, &status) != 0 || !S_ISREG(status.st_mode) || status.st_size == 0)
        return true;
    Error cause;
    return recording_scan_file(path, (RecordVisitor){take_earlier, merge, other_members}, &cause) ||
           fail(error, "--record only adds to a recording, so %s is left as it is: %s", path, cause.text);
}

bool recording_merge_is_possible(const char *path, Error *error) {
    return file_is_writable(path, error) && read_earlier(path, &(Merge){{0}}, NULL, error);
}

static bool merge_and_write(const char *path, const json_t *records, MergeRule rule, Error *error) {
    g_autoptr(GString) text = g_string_new(NULL);
    json_auto_t *head = json_pack("{ss si}", "format", RECORDING_FORMAT, "version", RECORDING_VERSION);
    if (!read_earlier(path, &(Merge){rule, text}, head, error) ||
        (rule.may_write && !rule.may_write(rule.context, error)))
        return false;
    for (size_t i = 0; i < json_array_size(records); i++) {
        g_autofree char *record =
            json_dumps(json_array_get(records, i), JSON_COMPACT | JSON_SORT_KEYS | JSON_REAL_PRECISION(8));
        if (!record)
            return fail(error, "cannot write %s: a record does not convert to JSON", path);
        add_text(text, record);
    }
    g_autofree char *members = json_dumps(head, JSON_COMPACT | JSON_EMBED);
    g_autofree char *whole =
        members ? g_strconcat("{", members, ",\"records\":[", text->str, "]}\n", NULL) : NULL;
    if (!whole || strlen(whole) > MAX_RECORDING_BYTES)
        return fail(error, "cannot write %s: it would be over %d MB", path, MAX_RECORDING_BYTES >> 20);
    return gzip_write(path, whole, error);
}

// Two runs that end together take turns, or the later would drop the earlier's records. The lock is the
// folder's, since the file itself is replaced. Where a file system has no locks, this goes on without one.
bool recording_merge(const char *path, const json_t *records, MergeRule rule, Error *error) {
    g_autofree char *folder = file_folder(path);
    int lock = file_is_stream(path) ? -1 : open(folder, O_RDONLY | O_CLOEXEC);
    if (lock >= 0)
        flock(lock, LOCK_EX);
    bool written = merge_and_write(path, records, rule, error);
    if (lock >= 0)
        close(lock);
    return written;
}

void warn_of_mixed_machines(const char *path, const char *lesson, const char *earlier, const char *now) {
    complain("warning: %s mixes machines: %s was recorded on %s, and now on %s", path, lesson, earlier, now);
}
