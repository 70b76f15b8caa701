// For a rung that takes `ping` to `pong` on another GPU, adds one to each element there, and brings it back.
#include "kernels/transfers/problem/ping_pong.cuh"

namespace {
// A rung's own function of this name is chosen before a template.
template <typename Gpu> void enable_peer_access(Gpu, Gpu) {
}

#include RUNG_FILE

// The rung's last function may take any of these, by their names. `host` is pinned, and as large as the
// others.
void call(unsigned *ping, unsigned *pong, UNUSED unsigned *host, size_t n, int here, int there) {
    RUNG_CALL;
}

const PingPongRung rung = {enable_peer_access, call};
} // namespace

REGISTER_RUNG(&ping_pong_round_trip, &rung)
