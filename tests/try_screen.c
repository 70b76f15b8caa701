// The screen of `petalscope try`.
#include <stdio.h>
#include <string.h>

#include "app/homework/advice.h"
#include "app/homework/view/try_view.h"
#include "tests/support/display.h"
#include "tests/support/homework.h"

static const char *example(const char *name) {
    return read_whole(text_of("assets/exercises/%s.cu", name), NULL);
}

static const char *mistake(const char *name) {
    return read_whole(text_of("tests/homework/wrong/%s.cu", name), NULL);
}

static App *try_file(const char *path) {
    App *app = start_app(cpu_setup(), "memory");
    app->user_view = try_view_open(path, -1, false);
    press_keys(app, "y");
    return app;
}

static void assert_tidy(App *app) {
    assert_tidy_layout(app, 1920, 1080);
    assert_tidy_layout(app, 1024, 768);
}

TEST(each_of_our_rungs_is_right_and_gets_its_finding) {
    skip_without_homework();
    const char *cases[][2] = {
        {"vecadd/1-strided", "Line 6 fetches 32 sectors where 4 would do"},
        {"vecadd/3-float4", "It is right, and no line wastes a sector or a bank"},
        {"reduction/1-atomic", "Line 6 makes 32,768 atomics queue at one address"},
        {"reduction/2-interleaved", "Line 11 runs with only 5.4 lanes of 32 at work"},
        {"reduction/3-sequential", "It is right, and no line wastes a sector or a bank"},
        {"reduction/4-shuffle", "It is right, and no line wastes a sector or a bank"},
        {"transpose/1-naive", "Line 7 writes to 32 sectors where 4 would do"},
        {"matmul/1-naive", "Line 10 fetches 32 sectors where 4 would do"},
        {"matmul/2-coalesced", "Line 10 loads each input element 128 times"},
        {"matmul/3-shared", "It is right, and no line wastes a sector or a bank"},
        {"histogram/1-global", "Line 6 makes 32,768 atomics on global memory"},
        {"histogram/2-private", "It is right, but the atomics of line 10 take 3.2 ways"},
        {"histogram/3-coarsened", "It is right, but the atomics of line 8 take 3.2 ways"},
        {"histogram/4-tuned", "It is right, and no line wastes a sector or a bank"},
        {"stencil/1-naive", "Line 12 loads each input element 25 times"},
        {"stencil/2-tiled", "It is right, and no line wastes a sector or a bank"},
        {"stencil/3-separable", "It is right, and no line wastes a sector or a bank"},
        {"stencil/4-tuned", "It is right, and no line wastes a sector or a bank"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        Advice advice = advice_for(verdict_of(example(cases[i][0]), false));
        assert_string_equal(advice.title, cases[i][1]);
        assert_true(!advice.lesson ||
                    lesson_mode_index(lesson_at(lesson_index(advice.lesson)), advice.mode) >= 0);
    }
}

TEST(private_bins_in_small_blocks_are_told_to_count_more) {
    skip_without_homework();
    const char *small = "// petalscope: histogram block=256\n"
                        "__global__ void count(const unsigned char *in, unsigned *bins, int n) {\n"
                        "    __shared__ unsigned own[256];\n"
                        "    int t = threadIdx.x, i = blockIdx.x * 256 + t;\n"
                        "    own[t] = 0;\n"
                        "    __syncthreads();\n"
                        "    if (i < n) atomicAdd(&own[in[i]], 1);\n"
                        "    __syncthreads();\n"
                        "    atomicAdd(&bins[t], own[t]);\n"
                        "}\n";
    Advice advice = advice_for(verdict_of(small, false));
    assert_contains(advice.title, "Line 9");
    assert_string_equal(advice.mode, "coarsened");
}

TEST(each_stencil_rung_costs_less_than_the_one_before) {
    skip_without_homework();
    const char *const rungs[] = {"1-naive", "2-tiled", "3-separable", "4-tuned"};
    double before = INFINITY;
    for (size_t i = 0; i < G_N_ELEMENTS(rungs); i++) {
        double cost = verdict_amount(verdict_of(example(text_of("stencil/%s", rungs[i])), false), RANK_COST);
        assert_true(cost < before);
        before = cost;
    }
}

TEST(one_thread_that_does_it_all_is_not_praised) {
    skip_without_homework();
    const char *serial =
        "// petalscope: reduction block=1 tile=16777216\n"
        "__global__ void sum(const float *in, float *out, int n) { while (n--) *out += in[n]; }";
    assert_string_equal(advice_for(verdict_of(serial, false)).title,
                        "Line 2 runs with only 1 lane of 32 at work");
}

// scratch_text saves by renaming.
TEST(each_save_is_a_rung_of_the_ladder) {
    skip_without_homework();
    const char *path = scratch_text("mine.cu", mistake("transpose-no-barrier"));
    App *app = try_file(path);
    await_text(app, "Line 8 races with line 6");
    assert_contains(screen_text(app), "thread (1, 0) of block (0, 0)\nwrites it on line 6");
    assert_tidy(app);

    scratch_text("mine.cu", example("transpose/2-shared"));
    await_text(app, "Line 12 makes 32 threads queue for one bank");
    assert_contains(screen_text(app), "▲ 4 sectors · 32 ways · 32 lanes");
    press_keys(app, "bracketleft bracketleft");
    assert_contains(screen_text(app),
                    "line 8: the threads of warp 0, and the bank of tile[] that each writes: 1 way");
    press_keys(app, "l");
    assert_string_equal(keep(app_screen_name(app, " "), g_free), "memory transpose-padded");

    FILE *in_place = fopen(path, "w");
    assert_true(in_place && fputs(example("transpose/3-padded"), in_place) >= 0 && fclose(in_place) == 0);
    press_keys(app, "y");
    await_text(app, "no line wastes");
    app_settled(app, true);
    assert_contains(screen_text(app), "bank conflict ways\n");
    assert_contains(screen_text(app),
                    "1\nnaive\n32\nshared\n1\npadded\nrace\nyour try 1\n32\nyour try 2\n1\nyour try 3\n");
    for (int panel = 0; panel < 4; panel++) {
        assert_tidy(app);
        assert_null(strstr(screen_text(app), " ms\n"));
        press_keys(app, "z Right");
    }

    assert_int_equal(remove(path), 0);
    await_text(app, "No such file");
    scratch_text("mine.cu", vecadd_with("", "if (n == 1 && !threadIdx.x) printf(\"<b>%d</b>\\n\", n);"));
    await_text(app, "coalesced");
    press_keys(app, "z z z");
    await_text(app, "<b>1</b>");
}

TEST(a_mistake_is_shown_with_its_facts) {
    skip_without_homework();
    const char *cases[][2] = {{"vecadd-no-guard", "a: elements 0 to 999\nelement 1,000 of a"},
                              {"vecadd-semicolon", "expected ';' before '}' token"},
                              {"vecadd-misses-the-last", "1 of 1,000 elements is wrong: c[999] is NaN"},
                              {"vecadd-doubles", "must be __global__ void add("},
                              {"vecadd-ptx", "no mistake of yours"},
                              {"histogram-signed", "of bins"},
                              {"matmul-early-return", "reach this barrier"}};
    App *app = try_file(scratch_text("mine.cu", ""));
    await_text(app, "there is no launch comment");
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        scratch_text("mine.cu", mistake(cases[i][0]));
        await_text(app, cases[i][1]);
        assert_contains(screen_text(app), "◀ ");
        assert_tidy(app);
    }
}

TEST(a_long_file_scrolls_and_any_key_is_safe) {
    skip_without_homework();
    const char *above = keep(g_strnfill(300, '\n'), g_free), *wide = keep(g_strnfill(900, 'w'), g_free);
    App *app = try_file(scratch_text("long.cu", vecadd_with(text_of("%s\t/* %s\x1b */", above, wide), "")));
    await_text(app, "line 307: the threads");
    assert_contains(screen_text(app), "\n307\n");
    assert_tidy(app);
    press_keys(app, "Page_Up Page_Up");
    assert_null(strstr(screen_text(app), "\n307\n"));
    char **keys =
        keep(g_strsplit("Up Down Left Right [ ] Prior Next z c k w r m ? Escape Tab space b g a o e d + -",
                        " ", -1),
             (GDestroyNotify)g_strfreev);
    GRand *dice = seeded_dice();
    for (int round = 0; round < test_rounds(150); round++) {
        press_keys(app, text_of("%s y", keys[g_rand_int_range(dice, 0, (int)g_strv_length(keys))]));
        command_run(app, COMMAND_KNOB, g_rand_int_range(dice, 305, 309));
        const char *text = screen_text(app);
        assert_true(strstr(text, "Your kernel: long.cu") || strstr(text, "Our rung: "));
    }
}

TEST(the_window_follows_the_file) {
    skip_without_homework();
    const char *path = scratch_text("mine.cu", mistake("vecadd-no-guard"));
    Desktop *desktop = open_window("try", path, "--device", "cpu", "--size", "800x600");
    await_title(desktop, "petalscope: try / your try 1: out-of-bounds");
    scratch_text("mine.cu", vecadd_with("", ""));
    await_title(desktop, "petalscope: try / your try 2: right");
    xdotool(desktop, "key q");
    Result result = await_exit(desktop);
    assert_status(result, 0);
    assert_contains(result.err, "mine.cu:4: out-of-bounds: thread 232");
}

TEST(shot_draws_a_kernel_and_spares_it) {
    skip_without_homework();
    const char *path = scratch_text("mine.cu", "__global__ void add() {}");
    assert_status(petalscope("shot", path, "--device", "cpu", "--size", "640x360", "-o", scratch("mine.png")),
                  0);
    assert_int_equal(read_picture(scratch("mine.png"))->width, 640);
    assert_contains(petalscope("shot", path, "--set", "n=1", "-o", scratch("a.png")).err, "is for lessons");
    assert_contains(petalscope("shot", path, "--panel", "x", "-o", scratch("a.png")).err,
                    "warp, code, counts, output");
    assert_contains(petalscope("try", scratch("none.cu")).err, "No such file");
}
