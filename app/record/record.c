#include "app/record/record.h"

#include <math.h>
#include <string.h>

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
    for (g_hash_table_iter_init(&each, earlier->series); g_hash_table_iter_next(&each, &name, &value);)
        record_set_series(record, name, ((Series *)value)->values, ((Series *)value)->rows,
                          ((Series *)value)->columns);
    for (g_hash_table_iter_init(&each, earlier->texts); g_hash_table_iter_next(&each, &name, &value);)
        record_set_text(record, name, value);
    g_array_append_vals(record->spans, earlier->spans->data, earlier->spans->len);
}

Record *record_without_pictures(const Record *record) {
    Record *copy = record_new(record->lesson, record->mode, &record->settings);
    memcpy(copy->device, record->device, sizeof copy->device);
    memcpy(copy->date, record->date, sizeof copy->date);
    copy->complete = record->complete;
    copy->ok = record->ok;
    copy->recorded = record->recorded;
    record_inherit(copy, record);
    return copy;
}

void record_set_figure(Record *record, const char *name, double value) {
    record_set_series(record, name, &value, 1, 1);
}

void record_set_series(Record *record, const char *name, const double *values, int rows, int columns) {
    size_t bytes = (size_t)rows * columns * sizeof *values;
    Series *series = g_malloc(sizeof *series + bytes);
    *series = (Series){rows, columns};
    if (bytes)
        memcpy(series->values, values, bytes);
    g_hash_table_insert(record->series, g_strdup(name), series);
}

void record_set_text(Record *record, const char *name, const char *text) {
    g_hash_table_insert(record->texts, g_strdup(name), g_utf8_make_valid(text, -1));
}

void record_set_picture(Record *record, const char *name, Picture *picture) {
    g_hash_table_insert(record->pictures, g_strdup(name), picture_ref(picture));
}

void record_add_span(Record *record, Span span) {
    span.lane = interned(span.lane);
    span.name = interned(span.name);
    g_array_append_val(record->spans, span);
}

double record_figure(const Record *record, const char *name) {
    return series_at(record_series(record, name), 0, 0);
}

const Series *record_series(const Record *record, const char *name) {
    static const Series empty = {0, 0};
    const Series *series = record ? g_hash_table_lookup(record->series, name) : NULL;
    return series ? series : &empty;
}

const char *record_text(const Record *record, const char *name) {
    const char *text = record ? g_hash_table_lookup(record->texts, name) : NULL;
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

ShortText numbered(const char *name, int number) {
    ShortText figure;
    g_snprintf(figure.text, sizeof figure.text, "%s.%d", name, number);
    return figure;
}
