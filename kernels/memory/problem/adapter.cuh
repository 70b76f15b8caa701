#include "kernels/memory/problem/move.cuh"

namespace {
#include RUNG_FILE

// A rung's last function may take any of these variables, by their names.
void call(const float *in, cudaTextureObject_t, float *out, Move move, cudaStream_t stream) {
    UNUSED size_t n = move.count;
    UNUSED int stride = move.stride, offset = move.offset, rows = move.rows, columns = move.columns;
    RUNG_CALL;
}

const MoveRung rung = {call, NULL};
} // namespace

REGISTER_RUNG(&move_on_gpu, &rung)
