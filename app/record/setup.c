#include "app/record/setup.h"

bool setup_open_lessons(Setup *setup, Error *error) {
    setup->lesson_data = g_new0(void *, lesson_count());
    for (int i = 0; i < lesson_count(); i++)
        if (lesson_at(i)->open && !(setup->lesson_data[i] = lesson_at(i)->open(setup, error)))
            return false;
    return true;
}

void setup_close_lessons(Setup *setup) {
    for (int i = 0; setup->lesson_data && i < lesson_count(); i++)
        if (setup->lesson_data[i])
            lesson_at(i)->close(setup->lesson_data[i]);
    g_clear_pointer(&setup->lesson_data, g_free);
}

void *setup_data_of(const Setup *setup, const Lesson *lesson) {
    return setup->lesson_data[lesson_index(lesson->name)];
}

const char *setup_why_unavailable(const Setup *setup, const Lesson *lesson, int mode) {
    if (setup->replaying)
        return "this mode is not in the recording";
    const char *why_unavailable = mode_why_unavailable(lesson, mode, &setup->machine);
    if (why_unavailable || !lesson->why_recording_is_better)
        return why_unavailable;
    return lesson->why_recording_is_better(&lesson->modes[mode], &setup->machine);
}

Record *setup_stand_in(const Setup *setup, const Lesson *lesson, int mode, const Settings *settings) {
    if (!setup_why_unavailable(setup, lesson, mode))
        return NULL;
    return recording_nearest(setup->recording, lesson, mode, settings);
}
