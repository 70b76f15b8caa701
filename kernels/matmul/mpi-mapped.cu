// petalscope rung
// place:   140
// label:   mpi-mapped
// summary: cuBLAS works straight on mapped host memory
// why:     Nothing is copied, but a multiply reads each value many times, and every read
//          crosses the slow link.
// group:   MPI, whole run
// ignores: tile
// needs:   mpi
// change:  Skipping the copies
// program: mpi
// adapter: ring
// memory:  mapped
// picture: ring

#include <mpi.h>

// Each of the host's matrices is mapped:
//     cudaHostAlloc(&a, bytes, cudaHostAllocMapped);
// The GPU can read and write them where they are, so nothing is copied.
//
// After MPI_Init, MPI_Comm_rank gives `rank` and MPI_Comm_size gives `ranks`.
// Rank r has rows[r] rows of A, B and C, from row first[r] on. Its rows of B are in b[0], and
// b[1] and b[2] take turns at receiving. At each step it multiplies some columns of its A by
// the block of B that it has. Then it sends that block left, and gets another from the right.
void multiply(const float *a, float **b, float *c, int n, const int *first, const int *rows,
              int rank, int ranks, cublasHandle_t handle, cudaStream_t stream) {
    int left = (rank + ranks - 1) % ranks;
    int right = (rank + 1) % ranks;
    int now = 0;
    cublasSetStream(handle, stream);
    for (int step = 0; step < ranks; step++) {
        int owner = (rank + step) % ranks;
        float alpha = 1;
        float beta = step == 0 ? 0 : 1; // later steps add to C

        cublasSgemm(handle, CUBLAS_OP_N, CUBLAS_OP_N, n, rows[rank], rows[owner], &alpha,
                    b[now], n, &a[first[owner]], n, &beta, c, n);
        cudaStreamSynchronize(stream);

        if (step == ranks - 1)
            break;
        int spare = now == 1 ? 2 : 1;
        MPI_Sendrecv(b[now], rows[owner] * n, MPI_FLOAT, left, 0, b[spare],
                     rows[(owner + 1) % ranks] * n, MPI_FLOAT, right, 0, MPI_COMM_WORLD,
                     MPI_STATUS_IGNORE);
        now = spare;
    }
}
