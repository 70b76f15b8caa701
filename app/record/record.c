#include "app/record/record.h"

#include <math.h>
#include <string.h>

#include "app/record/lesson.h"
#include "base/host.h"

static GHashTable *table_of(GDestroyNotify free_value) {
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_value);
}

Record *record_new(const Lesson *lesson, int mode, const Settings *settings) {
    Record *record = g_atomic_rc_box_new(Record);
    *record = (Record){.lesson = lesson,
                       .mode = mode,
                       .settings = *settings,
                       .spans = g_array_new(false, false, sizeof(Span)),
                       .series = table_of(g_free),
                       .texts = table_of(g_free),
                       .pictures = table_of((GDestroyNotify)picture_unref)};
    return record;
}

Record *record_ref(Record *record) {
    return record ? g_atomic_rc_box_acquire(record) : NULL;
}

static void clear(void *box) {
    Record *record = box;
    g_free(record->problem);
    json_decref(record->head);
    g_array_unref(record->spans);
    g_hash_table_unref(record->series);
    g_hash_table_unref(record->texts);
    g_hash_table_unref(record->pictures);
}

void record_unref(Record *record) {
    if (record)
        g_atomic_rc_box_release_full(record, clear);
}

void record_inherit(Record *record, const Record *earlier) {
    GHashTableIter each;
    void *name, *value;
    for (g_hash_table_iter_init(&each, earlier->series); g_hash_table_iter_next(&each, &name, &value);) {
        const Series *series = value;
        record_set_series(record, &(Figure){name, series->unit}, series->values, series->rows,
                          series->columns);
    }
    for (g_hash_table_iter_init(&each, earlier->texts); g_hash_table_iter_next(&each, &name, &value);)
        record_set_text(record, &(Figure){name}, value);
    g_array_append_vals(record->spans, earlier->spans->data, earlier->spans->len);
}

Record *record_without_pictures(const Record *record) {
    Record *copy = record_new(record->lesson, record->mode, &record->settings);
    memcpy(copy->device, record->device, sizeof copy->device);
    memcpy(copy->date, record->date, sizeof copy->date);
    copy->head = json_incref(record->head);
    copy->source = record->source;
    copy->machine = record->machine;
    copy->complete = record->complete;
    copy->ok = record->ok;
    copy->recorded = record->recorded;
    record_inherit(copy, record);
    return copy;
}

void record_set_figure(Record *record, const Figure *figure, double value) {
    record_set_series(record, figure, &value, 1, 1);
}

void record_set_series(Record *record, const Figure *figure, const double *values, int rows, int columns) {
    size_t bytes = (size_t)rows * columns * sizeof *values;
    Series *series = g_malloc(sizeof *series + bytes);
    *series = (Series){rows, columns, interned(figure->unit)};
    if (bytes)
        memcpy(series->values, values, bytes);
    g_hash_table_insert(record->series, g_strdup(figure->name), series);
}

void record_set_text(Record *record, const Figure *figure, const char *text) {
    g_hash_table_insert(record->texts, g_strdup(figure->name), g_utf8_make_valid(text, -1));
}

void record_set_picture(Record *record, const char *name, Picture *picture) {
    g_hash_table_insert(record->pictures, g_strdup(name), picture_ref(picture));
}

void record_add_span(Record *record, Span span) {
    span.lane = interned(span.lane);
    span.name = interned(span.name);
    g_array_append_val(record->spans, span);
}

double record_figure(const Record *record, const Figure *figure) {
    return series_at(record_series(record, figure), 0, 0);
}

const Series *record_series(const Record *record, const Figure *figure) {
    static const Series empty = {0, 0};
    const Series *series = record ? g_hash_table_lookup(record->series, figure->name) : NULL;
    return series ? series : &empty;
}

const char *record_text(const Record *record, const Figure *figure) {
    const char *text = record ? g_hash_table_lookup(record->texts, figure->name) : NULL;
    return text ? text : "";
}

Picture *record_picture(const Record *record, const char *name) {
    return record ? g_hash_table_lookup(record->pictures, name) : NULL;
}

double series_at(const Series *series, int row, int column) {
    if (row < 0 || row >= series->rows || column < 0 || column >= series->columns)
        return NAN;
    return series->values[row * series->columns + column];
}

int series_index(const Series *series, int row, int column, int count) {
    return (int)fmin(fmax(series_at(series, row, column), 0), count - 1);
}

void record_set_summary(Record *record, Summary summary) {
    record_set_figure(record, figure_median_ms, summary.median);
    record_set_figure(record, figure_spread, summary.spread);
    record_set_figure(record, figure_samples, summary.count);
}

void record_set_size_used(Record *record, double asked, double used, const char *why) {
    g_autofree char *note =
        g_strdup_printf("ran at %s = %s, %s", lesson_size_knob(record->lesson), format_count(used).text, why);
    record_set_figure(record, figure_n_used, used);
    record_set_text(record, figure_note, used < asked ? note : "");
}

void record_stamp(Record *record, const Machine *machine) {
    const Mode *mode = &record->lesson->modes[record->mode];
    g_autoptr(GDateTime) now = g_date_time_new_now_local();
    g_autofree char *date = g_date_time_format(now, "%F");
    g_strlcpy(record->date, date, sizeof record->date);
    g_strlcpy(record->device, mode_device(mode, machine), sizeof record->device);
    record->head = json_incref(mode->head);
    record->source = mode->source;
    record->machine.cpu = interned(host_name());
    record->machine.gpu = machine->gpu_count > 0 ? interned(machine->gpu.name) : NULL;
    record->machine.toolkit = machine->gpu_count > 0 ? machine->gpu.toolkit : NULL;
}
