#include "app/setup.h"

#include "app/records/recording.h"

const char *setup_obstacle(const Setup *setup, const Mode *mode) {
    return setup->replaying ? "this mode is not in the recording" : mode_obstacle(mode, &setup->machine);
}

Record *setup_stand_in(const Setup *setup, const Lesson *lesson, int mode, const Settings *settings) {
    if (!setup_obstacle(setup, &lesson->modes[mode]))
        return NULL;
    return recording_nearest(setup->recording, lesson, mode, settings);
}
