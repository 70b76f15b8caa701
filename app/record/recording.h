// A set of records. A file can hold several of one mode at the same knobs, from other machines or other days;
// the last one counts.
#pragma once

#include "app/record/lesson.h"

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

// Whether they are of one lesson, and from two different GPUs or two different CPUs.
bool records_mix_machines(const Record *a, const Record *b);
bool record_ran_on_gpu(const Record *record);

// As recording_nearest, but only from the machine of `beside`: one record of a CPU, then one of a GPU, either
// of which may be NULL.
Record *recording_nearest_beside(const Recording *recording, const Lesson *lesson, int mode,
                                 const Settings *settings, const Record *const beside[2]);

// The devices that the lesson was recorded on, apart by commas, if it mixes machines; else NULL. Free it.
char *recording_mixed_machines(const Recording *recording, const Lesson *lesson);

// The record that one turn of the knob leads to: its next recorded value, with the other knobs as near as
// can be. NULL at the end.
Record *recording_turned(const Recording *recording, const Record *from, int knob, int direction);

bool recording_has_lesson(const Recording *recording, const Lesson *lesson);
