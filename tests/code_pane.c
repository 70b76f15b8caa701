// The code pane: its listings, its differences and its pages.
#include <string.h>

#include "app/screen/source.h"
#include "tests/support/support.h"
#include "ui/widgets/code_rows.h"

static GArray *kept(GArray *lines) {
    return keep(lines, (GDestroyNotify)g_array_unref);
}

static GArray *lines_of(const char *text) {
    return kept(source_split((Source){.text = text, .first_line = 10}));
}

// A line each, such as "12+code".
static const char *as_text(const GArray *lines) {
    GString *text = keep_string(g_string_new(NULL));
    for (unsigned i = 0; i < lines->len; i++) {
        const CodeLine *line = &g_array_index(lines, CodeLine, i);
        g_string_append_printf(text, "%d%c%s\n", line->number, " +->~"[line->change], line -> text);
    }
    return text->str;
}

static const char *without_blanks(const char *text) {
    GString *packed = keep_string(g_string_new(NULL));
    for (; *text; text++)
        if (!g_ascii_isspace(*text))
            g_string_append_c(packed, *text);
    return packed->str;
}

static void open_pane(App *app, const char *lesson, const char *mode, CodePane pane) {
    command_run(app, COMMAND_LESSON, lesson_index(lesson));
    int index = lesson_mode_index(state_lesson(&app->state), mode);
    assert_true(index >= 0);
    command_run(app, COMMAND_MODE, index);
    app->state.code = pane;
    app->state.code_page = 0;
}

// Turns the pages until one has that code.
static bool a_page_shows(App *app, const char *code) {
    app->state.code_page = 0;
    for (int page = 1;; page++) {
        const char *text = screen_text(app);
        if (strstr(text,
                   text_of("\n%s\n", code))) // a word of code is a text of its own, unlike one in a comment
            return true;
        if (!strstr(text, text_of("page %d of ", page)) ||
            strstr(text, text_of("page %d of %d\n", page, page)))
            return false;
        press_keys(app, "bracketright");
    }
}

TEST(a_listing_shows_the_real_calls_of_its_idea) {
    static const struct {
        const char *lesson, *mode, *calls[4];
    } listings[] = {
        {"flowers", "on-demand", {"cudaGraphicsMapResources", "cudaGraphicsUnmapResources"}},
        {"flowers", "pinned", {"cudaMallocHost", "cudaMemcpyAsync"}},
        {"flowers", "graph", {"cudaStreamBeginCapture", "cudaGraphInstantiate", "cudaGraphLaunch"}},
        {"vecadd", "cpu-init", {"cudaMallocManaged", "__global__"}},
        {"vecadd", "prefetch", {"cudaMemPrefetchAsync"}},
        {"vecadd", "streams", {"cudaStreamCreate", "cudaMemcpyAsync"}},
        {"transfers", "pinned", {"cudaMallocHost"}},
        {"transfers", "mapped", {"cudaHostAllocMapped"}},
        {"transfers", "peer-direct", {"cudaDeviceEnablePeerAccess"}},
        {"reduction", "atomic", {"atomicAdd", "atomicCAS"}},
        {"reduction", "shuffle", {"__shfl_down_sync"}},
        {"reduction", "tuned", {"__shfl_down_sync"}},
        {"offload", "gpu", {"cudaMalloc", "cudaFree"}},
        {"offload", "gpu-pooled", {"cudaMalloc", "__global__"}},
        {"memory", "texture", {"cudaCreateTextureObject", "tex1Dfetch"}},
        {"matmul", "shared", {"__shared__", "__syncthreads"}},
        {"matmul", "cublas", {"cublasSgemm"}},
        {"matmul", "mpi-pinned", {"MPI_Sendrecv", "cudaStreamWaitEvent"}},
    };
    App *app = start_app(cpu_setup(), "reduction");
    for (size_t i = 0; i < G_N_ELEMENTS(listings); i++) {
        open_pane(app, listings[i].lesson, listings[i].mode, CODE_PANE_WHOLE);
        for (const char *const *call = listings[i].calls; *call; call++)
            if (!a_page_shows(app, *call))
                flunk("no page of %s / %s shows %s", listings[i].lesson, listings[i].mode, *call);
    }
}

// Wrapping adds and drops the slashes of comments, and nothing else but blanks.
static const char *letters_of(const GArray *lines) {
    GString *text = keep_string(g_string_new(NULL));
    for (unsigned i = 0; i < lines->len; i++)
        g_string_append(text, g_array_index(lines, CodeLine, i).text);
    return without_blanks(g_strdelimit(text->str, "/", ' '));
}

TEST(wrapping_loses_nothing_of_any_rung) {
    for (int l = 0; l < lesson_count(); l++)
        for (int mode = 0; mode < lesson_at(l)->mode_count; mode++)
            for (int columns = 16; columns < 100; columns += 31) {
                GArray *lines = kept(source_split(lesson_at(l)->modes[mode].source));
                GArray *rows = kept(code_rows(lines, columns));
                assert_string_equal(letters_of(rows), letters_of(lines));
                for (unsigned i = 0; i < rows->len; i++)
                    assert_in_range(g_utf8_strlen(g_array_index(rows, CodeLine, i).text, -1), 0, columns);
            }
}

TEST(a_wide_comment_or_list_is_filled_again_as_a_whole) {
    GArray *lines = lines_of("// One two three four five six\n// seven eight.\n"
                             "void f(int aaaa, int bbbb, int cc,\n       int d);\n");
    assert_string_equal(as_text(kept(code_rows(lines, 28))), "10 // One two three four five\n"
                                                             "11 // six seven eight.\n"
                                                             "12 void f(int aaaa, int bbbb,\n"
                                                             "13     int cc, int d);\n");
    assert_string_equal(as_text(kept(code_rows(lines, 40))), as_text(lines));
}

TEST(a_difference_has_the_changed_code_and_the_new_comments) {
    GArray *before =
        lines_of("void unrelated(void) {\n}\n\n// Old.\nvoid kept(void) {\n    float tile[N];\n}\n");
    GArray *after = lines_of("// New.\nvoid kept(void) {\n    float tile[N + 1];\n}\n");
    GArray *changes = kept(source_changes(kept(source_merged(before, after)), WHOLE_FUNCTIONS));
    assert_string_equal(as_text(changes), "10 // New.\n11 void kept(void) {\n0-    float tile[N];\n"
                                          "12+    float tile[N + 1];\n13 }\n");
    CodeLine edited = g_array_index(changes, CodeLine, 3);
    assert_string_equal(text_of("%.*s", edited.to - edited.from, edited.text + edited.from), " + 1");
    assert_int_equal(kept(source_changes(kept(source_merged(after, after)), 1))->len, 0);
}

TEST(a_function_that_has_only_moved_is_no_change) {
    GArray *before = lines_of("void first(void) {\n    one();\n}\n\nvoid second(void) {\n    two();\n}\n");
    GArray *after = lines_of("void second(void) {\n    two();\n}\n\nvoid first(void) {\n    one();\n}\n");
    assert_string_equal(as_text(kept(source_merged(before, after))), as_text(after));
}

TEST(a_rung_is_compared_with_its_rival_or_with_the_rung_that_it_grew_from) {
    App *app = start_app(cpu_setup(), "reduction");
    open_pane(app, "matmul", "mpi-pinned", CODE_PANE_CHANGES);
    assert_contains(screen_text(app), "what changed from mpi-copy");
    open_pane(app, "flowers", "float", CODE_PANE_CHANGES);
    assert_contains(screen_text(app), "what changed from naive");
    open_pane(app, "vecadd", "cpu-init", CODE_PANE_CHANGES);
    assert_contains(screen_text(app), "kernels/vecadd/cpu-init.cu");
}

TEST(the_line_numbers_are_the_files_own) {
    App *app = start_app(cpu_setup(), "reduction");
    open_pane(app, "reduction", "sequential", CODE_PANE_WHOLE);
    const char *file = read_whole("kernels/reduction/sequential.cu", NULL),
               *kernel = strstr(file, "\n__global__");
    assert_non_null(kernel);
    int number = line_count(text_of("%.*s\n", (int)(kernel - file), file)) + 1;
    assert_contains(screen_text(app), text_of("\n%d\n__global__\n", number));
}
