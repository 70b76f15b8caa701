// petalscope rung
// place:   150
// label:   mpi-pinned
// summary: messages overlap the pinned copies and the multiplying
// why:     Pinned memory is copied faster and without the CPU, which is free to pass B on while
//          the GPU works.
// group:   MPI, whole run
// ignores: tile
// needs:   mpi
// change:  Pinned memory
// rival:   mpi-copy
// program: mpi
// adapter: ring
// memory:  pinned
// picture: ring

#include <mpi.h>

// Each of the host's matrices is pinned, so a copy is only queued:
//     cudaHostAlloc(&a, bytes, cudaHostAllocDefault);
// The host does not wait for the multiply either, so it passes the block on meanwhile. Copies
// have a stream of their own, from cudaStreamCreate. Two events for each block, from
// cudaEventCreate, keep the order.
//
// After MPI_Init, MPI_Comm_rank gives `rank` and MPI_Comm_size gives `ranks`.
// Rank r has rows[r] rows of A, B and C, from row first[r] on. Its rows of B are in b[0], and
// b[1] and b[2] take turns at receiving. At each step it multiplies some columns of its A by
// the block of B that it has. Then it sends that block left, and gets another from the right.
void multiply(const float *a, float **b, float *c, int n, const int *first, const int *rows,
              int rank, int ranks, float *gpu_a, float **gpu_b, float *gpu_c,
              cublasHandle_t handle, cudaStream_t stream, cudaStream_t copies,
              cudaEvent_t *uploaded, cudaEvent_t *multiplied) {
    int left = (rank + ranks - 1) % ranks;
    int right = (rank + 1) % ranks;
    int now = 0;
    cublasSetStream(handle, stream);
    size_t row_bytes = n * sizeof(float);
    cudaMemcpyAsync(gpu_a, a, rows[rank] * row_bytes, cudaMemcpyHostToDevice, copies);
    for (int step = 0; step < ranks; step++) {
        int owner = (rank + step) % ranks;
        float alpha = 1;
        float beta = step == 0 ? 0 : 1; // later steps add to C

        cudaStreamWaitEvent(copies, multiplied[now]); // gpu_b[now] may be overwritten
        cudaMemcpyAsync(gpu_b[now], b[now], rows[owner] * row_bytes, cudaMemcpyHostToDevice,
                        copies);
        cudaEventRecord(uploaded[now], copies);
        cudaStreamWaitEvent(stream, uploaded[now]);
        cublasSgemm(handle, CUBLAS_OP_N, CUBLAS_OP_N, n, rows[rank], rows[owner], &alpha,
                    gpu_b[now], n, &gpu_a[first[owner]], n, &beta, gpu_c, n);
        cudaEventRecord(multiplied[now], stream);

        if (step == ranks - 1)
            break;
        int spare = now == 1 ? 2 : 1;
        cudaEventSynchronize(uploaded[spare]); // b[spare] may be overwritten
        MPI_Sendrecv(b[now], rows[owner] * n, MPI_FLOAT, left, 0, b[spare],
                     rows[(owner + 1) % ranks] * n, MPI_FLOAT, right, 0, MPI_COMM_WORLD,
                     MPI_STATUS_IGNORE);
        now = spare;
    }
    cudaMemcpyAsync(c, gpu_c, rows[rank] * row_bytes, cudaMemcpyDeviceToHost, stream);
    cudaStreamSynchronize(stream);
}
