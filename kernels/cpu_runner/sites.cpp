#include "kernels/cpu_runner/sites.h"

#include <unordered_map>

namespace cpu_runner {

std::deque<Site> sites;

static Site &find_or_add(const void *code) {
    static std::unordered_map<const void *, Site *> by_code;
    Site *&site = by_code[code];
    if (!site)
        site = &sites.emplace_back(Site{code, (uint32_t)sites.size()});
    return *site;
}

// Every access comes here, so a small cache stands before the table.
Site &site_at(const void *code) {
    constexpr size_t CACHED = 4096;
    static Site *cache[CACHED];
    Site *&cached = cache[(uintptr_t)code / 4 % CACHED];
    if (!cached || cached->code != code)
        cached = &find_or_add(code);
    return *cached;
}

} // namespace cpu_runner
