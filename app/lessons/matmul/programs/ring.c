// MPI's calls go unchecked here because its default handler ends the job at any error.
#include "app/lessons/matmul/programs/ring.h"

#include <string.h>

#include "base/host.h"
#include "base/stats.h"

void ring_close(Ring *ring) {
    RingShare *share = &ring->share;
    ring->rung->release(share);
    g_free(share->first);
    g_free(share->rows);
    g_clear_pointer(&share->spans, g_array_unref);
    *share = (RingShare){0};
}

static bool open_share(Ring *ring, int n, Error *error) {
    ring_close(ring);
    int rank, ranks;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    RingShare *share = &ring->share;
    *share = (RingShare){n,
                         rank,
                         ranks,
                         .first = g_new(int, ranks),
                         .rows = g_new(int, ranks),
                         .most_rows = ceil_div(n, ranks),
                         .spans = g_array_new(false, false, sizeof(RingSpan))};
    for (int r = 0; r < ranks; r++) {
        share->first[r] = (int)((int64_t)n * r / ranks);
        share->rows[r] = (int)((int64_t)n * (r + 1) / ranks) - share->first[r];
    }
    if (!ring->rung->allocate(share, ring->mode, error))
        return false;
    matrix_fill(share->a, MATRIX_A, n, share->first[rank], share->rows[rank]);
    matrix_fill(share->b[0], MATRIX_B, n, share->first[rank], share->rows[rank]);
    return true;
}

// For how long this rank's processor multiplied for anyone. Ranks that share a GPU take turns on it, so one
// rank's time alone would make it look faster than it is.
static double multiplying_ms(const Ring *ring) {
    const GArray *spans = ring->share.spans;
    int sharers, count = (int)spans->len, each;
    MPI_Comm_size(ring->sharers, &sharers);
    MPI_Allreduce(&count, &each, 1, MPI_INT, MPI_MAX, ring->sharers);
    g_autofree Interval *own = g_new0(Interval, each), *all = g_new(Interval, (size_t)each * sharers);
    for (int i = 0; i < count; i++) {
        RingSpan span = g_array_index(spans, RingSpan, i);
        if (span.kind == SPAN_KERNEL || span.kind == SPAN_CPU_WORK)
            own[i] = (Interval){span.start_ms, span.end_ms};
    }
    MPI_Allgather(own, 2 * each, MPI_DOUBLE, all, 2 * each, MPI_DOUBLE, ring->sharers);
    return intervals_covered(all, each * sharers);
}

bool ring_run(void *context, int n, double ms[2], Error *error) {
    Ring *ring = context;
    RingShare *share = &ring->share;
    if (share->n != n && !open_share(ring, n, error))
        return false;
    memset(share->c, 0xff, sizeof(float) * share->rows[share->rank] * n);
    g_array_set_size(share->spans, 0);
    MPI_Barrier(MPI_COMM_WORLD);
    share->began_ms = host_now_ms();
    if (!ring->rung->run(share, error))
        return false;
    double own[2] = {host_now_ms() - share->began_ms, 0};
    MPI_Barrier(MPI_COMM_WORLD); // taking the spans uses the GPU, which would slow a rank that still runs
    if (ring->rung->add_spans && !ring->rung->add_spans(share, error))
        return false;
    own[1] = multiplying_ms(ring);
    MPI_Allreduce(own, ms, 2, MPI_DOUBLE, MPI_MAX, MPI_COMM_WORLD);
    return true;
}

bool ring_check(void *context, Check *check, G_GNUC_UNUSED Error *error) {
    const RingShare *share = &((const Ring *)context)->share;
    ProductCheck own = product_check(share->c, share->n, share->first[share->rank], share->rows[share->rank]);
    ProductCheck all;
    MPI_Allreduce(&own, &all, sizeof own / sizeof(double), MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
    *check = product_verdict(all);
    return true;
}
