// Runs every test, or those whose "file/name" matches the argument as a regular expression.
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "app/record/recording_file.h"
#include "kernels/network/model.h"
#include "tests/support/support.h"

enum { MAX_TESTS = 1024 };

typedef struct {
    void *memory;
    GDestroyNotify release;
} Kept;

static struct CMUnitTest tests[MAX_TESTS];
static int test_count, skipped;
static GArray *kept;
static char *scratch_folder, *cache_home;
static Setup setups[2];

void register_test(const char *file, const char *name, CMUnitTestFunction run) {
    g_autofree char *stem = g_path_get_basename(file);
    g_autofree char *whole = g_strdup_printf("%.*s/%s", (int)strcspn(stem, "."), stem, name);
    g_assert(test_count < MAX_TESTS);
    tests[test_count++] = (struct CMUnitTest){.name = interned(whole), .test_func = run};
}

void flunk(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *message = keep(g_strdup_vprintf(format, arguments), g_free);
    va_end(arguments);
    print_error("%s\n", message);
    _fail(__FILE__, __LINE__);
    abort();
}

void skip_because(const char *reason) {
    print_message("skipped: %s\n", reason);
    skipped++;
    skip();
    abort();
}

void skip_without_program(const char *name) {
    if (!keep(g_find_program_in_path(name), g_free))
        skip_because(text_of("%s is not installed", name));
}

void skip_without_cpu_runner(void) {
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
    skip_because("the CPU runner cannot be built under a sanitizer; `make test` runs it");
#endif
}

void skip_under_address_sanitizer(void) {
#ifdef __SANITIZE_ADDRESS__
    skip_because("AddressSanitizer has a heap of its own");
#endif
}

void check_near(const char *what, double value, double expected, double tolerance) {
    if (!(fabs(value - expected) <= tolerance))
        flunk("%s is %.9g, not within %g of %.9g", what, value, tolerance, expected);
}

void assert_contains(const char *text, const char *part) {
    if (!text || !strstr(text, part))
        flunk("'%s' is not in: %s", part, text ? text : "NULL");
}

void *keep(void *memory, GDestroyNotify release) {
    Kept one = {memory, release};
    if (memory)
        g_array_append_val(kept, one);
    return memory;
}

static void free_string(void *string) {
    g_string_free(string, true);
}

GString *keep_string(GString *string) {
    return keep(string, free_string);
}

void release_early(void *memory) {
    unsigned i = kept->len;
    while (g_array_index(kept, Kept, --i).memory != memory)
        continue;
    GDestroyNotify release = g_array_index(kept, Kept, i).release;
    g_array_remove_index(kept, i);
    release(memory);
}

static int number_from(const char *variable, int usual) {
    return g_getenv(variable) ? (int)g_ascii_strtoll(g_getenv(variable), NULL, 10) : usual;
}

GRand *seeded_dice(void) {
    int seed = number_from("PETALSCOPE_TEST_SEED", 1);
    print_message("PETALSCOPE_TEST_SEED=%d\n", seed);
    return keep(g_rand_new_with_seed((uint32_t)seed), (GDestroyNotify)g_rand_free);
}

int test_rounds(int usual) {
    return number_from("PETALSCOPE_TEST_ROUNDS", usual);
}

const char *read_whole(const char *path, size_t *length) {
    char *bytes;
    if (!g_file_get_contents(path, &bytes, length, NULL))
        flunk("cannot read %s", path);
    return keep(bytes, g_free);
}

const char *scratch(const char *name) {
    if (!scratch_folder)
        scratch_folder = g_dir_make_tmp("petalscope-test-XXXXXX", NULL);
    assert_non_null(scratch_folder);
    return keep(g_build_filename(scratch_folder, name, NULL), g_free);
}

const char *scratch_file(const char *name, const void *bytes, size_t length) {
    const char *path = scratch(name);
    assert_int_equal(g_mkdir_with_parents(keep(g_path_get_dirname(path), g_free), 0777), 0);
    assert_true(
        g_file_set_contents_full(path, bytes, (gssize)length, G_FILE_SET_CONTENTS_CONSISTENT, 0666, NULL));
    return path;
}

const char *scratch_text(const char *name, const char *text) {
    return scratch_file(name, text, strlen(text));
}

const char *program_path(void) {
    char *own = keep(g_file_read_link("/proc/self/exe", NULL), g_free);
    return text_of("%s/petalscope%s", (char *)keep(g_path_get_dirname(own), g_free),
                   g_getenv("PETALSCOPE_FAULT") ? "-faulty" : "");
}

static const Setup *open_setup(Setup *setup, int device) {
    Error error;
    if (!setup->lesson_data) {
        assert_works(machine_open(&setup->machine, device, false, &error));
        assert_works(setup->recording = recording_builtin(&error));
        assert_works(setup_open_lessons(setup, &error));
    }
    return setup;
}

const Setup *cpu_setup(void) {
    return open_setup(&setups[0], DEVICE_CPU);
}

const Setup *gpu_setup(void) {
    const Setup *setup = open_setup(&setups[1], DEVICE_AUTO);
    if (setup->machine.gpu_count == 0)
        skip_because(setup->machine.why_no_gpu.text);
    return setup;
}

void skip_unless_harm_is_allowed(const char *harm) {
    if (g_strcmp0(g_getenv("PETALSCOPE_TEST_HARMFUL"), "1") != 0)
        skip_because(text_of("it %s; PETALSCOPE_TEST_HARMFUL=1 runs it, on a GPU that nobody shares", harm));
}

Setup *copy_of_setup(const Setup *setup) {
    return keep(g_memdup2(setup, sizeof *setup), g_free);
}

// No test may touch the user's cache, or find their model. These are set for each, since the one before may
// have set its own.
static int set_cache_home(G_GNUC_UNUSED void **state) {
    return cache_home && g_setenv("XDG_CACHE_HOME", cache_home, true) &&
                   g_setenv("XDG_DATA_HOME", cache_home, true)
               ? 0
               : -1;
}

static int clean_up(G_GNUC_UNUSED void **state) {
    while (kept->len > 0) {
        Kept last = g_array_index(kept, Kept, kept->len - 1);
        g_array_set_size(kept, kept->len - 1);
        last.release(last.memory);
    }
    g_clear_pointer(&scratch_folder, scratch_folder_remove);
    return 0;
}

int main(int argc, char **argv) {
    g_unsetenv("PETALSCOPE_LIVE_FAULT"); // left over from a lecture, it would let many tests fault the GPU
    g_unsetenv("PETALSCOPE_CACHE_MB");
    cache_home = g_dir_make_tmp("petalscope-test-cache-XXXXXX", NULL);
    model_choose("none", &(Error){0});
    kept = g_array_new(false, false, sizeof(Kept));
    int chosen = 0;
    for (int i = 0; i < test_count; i++) {
        tests[i].setup_func = set_cache_home;
        tests[i].teardown_func = clean_up;
        if (argc < 2 || g_regex_match_simple(argv[1], tests[i].name, 0, 0))
            tests[chosen++] = tests[i];
    }
    int failed = _cmocka_run_group_tests("petalscope", tests, (size_t)chosen, NULL, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(setups); i++) {
        setup_close_lessons(&setups[i]);
        recording_free(setups[i].recording);
    }
    g_clear_pointer(&cache_home, scratch_folder_remove);
    printf("%d passed, %d failed, %d skipped\n", chosen - failed - skipped, failed, skipped);
    return failed > 0 || chosen == 0;
}
