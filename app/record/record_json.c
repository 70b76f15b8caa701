#include "app/record/record_json.h"

#include <string.h>

#include "app/record/lesson.h"

enum { MAX_SPANS = 100000, MAX_SERIES_VALUES = 1 << 20, MAX_TEXT_BYTES = 1 << 16, MAX_NAME_BYTES = 200 };

const char *span_kind_name(SpanKind kind) {
    static const char *const names[SPAN_KINDS] = {"to-gpu", "kernel",    "to-cpu", "cpu-work",
                                                  "wait",   "host-call", "fault",  "peer"};
    return names[kind];
}

static json_t *number_json(double value) {
    if (!isfinite(value))
        return json_null();
    return value == floor(value) && fabs(value) < 1e15 ? json_integer((json_int_t)value) : json_real(value);
}

static void add_series(json_t *figures, json_t *all_series, const char *name, const Series *series) {
    if (series->rows == 1 && series->columns == 1) {
        json_object_set_new(figures, name, number_json(series->values[0]));
        return;
    }
    json_t *values = json_array();
    for (int i = 0; i < series->rows * series->columns; i++)
        json_array_append_new(values, number_json(series->values[i]));
    json_object_set_new(all_series, name, json_pack("{si so}", "columns", series->columns, "values", values));
}

static json_t *units_json(const Record *record) {
    json_t *units = json_object();
    GHashTableIter each;
    void *name, *series;
    for (g_hash_table_iter_init(&each, record->series); g_hash_table_iter_next(&each, &name, &series);)
        if (*((const Series *)series)->unit)
            json_object_set_new(units, name, json_string(((const Series *)series)->unit));
    return units;
}

// What lets a build draw the record without knowing its rung. A record from an old file has only some of it.
static json_t *with_description(json_t *json, const Record *record) {
    const Source *source = &record->source;
    json_object_set_new(json, "units", units_json(record));
    if (record->head)
        json_object_set(json, "rung", record->head);
    if (source->text)
        json_object_set_new(json, "source",
                            json_pack("{ss si ss ss}", "path", source->path, "first_line", source->first_line,
                                      "text", source->text, "hash", source->hash));
    if (record->machine.cpu)
        json_object_set_new(json, "machine",
                            json_pack("{ss ss* ss*}", "cpu", record->machine.cpu, "gpu", record->machine.gpu,
                                      "toolkit", record->machine.toolkit));
    return json;
}

json_t *record_to_json(const Record *record) {
    json_t *figures = json_object(), *series = json_object(), *texts = json_object(), *spans = json_array();
    GHashTableIter each;
    void *name, *value;
    for (g_hash_table_iter_init(&each, record->series); g_hash_table_iter_next(&each, &name, &value);)
        add_series(figures, series, name, value);
    for (g_hash_table_iter_init(&each, record->texts); g_hash_table_iter_next(&each, &name, &value);)
        json_object_set_new(texts, name, json_string(value));
    for (unsigned i = 0; i < record->spans->len; i++) {
        Span span = g_array_index(record->spans, Span, i);
        json_array_append_new(spans, json_pack("[sssoo]", span_kind_name(span.kind), span.lane, span.name,
                                               number_json(span.start_ms), number_json(span.end_ms)));
    }
    g_autofree char *device = g_utf8_make_valid(record->device, -1);
    json_t *json = json_pack("{ss ss so ss ss sb so so so so}", "lesson", record->lesson->name, "mode",
                             record->lesson->modes[record->mode].name, "knobs",
                             lesson_settings_json(record->lesson, &record->settings), "device", device,
                             "date", record->date, "ok", record->ok, "figures", figures, "series", series,
                             "texts", texts, "spans", spans);
    return json ? with_description(json, record) : NULL;
}

// A knob that the file lacks is newer than the file, and has its default.
static bool read_knobs(const Lesson *lesson, const json_t *knobs, Settings *settings, Error *error) {
    *settings = lesson_defaults(lesson);
    for (int k = 0; k < lesson->knob_count; k++) {
        const Knob *knob = &lesson->knobs[k];
        const json_t *given = json_object_get(knobs, knob->name);
        g_autofree char *number =
            json_is_number(given) ? g_strdup_printf("%.17g", json_number_value(given)) : NULL;
        const char *text = number ? number : json_is_string(given) ? json_string_value(given) : "";
        if (given && !knob_parse(knob, text, &settings->value[k], error))
            return false;
    }
    return true;
}

const char *record_json_unknown_knob(const json_t *json, const Lesson *lesson) {
    const char *name;
    const json_t *value;
    json_object_foreach(json_object_get(json, "knobs"), name, value) {
        if (lesson_knob_index(lesson, name) < 0)
            return name;
    }
    return NULL;
}

static bool read_number(const json_t *json, double *value) {
    *value = json_is_number(json) ? json_number_value(json) : NAN;
    return json_is_null(json) || fabs(*value) < 1e100;
}

// Where the record gives no unit, this build's stands in.
static Figure figure_in(const json_t *record, const char *name) {
    const char *unit = json_string_value(json_object_get(json_object_get(record, "units"), name));
    if (unit && strlen(unit) <= MAX_NAME_BYTES)
        return (Figure){name, unit};
    return figure_named(name) ? *figure_named(name) : (Figure){name, ""};
}

static bool read_series(Record *record, Figure figure, const json_t *json) {
    const json_t *values = json_object_get(json, "values");
    json_int_t columns = json_integer_value(json_object_get(json, "columns"));
    size_t count = json_array_size(values);
    if (!json_is_array(values) || columns < 1 || columns > MAX_SERIES_VALUES || count > MAX_SERIES_VALUES ||
        count % (size_t)columns != 0)
        return false;
    g_autofree double *numbers = g_new(double, count);
    for (size_t i = 0; i < count; i++)
        if (!read_number(json_array_get(values, i), &numbers[i]))
            return false;
    record_set_series(record, &figure, numbers, (int)(count / (size_t)columns), (int)columns);
    return true;
}

static bool read_span(Record *record, json_t *json) {
    Span span = {0};
    const char *kind;
    if (json_unpack(json, "[sssFF]", &kind, &span.lane, &span.name, &span.start_ms, &span.end_ms) != 0)
        return false;
    while (span.kind < SPAN_KINDS && strcmp(kind, span_kind_name(span.kind)) != 0)
        span.kind++;
    if (span.kind == SPAN_KINDS ||
        !(span.start_ms >= 0 && span.end_ms >= span.start_ms && span.end_ms < 1e9) ||
        strlen(span.lane) > MAX_NAME_BYTES || strlen(span.name) > MAX_NAME_BYTES)
        return false;
    record_add_span(record, span);
    return true;
}

static bool read_contents(Record *record, const json_t *json, Error *error) {
    const char *name;
    json_t *value, *spans = json_object_get(json, "spans");
    double figure;
    json_object_foreach(json_object_get(json, "figures"), name, value) {
        if (!read_number(value, &figure))
            return fail(error, "the figure '%.40s' is no number", name);
        record_set_figure(record, (const Figure[]){figure_in(json, name)}, figure);
    }
    json_object_foreach(json_object_get(json, "series"), name, value) {
        if (!read_series(record, figure_in(json, name), value))
            return fail(error, "the series '%.40s' is not whole rows of numbers", name);
    }
    json_object_foreach(json_object_get(json, "texts"), name, value) {
        if (!json_is_string(value) || json_string_length(value) > MAX_TEXT_BYTES)
            return fail(error, "the text '%.40s' is no string, or too long", name);
        record_set_text(record, &(Figure){name}, json_string_value(value));
    }
    for (size_t i = 0; i < json_array_size(spans); i++)
        if (i == MAX_SPANS || !read_span(record, json_array_get(spans, i)))
            return fail(error,
                        i == MAX_SPANS ? "it has over %zu spans"
                                       : "span %zu is not [kind, lane, name, start, end]",
                        i + (i < MAX_SPANS));
    return true;
}

static const char *short_text_in(const json_t *object, const char *key) {
    const json_t *text = json_object_get(object, key);
    return json_is_string(text) && json_string_length(text) <= MAX_NAME_BYTES
               ? interned(json_string_value(text))
               : NULL;
}

// All of it is optional, and a part that is not understood is left out, as any unknown field is.
static void read_description(Record *record, const json_t *json) {
    const json_t *source = json_object_get(json, "source"), *machine = json_object_get(json, "machine");
    const json_t *text = json_object_get(source, "text");
    json_t *head = json_object_get(json, "rung");
    record->head = json_is_object(head) ? json_incref(head) : NULL;
    const char *path = short_text_in(source, "path"), *hash = short_text_in(source, "hash");
    if (path && hash && json_is_string(text) && json_string_length(text) <= MAX_TEXT_BYTES) {
        json_int_t first_line = json_integer_value(json_object_get(source, "first_line"));
        record->source = (Source){path, interned(json_string_value(text)), hash,
                                  (int)CLAMP(first_line, 1, MAX_TEXT_BYTES)};
    }
    record->machine.cpu = short_text_in(machine, "cpu");
    record->machine.gpu = short_text_in(machine, "gpu");
    record->machine.toolkit = short_text_in(machine, "toolkit");
}

bool record_json_add_mode(const json_t *json) {
    const char *lesson = short_text_in(json, "lesson"), *name = short_text_in(json, "mode");
    json_t *head = json_object_get(json, "rung");
    Error ignored; // the record is then passed over, with a warning
    return lesson && name && json_is_object(head) && lesson_index(lesson) >= 0 &&
           lesson_add_recorded_mode(lesson_index(lesson), name, head, &ignored);
}

Record *record_from_json(const json_t *json, Error *error) {
    const char *lesson_name, *mode_name, *device, *date;
    json_t *knobs, *parts[4];
    int ok;
    json_error_t failure;
    if (json_unpack_ex((json_t *)json, &failure, 0, "{ss ss so ss ss sb so so so so}", "lesson", &lesson_name,
                       "mode", &mode_name, "knobs", &knobs, "device", &device, "date", &date, "ok", &ok,
                       "figures", &parts[0], "series", &parts[1], "texts", &parts[2], "spans",
                       &parts[3]) != 0) {
        fail(error, "%s", failure.text);
        return NULL;
    }
    int index = lesson_index(lesson_name),
        mode = index < 0 ? -1 : lesson_mode_index(lesson_at(index), mode_name);
    Settings settings;
    if (mode < 0) {
        refuse(error, "this release has no %.40s / %.40s", lesson_name, mode_name);
        return NULL;
    }
    if (!json_is_object(knobs) || !json_is_object(parts[0]) || !json_is_object(parts[1]) ||
        !json_is_object(parts[2]) || !json_is_array(parts[3])) {
        fail(error, "its knobs, figures, series and texts must be objects, and its spans an array");
        return NULL;
    }
    if (!read_knobs(lesson_at(index), knobs, &settings, error))
        return NULL;
    g_autoptr(Record) record = record_new(lesson_at(index), mode, &settings);
    g_strlcpy(record->device, device, sizeof record->device);
    g_strlcpy(record->date, date, sizeof record->date);
    record->ok = ok;
    record->recorded = record->complete = true;
    read_description(record, json);
    return read_contents(record, json, error) ? g_steal_pointer(&record) : NULL;
}
