// Hand-offs form a graph. Joining two histories adds one node, and the graph is searched only when two
// accesses clash and no barrier lies between them. Vector clocks would cost a word for every thread at every
// atomic.
#include "kernels/cpu_runner/ordering.h"

#include <algorithm>
#include <deque>
#include <unordered_map>

#include "kernels/cpu_runner/launch.h"

namespace cpu_runner {

// A node stands for all that its parents do. A release adds what one thread did or was sure of.
struct Node {
    History parents[2];
    Time time;
    bool is_release;
    ThreadId thread;
    Time warp_met, block_met;
    uint32_t last_search;
};

Time now = 1;
static std::deque<Node> nodes(1);
static std::unordered_map<const void *, History> released_at;
static uint32_t searches;

static History add(Node node) {
    nodes.push_back(node);
    return (History)nodes.size() - 1;
}

static History join(History a, History b) {
    if (a == 0 || b == 0 || a == b)
        return std::max(a, b);
    return add({{a, b}, now});
}

// What lanes did before they met this thread is released with what it did itself.
static History release(const Thread &thread) {
    const WarpOrder &warp = thread.warp->order;
    const BlockOrder &block = thread.block->order;
    ThreadId id = id_of(thread);
    History history =
        add({{thread.order.acquired, block.acquired}, ++now, true, id, warp.all_met, block.barrier});
    for (int lane = 0; lane < WARP && !warp.met.empty(); lane++) {
        Time met = warp.met[thread.lane * WARP + lane];
        if (met > std::max(warp.all_met, block.barrier))
            history = join(history, add({{0, 0}, met, true, id - thread.lane + lane}));
    }
    return history;
}

static bool covers(const Node &node, ThreadId earlier, Time time) {
    return node.is_release && ((earlier == node.thread && time < node.time) ||
                               (earlier / WARP == node.thread / WARP && time < node.warp_met) ||
                               (earlier / MAX_THREADS == node.thread / MAX_THREADS && time < node.block_met));
}

static bool was_handed_over(ThreadId earlier, Time time, const Thread &thread) {
    static std::vector<History> to_visit;
    to_visit = {thread.order.acquired, thread.block->order.acquired};
    searches++;
    for (size_t i = 0; i < to_visit.size(); i++) {
        Node &node = nodes[to_visit[i]];
        if (node.time <= time || node.last_search == searches)
            continue;
        if (covers(node, earlier, time))
            return true;
        node.last_search = searches;
        to_visit.insert(to_visit.end(), node.parents, node.parents + 2);
    }
    return false;
}

static bool synchronised_since(ThreadId earlier, Time time, const Thread &thread) {
    int number = earlier % MAX_THREADS;
    if (earlier / MAX_THREADS != thread.block->number)
        return false;
    if (number == thread.number || time < thread.block->order.barrier)
        return true;
    const WarpOrder &warp = thread.warp->order;
    return number / WARP == thread.warp->number &&
           (time < warp.all_met ||
            (!warp.met.empty() && time < warp.met[thread.lane * WARP + number % WARP]));
}

bool happens_before(ThreadId earlier, Time time, const Thread &thread) {
    return synchronised_since(earlier, time, thread) || was_handed_over(earlier, time, thread);
}

void order_block(Block &block) {
    block.order.barrier = ++now;
    for (Thread &thread : block.threads) {
        block.order.acquired = join(block.order.acquired, thread.order.acquired);
        thread.order.acquired = 0;
    }
}

// Each lane learns of the others, and of whatever lanes those had met before.
static void order_part_of_warp(WarpOrder &order, unsigned lanes) {
    order.met.resize(WARP * WARP);
    Time known[WARP] = {};
    for (unsigned left = lanes; left != 0; left &= left - 1) {
        int lane = __builtin_ctz(left);
        for (int other = 0; other < WARP; other++)
            known[other] = std::max(known[other], order.met[lane * WARP + other]);
        known[lane] = now;
    }
    for (unsigned left = lanes; left != 0; left &= left - 1)
        std::copy(known, known + WARP, &order.met[__builtin_ctz(left) * WARP]);
}

void order_lanes(Warp &warp, unsigned lanes) {
    now++;
    if (lanes == warp.alive)
        warp.order.all_met = now;
    else
        order_part_of_warp(warp.order, lanes);
    History shared = 0;
    for (unsigned left = lanes; left != 0; left &= left - 1)
        shared = join(shared, warp.lanes[__builtin_ctz(left)].order.acquired);
    for (unsigned left = lanes; left != 0; left &= left - 1)
        warp.lanes[__builtin_ctz(left)].order.acquired = shared;
}

void acquire(Thread &thread, const void *address) {
    auto found = released_at.find(address);
    if (found == released_at.end() || found->second == thread.order.last_acquired)
        return;
    thread.order.last_acquired = found->second;
    thread.order.acquired = join(thread.order.acquired, found->second);
}

// The atomic has just acquired the address, so its release holds all the earlier ones there.
void release_by_atomic(Thread &thread, const void *address) {
    thread.order.last_acquired = released_at[address] = release(thread);
}

void release_by_volatile_store(const Thread &thread, const void *address) {
    if (thread.order.fenced != 0)
        released_at[address] = join(released_at[address], thread.order.fenced);
}

void fence() noexcept {
    if (current)
        current->order.fenced = release(*current);
}

void forget_ordering() {
    now = 1;
    searches = 0;
    nodes.assign(1, Node{});
    released_at.clear();
}

} // namespace cpu_runner
