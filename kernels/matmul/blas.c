// petalscope rung
// place:   30
// label:   blas
// summary: OpenBLAS, a library that works on blocks that fit the caches
// why:     The cache is far faster than main memory, so the OpenBLAS library cuts the matrices
//          into pieces.
// group:   CPU
// ignores: ranks tile
// needs:   blas
// change:  Working inside the cache
// picture: cache

// cblas_sgemm is in <cblas.h>, and links with -lopenblas. It works out
// C = alpha × A × B + beta × C. First come the three sizes, and after each matrix the
// distance between its rows.
void multiply(const float *a, const float *b, float *c, int n) {
    float alpha = 1;
    float beta = 0;
    cblas_sgemm(CblasRowMajor, CblasNoTrans, CblasNoTrans, n, n, n, alpha, a, n, b, n, beta, c,
                n);
}
