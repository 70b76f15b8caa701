#include "app/present/export/figure_csv.h"

#include <string.h>

#include "base/rows.h"

static void add_line(GString *csv, const Record *record, const char *name, int row, const char *column,
                     double value) {
    g_autofree char *device = csv_text(record->device), *quoted = csv_text(name);
    if (isfinite(value))
        g_string_append_printf(csv, "%s,%s,%s,%s,%s,%d,%s,%.9g\n", record->lesson->name,
                               record->lesson->modes[record->mode].name,
                               record->recorded ? "recorded" : "measured", device, quoted, row, column,
                               value);
}

static void add_record(GString *csv, const Record *record, bool in_full) {
    g_autoptr(GList) names = g_list_sort(g_hash_table_get_keys(record->series), (GCompareFunc)strcmp);
    for (GList *name = names; name; name = name->next) {
        const Series *series = g_hash_table_lookup(record->series, name->data);
        int count = series->rows * series->columns;
        for (int i = 0; (in_full || count == 1) && i < count; i++)
            add_line(csv, record, name->data, i / series->columns, format_round(i % series->columns).text,
                     series->values[i]);
    }
    for (unsigned i = 0; in_full && i < record->spans->len; i++) {
        Span span = g_array_index(record->spans, Span, i);
        g_autofree char *name = g_strconcat(span.lane, ": ", span.name, NULL);
        add_line(csv, record, name, (int)i, "start_ms", span.start_ms);
        add_line(csv, record, name, (int)i, "end_ms", span.end_ms);
    }
}

GBytes *figure_csv(const Scene *scene) {
    GString *csv = g_string_new("lesson,mode,source,device,name,row,column,value\n");
    for (int mode = 0; !scene->state->on_card && mode < scene->lesson->mode_count; mode++)
        if (scene->rungs[mode])
            add_record(csv, scene->rungs[mode],
                       mode == scene->mode || record_series(scene->rungs[mode], figure_sweep)->rows > 0);
    return g_string_free_to_bytes(csv);
}
