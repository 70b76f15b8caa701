#include <glib.h>

#include "base/host.h"
#include "kernels/matmul/problem/ring.h"

bool ring_allocate_on_cpu(RingShare *share, UNUSED const Mode *mode, Error *error) {
    size_t each = (size_t)share->most_rows * share->n;
    if (!host_has_room((2.0 + RING_BLOCKS) * sizeof(float) * (double)each, error))
        return false;
    share->a = g_new(float, (2 + RING_BLOCKS) * each);
    share->c = share->a + each;
    for (int i = 0; i < RING_BLOCKS; i++)
        share->b[i] = share->c + (1 + i) * each;
    return true;
}

void ring_release_on_cpu(RingShare *share) {
    g_free(share->a);
}

void ring_add_span_since(RingShare *share, SpanKind kind, double since_ms) {
    RingSpan span = {kind, since_ms - share->began_ms, host_now_ms() - share->began_ms};
    g_array_append_val(share->spans, span);
}
