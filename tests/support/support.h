// What the tests share. TEST(name) { ... } defines one and registers it.
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#undef fail // cmocka's macro would hide ours

#include <jansson.h>

#include "app/measure/devices.h"
#include "app/present/commands.h"
#include "kernels/rungs/problem.h"

#define TEST(name)                                                   \
    static void name(void **state);                                  \
    __attribute__((constructor)) static void register_##name(void) { \
        register_test(__FILE__, #name, name);                        \
    }                                                                \
    static void name(G_GNUC_UNUSED void **state)

void register_test(const char *file, const char *name, CMUnitTestFunction run);

// Ends the test as failed.
G_GNUC_NORETURN void flunk(const char *format, ...) G_GNUC_PRINTF(1, 2);

// Ends the test, and counts it as skipped.
G_GNUC_NORETURN void skip_because(const char *reason);

void skip_without_program(const char *name);
void skip_without_cpu_runner(void);      // a sanitized build has none
void skip_under_address_sanitizer(void); // for tests of how much memory the program takes

// cmocka's own comparison of floats lets NaN pass.
#define assert_near(value, expected, tolerance) check_near(#value, value, expected, tolerance)
void check_near(const char *what, double value, double expected, double tolerance);

void assert_contains(const char *text, const char *part);

// For a call that takes `&fault`: a failure shows its reason.
#define assert_works(call) ((call) ? (void)0 : flunk("%s failed: %s", #call, error.text))

// Frees the memory when the test ends, however it ends.
void *keep(void *memory, GDestroyNotify release);
#define text_of(...) ((char *)keep(g_strdup_printf(__VA_ARGS__), g_free))
GString *keep_string(GString *string);
void release_early(void *kept_memory);

// A path in a folder that is empty when the test starts, and is removed after it.
const char *scratch(const char *name);
const char *scratch_file(const char *name, const void *bytes, size_t length);
const char *scratch_text(const char *name, const char *text);

// `length` may be NULL.
const char *read_whole(const char *path, size_t *length);

// PETALSCOPE_TEST_SEED and PETALSCOPE_TEST_ROUNDS make the random tests differ, and run longer.
GRand *seeded_dice(void);
int test_rounds(int usual);

// The petalscope beside the test program; or while PETALSCOPE_FAULT is set, petalscope-faulty.
const char *program_path(void);

// These live as long as the tests. The first skips the test where there is no GPU.
const Setup *gpu_setup(void);
const Setup *cpu_setup(void);

// Skips the test unless PETALSCOPE_TEST_HARMFUL=1 asks for those that fault or fill a GPU.
void skip_unless_harm_is_allowed(const char *harm);

// A copy to change, which lasts until the test ends.
Setup *copy_of_setup(const Setup *setup);

// pictures.c. The pictures last until the test ends.
Picture *kept_picture(int width, int height); // for the caller to fill
Picture *cropped(const Picture *whole, int left, int top, int width, int height);
Picture *painted_flower(uint32_t seed, int width, int height);
Picture *noise_picture(uint32_t seed, int width, int height);
Picture *read_picture(const char *path);
const char *scratch_picture(const char *name, const Picture *picture); // by its extension: png, jpg or bmp

// The largest difference between the mean colours of 16 × 16 blocks, from 0 to 255.
double worst_block_difference(const Picture *a, const Picture *b);

// process.c
typedef struct {
    int status; // 128 and more for a signal
    const char *out, *err;
} Result;

// Words before the program that hold a '=' set its environment. It runs with no display.
Result run_words(const char *const *words);
#define run_command(...) run_words((const char *const[]){__VA_ARGS__, NULL})
#define petalscope(...) run_command(program_path(), __VA_ARGS__)

// Runs a line of bash in the scratch folder, in which `petalscope` is the program on the CPU alone.
Result run_script(const char *script);

void assert_status(Result result, int status);
int line_count(const char *text);

// An array of the lines' objects.
json_t *json_lines(const char *text);
json_t *field(json_t *rows, size_t row, const char *name);
const char *text_field(json_t *rows, size_t row, const char *name);
double number_field(json_t *rows, size_t row, const char *name);

// screens.c. An app on small settings, which lasts until the test ends.
App *start_app(const Setup *setup, const char *lesson);
Setup *setup_with(const Setup *base, const char *db, const char *inbox); // either may be NULL
const Setup *replay_setup(void);                                         // as under --replay builtin

// A replaying app on that rung, at those knobs.
App *replay_rung(const char *lesson, const char *mode, const char *knobs);
void press_keys(App *app, const char *keys);

// Draws the screen, and gives its texts, a line each.
const char *screen_text(App *app);

// Fails unless that comes on screen.
void await_text(App *app, const char *part);

// The texts of the screen at that size. They last until the next is drawn.
const TextNote *screen_notes(App *app, int width, int height, int *count);

// The first text that is too small, cut short, off the screen or over another; or NULL. The second fails on
// it.
const char *layout_fault(Rect screen, const TextNote *notes, int count);
void assert_tidy_layout(App *app, int width, int height);

// Whether both screens come out as the same pixels.
bool draws_alike(App *a, App *b);

// measuring.c. A few samples of one mode, at knobs such as "n=31 block=64". The second fails the test unless
// its check passes.
Record *try_mode(const Setup *setup, const char *lesson, const char *mode, const char *knobs);
Record *measure_mode(const Setup *setup, const char *lesson, const char *mode, const char *knobs);

// The same on the GPU, with its counters. It skips the test where the driver refuses them.
Record *count_mode(const char *lesson, const char *mode, const char *knobs);

// A rung with its problem's buffers, which last until the test ends. It skips the test where they are
// refused.
typedef struct {
    const Problem *problem;
    void *buffers;
    Run run;
} OpenRung;
OpenRung open_rung(const char *lesson, const char *mode, const char *knobs);

// The same buffers, for another rung or other knobs that fit them.
OpenRung rung_changed(OpenRung rung, const char *lesson, const char *mode, const char *knobs);

// Resets `judged`, runs `ran` on its buffers, and checks the result as that of `judged`.
Check check_after(OpenRung judged, OpenRung ran);
#define run_and_check(rung) check_after(rung, rung)

// Every GPU rung of the lesson passes its check at each of these knobs, on buffers opened at `largest`. A
// rung that this machine cannot run is left out. The list ends with NULL.
void assert_gpu_rungs_are_right(const char *lesson, const char *largest, const char *const *knobs);

// The shipped record of that rung at those knobs.
const Record *shipped_record(const char *lesson, const char *mode, const char *knobs);

// One with no figures, which lasts until the test ends.
Record *blank_record(const char *lesson, const char *mode, const char *knobs);

// Those on lanes whose name starts so.
int spans_of(const Record *record, const char *lane, SpanKind kind);

// Until the test ends.
void set_variable(const char *name, const char *value);
