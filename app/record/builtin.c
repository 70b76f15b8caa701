// The shipped recording: a file a lesson, which `make recording` writes.
#include "app/record/recording_file.h"
#include "base/embed.h"

#define EACH_LESSON(apply)                                                                      \
    apply(flowers) apply(vecadd) apply(transfers) apply(reduction) apply(offload) apply(memory) \
        apply(matmul) apply(debug)
#define EMBED(lesson) EMBED_FILE(lesson##_recording, "assets/recordings/" #lesson ".json.gz");
#define BOUNDS(lesson) {lesson##_recording, lesson##_recording_end},

EACH_LESSON(EMBED)

Recording *recording_builtin(Error *error) {
    const char *const files[][2] = {EACH_LESSON(BOUNDS)};
    g_autoptr(Recording) recording = recording_new();
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++)
        if (!recording_parse(recording, files[i][0], (size_t)(files[i][1] - files[i][0]), error))
            return NULL;
    return g_steal_pointer(&recording);
}
