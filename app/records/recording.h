// A set of records, at most one for each lesson, mode and setting of the knobs that matter to that mode.
#pragma once

#include "app/lesson.h"

typedef struct Recording {
    GPtrArray *records;
} Recording;

Recording *recording_new(void);
void recording_free(Recording *recording);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Recording, recording_free)

// Takes a reference, and drops the record that it replaces.
void recording_add(Recording *recording, Record *record);

// Whether the record was made at these settings, as far as its mode cares.
bool record_is_at(const Record *record, const Settings *settings);

// NULL where the mode was not recorded at all.
Record *recording_nearest(const Recording *recording, const Lesson *lesson, int mode,
                          const Settings *settings);

// The record that one turn of the knob leads to: its next recorded value, with the other knobs as near as
// can be. NULL at the end.
Record *recording_turned(const Recording *recording, const Record *from, int knob, int direction);

bool recording_has_lesson(const Recording *recording, const Lesson *lesson);
