// petalscope rung
// place:   120
// label:   mpi-blas
// summary: blocks of B go round a ring, and OpenBLAS multiplies
// why:     MPI runs processes, called ranks, that send each other messages, so that several
//          computers can share the work.
// group:   MPI, whole run
// ignores: tile
// needs:   mpi blas
// program: mpi
// adapter: ring
// rival:   blas
// picture: ring

#include <mpi.h>

// After MPI_Init, MPI_Comm_rank gives `rank` and MPI_Comm_size gives `ranks`.
// Rank r has rows[r] rows of A, B and C, from row first[r] on. Its rows of B are in b[0], and
// b[1] and b[2] take turns at receiving. At each step it multiplies some columns of its A by
// the block of B that it has. Then it sends that block left, and gets another from the right.
void multiply(const float *a, float **b, float *c, int n, const int *first, const int *rows,
              int rank, int ranks) {
    int left = (rank + ranks - 1) % ranks;
    int right = (rank + 1) % ranks;
    int now = 0;
    for (int step = 0; step < ranks; step++) {
        int owner = (rank + step) % ranks;
        float alpha = 1;
        float beta = step == 0 ? 0 : 1; // later steps add to C

        cblas_sgemm(CblasRowMajor, CblasNoTrans, CblasNoTrans, rows[rank], n, rows[owner],
                    alpha, &a[first[owner]], n, b[now], n, beta, c, n);

        if (step == ranks - 1)
            break;
        int spare = now == 1 ? 2 : 1;
        MPI_Sendrecv(b[now], rows[owner] * n, MPI_FLOAT, left, 0, b[spare],
                     rows[(owner + 1) % ranks] * n, MPI_FLOAT, right, 0, MPI_COMM_WORLD,
                     MPI_STATUS_IGNORE);
        now = spare;
    }
}
