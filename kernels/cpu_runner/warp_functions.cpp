// Shuffles, votes and __syncwarp. Each lane leaves an offer and waits; the last to come hands the values
// round.
#include <string.h>

#include "kernels/cpu_runner/launch.h"
#include "kernels/cpu_runner/problems.h"

namespace cpu_runner {

static bool has_lane(unsigned lanes, int lane) {
    return lanes >> lane & 1;
}

// CUDA leaves the value of a lane that takes no part undefined, so here it is poison.
static void deliver(const Warp &warp, unsigned lanes, const Offer &offer, const uint64_t (&values)[WARP]) {
    if (offer.source == EVERY_LANE)
        memcpy(offer.result, values, sizeof values);
    else if (has_lane(lanes, offer.source) && warp.lanes[offer.source].offer.bytes == offer.bytes)
        memcpy(offer.result, warp.lanes[offer.source].offer.value, offer.bytes);
    else
        memset(offer.result, POISON, offer.bytes);
}

// A lane that has returned is not waited for.
static void meet_if_all_came(Warp &warp, unsigned mask) {
    unsigned lanes = mask & warp.alive;
    if ((warp.waiting & lanes) != lanes)
        return;
    uint64_t values[WARP] = {};
    for (int lane = 0; lane < WARP; lane++) {
        if (!has_lane(lanes, lane))
            continue;
        const Offer &offer = warp.lanes[lane].offer;
        if (offer.mask != mask)
            return;
        if (offer.source == EVERY_LANE)
            values[lane] = *(const uint64_t *)offer.value;
    }
    for (int lane = 0; lane < WARP; lane++) {
        if (!has_lane(lanes, lane))
            continue;
        deliver(warp, lanes, warp.lanes[lane].offer, values);
        warp.lanes[lane].lanes_met = lanes;
        warp.lanes[lane].state = State::READY;
    }
    warp.waiting &= ~lanes;
    order_lanes(warp, lanes);
}

static unsigned trade(Offer offer, const void *code) {
    Thread &thread = *current;
    if (!has_lane(offer.mask, thread.lane))
        stop(CPU_PROBLEM_BARRIER, code,
             "%s calls a warp function whose mask, 0x%08x, leaves out its own lane", name_of(thread).text,
             offer.mask);
    thread.offer = offer;
    thread.state = State::AT_WARP_FUNCTION;
    thread.warp->waiting |= 1u << thread.lane;
    meet_if_all_came(*thread.warp, offer.mask);
    // The last lane waits too, so that the lanes go on in their order.
    suspend(thread.state, code);
    return thread.lanes_met;
}

void leave_warp(Thread &thread) {
    Warp &warp = *thread.warp;
    warp.alive &= ~(1u << thread.lane);
    for (int lane = 0; warp.waiting != 0 && lane < WARP; lane++)
        if (has_lane(warp.waiting, lane))
            meet_if_all_came(warp, warp.lanes[lane].offer.mask);
}

// A shuffle works within groups of `width` lanes. A lane that would reach beyond its group keeps its own
// value.
static int source_lane(int lane, Shuffle how, unsigned operand, int width) {
    int first = lane & ~(width - 1), last = first + width - 1, step = operand % WARP;
    switch (how) {
    case Shuffle::INDEX:
        return first + (step & (width - 1));
    case Shuffle::UP:
        return lane - step >= first ? lane - step : lane;
    case Shuffle::DOWN:
        return lane + step <= last ? lane + step : lane;
    default:
        return (lane ^ step) <= last ? lane ^ step : lane;
    }
}

void shuffle(unsigned mask, Shuffle how, int operand, int width, const void *value, void *result,
             size_t bytes) noexcept {
    if (width < 1 || width > WARP || (width & (width - 1)) != 0)
        stop(CPU_PROBLEM_WRONG, CALLER, "a shuffle's width must be a power of two up to 32, not %d", width);
    trade({mask, value, result, bytes, source_lane(current->lane, how, operand, width)}, CALLER);
}

unsigned gather(unsigned mask, uint64_t value, uint64_t values[WARP]) noexcept {
    return trade({mask, &value, values, sizeof value, EVERY_LANE}, CALLER);
}

Match match(unsigned mask, uint64_t value) noexcept {
    uint64_t values[WARP];
    Match lanes = {0, trade({mask, &value, values, sizeof value, EVERY_LANE}, CALLER)};
    for (int lane = 0; lane < WARP; lane++)
        lanes.same |= (unsigned)(values[lane] == value) << lane;
    lanes.same &= lanes.present;
    return lanes;
}

unsigned active_mask() noexcept {
    suspend(State::AT_ACTIVE_MASK, CALLER);
    return current->lanes_met;
}

// Once no more lanes can come, those at the same call in the same round are active together.
bool resolve_active_mask(Warp &warp) {
    Thread *first = warp.lanes, *end = first + warp.lane_count;
    bool any = false;
    for (Thread *asker = first; asker < end; asker++) {
        if (asker->state != State::AT_ACTIVE_MASK)
            continue;
        any = true;
        asker->lanes_met = 0;
        for (const Thread *other = first; other < end; other++)
            if (other->waits_at == asker->waits_at && other->path == asker->path)
                asker->lanes_met |= 1u << other->lane;
        asker->state = State::READY;
    }
    return any;
}

} // namespace cpu_runner
