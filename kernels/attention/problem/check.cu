// Compares some rows of each head with the plain formula in double precision, and looks at every output for
// one that is not finite.
#include <cmath>
#include <vector>

#include "kernels/attention/problem/attention.cuh"

enum { ROWS = ATTENTION_HEADS * CHECKED_ROWS };

// The output is rounded to FP16, and so may the weights be. Each rounding is at most 2^-11.
static const double tolerance = 2e-3;

// The first query, the last two, and others from all over.
static __device__ int checked_query(int row, int n) {
    int turn = row % CHECKED_ROWS;
    return turn == 0 ? 0 : turn <= 2 ? int_max(0, n - turn) : (int)(hash32((uint32_t)row) % n);
}

// A double's exp overflows only above 709, so this needs no largest score, and shares no idea with the rungs.
// A block takes a row. Its threads each score a key, and then each sum a column.
static __global__ void find_true_rows(const half *q, const half *k, const half *v, int n, TrueRow *rows) {
    __shared__ double weights[HEAD_SIZE];
    int t = (int)threadIdx.x, query = checked_query((int)blockIdx.x, n);
    size_t head = (size_t)(blockIdx.x / CHECKED_ROWS) * n * HEAD_SIZE;
    double total = 0, sum = 0, heaviest = 0;
    for (int first = 0; first < n; first += HEAD_SIZE) {
        double score = 0;
        for (int d = 0; d < HEAD_SIZE && first + t < n; d++)
            score += (double)__half2float(q[head + query * HEAD_SIZE + d]) *
                     __half2float(k[head + (first + t) * HEAD_SIZE + d]);
        weights[t] = exp(score / sqrt((double)HEAD_SIZE));
        __syncthreads();
        for (int j = 0; j < HEAD_SIZE && first + j < n; j++) {
            total += weights[j];
            sum += weights[j] * __half2float(v[head + (first + j) * HEAD_SIZE + t]);
            heaviest = fmax(heaviest, weights[j]);
        }
        __syncthreads();
    }
    rows[blockIdx.x].values[t] = sum / total;
    if (t == 0) {
        rows[blockIdx.x].query = query;
        rows[blockIdx.x].largest_score = log(heaviest);
    }
}

bool attention_prepare_check(AttentionBuffers *b, Error *error) {
    Resources *resources = &b->resources;
    if (!resources_allocate(resources, OWNED_DEVICE, &b->true_rows, ROWS, error) ||
        !resources_allocate(resources, OWNED_DEVICE, &b->row_errors, ROWS, error) ||
        !resources_allocate(resources, OWNED_DEVICE, &b->not_finite, 1, error))
        return false;
    find_true_rows<<<ROWS, HEAD_SIZE, 0, resources->stream>>>(b->q, b->k, b->v, b->n, b->true_rows);
    std::vector<TrueRow> rows(ROWS);
    if (!resources_download(resources, rows.data(), b->true_rows, ROWS, error))
        return false;
    b->facts.largest_score = -INFINITY;
    for (const TrueRow &row : rows)
        b->facts.largest_score = fmax(b->facts.largest_score, row.largest_score);
    return true;
}

// Each is relative to the length of its own row.
static __global__ void find_row_errors(const half *out, int n, const TrueRow *rows, double *errors) {
    size_t row = thread_index();
    if (row >= ROWS)
        return;
    const half *found = &out[(row / CHECKED_ROWS * n + rows[row].query) * HEAD_SIZE];
    double squared_error = 0, squared_size = 0;
    for (int d = 0; d < HEAD_SIZE; d++) {
        double exact = rows[row].values[d], miss = __half2float(found[d]) - exact;
        squared_error += miss * miss;
        squared_size += exact * exact;
    }
    errors[row] = sqrt(squared_error / squared_size);
}

static __global__ void count_not_finite(const half *out, size_t count, unsigned *not_finite) {
    if (thread_index() < count && !(fabsf(__half2float(out[thread_index()])) < INFINITY))
        atomicAdd(not_finite, 1);
}

bool attention_check(void *buffers, const Run *, Check *check, Error *error) {
    AttentionBuffers *b = (AttentionBuffers *)buffers;
    Resources *resources = &b->resources;
    size_t count = (size_t)ATTENTION_HEADS * b->n * HEAD_SIZE;
    CUDA_TRY(cudaMemsetAsync(b->not_finite, 0, sizeof(unsigned), resources->stream));
    count_not_finite<<<blocks_for(count, 256), 256, 0, resources->stream>>>(b->out, count, b->not_finite);
    find_row_errors<<<blocks_for(ROWS, 64), 64, 0, resources->stream>>>(b->out, b->n, b->true_rows,
                                                                        b->row_errors);
    unsigned not_finite;
    std::vector<double> errors(ROWS);
    if (!resources_download(resources, &not_finite, b->not_finite, 1, error) ||
        !resources_download(resources, errors.data(), b->row_errors, ROWS, error))
        return false;
    double worst = not_finite > 0 ? NAN : 0;
    for (double row_error : errors)
        if (std::isnan(row_error) || row_error > worst)
            worst = row_error;
    *check = Check{worst <= tolerance, worst, tolerance};
    return no_wait_expired(resources, &b->tensor_cores, error);
}
