#include "app/homework/programs/runner_trials.h"

#include <glib.h>
#include <math.h>
#include <string.h>

#include "base/format.h"
#include "base/rows.h"
#include "kernels/cpu_runner/cpu_runner.h"

// The runner's own. Its header is C++.
int cudaMalloc(void **memory, size_t bytes);
int cudaFree(void *memory);

enum { MOST_STATIC_SHARED_BYTES = 48 << 10, ELEMENTS_WORTH_A_MAP = 500 };

// A loop counts as endless sooner at a small size, so that the verdict comes quickly.
enum { LEAST_STEPS = 1 << 22, STEPS_FOR_AN_ELEMENT = 600 };

static json_t *runner_problem_json(const CpuProblem *problem, const Trial *trial) {
    json_t *access = !problem->array || problem->width == 0
                         ? NULL
                         : json_pack("{so sI sI sI}", "array", json_text(problem->array), "offset",
                                     (json_int_t)problem->offset, "width", (json_int_t)problem->width,
                                     "array_bytes", (json_int_t)problem->array_bytes);
    bool in_file = g_str_equal(problem->place.file, "kernel.cu");
    return json_pack("{ss so so si si si si si si so*}", "kind", cpu_problem_name(problem->kind), "message",
                     json_text(problem->message), "size", size_json(trial), "line",
                     in_file ? problem->place.line : 0, "thread", problem->place.thread, "block",
                     problem->place.block, "other_line", problem->other.line, "other_thread",
                     problem->other.thread, "other_block", problem->other.block, "access", access);
}

// g++ and the runner accept more than nvcc does.
static json_t *too_much_shared_json(void) {
    size_t count;
    const CpuLaunch *launches = cpu_runner_launches(&count);
    if (count == 0 || launches->static_shared_bytes <= MOST_STATIC_SHARED_BYTES)
        return NULL;
    return json_pack("{ss so}", "kind", "compile", "message",
                     json_sprintf("the __shared__ arrays take %s bytes, and nvcc allows %s",
                                  format_count((double)launches->static_shared_bytes).text,
                                  format_count(MOST_STATIC_SHARED_BYTES).text));
}

static json_t *changed_input_json(const Trial *trial, void *const arrays[]) {
    for (int input = 0; input < trial->exercise->inputs; input++)
        if (memcmp(arrays[input], trial->inputs[input], trial->input_bytes) != 0)
            return json_pack(
                "{ss so so}", "kind", "wrong", "size", size_json(trial), "message",
                json_sprintf("the kernel changes %s[], which is an input", trial->exercise->arrays[input]));
    return NULL;
}

// Of block 0's requests on that line, the one whose cost is nearest to that of the line's worst access.
static const CpuRequest *typical_request(const CpuLineCounts *line) {
    size_t count;
    const CpuRequest *requests = cpu_runner_requests(&count), *best = NULL;
    double best_distance = INFINITY;
    for (const CpuRequest *request = requests; request < requests + count; request++) {
        if (request->line != line->line || request->space != line->space ||
            request->operation != line->operation)
            continue;
        double distance = line->space == CPU_GLOBAL
                              ? fabs(request->sectors - line->worst_sectors_per_request)
                              : fabs(request->bank_conflict_ways - line->worst_bank_conflict_ways);
        double mean_lanes = (double)line->active_lanes / (double)line->requests;
        distance += fabs(__builtin_popcount(request->active_mask) - mean_lanes) / 1000; // breaks a tie
        if (distance < best_distance) {
            best = request;
            best_distance = distance;
        }
    }
    return best;
}

static json_t *request_json(const CpuRequest *request) {
    if (!request)
        return NULL;
    json_t *offsets = json_array();
    for (int lane = 0; lane < 32; lane++)
        json_array_append_new(offsets,
                              json_integer(request->active_mask >> lane & 1 ? request->offsets[lane] : -1L));
    return json_pack("{si so si si so}", "warp", request->warp, "array", json_text(request->array), "width",
                     request->width, "ways", request->bank_conflict_ways, "offsets", offsets);
}

static json_t *counts_json(const Trial *trial) {
    size_t count;
    const CpuLineCounts *lines = cpu_runner_lines(&count);
    json_t *list = json_array();
    for (const CpuLineCounts *line = lines; line < lines + count; line++) {
        bool is_shared = line->space == CPU_SHARED;
        json_array_append_new(
            list, json_pack("{si sb si sI sI sI sI sf so*}", "line",
                            g_str_equal(line->file, "kernel.cu") ? line->line : 0, "shared", is_shared,
                            "operation", line->operation, "requests", (json_int_t)line->requests, "lanes",
                            (json_int_t)line->active_lanes, "bytes", (json_int_t)line->bytes, "cost",
                            (json_int_t)(is_shared ? line->bank_conflict_ways : line->sectors), "worst_cost",
                            is_shared ? line->worst_bank_conflict_ways : line->worst_sectors_per_request,
                            "sample", request_json(typical_request(line))));
    }
    return json_pack("{so sI so}", "counts", list, "elements", (json_int_t)shape_elements(trial->shape),
                     "size", size_json(trial));
}

static bool allocate_arrays(const Trial *trial, void *arrays[], Error *error) {
    const Exercise *exercise = trial->exercise;
    for (int i = 0; i <= exercise->inputs; i++) {
        bool is_output = i == exercise->inputs;
        if (cudaMalloc(&arrays[i], is_output ? trial->output_bytes : trial->input_bytes) != 0 ||
            !cpu_runner_name_array(arrays[i], exercise->arrays[i]))
            return fail(error, "the CPU runner has no memory for %s", exercise->arrays[i]);
        if (is_output)
            memset(arrays[i], trial_first_byte(trial), trial->output_bytes);
        else
            memcpy(arrays[i], trial->inputs[i], trial->input_bytes);
    }
    return true;
}

static void launch_on_runner(const Helper *helper, LaunchKernel *launch_kernel, Trial *trial, void *arrays[],
                             bool counts) {
    void *arguments[MOST_ARGUMENTS];
    trial_arguments(trial, arrays, arguments);
    Launch launch = {{1, 1, 1},
                     {helper->launch.block[0], helper->launch.block[1], 1},
                     helper->launch.shared_bytes,
                     arguments};
    trial_grid(trial, &helper->launch, launch.grid);
    cpu_runner_clear();
    cpu_runner_set_options((CpuOptions){
        .step_limit = LEAST_STEPS + STEPS_FOR_AN_ELEMENT * shape_elements(trial->shape), .watch = counts});
    launch_kernel(&launch);
}

// A wrong result is only a symptom, so the later sizes still run, in case they show its cause. Of several
// wrong results, the first that is large enough to show a pattern is kept.
bool run_trials(const Helper *helper, LaunchKernel *launch_kernel, Error *error) {
    const Exercise *exercise = helper->exercise;
    size_t mapped_elements = 0;
    for (int size = 0; size < MOST_SIZES; size++) {
        Trial trial = trial_open(exercise, exercise->runner_sizes[size]);
        void *arrays[MOST_INPUTS + 1] = {0};
        bool counts = size == MOST_SIZES - 1;
        if (!allocate_arrays(&trial, arrays, error))
            return false;
        helper_report(helper, json_pack("{so}", "running", size_json(&trial)));
        launch_on_runner(helper, launch_kernel, &trial, arrays, counts);
        if (fflush(stdout) != 0)
            return fail(error, "cannot pass on what the kernel printed");

        json_t *cause =
            cpu_runner_problem() ? runner_problem_json(cpu_runner_problem(), &trial) : too_much_shared_json();
        if (cause) {
            helper_report(helper, json_pack("{so sb}", "problem", cause, "done", true));
            return true;
        }
        json_auto_t *wrong = wrong_output_json(&trial, arrays[exercise->inputs]);
        wrong = wrong ? wrong : changed_input_json(&trial, arrays);
        size_t elements = shape_elements(trial.output_shape);
        if (wrong && mapped_elements < ELEMENTS_WORTH_A_MAP && elements > mapped_elements) {
            helper_report(helper, json_pack("{sO}", "problem", wrong));
            mapped_elements = elements;
        }
        if (counts)
            helper_report(helper, counts_json(&trial));
        for (int i = 0; i <= exercise->inputs; i++)
            if (cudaFree(arrays[i]) != 0)
                return fail(error, "the CPU runner cannot free %s", exercise->arrays[i]);
        trial_close(&trial);
    }
    helper_report(helper, json_pack("{sb}", "done", true));
    return true;
}
