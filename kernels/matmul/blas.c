// petalscope rung
// place:   30
// label:   OpenBLAS
// summary: a library that blocks for the caches
// why:     It works on blocks that fit the caches and registers. Each value is then used many
//          times for one load.
// group:   CPU and directives
// ignores: ranks
// needs:   blas
// change:  Blocking for the caches, as OpenBLAS does,

// cblas_sgemm is in <cblas.h>, and links with -lopenblas. It works out
// C = alpha × A × B + beta × C. First come the three sizes, and after each matrix the
// distance between its rows.
void multiply(const float *a, const float *b, float *c, int n) {
    float alpha = 1;
    float beta = 0;
    cblas_sgemm(CblasRowMajor, CblasNoTrans, CblasNoTrans, n, n, n, alpha, a, n, b, n, beta, c,
                n);
}
