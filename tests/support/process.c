#include <string.h>
#include <sys/wait.h>

#include "tests/support/support.h"

Result run_words(const char *const *words) {
    g_auto(GStrv) environment = g_environ_unsetenv(g_get_environ(), "DISPLAY");
    environment =
        g_environ_unsetenv(environment, "MAKEFLAGS"); // a make in a test is no part of the outer one
    for (; strchr(*words, '='); words++) {
        g_auto(GStrv) halves = g_strsplit(*words, "=", 2);
        environment = g_environ_setenv(environment, halves[0], halves[1], true);
    }
    char *out, *err;
    int status;
    GError *error = NULL;
    if (!g_spawn_sync(NULL, (char **)words, environment, G_SPAWN_SEARCH_PATH, NULL, NULL, &out, &err, &status,
                      &error))
        flunk("%s", error->message);
    return (Result){WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), keep(out, g_free),
                    keep(err, g_free)};
}

Result run_script(const char *script) {
    const char *whole = text_of("cd \"$1\"; petalscope() { \"$0\" \"$@\" --device cpu; }; %s", script);
    return run_command("bash", "-c", whole, program_path(), scratch("."));
}

// A sanitizer's report ends a program with status 1 too.
void assert_status(Result result, int status) {
    if (result.status != status || strstr(result.err, "Sanitizer") || strstr(result.err, "runtime error"))
        flunk("status %d, wanted %d\n%s%s", result.status, status, result.out, result.err);
}

int line_count(const char *text) {
    int count = 0;
    for (; (text = strchr(text, '\n')); text++)
        count++;
    return count;
}

static void release_json(void *json) {
    json_decref(json);
}

json_t *json_lines(const char *text) {
    json_t *rows = keep(json_array(), release_json);
    for (const char *end; (end = strchr(text, '\n')); text = end + 1) {
        json_error_t error;
        json_t *row = json_loadb(text, (size_t)(end - text), 0, &error);
        if (!json_is_object(row))
            flunk("not a JSON object (%s): %s", error.text, text);
        json_array_append_new(rows, row);
    }
    return rows;
}

json_t *field(json_t *rows, size_t row, const char *name) {
    json_t *value = json_object_get(json_array_get(rows, row), name);
    if (!value)
        flunk("row %zu has no '%s': %s", row, name, (char *)keep(json_dumps(rows, 0), free));
    return value;
}

const char *text_field(json_t *rows, size_t row, const char *name) {
    assert_true(json_is_string(field(rows, row, name)));
    return json_string_value(field(rows, row, name));
}

double number_field(json_t *rows, size_t row, const char *name) {
    assert_true(json_is_number(field(rows, row, name)));
    return json_number_value(field(rows, row, name));
}
