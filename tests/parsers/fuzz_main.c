// libFuzzer's way in, for `make fuzz`. PETALSCOPE_FUZZ names the parser.
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "tests/parsers/properties.h"

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t most);

static Property *chosen(void) {
    const char *name = g_getenv("PETALSCOPE_FUZZ");
    return g_strcmp0(name, "size") == 0   ? size_property
           : g_strcmp0(name, "tour") == 0 ? tour_property
                                          : recording_property;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Finding finding = chosen()((const char *)data, size);
    if (finding.broken) {
        g_print("this does not hold: %s\n", finding.broken);
        abort();
    }
    return 0;
}

// Flipped bytes alone would seldom get past the JSON parser.
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed) {
    g_autoptr(GRand) dice = g_rand_new_with_seed(seed);
    if (chosen() != recording_property || g_rand_int_range(dice, 0, 3) == 0)
        return LLVMFuzzerMutate(data, size, most);
    g_autofree char *text =
        recording_mutated(dice, (const char *)data, g_rand_int_range(dice, 0, 8) ? size : 0);
    size = MIN(strlen(text), most);
    memcpy(data, text, size); // NOLINT(bugprone-not-null-terminated-result): libFuzzer's data has a size
    return size;
}
