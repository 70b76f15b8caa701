// Opens a tour, and the files that its steps name.
#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "app/homework/submission.h"
#include "app/photos/load.h"
#include "app/present/tour/text_file.h"
#include "app/present/tour/tour.h"
#include "base/embed.h"
#include "base/file.h"
#include "base/log.h"

// Each of these is kept in memory while the tour is open.
enum { MOST_PICTURES = 200, MOST_TRACES = 20 };

EMBED_FILE(first_kernel_tour, "assets/tours/first-kernel.txt");
EMBED_FILE(moving_data_tour, "assets/tours/moving-data.txt");
EMBED_FILE(kernels_tour, "assets/tours/kernels.txt");
EMBED_FILE(patterns_tour, "assets/tours/patterns.txt");
EMBED_FILE(prefix_sums_tour, "assets/tours/prefix-sums.txt");
EMBED_FILE(matrices_tour, "assets/tours/matrices.txt");
EMBED_FILE(flowers_tour, "assets/tours/flowers.txt");
EMBED_FILE(attention_tour, "assets/tours/attention.txt");
EMBED_FILE(species_tour, "assets/tours/species.txt");

static const struct {
    const char *name, *text;
} shipped[] = {
    {"first-kernel", first_kernel_tour}, {"moving-data", moving_data_tour}, {"kernels", kernels_tour},
    {"patterns", patterns_tour},         {"prefix-sums", prefix_sums_tour}, {"matrices", matrices_tour},
    {"flowers", flowers_tour},           {"attention", attention_tour},     {"species", species_tour}};

char *shipped_tour_names(void) {
    GString *names = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(shipped); i++)
        g_string_append_printf(names, "%s%s", i > 0 ? ", " : "", shipped[i].name);
    return g_string_free(names, false);
}

static void clear_step(void *element) {
    TourStep *step = element;
    g_free(step->title);
    g_free(step->note);
    g_strfreev(step->lines);
    g_free(step->typed_path);
    g_free(step->path);
    picture_unref(step->picture);
    program_trace_free(step->trace);
}

GArray *tour_new(void) {
    GArray *steps = g_array_new(false, false, sizeof(TourStep));
    g_array_set_clear_func(steps, clear_step);
    return steps;
}

static char *beside(const char *folder, const char *path) {
    return g_path_is_absolute(path) ? g_strdup(path) : g_build_filename(folder, path, NULL);
}

// A name may hold any of these signs, so they are taken as a comment, quotes or Windows' slashes only where
// no file has the name as it was typed.
static char *find_file(const char *folder, const char *typed) {
    g_autofree char *exact = beside(folder, typed);
    g_autoptr(GRegex) around = g_regex_new("^[\"“”'‘]|[\"“”'’]?(\\s+#.*)?$", 0, 0, NULL);
    g_autofree char *bare =
        g_strdelimit(g_regex_replace_literal(around, typed, -1, 0, "", 0, NULL), "\\", '/');
    return g_file_test(exact, G_FILE_TEST_EXISTS) ? g_steal_pointer(&exact) : beside(folder, bare);
}

static bool open_input(TourStep *step, Error *error) {
    if (access(step->path, R_OK) != 0)
        return fail(error, "%s", g_strerror(errno));
    if (!g_file_test(step->path, G_FILE_TEST_IS_REGULAR))
        return fail(error, "it is not an ordinary file");
    if (step->kind == STEP_PICTURE)
        return (step->picture = photo_load(step->path, error)) != NULL;
    if (step->kind == STEP_TRY) {
        g_autofree char *text = submission_read(step->path, error);
        return text != NULL;
    }
    if (!file_is_program_trace(step->path))
        return fail(error,
                    "it is not what `petalscope trace` writes. A recording of lessons opens with --replay");
    return (step->trace = program_trace_read(step->path, error)) != NULL;
}

static bool open_inputs(GArray *steps, const char *folder, Error *error) {
    int counts[STEP_KINDS] = {0};
    for (int i = 0; i < (int)steps->len; i++) {
        const TourStep *step = tour_step_at(steps, i);
        counts[step->kind]++;
        if (counts[STEP_PICTURE] > MOST_PICTURES || counts[STEP_REPLAY] > MOST_TRACES)
            return fail(error, "line %d: a tour can have at most %d pictures and %d traces", step->line,
                        MOST_PICTURES, MOST_TRACES);
    }
    for (int i = 0; i < (int)steps->len; i++) {
        TourStep *step = tour_step_at(steps, i);
        Error cause;
        step->path = step->typed_path ? find_file(folder, step->typed_path) : NULL;
        if (step->path && !open_input(step, &cause))
            return fail(error, "line %d: %.200s: %s", step->line, step->typed_path, cause.text);
    }
    return true;
}

GArray *tour_open(const char *name, Error *error) {
    for (size_t i = 0; i < G_N_ELEMENTS(shipped); i++)
        if (strcmp(name, shipped[i].name) == 0 && !g_file_test(name, G_FILE_TEST_IS_REGULAR))
            return tour_parse(shipped[i].text, strlen(shipped[i].text), NULL, error);
    Error cause;
    g_autoptr(GBytes) file = tour_file_read(name, &cause);
    if (!file) {
        g_autofree char *names = shipped_tour_names();
        fail(error, "%s; the shipped ones are %s", cause.text, names);
        return NULL;
    }
    g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GArray) steps =
        tour_parse(g_bytes_get_data(file, NULL), g_bytes_get_size(file), warnings, &cause);
    for (unsigned i = 0; i < warnings->len; i++)
        complain("warning: %s: %s", name, (char *)warnings->pdata[i]);
    g_autofree char *folder = file_folder(name);
    if (steps && open_inputs(steps, folder, &cause))
        return g_steal_pointer(&steps);
    fail(error, "%s: %s", name, cause.text);
    return NULL;
}

GArray *tour_of_every_mode(void) {
    GArray *steps = tour_new();
    for (int l = 0; l < lesson_count(); l++)
        for (int mode = 0; mode < lesson_at(l)->mode_count; mode++) {
            TourStep step = {
                .lesson = l, .mode = mode, .settings = lesson_opening_settings(lesson_at(l)), .baseline = -1};
            g_array_append_val(steps, step);
        }
    return steps;
}
