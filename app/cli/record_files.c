#include "app/cli/record_files.h"

#include "app/record/recording_file.h"
#include "base/file.h"
#include "base/log.h"

bool record_files_are_writable(const Options *options, Error *error) {
    return (!options->record || recording_merge_is_possible(options->record, error)) &&
           (!options->trace || file_is_writable(options->trace, error));
}

static bool write_one(bool (*write)(const Recording *, const char *, Error *), const Recording *seen,
                      const char *path) {
    Error error;
    if (!path || (seen->records->len > 0 ? write(seen, path, &error)
                                         : fail(&error, "%s is not written: nothing was measured", path)))
        return true;
    complain("%s", error.text);
    return false;
}

bool record_files_write(const Options *options, const Recording *seen) {
    bool recorded = write_one(options->remake ? recording_remake : recording_write, seen, options->record);
    return write_one(recording_write_trace, seen, options->trace) && recorded;
}
