// petalscope rung
// place:   40
// label:   openacc
// summary: the plain loops, offloaded by two directives
// why:     A directive is a hint to the compiler, which then writes the copies and the kernel
//          for you.
// group:   GPU, kernel alone
// ignores: ranks tile
// needs:   openacc
// program: acc
// adapter: acc
// reuse:   none
// picture: directives

// The first directive copies A and B to the GPU, and C back at the closing brace. The second
// makes a kernel of the two outer loops. A gang is a block, and a worker is a warp.
// Compile it with gcc -fopenacc, or with nvc -acc.
void multiply(const float *a, const float *b, float *c, int n) {
#pragma acc data copyin(a [0:n * n], b [0:n * n]) copyout(c [0:n * n])
    {
        nvtxRangePushA("multiply");
#pragma acc parallel loop gang worker vector collapse(2) num_workers(8) vector_length(32)
        for (int i = 0; i < n; i++)
            for (int j = 0; j < n; j++) {
                float sum = 0;
                for (int k = 0; k < n; k++)
                    sum += a[i * n + k] * b[k * n + j];
                c[i * n + j] = sum;
            }
        nvtxRangePop();
    }
}
