// For a rung that reads through a texture, which its own make_texture creates.
#include "kernels/memory/problem/move.cuh"

namespace {
#include RUNG_FILE

// The rung's last function may take any of these variables, by their names.
void call(const float *, cudaTextureObject_t texture, float *out, Move move, cudaStream_t stream) {
    size_t n = move.count;
    UNUSED int stride = move.stride, offset = move.offset;
    RUNG_CALL;
}

const MoveRung rung = {call, make_texture};
} // namespace

REGISTER_RUNG(&move_on_gpu, &rung)
