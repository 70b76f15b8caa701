// The results as JSON. docs/cpu-runner.md lists the fields.
#include "kernels/cpu_runner/cpu_runner.h"

static const char *const space_names[] = {"global", "shared"};
static const char *const operation_names[] = {"load", "store", "atomic"};

// Jansson takes only UTF-8, and a file's name can be any bytes.
static json_t *text_json(const char *text) {
    json_t *string = json_string(text);
    return string ? string : json_string("(not UTF-8)");
}

// NULL if any item is.
template <typename Item>
static json_t *list_json(const Item *items, size_t count, json_t *(*item_json)(const Item &)) {
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++) {
        if (json_array_append_new(list, item_json(items[i])) != 0) {
            json_decref(list);
            return nullptr;
        }
    }
    return list;
}

static json_t *place_json(const CpuPlace &place) {
    return json_pack("{so si si si}", "file", text_json(place.file), "line", place.line, "block", place.block,
                     "thread", place.thread);
}

static json_t *problem_json(const CpuProblem *problem) {
    if (!problem)
        return json_null();
    json_t *other = problem->other.line == 0 ? json_null() : place_json(problem->other);
    json_t *access = !problem->array
                         ? json_null()
                         : json_pack("{so sI sI sI}", "array", text_json(problem->array), "offset",
                                     (json_int_t)problem->offset, "width", (json_int_t)problem->width,
                                     "array_bytes", (json_int_t)problem->array_bytes);
    return json_pack("{ss so so so so so}", "kind", cpu_problem_name(problem->kind), "message",
                     text_json(problem->message), "kernel", text_json(problem->kernel), "place",
                     place_json(problem->place), "other", other, "access", access);
}

static json_t *launch_json(const CpuLaunch &launch) {
    return json_pack("{so s[iii] s[iii] sI}", "kernel", text_json(launch.kernel), "grid", launch.grid[0],
                     launch.grid[1], launch.grid[2], "block", launch.block[0], launch.block[1],
                     launch.block[2], "dynamic_shared_bytes", (json_int_t)launch.dynamic_shared_bytes);
}

static json_t *line_json(const CpuLineCounts &line) {
    return json_pack("{so si ss ss sI sI sI sI sI sf sf}", "file", text_json(line.file), "line", line.line,
                     "space", space_names[line.space], "operation", operation_names[line.operation],
                     "requests", (json_int_t)line.requests, "active_lanes", (json_int_t)line.active_lanes,
                     "bytes", (json_int_t)line.bytes, "sectors", (json_int_t)line.sectors,
                     "bank_conflict_ways", (json_int_t)line.bank_conflict_ways, "worst_sectors_per_request",
                     line.worst_sectors_per_request, "worst_bank_conflict_ways",
                     line.worst_bank_conflict_ways);
}

static json_t *offset_json(const int64_t &offset) {
    return offset < 0 ? json_null() : json_integer(offset);
}

static json_t *request_json(const CpuRequest &request) {
    int64_t offsets[32];
    for (int lane = 0; lane < 32; lane++)
        offsets[lane] = request.active_mask >> lane & 1 ? (int64_t)request.offsets[lane] : -1;
    return json_pack("{si so si ss ss si si so sI so si si si}", "launch", request.launch, "file",
                     text_json(request.file), "line", request.line, "space", space_names[request.space],
                     "operation", operation_names[request.operation], "warp", request.warp, "barriers",
                     request.barriers, "array", text_json(request.array), "active_mask",
                     (json_int_t)request.active_mask, "offsets", list_json(offsets, 32, offset_json), "width",
                     request.width, "sectors", request.sectors, "bank_conflict_ways",
                     request.bank_conflict_ways);
}

json_t *cpu_runner_json(void) {
    size_t launch_count, line_count, request_count;
    const CpuLaunch *launches = cpu_runner_launches(&launch_count);
    const CpuLineCounts *lines = cpu_runner_lines(&line_count);
    const CpuRequest *requests = cpu_runner_requests(&request_count);
    return json_pack("{so so so so sI}", "problem", problem_json(cpu_runner_problem()), "launches",
                     list_json(launches, launch_count, launch_json), "lines",
                     list_json(lines, line_count, line_json), "requests",
                     list_json(requests, request_count, request_json), "dropped_requests",
                     (json_int_t)cpu_runner_dropped_requests());
}
