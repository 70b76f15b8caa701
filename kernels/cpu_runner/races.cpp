#include "kernels/cpu_runner/races.h"

#include <array>
#include <string.h>

#include "kernels/cpu_runner/launch.h"
#include "kernels/cpu_runner/problems.h"

namespace cpu_runner {

constexpr uint32_t WORD = 4, PAGE_WORDS = 256, KINDS = (uint32_t)Kind::SWAP + 1;

struct Record {
    ThreadId thread;
    Time time;
    uint32_t site_and_kind; // in one word, since each word of memory has four records

    Kind kind() const {
        return (Kind)(site_and_kind % KINDS);
    }

    const Site &site() const {
        return sites[site_and_kind / KINDS];
    }
};

// What is remembered of a word, or of a byte once its word has been touched in part.
struct Cell {
    Record store, other_write; // the last plain one, and the last atomic or volatile one
    Record reads[2];
};

struct Page {
    Cell words[PAGE_WORDS];
    std::array<Cell, WORD> *bytes[PAGE_WORDS];
};

// The cells of an array, made a page at a time as it is touched.
struct Shadow {
    Array *array;
    std::vector<std::unique_ptr<Page>> pages;
};

struct DoubtfulStore {
    Access access;
    Record earlier;
    char old_bytes[16];
};

static std::deque<Shadow> shadows;
static std::deque<std::array<Cell, WORD>> split_words;
static std::vector<DoubtfulStore> doubtful_stores;

static Page &page_of(Array &array, int slot, uint32_t word) {
    if (array.shadows.empty())
        array.shadows.resize(MAX_RESIDENT_BLOCKS);
    Shadow *&shadow = array.shadows[slot];
    if (!shadow) {
        shadow = &shadows.emplace_back(Shadow{&array});
        shadow->pages.resize(array.bytes / WORD / PAGE_WORDS + 1);
    }
    std::unique_ptr<Page> &page = shadow->pages[word / PAGE_WORDS];
    if (!page)
        page = std::make_unique<Page>();
    return *page;
}

[[noreturn]] static void stop_race(const Access &access, Record earlier) {
    CpuPlace other = place_of(earlier.site().code);
    other.block = (int)(earlier.thread / MAX_THREADS);
    other.thread = (int)(earlier.thread % MAX_THREADS);
    report(CPU_PROBLEM_RACE, place_of(access.site->code, current),
           "%s %s element %u of %s, and %s %s it on line %d, with nothing to order them",
           name_of(*current).text, verb_of(access.kind), access.offset / access.width, access.array->name,
           name_of(other.block, other.thread).text, verb_of(earlier.kind()), other.line);
    problem.other = other;
    add_array_facts(*access.array, access.offset, access.width);
    abandon_launch();
}

void settle_doubtful_store() {
    for (const DoubtfulStore &store : doubtful_stores)
        if (memcmp(store.access.array->begin + store.access.offset, store.old_bytes, store.access.width) != 0)
            stop_race(store.access, store.earlier);
    doubtful_stores.clear();
}

// A loop round atomicCAS starts from a plain read, and the swap itself finds out if that was stale.
static bool can_race(Kind a, Kind b) {
    bool read_then_swap = (a == Kind::LOAD && b == Kind::SWAP) || (a == Kind::SWAP && b == Kind::LOAD);
    return (is_plain(a) || is_plain(b)) && !read_then_swap;
}

// Settles most pairs, and quickly. In shared memory, another block's record is left over from the block that
// had this slot before.
static inline bool is_surely_past(const Record &record, const Thread &thread, const Access &access) {
    if (record.kind() == Kind::NONE)
        return true;
    if (record.thread / MAX_THREADS != thread.block->number)
        return access.array->space == Space::SHARED_MEMORY;
    return record.time < thread.block->order.barrier || (int)(record.thread % MAX_THREADS) == thread.number;
}

static bool is_volatile(Kind kind) {
    return kind == Kind::VOLATILE_LOAD || kind == Kind::VOLATILE_STORE;
}

// volatile can stand in for a barrier within a warp, or pass a flag after a fence. Between the warps of a
// block it does no more.
static bool lacks_a_barrier(const Record &earlier, const Thread &thread, const Access &access) {
    if (access.array->space != Space::SHARED_MEMORY || !is_volatile(earlier.kind()) ||
        !is_volatile(access.kind))
        return false;
    const Thread &other = thread.block->threads[earlier.thread % MAX_THREADS];
    return other.warp != thread.warp && other.order.fenced == 0 && thread.order.fenced == 0;
}

static void judge(const Record &earlier, const Thread &thread, const Access &access) {
    bool may_race = can_race(earlier.kind(), access.kind) || lacks_a_barrier(earlier, thread, access);
    if (!may_race || happens_before(earlier.thread, earlier.time, thread))
        return;
    if (operation_of(access.kind) != CPU_STORE)
        stop_race(access, earlier);
    DoubtfulStore &store = doubtful_stores.emplace_back(DoubtfulStore{access, earlier});
    memcpy(store.old_bytes, access.array->begin + access.offset, access.width);
}

static inline void compare(const Record &earlier, const Thread &thread, const Access &access) {
    if (!is_surely_past(earlier, thread, access))
        judge(earlier, thread, access);
}

// Of many reads that nothing orders, it keeps the first and the latest.
static void check_cell(Cell &cell, const Thread &thread, const Access &access) {
    compare(cell.store, thread, access);
    compare(cell.other_write, thread, access);
    Record *replaced;
    if (writes(access.kind)) {
        compare(cell.reads[0], thread, access);
        compare(cell.reads[1], thread, access);
        replaced = access.kind == Kind::STORE ? &cell.store : &cell.other_write;
    } else {
        replaced = &cell.reads[is_surely_past(cell.reads[0], thread, access) ? 0 : 1];
    }
    *replaced = {id_of(thread), now, access.site->number * KINDS + (uint32_t)access.kind};
}

void check_for_race(const Thread &thread, const Access &access) {
    int slot = access.array->space == Space::SHARED_MEMORY ? thread.block->slot : 0;
    for (uint32_t at = access.offset, end = at + access.width; at < end;) {
        Page &page = page_of(*access.array, slot, at / WORD);
        Cell &word = page.words[at / WORD % PAGE_WORDS];
        std::array<Cell, WORD> *&bytes = page.bytes[at / WORD % PAGE_WORDS];
        if (!bytes && (at % WORD != 0 || end - at < WORD))
            bytes = &split_words.emplace_back(std::array<Cell, WORD>{word, word, word, word});
        check_cell(bytes ? (*bytes)[at % WORD] : word, thread, access);
        at += bytes ? 1 : WORD;
    }
}

void forget_accesses() {
    for (Shadow &shadow : shadows)
        shadow.array->shadows.clear();
    shadows.clear();
    split_words.clear();
    doubtful_stores.clear();
}

} // namespace cpu_runner
