// Seeded random keys, clicks and resizes in the real window. `make stress` runs these for longer.
#include <math.h>
#include <string.h>

#include "app/record/recording_file.h"
#include "kernels/vecadd/problem/addition.h"
#include "tests/faulty/faults.h"
#include "tests/support/display.h"
#include "tests/support/model.h"

enum { BURST = 20, KEYED_LESSONS = 10 };

// Arrows come up more often, as they reach the modes and knobs. Return is pressed only just after M, where it
// cannot be on Quit.
static char **key_pool(void) {
    GString *pool = keep_string(g_string_new("F5 z Home"));
    for (int i = 0; i < 4; i++)
        g_string_append(pool, " Up Down Down Left Right Right Tab");
    g_auto(GStrv) names = g_strsplit(keep(command_key_list(), g_free), " ", -1);
    for (char **name = names; *name; name++)
        if (g_ascii_isalpha(**name) && strcmp(*name, "q") != 0 && strcmp(*name, "Return") != 0)
            g_string_append_printf(pool, " %s", *name);
    return keep(g_strsplit(pool->str, " ", -1), (GDestroyNotify)g_strfreev);
}

static void add_gesture(GString *words, GRand *dice, char **keys) {
    int x = g_rand_int_range(dice, 0, 1280), y = g_rand_int_range(dice, 0, 800);
    switch (g_rand_int_range(dice, 0, 60)) {
    case 0: // now and then as small as a window can be
        g_string_append_printf(words, " windowsize WINDOW %d %d", 1 + x % 16, 1 + y % 16);
        break;
    case 1:
    case 2:
        g_string_append_printf(words, " windowsize WINDOW %d %d", 1 + x, 1 + y);
        break;
    case 3:
        g_string_append_printf(words, " key Escape mousemove %d %d click %d", x, y,
                               g_rand_int_range(dice, 1, 6));
        break;
    case 4:
        g_string_append(words, " key Escape m Right Down Return");
        break;
    case 5:
        g_string_append_printf(words, " key %d", g_rand_int_range(dice, 0, KEYED_LESSONS));
        break;
    case 6: // long enough for a measurement to get under way
        g_string_append_printf(words, " sleep 0.%d", g_rand_int_range(dice, 1, 10));
        break;
    }
    g_string_append_printf(words, " key --delay %d %s", g_rand_int_range(dice, 0, 30),
                           keys[g_rand_int_range(dice, 0, (int)g_strv_length(keys))]);
}

// It follows two lesson keys, so it has taken all before them; and it shows a slide, not a blank.
static void assert_alive(Desktop *desktop, int lesson) {
    for (int i = 1; i >= 0; i--) {
        const Lesson *next = lesson_at((lesson + i) % KEYED_LESSONS);
        xdotool(desktop, text_of("key %s", lesson_key(next).text));
        await_lesson(desktop, next->name);
    }
    xdotool(desktop, "windowsize WINDOW 800 540");
    await_drawing(desktop);
}

static void press_at_random(Desktop *desktop, GRand *dice, int count) {
    char **keys = key_pool();
    GString *words = keep_string(g_string_new(NULL));
    for (int pressed = 0; pressed < count; pressed += BURST) {
        g_string_assign(words, "windowfocus WINDOW");
        for (int i = 0; i < BURST; i++)
            add_gesture(words, dice, keys);
        xdotool(desktop, words->str);
        if (pressed % (2 * BURST) != 0)
            continue;
        // Keys alone would cancel nearly everything before it had a result. The flowers have the most
        // threads.
        scratch_picture("in/sent.jpg", painted_flower(g_rand_int(dice), 200, g_rand_int_range(dice, 1, 300)));
        assert_alive(desktop, int_max(0, g_rand_int_range(dice, -3, lesson_count())));
        g_usleep((unsigned long)g_rand_int_range(dice, 0, 3 * G_USEC_PER_SEC));
    }
}

static Desktop *open_on(const char *device, const char *keys) {
    scratch_file("in/README", "", 0);
    Desktop *desktop =
        open_window("--device", device, "--size", "800x540", "--set", "photos=4", "--out", scratch("out"),
                    "--inbox", scratch("in"), "--record", scratch("seen.json.gz"), "--keys", keys);
    scratch_picture("in/first.jpg", painted_flower(50, 400, 300));
    return desktop;
}

static void quits_cleanly(Desktop *desktop) {
    xdotool(desktop, "key q");
    Result result = await_exit(desktop);
    assert_status(result, 0);
    const char *signs[] = {
        "CRITICAL",         "WARNING **", "OpenGL error", "cannot draw", "going on with the CPU",
        "petalscope-paging"};
    for (size_t i = 0; i < G_N_ELEMENTS(signs); i++)
        if (strstr(result.err, signs[i]))
            flunk("it said: %.2000s", strstr(result.err, signs[i]));
    Error error;
    g_autoptr(Recording) seen = recording_read(scratch("seen.json.gz"), &error);
    assert_works(seen);
    print_message("%u different measurements came on screen\n", seen->records->len);
}

TEST(nothing_crashes_hangs_or_leaks) {
    Desktop *desktop = open_on("cpu", "e s");
    await_screenshot(scratch("out/petalscope-flowers-cpu-001.png"));
    press_at_random(desktop, seeded_dice(), test_rounds(200));
    quits_cleanly(desktop);
}

typedef struct {
    double host, device;
} Memory;

// The driver takes pages for managed memory 128 MiB at a time, and keeps what is spare, so the vector add
// lesson leaves a random 0 to 126 MiB in use. Small adds use that pool up in steps: the least reading is
// without it.
static double device_bytes_without_spare_pages(void) {
    enum { PAGE = 2 << 20, POOL_PAGES = 64 };
    if (!gpu_setup()->machine.gpu.pages_on_demand)
        return gpu_used_bytes();
    OpenRung rung = open_rung("vecadd", "gpu-init", text_of("n=%zu", PAGE / sizeof(float)));
    double least = NAN;
    for (int step = 0; step < POOL_PAGES; step++) {
        assert_true(run_and_check(rung).ok);
        managed_free_arrays(rung.buffers);
        least = fmin(least, gpu_used_bytes());
    }
    return least;
}

// At their defaults, the database and the memory lesson hold the same each time.
static Memory memory_at_rest(Desktop *desktop) {
    xdotool(desktop, "windowsize WINDOW 800 540 key Escape 1 r sleep 3 key 6 r");
    await_lesson(desktop, "memory");
    g_usleep(3 * G_USEC_PER_SEC);
    double as_found = gpu_used_bytes();
    Memory memory = {resident_bytes(desktop), device_bytes_without_spare_pages()};
    print_message("host %.0f MB, device %.0f MB (%.0f with spare pages)\n", memory.host / 1e6,
                  memory.device / 1e6, as_found / 1e6);
    return memory;
}

TEST(gpu_and_host_memory_stay_flat) {
    gpu_setup();
    scratch_model("data/petalscope/dinov2-small.safetensors", (ModelRecipe){.layers = 2});
    set_variable("XDG_DATA_HOME", scratch("data")); // so that the species lesson runs too
    GRand *dice = seeded_dice();
    // Libraries and kernels load when a mode first runs, and stay. B waits until a lesson has run them all.
    GString *keys = keep_string(g_string_new("r"));
    for (int l = 0; l < lesson_count(); l++)
        g_string_append(keys, lesson_at(l)->measures_once ? " greater" : " b greater");
    Desktop *desktop = open_on("auto", keys->str);
    for (int l = 1; l <= lesson_count(); l++)
        if (!lesson_at(l % lesson_count())->measures_once)
            await_lesson(desktop, lesson_at(l % lesson_count())->name);
    Memory at[5] = {memory_at_rest(desktop)};
    for (int quarter = 1; quarter <= 4; quarter++) {
        press_at_random(desktop, dice, test_rounds(200) / 4);
        at[quarter] = memory_at_rest(desktop);
    }
    quits_cleanly(desktop);
    assert_true(at[4].host < at[0].host + 150e6);
    assert_true(at[4].device < at[0].device + 100e6);
    // The first quarter fills caches: glyphs at new sizes, and kernels that only a knob reaches.
    assert_true(at[4].host < 1.02 * fmax(at[0].host, at[1].host));
    assert_true(at[4].device < 1.02 * fmax(at[0].device, at[1].device));
}
