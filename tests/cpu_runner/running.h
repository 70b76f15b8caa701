// How a test runs a fixture. The runner's hooks clash with real sanitizers, so it has a program of its own.
#pragma once

#include "tests/support/support.h"

// The fixture's name, then its options. main.cu lists them, and what the result holds.
#define run_fixture(...) results_of(run_command(fixtures_path(), __VA_ARGS__))

static inline const char *fixtures_path(void) {
    skip_without_cpu_runner();
    return text_of("%s/petalscope-cpu-fixtures", (char *)keep(g_path_get_dirname(program_path()), g_free));
}

static inline json_t *results_of(Result result) {
    assert_status(result, 0);
    return json_array_get(json_lines(result.out), 0);
}

static inline const char *text_in(json_t *object, const char *name) {
    const char *text = json_string_value(json_object_get(object, name));
    if (!text)
        flunk("there is no text called '%s'", name);
    return text;
}

static inline double number_in(json_t *object, const char *name) {
    if (!json_is_number(json_object_get(object, name)))
        flunk("there is no number called '%s'", name);
    return json_number_value(json_object_get(object, name));
}

static inline void assert_right(json_t *results, const char *what) {
    json_t *problem = json_object_get(results, "problem");
    if (!json_is_null(problem)) {
        json_t *place = json_object_get(problem, "place");
        flunk("%s: %s:%g: %s", what, text_in(place, "file"), number_in(place, "line"),
              text_in(problem, "message"));
    }
    if (!json_is_true(json_object_get(results, "right")))
        flunk("%s gives the wrong result", what);
    assert_string_equal(text_in(results, "cuda_error"), "cudaSuccess");
}
