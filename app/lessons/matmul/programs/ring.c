// MPI's calls go unchecked here because its default handler ends the job at any error.
#include "app/lessons/matmul/programs/ring.h"

#include <stdlib.h>
#include <string.h>

#include "base/host.h"
#include "kernels/device/resources.h"

static int first_row(const Ring *ring, int rank) {
    return (int)((int64_t)ring->share.n * rank / ring->ranks);
}

static int row_count(const Ring *ring, int rank) {
    return first_row(ring, rank + 1) - first_row(ring, rank);
}

void ring_close(Ring *ring) {
    if (ring->mode == RING_BLAS)
        g_free(ring->share.a);
    g_clear_pointer(&ring->gpu, resources_close);
    ring->share = (RingShare){0};
}

static bool open_share(Ring *ring, int n, Error *error) {
    ring_close(ring);
    RingShare *share = &ring->share;
    *share = (RingShare){ring->mode, n, .most_rows = ceil_div(n, ring->ranks)};
    share->rows = row_count(ring, ring->rank);
    size_t each = (size_t)share->most_rows * n;
    if (ring->mode != RING_BLAS) {
        if (!(ring->gpu = ring_kernels.open(share, error)))
            return false;
    } else {
        if (!host_has_room((2.0 + RING_BLOCKS) * sizeof(float) * (double)each, error))
            return false;
        share->a = g_new(float, (2 + RING_BLOCKS) * each);
        share->c = share->a + each;
        for (int i = 0; i < RING_BLOCKS; i++)
            share->blocks[i] = share->c + (1 + i) * each;
    }
    matrix_fill(share->a, MATRIX_A, n, first_row(ring, ring->rank), share->rows);
    matrix_fill(share->blocks[0], MATRIX_B, n, first_row(ring, ring->rank), share->rows);
    return true;
}

static void note_span(Ring *ring, SpanKind kind, double since, double origin) {
    RingSpan span = {kind, since - origin, host_now_ms() - origin};
    g_array_append_val(ring->spans, span);
}

static bool multiply_block(Ring *ring, int block, int owner, bool *started, double origin, Error *error) {
    const RingShare *s = &ring->share;
    int first = first_row(ring, owner), count = row_count(ring, owner);
    if (s->rows == 0 || count == 0) // more ranks than rows
        return true;
    bool add = *started;
    *started = true;
    if (ring->gpu)
        return ring_kernels.multiply(ring->gpu, block, first, count, add, error);
    double since = host_now_ms();
    blas_multiply(s->a + first, s->blocks[block], s->c, s->rows, s->n, count, add);
    note_span(ring, SPAN_CPU_WORK, since, origin);
    return true;
}

static bool pass_block(Ring *ring, int block, int into, int owner, double origin, Error *error) {
    if (ring->gpu && !ring_kernels.release(ring->gpu, into, error))
        return false;
    int ranks = ring->ranks, left = (ring->rank + ranks - 1) % ranks, right = (ring->rank + 1) % ranks,
        n = ring->share.n;
    double since = host_now_ms();
    MPI_Sendrecv(ring->share.blocks[block], row_count(ring, owner) * n, MPI_FLOAT, left, 0,
                 ring->share.blocks[into], row_count(ring, (owner + 1) % ranks) * n, MPI_FLOAT, right, 0,
                 MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    note_span(ring, SPAN_PEER, since, origin);
    return true;
}

static bool go_round(Ring *ring, double origin, Error *error) {
    bool started = false;
    for (int step = 0, block = 0; step < ring->ranks; step++) {
        int owner = (ring->rank + step) % ring->ranks;
        int spare = block == 1 ? 2 : 1;
        if (!multiply_block(ring, block, owner, &started, origin, error))
            return false;
        if (step + 1 < ring->ranks && !pass_block(ring, block, spare, owner, origin, error))
            return false;
        block = spare;
    }
    return true;
}

static int by_start(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

// For how long this rank's processor multiplied for anyone. Ranks that share a GPU take turns on it, so one
// rank's time alone would make it look faster than it is.
static double multiplying_ms(const Ring *ring) {
    int sharers, count = 0;
    MPI_Comm_size(ring->sharers, &sharers);
    size_t each = 2 * (size_t)ring->ranks;
    g_autofree double *own = g_new0(double, each), *all = g_new(double, each *sharers);
    for (unsigned i = 0; i < ring->spans->len; i++) {
        RingSpan span = g_array_index(ring->spans, RingSpan, i);
        if (span.kind == SPAN_KERNEL || span.kind == SPAN_CPU_WORK) {
            own[count++] = span.start_ms;
            own[count++] = span.end_ms;
        }
    }
    MPI_Allgather(own, (int)each, MPI_DOUBLE, all, (int)each, MPI_DOUBLE, ring->sharers);
    qsort(all, each / 2 * sharers, 2 * sizeof *all, by_start);
    double busy = 0, reached = 0;
    for (size_t i = 0; i < each * sharers; i += 2) {
        busy += MAX(0, all[i + 1] - MAX(all[i], reached));
        reached = MAX(reached, all[i + 1]);
    }
    return busy;
}

bool ring_run(void *context, int n, double ms[2], Error *error) {
    Ring *ring = context;
    if (ring->share.n != n && !open_share(ring, n, error))
        return false;
    memset(ring->share.c, 0xff, sizeof(float) * ring->share.rows * n);
    g_array_set_size(ring->spans, 0);
    const RingSpan *on_gpu = NULL;
    int count = 0;
    MPI_Barrier(MPI_COMM_WORLD);
    double origin = host_now_ms();
    if ((ring->gpu && !ring_kernels.begin(ring->gpu, error)) || !go_round(ring, origin, error) ||
        (ring->gpu && !ring_kernels.finish(ring->gpu, &on_gpu, &count, error)))
        return false;
    double own[2] = {host_now_ms() - origin, 0};
    g_array_append_vals(ring->spans, on_gpu, count);
    own[1] = multiplying_ms(ring);
    MPI_Allreduce(own, ms, 2, MPI_DOUBLE, MPI_MAX, MPI_COMM_WORLD);
    return true;
}

ProductCheck ring_check(void *context) {
    const Ring *ring = context;
    ProductCheck own = product_check(ring->share.c, ring->share.n, first_row(ring, ring->rank),
                                     ring->share.rows),
                 all;
    MPI_Allreduce(&own, &all, sizeof own / sizeof(double), MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
    return all;
}
