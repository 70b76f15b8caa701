#include "app/record/recording.h"

#include <string.h>

Recording *recording_new(void) {
    Recording *recording = g_new(Recording, 1);
    recording->records = g_ptr_array_new_with_free_func((GDestroyNotify)record_unref);
    return recording;
}

void recording_free(Recording *recording) {
    if (recording)
        g_ptr_array_unref(recording->records);
    g_free(recording);
}

// Sizes are apart by their ratio. Another choice is further than any size.
static double distance(const Record *record, const Settings *settings) {
    double sum = 0;
    for (int k = 0; k < record->lesson->knob_count; k++) {
        double own = record->settings.value[k], wanted = settings->value[k];
        if (own != wanted && knob_is_recorded(record->lesson, record->mode, k))
            sum += record->lesson->knobs[k].choices ? 100 : 1e-9 + fabs(log((own + 0.01) / (wanted + 0.01)));
    }
    return sum;
}

bool record_is_at(const Record *record, const Settings *settings) {
    return distance(record, settings) == 0;
}

static bool is_of(const Record *record, const Lesson *lesson, int mode) {
    return record->lesson == lesson && record->mode == mode;
}

void recording_add(Recording *recording, Record *record) {
    record_ref(record);
    for (unsigned i = 0; i < recording->records->len; i++) {
        Record **slot = (Record **)&recording->records->pdata[i];
        if (is_of(*slot, record->lesson, record->mode) && record_is_at(*slot, &record->settings)) {
            record_unref(*slot);
            *slot = record;
            return;
        }
    }
    g_ptr_array_add(recording->records, record);
}

bool record_ran_on_gpu(const Record *record) {
    return record->lesson->modes[record->mode].gpus > 0 || record_figure(record, figure_on_gpu) > 0;
}

bool records_mix_machines(const Record *a, const Record *b) {
    return a && b && a->lesson == b->lesson && strcmp(a->device, b->device) != 0 &&
           record_ran_on_gpu(a) == record_ran_on_gpu(b);
}

// Of two at the same knobs, the later in the file is the newer.
static bool is_nearer(const Record *later, const Record *earlier, const Settings *settings) {
    return distance(later, settings) < distance(earlier, settings) || record_is_at(later, &earlier->settings);
}

// With a knob, only among the records that have its wanted value.
static Record *nearest(const Recording *recording, const Lesson *lesson, int mode, const Settings *settings,
                       int knob, const Record *const beside[2]) {
    Record *best = NULL;
    for (unsigned i = 0; i < recording->records->len; i++) {
        Record *record = recording->records->pdata[i];
        if (is_of(record, lesson, mode) &&
            (knob < 0 || record->settings.value[knob] == settings->value[knob]) &&
            !(beside && records_mix_machines(record, beside[record_ran_on_gpu(record)])) &&
            (!best || is_nearer(record, best, settings)))
            best = record;
    }
    return best;
}

Record *recording_nearest(const Recording *recording, const Lesson *lesson, int mode,
                          const Settings *settings) {
    return nearest(recording, lesson, mode, settings, -1, NULL);
}

Record *recording_nearest_beside(const Recording *recording, const Lesson *lesson, int mode,
                                 const Settings *settings, const Record *const beside[2]) {
    return nearest(recording, lesson, mode, settings, -1, beside);
}

char *recording_mixed_machines(const Recording *recording, const Lesson *lesson) {
    const Record *first[2] = {NULL, NULL}; // of a CPU, and of a GPU
    g_autoptr(GPtrArray) devices = g_ptr_array_new();
    bool mixed = false;
    for (unsigned i = 0; i < recording->records->len; i++) {
        const Record *record = recording->records->pdata[i];
        if (record->lesson != lesson)
            continue;
        const Record **of_its_kind = &first[record_ran_on_gpu(record)];
        *of_its_kind = *of_its_kind ? *of_its_kind : record;
        mixed = mixed || records_mix_machines(record, *of_its_kind);
        if (!g_ptr_array_find_with_equal_func(devices, record->device, g_str_equal, NULL))
            g_ptr_array_add(devices, (void *)record->device);
    }
    g_ptr_array_add(devices, NULL);
    return mixed ? g_strjoinv(", ", (char **)devices->pdata) : NULL;
}

Record *recording_turned(const Recording *recording, const Record *from, int knob, int direction) {
    Settings wanted = from->settings;
    double least = INFINITY;
    for (unsigned i = 0; i < recording->records->len; i++) {
        const Record *record = recording->records->pdata[i];
        if (!is_of(record, from->lesson, from->mode))
            continue;
        double ahead = (record->settings.value[knob] - from->settings.value[knob]) * direction;
        if (ahead < 0 && from->lesson->knobs[knob].choices)
            ahead += 1000; // choices go round
        if (ahead > 0 && ahead < least) {
            least = ahead;
            wanted.value[knob] = record->settings.value[knob];
        }
    }
    return isinf(least) ? NULL : nearest(recording, from->lesson, from->mode, &wanted, knob, NULL);
}

bool recording_has_lesson(const Recording *recording, const Lesson *lesson) {
    for (unsigned i = 0; i < recording->records->len; i++)
        if (((const Record *)recording->records->pdata[i])->lesson == lesson)
            return true;
    return false;
}
