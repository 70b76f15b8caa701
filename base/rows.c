#include "base/rows.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/log.h"

// A failed write leaves its mark on stdout, which main checks once at the end.
struct Rows {
    RowFormat format;
    const char *const *columns;
    json_t *held; // a table's rows
};

json_t *json_text(const char *text) {
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    return json_string(valid);
}

const char *json_field_text(const json_t *object, const char *name) {
    const char *text = json_string_value(json_object_get(object, name));
    return text ? text : "";
}

json_t *json_figure(double value) {
    if (!isfinite(value))
        return json_null();
    return value == floor(value) && fabs(value) < 1e15 ? json_integer((json_int_t)value) : json_real(value);
}

void json_set_figure(json_t *row, const char *name, double value) {
    if (isfinite(value))
        json_object_set_new(row, name, json_figure(value));
}

static char *cell_text(const json_t *value, RowFormat format) {
    if (json_is_string(value))
        return format == ROWS_TABLE ? printable(json_string_value(value))
                                    : g_strdup(json_string_value(value));
    if (json_is_integer(value))
        return g_strdup_printf("%" JSON_INTEGER_FORMAT, json_integer_value(value));
    if (json_is_real(value)) {
        double number = json_real_value(value);
        return g_strdup_printf(format == ROWS_CSV ? "%.6g" : fabs(number) < 1000 ? "%.3g" : "%.0f", number);
    }
    if (json_is_boolean(value))
        return g_strdup(json_is_true(value) ? "true" : "false");
    if (json_is_null(value))
        return g_strdup(format == ROWS_TABLE ? "(unknown)" : "");
    GString *pairs = g_string_new(NULL);
    const char *key;
    json_t *member;
    json_object_foreach((json_t *)value, key, member) {
        g_autofree char *text = cell_text(member, format);
        g_string_append_printf(pairs, "%s%s=%s", pairs->len ? " " : "", key, text);
    }
    return g_string_free(pairs, false);
}

// A spreadsheet runs text that starts like a formula, unless an apostrophe comes first.
char *csv_text(const char *text) {
    g_autoptr(GString) cell = g_string_new(text);
    if (*text && strchr("=+-@\t\r", *text))
        g_string_prepend_c(cell, '\'');
    g_string_replace(cell, "\"", "\"\"", 0);
    return g_strdup_printf(strpbrk(text, ",\"\r\n") ? "\"%s\"" : "%s", cell->str);
}

static void write_csv_cell(const json_t *value) {
    g_autofree char *text = cell_text(value, ROWS_CSV), *cell = csv_text(text);
    fputs(json_is_number(value) ? text : cell, stdout);
}

static void write_block(const Rows *rows, const json_t *row) {
    for (int c = 0; rows->columns[c]; c++) {
        g_autofree char *text = cell_text(json_object_get(row, rows->columns[c]), ROWS_TABLE);
        if (c == 0)
            puts(text);
        else if (*text)
            printf("    %-8s %s\n", rows->columns[c], text);
    }
}

Rows *rows_open(RowFormat format, const char *const *columns) {
    Rows *rows = g_new(Rows, 1);
    *rows = (Rows){format, columns, json_array()};
    for (int c = 0; format == ROWS_CSV && columns[c]; c++)
        printf("%s%c", columns[c], columns[c + 1] ? ',' : '\n');
    return rows;
}

void rows_add(Rows *rows, json_t *row) {
    if (rows->format == ROWS_TABLE) {
        json_array_append_new(rows->held, row);
        return;
    }
    if (rows->format == ROWS_BLOCKS)
        write_block(rows, row);
    if (rows->format == ROWS_JSON) {
        json_dumpf(row, stdout, JSON_REAL_PRECISION(6));
        putchar('\n');
    }
    for (int c = 0; rows->format == ROWS_CSV && rows->columns[c]; c++) {
        write_csv_cell(json_object_get(row, rows->columns[c]));
        putchar(rows->columns[c + 1] ? ',' : '\n');
    }
    fflush(stdout);
    json_decref(row);
}

static long width_on_terminal(const char *text) {
    long width = 0;
    for (; *text; text = g_utf8_next_char(text))
        width +=
            g_unichar_iszerowidth(g_utf8_get_char(text)) ? 0 : 1 + g_unichar_iswide(g_utf8_get_char(text));
    return width;
}

// The heading is line 0.
static void append_column(const Rows *rows, const char *name, GPtrArray *lines) {
    g_autoptr(GPtrArray) cells = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(cells, g_strdup(name));
    bool filled = false, numbers = false;
    long width = (long)strlen(name);
    for (size_t r = 0; r < json_array_size(rows->held); r++) {
        const json_t *value = json_object_get(json_array_get(rows->held, r), name);
        g_ptr_array_add(cells, cell_text(value, ROWS_TABLE));
        width = MAX(width, width_on_terminal(cells->pdata[r + 1]));
        filled = filled || value;
        numbers = numbers || json_is_number(value);
    }
    for (unsigned i = 0; filled && i < cells->len; i++) {
        int padding = (int)(width - width_on_terminal(cells->pdata[i]));
        g_string_append_printf(lines->pdata[i], "%*s%s%*s  ", numbers ? padding : 0, "",
                               (char *)cells->pdata[i], numbers ? 0 : padding, "");
    }
}

void rows_close(Rows *rows) {
    g_autoptr(GPtrArray) lines = g_ptr_array_new();
    for (size_t i = 0; json_array_size(rows->held) > 0 && i <= json_array_size(rows->held); i++)
        g_ptr_array_add(lines, g_string_new(NULL));
    for (int c = 0; rows->columns[c]; c++)
        append_column(rows, rows->columns[c], lines);
    for (unsigned i = 0; i < lines->len; i++) {
        g_autofree char *line = g_string_free(lines->pdata[i], false);
        puts(g_strchomp(line));
    }
    json_decref(rows->held);
    g_free(rows);
}
