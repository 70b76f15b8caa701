// petalscope-acc: matrix multiply by OpenACC directives. It is a program of its own because GCC's offloading
// needs its own link, and may be missing.
#include <openacc.h>
#include <stdlib.h>
#include <string.h>

#include "app/lessons/matmul/programs/helper.h"
#include "base/host.h"
#include "base/log.h"

typedef struct {
    int n;
    float *memory; // A, B and C
} Matrices;

static double multiply(const float *a, const float *b, float *c, int n) {
    double ms;
#pragma acc data copyin(a [0:n * n], b [0:n * n]) copyout(c [0:n * n])
    {
        double start = host_now_ms();
#pragma acc parallel loop gang worker vector collapse(2) num_workers(8) vector_length(32)
        for (int i = 0; i < n; i++)
            for (int j = 0; j < n; j++) {
                float sum = 0;
                for (int k = 0; k < n; k++)
                    sum += a[i * n + k] * b[k * n + j];
                c[i * n + j] = sum;
            }
        ms = host_now_ms() - start;
    }
    return ms;
}

static bool run(void *context, int n, double ms[2], Error *error) {
    Matrices *m = context;
    size_t count = (size_t)n * n;
    if (m->n != n) {
        if (!host_has_room(3.0 * sizeof(float) * (double)count, error))
            return false;
        g_free(m->memory);
        *m = (Matrices){n, g_new(float, 3 * count)};
        matrix_fill(m->memory, MATRIX_A, n, 0, n);
        matrix_fill(m->memory + count, MATRIX_B, n, 0, n);
    }
    memset(m->memory + 2 * count, 0xff, count * sizeof(float));
    double start = host_now_ms();
    ms[1] = multiply(m->memory, m->memory + count, m->memory + 2 * count, n);
    ms[0] = host_now_ms() - start;
    return true;
}

static ProductCheck check(void *context) {
    const Matrices *m = context;
    return product_check(m->memory + 2 * (size_t)m->n * m->n, m->n, 0, m->n);
}

// OpenACC falls back to the host without a word, so ask the region itself.
static bool runs_on_gpu(void) {
    int elsewhere = 0;
#pragma acc parallel copyout(elsewhere)
    elsewhere = acc_on_device(acc_device_not_host);
    return elsewhere;
}

static bool measure(const HelperOptions *options, bool *right, Error *error) {
    int gpus = g_getenv("ACC_DEVICE_TYPE") ? 0 : acc_get_num_devices(acc_device_nvidia);
    if (gpus > 0)
        acc_set_device_num(options->first_gpu % gpus, acc_device_nvidia);
    bool on_gpu = runs_on_gpu();
    const char *gpu = on_gpu ? acc_get_property_string(acc_get_device_num(acc_device_nvidia),
                                                       acc_device_nvidia, acc_property_name)
                             : NULL;
    Matrices matrices = {0};
    HelperResult result;
    bool measured = helper_measure((HelperBenchmark){&matrices, run, check}, options, &result, error);
    g_free(matrices.memory);
    if (!measured)
        return false;
    *right = product_is_right(result.check);
    json_t *record = helper_record("openacc", options, &result, gpu ? gpu : host_name(),
                                   on_gpu ? "the GPU" : "the host, 1 thread");
    json_object_set_new(json_object_get(record, "figures"), "on_gpu", json_integer(on_gpu));
    return helper_write(options, json_pack("[o]", record), error);
}

int main(int argc, char **argv) {
    HelperOptions options;
    Error error;
    bool valid =
        helper_parse(argc, argv, &options, &error) &&
        (!options.mode || strcmp(options.mode, "openacc") == 0 || fail(&error, "--mode must be openacc"));
    bool right = true;
    if (valid && options.help)
        helper_print_usage("petalscope-acc", "openacc");
    if (valid && (options.help || (helper_can_write(&options, &error) && measure(&options, &right, &error))))
        return right ? STATUS_OK : STATUS_FAILED;
    complain("%s", error.text);
    return valid ? STATUS_FAILED : STATUS_USAGE;
}
