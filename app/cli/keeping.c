#include "app/cli/keeping.h"

#include "app/log.h"
#include "app/records/recording_file.h"
#include "kernels/host/file.h"

bool keeping_is_possible(const Options *options, Fault *fault) {
    return (!options->record || recording_merge_is_possible(options->record, fault)) &&
           (!options->trace || file_is_writable(options->trace, fault));
}

static bool write_one(bool (*write)(const Recording *, const char *, Fault *), const Recording *seen,
                      const char *path) {
    Fault fault;
    if (!path || (seen->records->len > 0 ? write(seen, path, &fault)
                                         : fail(&fault, "%s is not written: nothing was measured", path)))
        return true;
    complain("%s", fault.text);
    return false;
}

bool keeping_write(const Options *options, const Recording *seen) {
    bool recorded = write_one(options->remake ? recording_remake : recording_write, seen, options->record);
    return write_one(recording_write_trace, seen, options->trace) && recorded;
}
