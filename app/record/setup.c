#include "app/record/setup.h"

#include "app/record/recording.h"

const char *setup_why_unavailable(const Setup *setup, const Mode *mode) {
    return setup->replaying ? "this mode is not in the recording"
                            : mode_why_unavailable(mode, &setup->machine);
}

Record *setup_stand_in(const Setup *setup, const Lesson *lesson, int mode, const Settings *settings) {
    if (!setup_why_unavailable(setup, &lesson->modes[mode]))
        return NULL;
    return recording_nearest(setup->recording, lesson, mode, settings);
}
