#include "kernels/cpu_runner/arrays.h"

#include <deque>
#include <map>
#include <set>
#include <string>

#include "kernels/cpu_runner/launch.h"

namespace cpu_runner {

struct Registry {
    std::deque<Array> all;
    std::vector<Array *> removed;
    std::map<const void *, Array *> by_address;
    std::set<std::string> names;
};

// Variables are declared before main, and memory may be freed after it. So this is made at its first use, and
// never destroyed.
static Registry &registry() {
    static Registry *one = new Registry;
    return *one;
}

const char *lasting(const char *text) {
    return registry().names.insert(text).first->c_str();
}

Array &add_array(void *begin, size_t bytes, const char *name, Space space, Origin origin) {
    Registry &known = registry();
    if (known.removed.empty())
        known.removed.push_back(&known.all.emplace_back());
    Array *array = known.removed.back();
    known.removed.pop_back();
    *array = {(char *)begin, bytes, lasting(name), space, origin};
    known.by_address[begin] = array;
    return *array;
}

void remove_array(Array &array) {
    registry().by_address.erase(array.begin);
    registry().removed.push_back(&array);
    array = {};
}

Array *array_starting_at(const void *address) {
    auto found = registry().by_address.find(address);
    return found == registry().by_address.end() ? nullptr : found->second;
}

Array *array_near(const void *address) {
    auto &arrays = registry().by_address;
    auto above = arrays.upper_bound(address);
    size_t gap_above = above == arrays.end() ? SIZE_MAX : (uintptr_t)above->first - (uintptr_t)address;
    if (above != arrays.begin()) {
        Array *below = std::prev(above)->second;
        size_t offset = (uintptr_t)address - (uintptr_t)below->begin;
        if (offset < below->bytes || offset - below->bytes < std::min(gap_above, PADDING_BYTES))
            return below;
    }
    return gap_above <= PADDING_BYTES ? above->second : nullptr;
}

bool declare(const volatile void *variable, size_t bytes, const char *name, Space space) noexcept {
    if (!array_starting_at((const void *)variable))
        add_array((void *)variable, bytes, name, space, Origin::VARIABLE);
    return true;
}

} // namespace cpu_runner

bool cpu_runner_name_array(const void *memory, const char *name) {
    using namespace cpu_runner;
    Locked locked(runner_lock);
    Array *array = array_near(memory);
    if (!array || !array->holds(memory, 1))
        return false;
    array->name = lasting(name);
    return true;
}
