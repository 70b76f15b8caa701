// Spoils what the CPU's kernels return, to show that each lesson's check can fail. The faults are "zeros",
// "last-dropped" and "nan".
#include <math.h>
#include <string.h>

#include "app/lessons/flowers/service/classifier.h"
#include "kernels/matmul/matrices.h"
#include "tests/faulty/faults.h"

// All ones is a NaN, in a float and in a double.
static void spoil_array(void *array, size_t n, size_t element_bytes) {
    if (fault_is("zeros"))
        memset(array, 0, n * element_bytes);
    if (fault_is("nan"))
        memset((char *)array + n / 2 * element_bytes, 0xff, element_bytes);
}

WRAP(void, multiply_by_loops,
     (const float *a, const float *b, float *c, int n, bool threaded, unsigned *order)) {
    size_t entries = (size_t)n * n;
    float before = c[entries - 1];
    __real_multiply_by_loops(a, b, c, n, threaded, order);
    if (fault_is("last-dropped"))
        c[entries - 1] = before;
    spoil_array(c, entries, sizeof *c);
}

// A verdict holds no NaN, so here that stands for no answer at all.
WRAP(bool, classifier_run, (const Classifier *classifier, const Batch *batch, Error *error)) {
    bool ran = __real_classifier_run(classifier, batch, error);
    for (int i = 0; ran && i < batch->count; i++) {
        int *photo = &batch->verdicts[i].photo;
        if (fault_is("zeros"))
            *photo = 0;
        if (fault_is("nan") || (fault_is("last-dropped") && *photo == classifier->database->count - 1))
            *photo = NO_PHOTO;
    }
    return ran;
}
