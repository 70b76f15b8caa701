// A record is all that one measurement of one mode found, as plain data. Whoever measures fills it. Once
// it is shared it never changes, so any thread may read it.
#pragma once

#include "app/record/figures.h"
#include "app/record/knob.h"
#include "app/record/mode.h"
#include "app/record/span.h"
#include "base/picture.h"
#include "base/stats.h"

typedef struct Lesson Lesson;

// Numbers in rows of `columns`. A figure is a series of one.
typedef struct {
    int rows, columns;
    const char *unit; // interned
    double values[];
} Series;

typedef struct {
    const Lesson *lesson;
    int mode;
    Settings settings;
    char device[96], date[16];
    json_t *head;  // of its rung's file, which has the labels; NULL in an old recording
    Source source; // the code that was measured; its text is NULL in an old recording
    struct {
        const char *cpu, *gpu, *toolkit; // interned; NULL where there was none, or it is not known
    } machine;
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

// Says that this build's rung is being measured on this machine today.
typedef struct Machine Machine;
void record_stamp(Record *record, const Machine *machine);

// Sets median_ms, spread and samples.
void record_set_summary(Record *record, Summary summary);

// Sets n_used, and a note that says why if it is less than was asked for.
void record_set_size_used(Record *record, double asked, double used, const char *why);

// Starts from all that an earlier record found, except its pictures.
void record_inherit(Record *record, const Record *earlier);

// A copy that is small enough to keep.
Record *record_without_pictures(const Record *record);

void record_set_figure(Record *record, const Figure *figure, double value);
void record_set_series(Record *record, const Figure *figure, const double *values, int rows, int columns);
void record_set_text(Record *record, const Figure *figure, const char *text);
void record_set_picture(Record *record, const char *name, Picture *picture);
void record_add_span(Record *record, Span span);

// Readers take a NULL record too. What is missing reads as NaN, an empty series, "" or NULL.
double record_figure(const Record *record, const Figure *figure);
const Series *record_series(const Record *record, const Figure *figure);
const char *record_text(const Record *record, const Figure *figure);
Picture *record_picture(const Record *record, const char *name);

// Whether its rung ran the kernel for GPUs that have tensor cores but no wgmma.
static inline bool used_mma_sync(const Record *record) {
    return g_str_equal(record_text(record, figure_tensor_instruction), "mma.sync");
}

// NaN outside the series.
double series_at(const Series *series, int row, int column);

// A value that is used as an index, forced into 0 to count - 1: a recording can hold anything.
int series_index(const Series *series, int row, int column, int count);

// Reading alone can beat the device copy by a little. Beyond that, the data never came from memory.
static inline bool record_is_cached(const Record *record) {
    return record_figure(record, figure_gb_per_s) > 1.15 * record_figure(record, figure_copy_gb_per_s);
}
