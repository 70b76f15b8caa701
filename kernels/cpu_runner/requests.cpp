#include "kernels/cpu_runner/requests.h"

#include "kernels/cpu_runner/launch.h"
#include "kernels/cpu_runner/results.h"

namespace cpu_runner {

constexpr size_t BUCKETS = 1024, MOST_OPEN_REQUESTS = 8192;

static size_t bucket_of(const Site *site, uint64_t path) {
    return (path + site->number) % BUCKETS;
}

static inline bool can_join(const Request &request, const Thread &thread, const Access &access) {
    return request.site == access.site && request.path == thread.path && request.array == access.array &&
           request.kind == access.kind && request.width == access.width &&
           !(request.active_mask >> thread.lane & 1);
}

// One site makes several requests in a round when it copies a struct. The lane joins the earliest that it
// can.
static int find_request(const OpenRequests &open, const Thread &thread, const Access &access) {
    int earliest = 0;
    for (int i = open.buckets[bucket_of(access.site, thread.path)]; i != 0; i = open.all[i].next_in_bucket)
        if (can_join(open.all[i], thread, access))
            earliest = i;
    return earliest;
}

static int add_request(OpenRequests &open, const Thread &thread, const Access &access) {
    int added = (int)open.all.size();
    int &bucket = open.buckets[bucket_of(access.site, thread.path)];
    open.all.push_back({access.site, access.array, thread.path, access.kind, access.width, 0,
                        open.all[thread.last_request].next, bucket});
    open.all[thread.last_request].next = bucket = added;
    return added;
}

// A lane mostly follows the lanes before it, so the request after its last one is tried first.
void join_request(Thread &thread, const Access &access) {
    OpenRequests &open = thread.warp->requests;
    int chosen = open.all[thread.last_request].next;
    if (!can_join(open.all[chosen], thread, access)) {
        open.buckets.resize(BUCKETS);
        chosen = find_request(open, thread, access);
        if (chosen == 0)
            chosen = add_request(open, thread, access);
    }
    open.all[chosen].active_mask |= 1u << thread.lane;
    open.all[chosen].offsets[thread.lane] = access.offset;
    thread.last_request = chosen;
}

void close_requests(Warp &warp) {
    OpenRequests &open = warp.requests;
    for (int i = open.all[0].next; i != 0; i = open.all[i].next) {
        count_request(open.all[i], warp);
        open.buckets[bucket_of(open.all[i].site, open.all[i].path)] = 0;
    }
    open.all.resize(1);
    open.all[0].next = 0;
    for (int lane = 0; lane < warp.lane_count; lane++)
        warp.lanes[lane].last_request = 0;
}

void limit_open_requests(Warp &warp) {
    if (warp.requests.all.size() > MOST_OPEN_REQUESTS)
        close_requests(warp);
}

} // namespace cpu_runner
