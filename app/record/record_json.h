// A record as JSON, the way docs/formats.md describes it.
#pragma once

#include "app/record/record.h"

json_t *record_to_json(const Record *record);

// Marks it as recorded. A record of a lesson or mode that this release lacks is refused; any other
// failure is damage.
Record *record_from_json(const json_t *json, Error *error);

// Adds the record's rung to its lesson, if this build lacks it and the record describes it.
bool record_json_add_mode(const json_t *json);

// The name of a knob that the record has and the lesson lacks, or NULL.
const char *record_json_unknown_knob(const json_t *json, const Lesson *lesson);

const char *span_kind_name(SpanKind kind);
