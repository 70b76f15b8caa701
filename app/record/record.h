// A record is all that one measurement of one mode found, as plain data. Whoever measures fills it. Once
// it is shared it never changes, so any thread may read it.
#pragma once

#include "app/record/knob.h"
#include "base/picture.h"
#include "kernels/trace/trace.h"

typedef struct Lesson Lesson;

typedef struct {
    SpanKind kind;
    const char *lane, *name; // interned
    double start_ms, end_ms;
} Span;

// Numbers in rows of `columns`. A figure is a series of one.
typedef struct {
    int rows, columns;
    double values[];
} Series;

typedef struct {
    const Lesson *lesson;
    int mode;
    Settings settings;
    char device[96], date[16];
    bool complete; // enough for a slide: nothing in it is still filling up
    bool ok;       // the check's verdict
    bool recorded; // read from a recording
    bool refused;  // the problem is only that these knobs ask too much
    char *problem; // why nothing could be measured, or NULL
    GArray *spans;
    GHashTable *series, *texts, *pictures;
} Record;

Record *record_new(const Lesson *lesson, int mode, const Settings *settings);
Record *record_ref(Record *record);
void record_unref(Record *record);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Record, record_unref)

// Starts from all that an earlier record found, except its pictures.
void record_inherit(Record *record, const Record *earlier);

// A copy that is small enough to keep.
Record *record_without_pictures(const Record *record);

void record_set_figure(Record *record, const char *name, double value);
void record_set_series(Record *record, const char *name, const double *values, int rows, int columns);
void record_set_text(Record *record, const char *name, const char *text);
void record_set_picture(Record *record, const char *name, Picture *picture);
void record_add_span(Record *record, Span span);

// Readers take a NULL record too. What is missing reads as NaN, an empty series, "" or NULL.
double record_figure(const Record *record, const char *name);
const Series *record_series(const Record *record, const char *name);
const char *record_text(const Record *record, const char *name);
Picture *record_picture(const Record *record, const char *name);

// NaN outside the series.
double series_at(const Series *series, int row, int column);

// A value that is used as an index, forced into 0 to count - 1: a recording can hold anything.
int series_index(const Series *series, int row, int column, int count);

// "links" and 2 give "links.2".
ShortText numbered(const char *name, int number);
