#include "app/measure/gate.h"

#include "base/cancel.h"
#include "base/host.h"

enum { LONGEST_WAIT_MS = 60 };

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t frame_ended = PTHREAD_COND_INITIALIZER;
static unsigned edges; // odd during a frame

static void count_edge(void) {
    pthread_mutex_lock(&lock);
    edges++;
    pthread_cond_broadcast(&frame_ended);
    pthread_mutex_unlock(&lock);
}

void gate_frame_begins(void) {
    count_edge();
}

void gate_frame_ends(void) {
    count_edge();
}

static unsigned edges_by(double when_ms) {
    pthread_mutex_lock(&lock);
    while (edges % 2 == 1 && wait_until(&frame_ended, &lock, when_ms))
        continue;
    unsigned seen = edges;
    pthread_mutex_unlock(&lock);
    return seen;
}

unsigned gate_await_gap(void) {
    return edges_by(host_now_ms() + LONGEST_WAIT_MS);
}

unsigned gate_now(void) {
    return edges_by(0);
}
