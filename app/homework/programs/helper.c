#include "app/homework/programs/helper.h"

#include <glib.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "app/homework/verdict.h"
#include "base/format.h"
#include "base/log.h"
#include "base/rows.h"

enum { LEAST_WORDS = 9 };

static unsigned number_of(const char *word) {
    return (unsigned)g_ascii_strtoull(word, NULL, 10);
}

Helper helper_start(int argc, char **argv) {
    if (argc < LEAST_WORDS || !exercise_named(argv[3])) {
        complain("%s is a helper of `petalscope try` and `petalscope check`", argv[0]);
        exit(STATUS_USAGE);
    }
    Helper helper = {.step = argv[1],
                     .trust = g_str_equal(argv[2], "trust"),
                     .exercise = exercise_named(argv[3]),
                     .launch = {{number_of(argv[4]), number_of(argv[5])},
                                {number_of(argv[6]), number_of(argv[7])},
                                number_of(argv[8])},
                     .gpu = argc > LEAST_WORDS ? (int)number_of(argv[LEAST_WORDS]) : 0,
                     .report = fopen("report", "we")};
    if (!helper.report) {
        perror("petalscope: report");
        exit(STATUS_FAILED);
    }
    return helper;
}

void helper_report(const Helper *helper, json_t *line) {
    if (json_dumpf(line, helper->report, JSON_COMPACT) != 0 || fputc('\n', helper->report) == EOF ||
        fflush(helper->report) != 0) {
        complain("cannot write the report");
        exit(STATUS_FAILED);
    }
    json_decref(line);
}

void helper_give_up(const Helper *helper, const Error *error) {
    helper_report(helper, json_pack("{so}", "failure", json_text(error->text)));
    exit(STATUS_FAILED);
}

json_t *size_json(const Trial *trial) {
    if (trial->size_count == 1)
        return json_sprintf("n = %s", format_count(trial->sizes[0]).text);
    bool is_picture = trial->exercise->input_element == ELEMENT_BYTE;
    return json_sprintf(is_picture ? "width = %d, height = %d" : "rows = %d, cols = %d", trial->sizes[0],
                        trial->sizes[1]);
}

static double value_at(const void *array, Element element, size_t index) {
    if (element == ELEMENT_FLOAT)
        return ((const float *)array)[index];
    return element == ELEMENT_BYTE ? ((const uint8_t *)array)[index] : ((const unsigned *)array)[index];
}

static char state_of(const Trial *trial, const void *output, size_t index) {
    Element element = trial->exercise->output_element;
    double value = value_at(output, element, index);
    if (value == value_at(trial->expected, element, index))
        return ELEMENT_RIGHT;
    bool is_poison = isnan(value) || (element == ELEMENT_BYTE && value == trial_first_byte(trial));
    return is_poison ? ELEMENT_POISON : ELEMENT_WRONG;
}

static char *element_name(const Trial *trial, size_t index) {
    const char *array = trial->exercise->arrays[trial->exercise->inputs];
    size_t columns = (size_t)trial->output_shape.columns;
    return trial->output_shape.rows > 1
               ? g_strdup_printf("row %zu, column %zu of %s[]", index / columns, index % columns, array)
               : g_strdup_printf("%s[%zu]", array, index);
}

json_t *wrong_output_json(const Trial *trial, const void *output) {
    size_t count = shape_elements(trial->output_shape), wrong = 0, first = 0;
    g_autofree char *map = g_malloc0(count + 1);
    for (size_t i = 0; i < count; i++) {
        map[i] = state_of(trial, output, i);
        if (map[i] != ELEMENT_RIGHT && wrong++ == 0)
            first = i;
    }
    if (wrong == 0)
        return NULL;
    Element element = trial->exercise->output_element;
    double value = value_at(output, element, first);
    int digits = element == ELEMENT_FLOAT ? 9 : 10;
    g_autofree char *name = element_name(trial, first),
                    *found = isnan(value) ? g_strdup("NaN") : g_strdup_printf("%.*g", digits, value),
                    *tally = g_strdup_printf("%s of %s elements %s wrong: ", format_count((double)wrong).text,
                                             format_count((double)count).text, wrong == 1 ? "is" : "are");
    json_t *message = json_sprintf("%s%s is %s, and should be %.*g", count > 1 ? tally : "", name, found,
                                   digits, value_at(trial->expected, element, first));
    return json_pack("{ss so so ss* si si}", "kind", "wrong", "message", message, "size", size_json(trial),
                     "map", count <= MOST_MAPPED_ELEMENTS ? map : NULL, "rows", trial->output_shape.rows,
                     "columns", trial->output_shape.columns);
}
