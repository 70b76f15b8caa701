// A shared array has one address in every block, as on a GPU. So when another block's turn comes, the
// contents are put away and that block's are brought back.
#include <string.h>

#include "kernels/cpu_runner/arrays.h"
#include "kernels/cpu_runner/launch.h"

namespace cpu_runner {

constexpr int NO_SLOT = -1;

static Padded<char[MAX_SHARED_BYTES]> dynamic_memory;
static Array *dynamic_array;
static std::vector<Array *> in_use;
static int present_slot = NO_SLOT;

// Every `extern __shared__` array is this one. It goes by the name that was declared last.
void *dynamic_shared(const char *name) noexcept {
    if (current)
        dynamic_array->name = name;
    return dynamic_memory.parts.value;
}

void begin_shared_memory(size_t dynamic_bytes) {
    dynamic_array = &add_array(dynamic_memory.parts.value, dynamic_bytes, "dynamic shared memory",
                               Space::SHARED_MEMORY, Origin::VARIABLE);
}

void use_shared_array(Array &array) {
    array.copies.resize(MAX_RESIDENT_BLOCKS);
    memset(array.begin, POISON, array.bytes);
    in_use.push_back(&array);
}

void swap_in_shared_memory(int slot) {
    if (slot == present_slot)
        return;
    for (Array *array : in_use) {
        if (present_slot != NO_SLOT)
            array->copies[present_slot].assign(array->begin, array->begin + array->bytes);
        if (array->copies[slot].empty())
            memset(array->begin, POISON, array->bytes);
        else
            memcpy(array->begin, array->copies[slot].data(), array->bytes);
    }
    present_slot = slot;
}

void discard_shared_memory() {
    for (Array *array : in_use)
        array->copies[present_slot].clear();
    present_slot = NO_SLOT;
}

size_t static_shared_bytes_in_use() {
    size_t bytes = 0;
    for (const Array *array : in_use)
        bytes += array == dynamic_array ? 0 : array->bytes;
    return bytes;
}

void end_shared_memory() {
    for (Array *array : in_use)
        array->copies.clear();
    in_use.clear();
    present_slot = NO_SLOT;
    remove_array(*dynamic_array);
}

} // namespace cpu_runner
