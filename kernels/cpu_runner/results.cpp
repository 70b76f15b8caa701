#include "kernels/cpu_runner/results.h"

#include <algorithm>
#include <map>
#include <string_view>
#include <tuple>

#include "kernels/cpu_runner/problems.h"
#include "kernels/cpu_runner/source_lines.h"

namespace cpu_runner {

static std::vector<CpuLaunch> launches;
static std::vector<CpuRequest> watched;
static uint64_t dropped_requests;

void note_launch(const Launch &launch) {
    dim3 grid = launch.grid, block = launch.block;
    launches.push_back(
        {launch.kernel, {grid.x, grid.y, grid.z}, {block.x, block.y, block.z}, launch.shared_bytes});
}

void note_static_shared_bytes(size_t bytes) {
    launches.back().static_shared_bytes = bytes;
}

static void watch(const Request &request, const Warp &warp, CpuSpace space, int sectors, int ways) {
    if (watched.size() >= options.watch_limit) {
        dropped_requests++;
        return;
    }
    SourceLine source = source_line_of(request.site->code);
    CpuRequest &seen = watched.emplace_back();
    seen.launch = (int)launches.size() - 1;
    seen.file = source.file;
    seen.line = source.line;
    seen.space = space;
    seen.operation = operation_of(request.kind);
    seen.warp = warp.number;
    seen.barriers = warp.lanes->block->barriers;
    seen.array = request.array->name;
    seen.active_mask = request.active_mask;
    std::copy(request.offsets, request.offsets + WARP, seen.offsets);
    seen.width = (int)request.width;
    seen.sectors = sectors;
    seen.bank_conflict_ways = ways;
}

void count_request(const Request &request, const Warp &warp) {
    CpuSpace space = request.array->space == Space::SHARED_MEMORY ? CPU_SHARED : CPU_GLOBAL;
    int sectors = space == CPU_GLOBAL ? sectors_of(request) : 0;
    int ways = space == CPU_SHARED ? bank_conflict_ways_of(request) : 0;
    uint64_t lanes = __builtin_popcount(request.active_mask);
    Totals &totals = request.site->totals[space][operation_of(request.kind)];
    totals.requests++;
    totals.active_lanes += lanes;
    totals.bytes += lanes * request.width;
    totals.sectors += sectors;
    totals.bank_conflict_ways += ways;
    if (options.watch && warp.lanes->block->number == options.watched_block)
        watch(request, warp, space, sectors, ways);
}

static void add_to_line(CpuLineCounts &line, const Totals &totals) {
    double requests = (double)totals.requests;
    line.requests += totals.requests;
    line.active_lanes += totals.active_lanes;
    line.bytes += totals.bytes;
    line.sectors += totals.sectors;
    line.bank_conflict_ways += totals.bank_conflict_ways;
    line.worst_sectors_per_request = std::max(line.worst_sectors_per_request, totals.sectors / requests);
    line.worst_bank_conflict_ways =
        std::max(line.worst_bank_conflict_ways, totals.bank_conflict_ways / requests);
}

static std::vector<CpuLineCounts> sum_by_line() {
    std::map<std::tuple<std::string_view, int, CpuSpace, CpuOperation>, CpuLineCounts> by_line;
    for (const Site &site : sites) {
        for (CpuSpace space : {CPU_GLOBAL, CPU_SHARED}) {
            for (CpuOperation operation : {CPU_LOAD, CPU_STORE, CPU_ATOMIC}) {
                if (site.totals[space][operation].requests == 0)
                    continue;
                auto [file, line] = source_line_of(site.code);
                auto entry = by_line.try_emplace({file, line, space, operation},
                                                 CpuLineCounts{file, line, space, operation});
                add_to_line(entry.first->second, site.totals[space][operation]);
            }
        }
    }
    std::vector<CpuLineCounts> lines;
    for (const auto &entry : by_line)
        lines.push_back(entry.second);
    return lines;
}

} // namespace cpu_runner

using namespace cpu_runner;

void cpu_runner_clear(void) {
    Locked locked(runner_lock);
    for (Site &site : sites)
        site = {site.code, site.number};
    launches.clear();
    watched.clear();
    dropped_requests = 0;
    forget_problem();
}

const CpuLineCounts *cpu_runner_lines(size_t *count) {
    static std::vector<CpuLineCounts> lines;
    lines = sum_by_line();
    *count = lines.size();
    return lines.data();
}

const CpuLaunch *cpu_runner_launches(size_t *count) {
    *count = launches.size();
    return launches.data();
}

const CpuRequest *cpu_runner_requests(size_t *count) {
    auto comes_first = [](const CpuRequest &a, const CpuRequest &b) {
        return std::tie(a.launch, a.barriers, a.warp) < std::tie(b.launch, b.barriers, b.warp);
    };
    // Only a warp whose requests were closed early is out of its place.
    if (!std::is_sorted(watched.begin(), watched.end(), comes_first))
        std::stable_sort(watched.begin(), watched.end(), comes_first);
    *count = watched.size();
    return watched.data();
}

uint64_t cpu_runner_dropped_requests(void) {
    return dropped_requests;
}
