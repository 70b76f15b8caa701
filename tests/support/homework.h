// What the tests of `try` and `check` share. A wrong kernel never reaches a GPU, but these leave it out all
// the same.
#pragma once

#include "app/homework/check.h"
#include "base/child.h"
#include "tests/support/support.h"

static inline void skip_without_homework(void) {
    if (!keep(helper_path("petalscope-homework"), g_free))
        skip_because("a sanitized build has no CPU runner; `make test` runs it");
    Error why_not;
    if (!homework_can_be_checked(false, &why_not))
        skip_because(text_of("%s", why_not.text));
}

// A right kernel for vecadd, with `before` above it and `inside` at the start of its body, on lines 2 and 4.
static inline const char *vecadd_with(const char *before, const char *inside) {
    return text_of("// petalscope: vecadd block=128\n%s\n"
                   "__global__ void add(const float *a, const float *b, float *c, int n) {\n    %s\n"
                   "    int i = blockIdx.x * blockDim.x + threadIdx.x;\n"
                   "    if (i < n)\n        c[i] = a[i] + b[i];\n}\n",
                   before, inside);
}

static inline const Verdict *verdict_of(const char *text, bool trust) {
    Cancel never = CANCEL_LOWERED;
    Error error;
    Verdict *verdict;
    assert_works(verdict = homework_check(text, trust, &never, &error));
    return keep(verdict, (GDestroyNotify)verdict_unref);
}
