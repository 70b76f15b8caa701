// Writes rows to standard output as a table, as JSON lines or as CSV. A row is a JSON object.
#pragma once

#include <jansson.h>
#include <stdbool.h>

typedef enum { ROWS_TABLE, ROWS_JSON, ROWS_CSV, ROWS_BLOCKS /* for long texts: a line a field */ } RowFormat;

typedef struct Rows Rows;

// JSON gets whole rows. The other two get `columns`, which ends with NULL and must outlive the writer;
// a table leaves out a column that no row fills.
Rows *rows_open(RowFormat format, const char *const *columns);

// Takes the row. JSON and CSV are written at once, and a table when it is closed.
void rows_add(Rows *rows, json_t *row);
void rows_close(Rows *rows);

// A JSON string from bytes that need not be UTF-8.
json_t *json_text(const char *text);

// Quoted if need be, and never a formula. Free it.
char *csv_text(const char *text);

// The text of an object's field, or "" where it has none.
const char *json_field_text(const json_t *object, const char *name);

// A whole number is written as one, and NaN as null.
json_t *json_figure(double value);

// Sets the field unless the value is NaN.
void json_set_figure(json_t *row, const char *name, double value);
