#include "app/homework/step.h"

#include <math.h>
#include <string.h>

#include "app/homework/sandbox.h"
#include "base/child.h"
#include "base/rows.h"

enum { MOST_REPORT_BYTES = 4 << 20, MOST_LINE = 1 << 20 };

void step_result_clear(StepResult *result) {
    json_decref(result->report);
    if (result->output)
        g_string_free(result->output, true);
}

char *step_read(const Checking *checking, const char *name) {
    g_autofree char *path = g_build_filename(checking->folder, name, NULL), *bytes = NULL;
    size_t length;
    return g_file_get_contents(path, &bytes, &length, NULL)
               ? g_utf8_make_valid(bytes, (gssize)MIN(length, MOST_REPORT_BYTES))
               : g_strdup("");
}

bool step_write(const Checking *checking, const char *name, const char *text, Error *error) {
    g_autofree char *path = g_build_filename(checking->folder, name, NULL);
    g_autoptr(GError) failure = NULL;
    return g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_NONE, 0600, &failure) ||
           fail(error, "%s", failure->message);
}

static json_t *read_report(const Checking *checking) {
    g_autofree char *text = step_read(checking, "report");
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    json_t *report = json_object();
    for (char **line = lines; *line; line++) {
        json_auto_t *fields = json_loads(*line, 0, NULL);
        if (json_is_object(fields))
            json_object_update(report, fields);
    }
    return report;
}

bool step_run(const Checking *checking, const char *helper, const char *step, StepResult *result,
              Error *error) {
    // Any other variable might hold a secret of the marker's.
    static const char *const inherited[] = {"LD_LIBRARY_PATH",        "CUDA_VISIBLE_DEVICES",
                                            "CUDA_DEVICE_ORDER",      "PETALSCOPE_NO_CUPTI",
                                            "PETALSCOPE_NO_LANDLOCK", NULL};
    const LaunchShape *launch = &checking->verdict->launch;
    g_autofree char *found = helper_path(helper), *path = found ? g_canonicalize_filename(found, NULL) : NULL;
    if (!path)
        return fail(error, "%s is missing; run make again", helper);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, path, step, checking->trust ? "trust" : "confine",
                            checking->verdict->exercise->name, NULL);
    const unsigned numbers[] = {launch->block[0], launch->block[1],     launch->tile[0],
                                launch->tile[1],  launch->shared_bytes, (unsigned)checking->gpu};
    for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++) {
        g_autofree char *word = g_strdup_printf("%u", numbers[i]);
        g_strv_builder_add(builder, word);
    }
    g_auto(GStrv) words = g_strv_builder_end(builder);
    Child child = {.words = (const char *const *)words,
                   .patience_s = MOST_WALL_S,
                   .cancel = checking->cancel,
                   .folder = checking->folder,
                   .inherited = inherited,
                   .output_is_no_progress = true};
    result->output = g_string_new(NULL);
    if (!child_run(child, result->output, &result->status, error)) {
        result->timed_out = result->status != 0 && !cancel_raised(checking->cancel);
        if (!result->timed_out)
            return false;
    }
    result->report = read_report(checking);
    const char *failure = json_field_text(result->report, "failure");
    return !*failure || fail(error, "%s", failure);
}

double report_number(const json_t *object, const char *name) {
    return fmin(fmax(json_number_value(json_object_get(object, name)), 0), 0x1p53);
}

static int small_number(const json_t *object, const char *name) {
    return (int)fmin(report_number(object, name), MOST_LINE);
}

static void take_map(const json_t *problem, Mistake *mistake) {
    Shape shape = {small_number(problem, "rows"), small_number(problem, "columns")};
    const char *map = json_field_text(problem, "map");
    if (!*map || strlen(map) != shape_elements(shape) || shape_elements(shape) > MOST_MAPPED_ELEMENTS)
        return;
    mistake->map = g_strdup(map);
    mistake->map_shape = shape;
}

bool report_take_problem(const json_t *report, Verdict *verdict) {
    const json_t *problem = json_object_get(report, "problem"), *access = json_object_get(problem, "access");
    if (!problem)
        return true;
    ProblemKind kind = problem_named(json_field_text(problem, "kind"));
    if (kind == PROBLEM_NONE)
        kind = PROBLEM_WRONG;
    verdict_set_mistake(verdict, kind, 0, "%s", json_field_text(problem, "message"));
    Mistake *mistake = &verdict->mistake;
    g_strlcpy(mistake->size, json_field_text(problem, "size"), sizeof mistake->size);
    mistake->place = (ThreadPlace){small_number(problem, "line"), small_number(problem, "thread"),
                                   small_number(problem, "block")};
    mistake->other = (ThreadPlace){small_number(problem, "other_line"), small_number(problem, "other_thread"),
                                   small_number(problem, "other_block")};
    if (report_number(access, "width") > 0) {
        g_strlcpy(mistake->access.array, json_field_text(access, "array"), sizeof mistake->access.array);
        mistake->access.offset =
            CLAMP(json_integer_value(json_object_get(access, "offset")), INT32_MIN, INT32_MAX);
        mistake->access.width = MAX(1, small_number(access, "width"));
        mistake->access.array_bytes = (int64_t)report_number(access, "array_bytes");
    }
    take_map(problem, mistake);
    return false;
}
