#include "app/homework/advice.h"

#include <string.h>

// A line is worth the title once it wastes this share of all the kernel's sectors and ways.
static const double WORTH_A_TITLE = 0.1;
static const double CONFLICTING_WAYS = 1.5, FEW_LANES = 12, OFTEN_LOADED = 16;

#define SAY(field, ...) g_snprintf(field, sizeof(field), __VA_ARGS__)

ShortText format_cost(double mean, const char *unit) {
    ShortText text;
    double shown = round(mean * 10) / 10;
    SAY(text.text, "%s %s%s", format_round(shown).text, unit, shown == 1 ? "" : "s");
    return text;
}

WarpAccess count_sample(const LineCount *count) {
    WarpAccess access = {.width = count->sample.width, .bank_conflict_ways = count->sample.ways};
    memcpy(access.address, count->sample.offsets, sizeof access.address);
    return access;
}

// The fewest sectors that hold what the sample uses.
static double sectors_needed(const LineCount *count) {
    WarpAccess access = count_sample(count);
    return count->sample.width > 0 ? ceil(warp_share_used(&access) * warp_sectors(&access, NULL) - 1e-9)
                                   : count->worst_cost;
}

// Whether the sample's lanes use neighbouring elements, in one row or in two. A tile with a halo is loaded
// so.
static bool runs_along_rows(const LineCount *count) {
    int jumps = 0, lanes = 0;
    int64_t last = IDLE_LANE;
    for (int lane = 0; lane < WARP_LANES; lane++) {
        int64_t offset = count->sample.offsets[lane];
        if (offset < 0)
            continue;
        jumps += lanes++ > 0 && offset != last && offset != last + count->sample.width;
        last = offset;
    }
    return count->sample.width > 0 && lanes > FEW_LANES && jumps <= 1;
}

// Where an atomic lands is the data's doing, and a sector too many at the end of a row is only a ragged edge.
bool count_is_wasteful(const LineCount *count) {
    if (count->operation == OPERATION_ATOMIC || (!count->shared && runs_along_rows(count)))
        return false;
    return count->shared ? count->worst_cost >= CONFLICTING_WAYS
                         : count->worst_cost >= fmax(2 * sectors_needed(count), sectors_needed(count) + 2);
}

typedef double Measure(const LineCount *count);

static double cost_of(const LineCount *count) {
    return count->cost;
}

static double requests_of(const LineCount *count) {
    return count->requests;
}

static double lanes_of(const LineCount *count) {
    return count->lanes;
}

static double sectors_of(const LineCount *count) {
    return count->shared ? 0 : count->cost;
}

static double global_atomics_of(const LineCount *count) {
    return !count->shared && count->operation == OPERATION_ATOMIC ? count->lanes : 0;
}

static double shared_atomic_ways_of(const LineCount *count) {
    return count->shared && count->operation == OPERATION_ATOMIC ? count->worst_cost : 0;
}

static double loaded_bytes_of(const LineCount *count) {
    return !count->shared && count->operation == OPERATION_LOAD ? count->bytes : 0;
}

static double waste_of(const LineCount *count) {
    double needed = count->shared ? 1 : sectors_needed(count);
    return count_is_wasteful(count) ? count->cost * (1 - needed / count->worst_cost) : 0;
}

// Few lanes at work are the tail of a sum if they are side by side, and divergence if they have gaps.
static double scattered_requests_of(const LineCount *count) {
    int runs = 0;
    for (int lane = 0; lane < WARP_LANES; lane++)
        runs += count->sample.offsets[lane] >= 0 && (lane == 0 || count->sample.offsets[lane - 1] < 0);
    return count->sample.width > 0 && runs > 1 && count->lanes / count->requests < FEW_LANES ? count->requests
                                                                                             : 0;
}

static double total(const Verdict *verdict, Measure *measure) {
    double sum = 0;
    for (unsigned i = 0; i < verdict->counts->len; i++)
        sum += measure(verdict_count(verdict, i));
    return sum;
}

// Makes the advice about the count that has most of it, and returns that.
static const LineCount *point_at_most(Advice *advice, const Verdict *verdict, Measure *measure) {
    advice->count = 0;
    for (unsigned i = 1; i < verdict->counts->len; i++)
        if (measure(verdict_count(verdict, i)) > measure(verdict_count(verdict, (unsigned)advice->count)))
            advice->count = (int)i;
    return verdict_count(verdict, (unsigned)advice->count);
}

double verdict_amount(const Verdict *verdict, Rank rank) {
    if (verdict->counts->len == 0 || verdict->mistake.kind != PROBLEM_NONE)
        return NAN;
    const double amounts[RANKS] = {[RANK_SECTORS] = total(verdict, sectors_of),
                                   [RANK_WAYS] = verdict_worst_cost(verdict, true),
                                   [RANK_LANES] = total(verdict, lanes_of) / total(verdict, requests_of),
                                   [RANK_ATOMICS] = total(verdict, global_atomics_of),
                                   [RANK_COST] = total(verdict, cost_of),
                                   [RANK_TIME] = verdict->gpu.at_full_size ? verdict->gpu.median_ms : NAN};
    return amounts[rank];
}

static bool remedy(Advice *advice, Rank rank, const char *lesson, const char *mode, const char *sentence) {
    advice->has_remedy = true;
    advice->rank = rank;
    advice->lesson = lesson;
    advice->mode = mode;
    g_strlcpy(advice->sentence, sentence, sizeof advice->sentence);
    return true;
}

static bool is_exercise(const Verdict *verdict, const char *name) {
    return g_str_equal(verdict->exercise->name, name);
}

static bool advise_on_atomics(Advice *advice, const Verdict *verdict) {
    const LineCount *count = point_at_most(advice, verdict, global_atomics_of);
    bool has_one_total = is_exercise(verdict, "reduction");
    if (global_atomics_of(count) < verdict->counted_elements / (has_one_total ? 64 : 4))
        return false;
    SAY(advice->title, "Line %d makes %s atomics %s", count->line, format_count(count->lanes).text,
        has_one_total ? "queue at one address" : "on global memory");
    if (has_one_total)
        return remedy(advice, RANK_ATOMICS, "reduction", "atomic",
                      "Atomics on one address take turns. Add up within a block first, and make one atomic "
                      "for the block.");
    if (total(verdict, shared_atomic_ways_of) > 0)
        return remedy(advice, RANK_ATOMICS, "histogram", "coarsened",
                      "A block counts too few bytes to pay for merging its bins. Give it more: add "
                      "tile=8192, and a loop.");
    return remedy(advice, RANK_ATOMICS, "histogram", "private",
                  "Atomics on one address take turns. Let a block cover many elements in shared memory, and "
                  "add its result once.");
}

static bool advise_on_waste(Advice *advice, const Verdict *verdict) {
    const LineCount *count = point_at_most(advice, verdict, waste_of);
    if (waste_of(count) < WORTH_A_TITLE * total(verdict, cost_of) || !count_is_wasteful(count))
        return false;
    if (count->shared) {
        SAY(advice->title, "Line %d makes %s threads queue for one bank", count->line,
            format_round(round(count->worst_cost * 10) / 10).text);
        if (verdict->exercise->has_rows)
            return remedy(
                advice, RANK_WAYS, "memory", "transpose-padded",
                "Words that are 32 apart share a bank. A spare cell in each row of the tile spreads a "
                "column over the banks.");
        return remedy(
            advice, RANK_WAYS, "reduction", "sequential",
            "Words that are 32 apart share a bank. Let neighbouring threads use neighbouring cells.");
    }
    SAY(advice->title, "Line %d %s %s where %s would do", count->line,
        count->operation == OPERATION_LOAD ? "fetches" : "writes to",
        format_cost(count->worst_cost, "sector").text, format_count(sectors_needed(count)).text);
    if (is_exercise(verdict, "transpose"))
        return remedy(
            advice, RANK_SECTORS, "memory", "transpose-shared",
            "The warp runs down a column. Turn a tile in shared memory, so that it reads and writes "
            "along rows.");
    return remedy(
        advice, RANK_SECTORS, "memory", "strided",
        "The threads of a warp are far apart in memory. Let threadIdx.x run over neighbouring elements.");
}

static void say_how_few_lanes_work(Advice *advice, const LineCount *count) {
    SAY(advice->title, "Line %d runs with only %s of 32 at work", count->line,
        format_cost(count->lanes / count->requests, "lane").text);
}

static bool advise_on_divergence(Advice *advice, const Verdict *verdict) {
    const LineCount *count = point_at_most(advice, verdict, scattered_requests_of);
    if (scattered_requests_of(count) < WORTH_A_TITLE * total(verdict, requests_of))
        return false;
    say_how_few_lanes_work(advice, count);
    return remedy(
        advice, RANK_LANES, "reduction", "strided",
        "An idle lane still takes its warp's time. Give the work to neighbouring threads, so that whole "
        "warps can rest.");
}

static bool advise_on_idle_lanes(Advice *advice, const Verdict *verdict) {
    const LineCount *count = point_at_most(advice, verdict, requests_of);
    if (fmax(verdict_amount(verdict, RANK_LANES), count->lanes / count->requests) >= FEW_LANES)
        return false;
    say_how_few_lanes_work(advice, count);
    return remedy(
        advice, RANK_LANES, "reduction", "sequential",
        "A warp takes as long for one lane as for 32. Share this work out among all the block's threads.");
}

static bool advise_on_reuse(Advice *advice, const Verdict *verdict) {
    const Exercise *exercise = verdict->exercise;
    const LineCount *count = point_at_most(advice, verdict, loaded_bytes_of);
    double input_bytes =
        verdict->counted_elements * exercise->inputs * (double)element_bytes(exercise->input_element);
    double times = loaded_bytes_of(count) / input_bytes;
    if (!(times >= OFTEN_LOADED))
        return false;
    SAY(advice->title, "Line %d loads each input element %s times", count->line, format_count(times).text);
    bool is_stencil = is_exercise(verdict, "stencil");
    return remedy(
        advice, is_stencil ? RANK_COST : RANK_SECTORS, is_stencil ? "stencil" : "matmul",
        is_stencil ? "tiled" : "shared",
        exercise->rereads_input
            ? "The threads of a block want the same elements. Load a tile into shared memory once, and "
              "use it there."
            : "This exercise needs each element only once. Give each one to a single thread.");
}

static bool advise_on_shared_atomics(Advice *advice, const Verdict *verdict) {
    const LineCount *count = point_at_most(advice, verdict, shared_atomic_ways_of);
    if (shared_atomic_ways_of(count) < CONFLICTING_WAYS)
        return false;
    SAY(advice->title, "It is right, but the atomics of line %d take %s", count->line,
        format_cost(count->worst_cost, "way").text);
    return remedy(advice, RANK_COST, "histogram", "tuned",
                  "The data decides which bins share a bank. With a copy of the bins for each lane, no two "
                  "lanes meet in one.");
}

static void advise_on_right_kernel(Advice *advice, const Verdict *verdict) {
    if (verdict->counts->len > 0 &&
        (advise_on_atomics(advice, verdict) || advise_on_waste(advice, verdict) ||
         advise_on_divergence(advice, verdict) || advise_on_idle_lanes(advice, verdict) ||
         advise_on_reuse(advice, verdict) || advise_on_shared_atomics(advice, verdict)))
        return;
    if (verdict->counts->len > 0)
        point_at_most(advice, verdict, total(verdict, waste_of) > 0 ? waste_of : cost_of);
    SAY(advice->title, total(verdict, waste_of) > 0 ? "It is right, and it wastes little"
                                                    : "It is right, and no line wastes a sector or a bank");
    SAY(advice->sentence, "Compare it with our rungs on the ladder. To go further, try %s.",
        memcmp(verdict->launch.tile, verdict->launch.block, sizeof verdict->launch.tile) == 0
            ? "giving each thread several elements, with tile= in the launch comment"
            : "other sizes of block and tile, or wider loads");
}

static void advise_on_wrong_result(Advice *advice, const Verdict *verdict) {
    const Mistake *mistake = &verdict->mistake;
    const char *output = verdict->exercise->arrays[verdict->exercise->inputs], *map = mistake->map;
    bool writes = false;
    for (unsigned i = 0; i < verdict->counts->len; i++)
        writes = writes || (!verdict_count(verdict, i)->shared &&
                            verdict_count(verdict, i)->operation != OPERATION_LOAD);
    if (map && !writes) {
        SAY(advice->title, "Nothing is written to %s[] yet", output);
        SAY(advice->sentence,
            "Write the kernel's body in your editor. “petalscope try” checks it again at each save.");
    } else if (map && strchr(map, ELEMENT_POISON)) {
        SAY(advice->title, "Part of %s[] is never written, or comes from unset memory", output);
        SAY(advice->sentence, "Check that every element gets a thread, that each shared cell is set before "
                              "it is read, and that no shuffle reads a lane that has returned.");
    } else if (map) {
        SAY(advice->title, "The result is wrong at %s", mistake->size);
        SAY(advice->sentence, "Work the first wrong element out by hand. Check that each sum starts at zero, "
                              "and look hard at the edges.");
    } else {
        SAY(advice->title, "The kernel goes wrong at %s", mistake->size);
        SAY(advice->sentence,
            "The message below says how. printf works in a kernel, and Z shows what it printed.");
    }
}

static void advise_on_mistake(Advice *advice, const Verdict *verdict) {
    static const struct {
        const char *title, *sentence, *mode;
    } words[PROBLEM_KINDS] = {
        [PROBLEM_SETUP] = {"keeps the kernel from being launched",
                           "The launch comment and the kernel's signature must be the exercise's. "
                           "The command “petalscope new” writes both."},
        [PROBLEM_COMPILE] = {"does not compile",
                             "Mend the first error and save. The cause may be on the line before."},
        [PROBLEM_RACE] =
            {"races with another thread",
             "Within a block, put __syncthreads() between the two. Where many threads add to one "
             "place, use atomicAdd.",
             "race"},
        [PROBLEM_ENDLESS] = {"never ends",
                             "Check that the loop's counter moves towards its end in every thread."},
        [PROBLEM_OUT_OF_BOUNDS] =
            {"reaches outside its array",
             "The size is seldom a multiple of the block, so test each index before you use it."},
        [PROBLEM_BARRIER] =
            {"waits for threads that never come",
             "Every thread must reach the same barrier. Test the index round the work alone, and do not "
             "return before it."},
        [PROBLEM_UNSUPPORTED] = {
            "is beyond the CPU runner",
            "That is no mistake of yours. But a kernel that cannot be checked is not sent to "
            "the GPU."}};
    const Mistake *mistake = &verdict->mistake;
    int line = mistake->place.line;
    if (mistake->kind == PROBLEM_WRONG) {
        advise_on_wrong_result(advice, verdict);
        return;
    }
    g_autofree char *subject = line > 0 ? g_strdup_printf("Line %d", line) : g_strdup("This file");
    SAY(advice->title, "%s %s", subject, words[mistake->kind].title);
    SAY(advice->sentence, "%s", words[mistake->kind].sentence);
    advice->lesson = words[mistake->kind].mode ? "debug" : NULL;
    advice->mode = words[mistake->kind].mode;
    if (mistake->kind == PROBLEM_SETUP && line == 0)
        SAY(advice->title, "The kernel cannot be launched yet");
    if (mistake->kind == PROBLEM_RACE && mistake->other.line == line)
        SAY(advice->title, "Two threads race on line %d", line);
    else if (mistake->kind == PROBLEM_RACE)
        SAY(advice->title, "Line %d races with line %d", line, mistake->other.line);
    if (mistake->kind == PROBLEM_RACE && mistake->place.block != mistake->other.block)
        SAY(advice->sentence,
            "Blocks cannot wait for each other. Give each block its own elements, or add with atomicAdd.");
    if (*mistake->access.array && mistake->access.array_bytes == 0)
        SAY(advice->sentence,
            "An extern __shared__ array has the bytes that the launch comment gives it, as in shared=1024.");
    if (strstr(mistake->message, "misaligned")) {
        SAY(advice->title, "%s makes a misaligned access", subject);
        SAY(advice->sentence,
            "A float4 must start at a multiple of 16 bytes, and a row of an odd length does not. "
            "Fall back to single elements there.");
    }
}

Advice advice_for(const Verdict *verdict) {
    Advice advice = {.count = -1, .rank = RANK_SECTORS};
    (verdict->mistake.kind == PROBLEM_NONE ? advise_on_right_kernel : advise_on_mistake)(&advice, verdict);
    return advice;
}
