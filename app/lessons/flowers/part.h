// The part of a request that a rung shrinks. The `shrinks:` of its head names it.
#pragma once

#include "app/lessons/flowers/flowers.h"
#include "app/screen/scene.h"

typedef enum {
    PART_WHOLE, // for a rung that names none
    PART_ALLOCATING,
    PART_DRAWING,
    PART_FILTER,
    PART_UPLOAD,
    PART_GAPS,
    PART_LAUNCHING,
    PART_MATCH,
    PART_WAKING,
    PART_VERIFY,
    PART_RESULT,
    PART_PHOTOS,
    PARTS
} Part;

// What the time of a part is: two short lines, and the same within a sentence.
typedef struct {
    const char *key, *name, *detail, *phrase;
} PartWords;

// The rung before, and the chosen one. Both are from one machine. Either record may be NULL, and either time
// NaN.
typedef struct {
    Part part;
    const PartWords *words;
    const Record *before, *after;
    double before_ms, after_ms;
} Change;

Change flowers_change(const Scene *scene);

// The part's time in one of the two records, in the unit that suits the longer.
ShortText change_format(const Change *change, const Record *record);

// The longest of both records' lone latencies.
double change_slowest_ms(const Change *change);

// Whether the part has shrunk by more than its own noise.
bool change_has_shrunk(const Change *change);

// Whether the rung saves a wait that belongs to no stage, so that whole requests are compared.
static inline bool part_is_a_wait(Part part) {
    return part == PART_ALLOCATING || part == PART_DRAWING;
}

// Whether the part is the kernels of one stage.
static inline bool part_is_one_stage(Part part) {
    return part == PART_FILTER || part == PART_MATCH || part == PART_VERIFY || part == PART_PHOTOS;
}

// Whether the rung has an index, but the database is too small for it to be used.
bool change_leaves_index_unused(const Change *change);

// Whether the part covers that stage. STAGES stands for the time outside them all.
bool part_covers(Part part, Stage stage);

// A stage's time, or with STAGES the time outside them all. It is 0 where it was not measured.
double stage_ms_of(const Record *record, Stage stage);
double all_stages_ms(const Record *record);

// The Spans of the record's traced run that show the part, with the first at 0.
GArray *part_spans(Part part, const Record *record);

static inline bool span_is_of_cpu(const Span *span) {
    return g_str_equal(span->lane, "CPU");
}

// Waste has a colour of its own.
Ink part_span_ink(const Span *span);

// part_bars.c. One request as a bar of its stages, in which those that the part covers stand out.
void draw_request_bar(Canvas *canvas, Rect bar, const Record *record, Part part);

// The part alone, in one of the two records.
void draw_part_bar(Canvas *canvas, Rect bar, const Change *change, const Record *record);

// The part alone, before and after, on two lines. A rung that names no part gets one request, stage by stage.
void draw_change_in_brief(Canvas *canvas, Rect box, const Change *change);
