// The shipped recording. `make recording` writes a file for each lesson, and the build joins them.
#include "app/record/recording_file.h"
#include "base/embed.h"

EMBED_FILE(shipped, "recordings.json.gz");

Recording *recording_builtin(Error *error) {
    g_autoptr(Recording) recording = recording_new();
    size_t length = (size_t)((uintptr_t)shipped_end - (uintptr_t)shipped);
    return recording_parse(recording, shipped, length, error) ? g_steal_pointer(&recording) : NULL;
}
