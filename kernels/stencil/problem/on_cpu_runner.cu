// Counts how often a rung's own code loads each pixel, for a block that touches no edge of the picture.
#include <numeric>
#include <vector>

#include "kernels/cpu_runner/cpu_runner.h"
#include "kernels/stencil/problem/blur.cuh"

enum { MOST_PIXELS = 1 << 18, BLOCKS_ON_A_SIDE = 3 };

namespace {
struct Trial {
    Resources resources;
    uint8_t *in, *out;
    int *weights;
    int width, height;
};

// The least box that holds some pixels.
struct Box {
    int left = INT_MAX, top = INT_MAX, right = -1, bottom = -1;

    void include(int x, int y) {
        *this = {int_min(left, x), int_min(top, y), int_max(right, x), int_max(bottom, y)};
    }

    int columns() const {
        return right - left + 1;
    }

    int rows() const {
        return bottom - top + 1;
    }
};
} // namespace

static bool run_rung(Trial *trial, const Run *run, CpuOptions options) {
    Error ignored;
    cpu_runner_clear();
    cpu_runner_set_options(options);
    bool ran = ((BlurCall *)run->code)(trial->in, trial->out, trial->width, trial->height, trial->weights,
                                       trial->resources.stream, &ignored);
    cpu_runner_set_options(CpuOptions{});
    return ran && !cpu_runner_problem();
}

// The picture grows until its grid has a block with others all round it. That block is then watched.
static bool watch_inner_block(Trial *trial, const Run *run) {
    trial->width = 96;
    trial->height = 24;
    while (trial->width * trial->height <= MOST_PIXELS && run_rung(trial, run, CpuOptions{})) {
        size_t launches;
        const unsigned *grid = cpu_runner_launches(&launches)->grid;
        if (grid[0] >= BLOCKS_ON_A_SIDE && grid[1] >= BLOCKS_ON_A_SIDE) {
            CpuOptions options = {};
            options.watch = true;
            options.watched_block = grid[0] + 1;
            return run_rung(trial, run, options);
        }
        (grid[0] < BLOCKS_ON_A_SIDE ? trial->width : trial->height) *= 2;
    }
    return false;
}

// Calls visit(thread, x, y) for each byte of that array that the watched block touched.
template <typename Visit> static void for_each_pixel(const Trial *trial, const char *array, Visit visit) {
    size_t count;
    const CpuRequest *requests = cpu_runner_requests(&count);
    for (const CpuRequest *request = requests; request < requests + count; request++)
        for (int lane = 0; lane < 32 && strcmp(request->array, array) == 0; lane++)
            for (int byte = 0; byte < request->width && request->active_mask >> lane & 1; byte++) {
                int pixel = (int)request->offsets[lane] + byte;
                visit(32 * request->warp + lane, pixel % trial->width, pixel / trial->width);
            }
}

static size_t write_notes(const Trial *trial, double *values) {
    static const int threads_of[THREAD_GROUPS] = {1, 2, 32, 1024};
    Box region, tile, patch;
    for_each_pixel(trial, "in", [&](int, int x, int y) { region.include(x, y); });
    for_each_pixel(trial, "out", [&](int thread, int x, int y) {
        tile.include(x, y);
        if (thread == 0)
            patch.include(x, y);
    });
    if (region.right < 0 || patch.right < 0)
        return 0;
    int columns = region.columns(), rows = region.rows();
    int kept_columns = int_min(columns, KEPT_COLUMNS), kept_rows = int_min(rows, KEPT_ROWS);
    double *next = values + REGION_FIELDS;
    std::vector<int> loads;
    for (int threads : threads_of) {
        loads.assign((size_t)columns * rows, 0);
        for_each_pixel(trial, "in", [&](int thread, int x, int y) {
            loads[(y - region.top) * columns + x - region.left] += thread < threads;
        });
        for (int row = 0; row < kept_rows; row++)
            for (int column = 0; column < kept_columns; column++)
                *next++ = loads[kept_place(row, kept_rows, rows) * columns +
                                kept_place(column, kept_columns, columns)];
    }
    values[REGION_COLUMNS] = columns;
    values[REGION_ROWS] = rows;
    values[TILE_COLUMNS] = tile.columns();
    values[TILE_ROWS] = tile.rows();
    values[PATCH_COLUMNS] = patch.columns();
    values[PATCH_ROWS] = patch.rows();
    values[REGION_LOADS] = std::accumulate(loads.begin(), loads.end(), 0.0);
    return next - values;
}

size_t count_reads(const Run *run, double *values, size_t most) {
    Error ignored; // with no notes, the screen says that it has no picture
    Trial *trial = (Trial *)resources_open(sizeof *trial, 0, 0, &ignored);
    bool watched = trial && most >= REGION_FIELDS + THREAD_GROUPS * KEPT_ROWS * KEPT_COLUMNS &&
                   resources_allocate(&trial->resources, OWNED_DEVICE, &trial->in, MOST_PIXELS, &ignored) &&
                   resources_allocate(&trial->resources, OWNED_DEVICE, &trial->out, MOST_PIXELS, &ignored) &&
                   upload_weights(&trial->resources, &trial->weights, &ignored) &&
                   cpu_runner_name_array(trial->in, "in") && cpu_runner_name_array(trial->out, "out") &&
                   watch_inner_block(trial, run);
    size_t count = watched ? write_notes(trial, values) : 0;
    resources_close(trial);
    return count;
}
