// Attention's check, against flash and against copies of it with the usual mistakes. And the runner's halves.
#include "kernels/attention/parts/rows.cuh"
#include "kernels/attention/problem/attention.cuh"
#include "tests/cpu_runner/fixture.cuh"

namespace right {
#include "kernels/attention/flash.cu"
}

// It takes nothing off the scores.
#define fmaxf(largest, score) 0
namespace plain_softmax {
#include "kernels/attention/flash.cu"
}
#undef fmaxf

#define scale(sum, factor) scale(sum, #factor[0] == 'c' ? 1 : (factor))
namespace sums_not_corrected {
#include "kernels/attention/flash.cu"
}
#undef scale

// The zeros past the end count as keys.
#pragma push_macro("INFINITY")
#undef INFINITY
#define INFINITY 0
namespace padding_counts {
#include "kernels/attention/flash.cu"
}
#pragma pop_macro("INFINITY")

typedef void Attend(const half *q, const half *k, const half *v, half *out, int n, int heads, cudaStream_t);

static bool passes(Attend *attend, int heads = ATTENTION_HEADS) {
    const Mode mode = {};
    const Run run = {&mode, NULL, {{37}}};
    Error error;
    Check check;
    AttentionBuffers *b = (AttentionBuffers *)attention_on_gpu.open(&run, &error);
    if (!b || !attention_on_gpu.reset(b, &run, &error))
        abort();
    attend(b->q, b->k, b->v, b->out, b->n, heads, NULL);
    if (!attention_on_gpu.check(b, &run, &check, &error))
        abort();
    attention_on_gpu.close(b);
    return check.ok;
}

FIXTURE(only_right_attention_passes) {
    return passes(right::attend) && !passes(plain_softmax::attend) && !passes(sums_not_corrected::attend) &&
           !passes(padding_counts::attend) && !passes(right::attend, ATTENTION_HEADS - 1);
}

FIXTURE(halves_round_to_nearest_even) {
    for (unsigned short bits = 0; bits < 0x7c00; bits++) {
        float low = __half2float({bits});
        float high = bits == 0x7bff ? 65536 : __half2float({(unsigned short)(bits + 1)});
        if (__float2half(low).bits != bits || __float2half(-low).bits != (bits | 0x8000) ||
            __float2half((low + high) / 2).bits != bits + bits % 2)
            return false;
    }
    return __half2float({0x3c00}) == 1 && __half2float({0x7bff}) == 65504 && __half2float({1}) == 0x1p-24f &&
           isnan(__half2float(__float2half(NAN))) && isinf(__half2float(__float2half(1e9f)));
}
