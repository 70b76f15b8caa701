// OpenBLAS starts its threads when it is loaded, so it is loaded only when it is needed.
#include "kernels/blas/openblas.h"

#include <dlfcn.h>
#include <glib.h>

static __typeof__(cblas_sgemm) *sgemm;
static void (*set_threads)(int);
static int (*get_threads)(void);

// OpenBLAS takes a processor newer than itself for a Pentium 4, which would be no fair opponent. This runs
// before there are threads, when changing the environment is safe.
__attribute__((constructor)) static void name_the_processor(void) {
#ifdef __x86_64__
    __builtin_cpu_init();
    if (__builtin_cpu_supports("avx2"))
        g_setenv("OPENBLAS_CORETYPE", __builtin_cpu_supports("avx512vl") ? "SkylakeX" : "Haswell", false);
#endif
}

static void *load(G_GNUC_UNUSED void *unused) {
    void *library = dlopen("libopenblas.so.0", RTLD_NOW | RTLD_LOCAL);
    bool whole = library && (sgemm = dlsym(library, "cblas_sgemm")) &&
                 (set_threads = dlsym(library, "openblas_set_num_threads")) &&
                 (get_threads = dlsym(library, "openblas_get_num_threads"));
    return whole ? NULL : "OpenBLAS is missing: install libopenblas0-pthread";
}

const char *blas_why_unavailable(void) {
    static GOnce once = G_ONCE_INIT;
    return g_once(&once, load, NULL);
}

int blas_threads(int wanted) {
    if (wanted > 0)
        set_threads(wanted);
    return get_threads();
}

void cblas_sgemm(int layout, int a_form, int b_form, int m, int n, int k, float alpha, const float *a,
                 int a_pitch, const float *b, int b_pitch, float beta, float *c, int c_pitch) {
    sgemm(layout, a_form, b_form, m, n, k, alpha, a, a_pitch, b, b_pitch, beta, c, c_pitch);
}
