// How the problem calls a rung between two GPUs.
#pragma once

#include "kernels/transfers/problem/round_trip.h"

typedef struct {
    void (*enable_peer_access)(int gpu, int peer);
    void (*call)(unsigned *ping, unsigned *pong, unsigned *host, size_t n, int here, int there);
} PingPongRung;
