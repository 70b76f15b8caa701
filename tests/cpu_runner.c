// The CPU runner finds each planted mistake on its line, passes right code, and counts as the hardware does.
#include <string.h>

#include "tests/cpu_runner/running.h"

// Whether the line that `place` names ends in this comment.
static bool is_marked(json_t *place, const char *comment) {
    char **lines =
        keep(g_strsplit(read_whole(text_in(place, "file"), NULL), "\n", 0), (GDestroyNotify)g_strfreev);
    unsigned line = (unsigned)number_in(place, "line");
    return line >= 1 && line <= g_strv_length(lines) &&
           g_str_has_suffix(lines[line - 1], text_of("// %s", comment));
}

static json_t *problem_in(json_t *results, const char *kind, const char *words) {
    json_t *problem = json_object_get(results, "problem");
    if (!json_is_object(problem))
        flunk("no problem was found, where one should say '%s'", words);
    assert_contains(text_in(problem, "message"), words);
    assert_string_equal(text_in(problem, "kind"), kind);
    assert_string_not_equal(text_in(results, "cuda_error"), "cudaSuccess");
    return problem;
}

static void assert_marked(json_t *problem, const char *which, const char *fixture) {
    json_t *place = json_object_get(problem, which);
    if (!is_marked(place, fixture))
        flunk("%s: its %s is line %g, which is not marked", fixture, which, number_in(place, "line"));
}

static json_t *assert_found(const char *fixture, const char *kind, const char *words) {
    json_t *problem = problem_in(run_fixture(fixture), kind, words);
    assert_marked(problem, "place", fixture);
    return problem;
}

static void assert_found_with_other(const char *fixture, const char *kind, const char *words) {
    assert_marked(assert_found(fixture, kind, words), "other", fixture);
}

TEST(an_access_out_of_bounds_is_found) {
    const char *kind = "out-of-bounds";
    assert_found("past_the_end", kind, "thread 63 of block 0 writes element 64 of data, which has 64");
    assert_found("before_the_start", kind, "thread 0 of block 0 reads element -1 of data");
    assert_found("past_a_shared_array", kind, "element 63 of first, which has 63");
    assert_found("past_dynamic_shared", kind, "element 16 of tile, which has 16");
    assert_found("past_a_constant", kind, "element 5 of weights");
    assert_found("atomic_past_the_end", kind, "updates element 64 of data");
    assert_found("misaligned_vector", kind, "byte 8 of data is not a multiple of 16");
    assert_found("host_pointer", kind, "in no array on the GPU");
    assert_found("copy_too_long", kind, "writes 260 bytes from byte 0 of data, which has 256");
}

TEST(a_problem_comes_with_its_facts) {
    json_t *problem = problem_in(run_fixture("past_the_end"), "out-of-bounds", "data");
    json_t *place = json_object_get(problem, "place"), *access = json_object_get(problem, "access");
    assert_string_equal(text_in(problem, "kernel"), "past_the_end_kernel");
    assert_string_equal(text_in(place, "file"), "tests/cpu_runner/mistakes.cu");
    assert_int_equal(number_in(place, "thread"), 63);
    assert_int_equal(number_in(access, "offset"), 256);
    assert_int_equal(number_in(access, "width"), 4);
    assert_int_equal(number_in(access, "array_bytes"), 256);
}

TEST(a_race_is_found_with_both_its_lines) {
    assert_found_with_other("no_barrier", "race", "of tile");
    assert_found_with_other("no_second_barrier", "race", "of tile");
    assert_found_with_other("sum_without_atomic", "race", "of block 1 reads element 0 of data");
    assert_found_with_other("cleared_in_the_kernel", "race", "of block 1 updates element 0");
    assert_found_with_other("read_before_atomics_end", "race", "thread 0 of block 0 reads element 0");
    assert_found_with_other("warp_assumed_in_step", "race", "of data");
    assert_found_with_other("flag_without_fence", "race", "of block 1 reads element 0 of data");
    assert_found_with_other("different_values", "race", "thread 1 of block 0 writes element 0");
}

TEST(a_barrier_that_not_all_reach_is_found) {
    assert_found("barrier_in_a_branch", "barrier", "only 16 of 64 threads");
    assert_found_with_other("two_barriers", "barrier", "thread 16 of block 0 waits at another");
    assert_found_with_other("shuffle_in_a_branch", "barrier", "lane 16 waits");
}

TEST(threads_that_have_returned_can_be_excused_from_a_barrier) {
    assert_true(json_is_null(json_object_get(run_fixture("barrier_in_a_branch", "lenient"), "problem")));
    problem_in(run_fixture("two_barriers", "lenient"), "barrier", "waits at another");
}

TEST(an_endless_loop_is_found) {
    assert_found("empty_loop", "endless", "still in this loop");
    assert_found("outer_loop", "endless", "still in this loop");
    assert_found("loop_by_goto", "endless", "still in this loop");
    problem_in(run_fixture("endless_recursion"), "endless", "has filled its stack");
}

TEST(relying_on_the_order_of_blocks_is_found_in_another_order) {
    assert_right(run_fixture("chain_of_blocks"), "the chain");
    json_t *problem =
        problem_in(run_fixture("chain_of_blocks", "backward"), "endless", "no block has finished");
    assert_marked(problem, "place", "chain_of_blocks");
}

TEST(what_cannot_go_on_ends_the_launch) {
    assert_found("inline_ptx", "unsupported", "inline PTX");
    assert_found("failed_assert", "wrong", "fails in thread 63");
#ifdef __x86_64__ // other processors let it pass, as a GPU does
    assert_found("division_by_zero", "wrong", "thread 5 of block 0 divides");
#endif
}

TEST(an_error_lasts_as_it_would_on_a_gpu) {
    assert_right(run_fixture("after_a_problem"), "clearing");
    assert_right(run_fixture("too_many_threads"), "a refused launch");
}

TEST(right_code_passes_in_any_order_of_blocks) {
    const char *const fixtures[] = {"tree_sum",
                                    "volatile_warp_sum",
                                    "syncwarp_sum",
                                    "grid_stride_sum",
                                    "swap_loop_sum",
                                    "locked_sum",
                                    "last_block_sum",
                                    "volatile_and_fence_sum",
                                    "one_flag_and_neighbouring_bytes",
                                    "warp_functions",
                                    "intrinsics",
                                    "styles",
                                    "recursion"};
    for (size_t i = 0; i < G_N_ELEMENTS(fixtures); i++) {
        assert_right(run_fixture(fixtures[i]), fixtures[i]);
        assert_right(run_fixture(fixtures[i], "backward"), fixtures[i]);
        assert_right(run_fixture(fixtures[i], "shuffled"), fixtures[i]);
    }
}

// The rows of a list that are for the line with this comment.
static json_t *rows_marked(json_t *results, const char *list, const char *comment) {
    json_t *rows = keep(json_array(), (GDestroyNotify)json_delete), *row;
    size_t i;
    json_array_foreach(json_object_get(results, list), i, row) {
        if (is_marked(row, comment))
            assert_int_equal(json_array_append(rows, row), 0);
    }
    if (json_array_size(rows) == 0)
        flunk("nothing was counted on the line '%s'", comment);
    return rows;
}

static void assert_count(json_t *results, const char *comment, const char *name, double expected) {
    json_t *rows = rows_marked(results, "lines", comment);
    assert_int_equal(json_array_size(rows), 1);
    check_near(text_of("%s of '%s'", name, comment), number_field(rows, 0, name), expected, 0);
}

TEST(sectors_are_the_hardwares) {
    json_t *results = run_fixture("global_costs");
    assert_count(results, "neighbours", "sectors", 4);
    assert_count(results, "stride of 4", "sectors", 16);
    assert_count(results, "stride of 32", "sectors", 32);
    assert_count(results, "shifted", "sectors", 5);
    assert_count(results, "one for all", "sectors", 1);
    assert_count(results, "doubles", "sectors", 8);
    assert_count(results, "bytes", "sectors", 1);
    assert_count(results, "two on a line", "sectors", 4 + 32);
    assert_count(results, "two on a line", "worst_sectors_per_request", 32);
}

TEST(lanes_share_a_request_only_in_the_same_round) {
    json_t *results = run_fixture("global_costs");
    assert_count(results, "every fourth lane", "requests", 1);
    assert_count(results, "every fourth lane", "active_lanes", 8);
    assert_count(results, "a quarter in each round", "requests", 4);
    assert_count(results, "a quarter in each round", "active_lanes", 32);
}

TEST(bank_conflicts_are_the_hardwares) {
    json_t *results = run_fixture("shared_costs");
    const char *ways = "bank_conflict_ways";
    assert_count(results, "a row", ways, 1);
    assert_count(results, "a column", ways, 32);
    assert_count(results, "a padded column", ways, 1);
    assert_count(results, "a broadcast", ways, 1);
    assert_count(results, "every second word", ways, 2);
    assert_count(results, "shared doubles", ways, 1);
    assert_count(results, "every second double", ways, 2);
    assert_count(results, "shared bytes", ways, 1);
    assert_count(results, "shared float4", ways, 1);
    assert_count(results, "every second float4", ways, 2);
}

TEST(each_form_of_access_has_its_address_width_and_line) {
    const struct {
        const char *comment, *operation;
        int width, pieces;
    } forms[] = {
        {"scalar load", "load", 4, 1},      {"scalar store", "store", 4, 1},
        {"vector load", "load", 16, 1},     {"vector store", "store", 16, 1},
        {"made vector", "store", 16, 1},    {"vector argument", "load", 16, 1},
        {"struct load", "load", 4, 3},      {"struct store", "store", 4, 3},
        {"returned struct", "store", 4, 3}, {"memcpy from", "load", 16, 1},
        {"memcpy to", "store", 4, 1},       {"memset of", "store", 4, 1},
        {"streaming load", "load", 16, 1},  {"read-only load", "load", 4, 1},
        {"volatile load", "load", 4, 1},    {"atomic add", "atomic", 4, 1},
        {"texture fetch", "load", 4, 1},
    };
    json_t *results = run_fixture("forms", "watch");
    assert_right(results, "the forms");
    for (size_t i = 0; i < G_N_ELEMENTS(forms); i++) {
        json_t *requests = rows_marked(results, "requests", forms[i].comment);
        int width = forms[i].width, pieces = forms[i].pieces;
        check_near(forms[i].comment, (double)json_array_size(requests), pieces, 0);
        for (int piece = 0; piece < pieces; piece++) {
            assert_string_equal(text_field(requests, piece, "operation"), forms[i].operation);
            check_near(forms[i].comment, number_field(requests, piece, "width"), width, 0);
            for (int lane = 0; lane < 32; lane++)
                assert_int_equal(json_integer_value(json_array_get(field(requests, piece, "offsets"), lane)),
                                 ((lane + 1) * pieces + piece) * width);
        }
    }
}

TEST(watching_lists_the_first_blocks_requests_in_order) {
    enum { WARPS = 8, OF_A_WARP = 8 }; // on each side of the barrier: four rounds of a load and a store
    json_t *results = run_fixture("transpose", "watch"), *requests = json_object_get(results, "requests");
    assert_right(results, "the transpose");
    assert_string_equal(text_field(json_object_get(results, "launches"), 0, "kernel"), "transpose_tiled");
    assert_int_equal(json_array_size(requests), 2 * WARPS * OF_A_WARP);
    for (size_t i = 0; i < json_array_size(requests); i++) {
        bool is_after = i >= WARPS * OF_A_WARP, is_store = i % 2, is_shared = is_store != is_after;
        assert_int_equal(number_field(requests, i, "barriers"), is_after);
        assert_int_equal(number_field(requests, i, "warp"), i / OF_A_WARP % WARPS);
        assert_string_equal(text_field(requests, i, "operation"), is_store ? "store" : "load");
        assert_string_equal(text_field(requests, i, "array"), is_shared ? "tile" : is_after ? "out" : "in");
        assert_int_equal(number_field(requests, i, "active_mask"), UINT32_MAX);
        assert_int_equal(number_field(requests, i, "sectors"), is_shared ? 0 : 4);
        assert_int_equal(number_field(requests, i, "bank_conflict_ways"), !is_shared ? 0 : is_after ? 32 : 1);
    }
    assert_int_equal(number_field(rows_marked(results, "lines", "into the tile"), 0, "requests"),
                     256 * 256 / 32);
}

TEST(the_compiler_names_the_sources_own_lines_and_headers) {
    const char *header = scratch_text("twice.cuh", "__device__ int twice(int x) { return 2 * x; }\r\n");
    const char *kernel = "\xef\xbb\xbf#include \"twice.cuh\"\r\n"
                         "__global__ void k(int *p) { *p = twice(*p); }\r\n"
                         "void run(int *p) { k<<<1,\r\n"
                         "                       1>>>(p); }\r\n";
    assert_status(run_command("scripts/compile-for-cpu", scratch_text("good.cu", kernel), scratch("good.o"),
                              "-MMD", "-MP"),
                  0);
    assert_contains(read_whole(scratch("good.d"), NULL), text_of("%s:", header));
    const char *broken = scratch_text("bad.cu", text_of("%sint x = missing;\r\n", kernel));
    Result result = run_command("scripts/compile-for-cpu", broken, scratch("bad.o"));
    assert_status(result, 1);
    assert_contains(result.err, "bad.cu:5:");
}
