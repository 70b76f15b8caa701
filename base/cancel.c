// GCancellable took longer to wake a sleeper when it was measured, and must be allocated and freed. GCond was
// no faster than this, and ThreadSanitizer cannot see into it.
#include "base/cancel.h"

#include <math.h>
#include <time.h>

#include "base/interrupt.h"

void cancel_set(Cancel *cancel, bool raised) {
    pthread_mutex_lock(&cancel->lock);
    cancel->raised = raised;
    pthread_cond_broadcast(&cancel->changed);
    pthread_mutex_unlock(&cancel->lock);
}

bool cancel_raised(Cancel *cancel) {
    pthread_mutex_lock(&cancel->lock);
    bool raised = cancel->raised;
    pthread_mutex_unlock(&cancel->lock);
    return raised || interrupted();
}

bool wait_until(pthread_cond_t *condition, pthread_mutex_t *lock, double when_ms) {
    long long nanoseconds = llround(when_ms * 1e6);
    struct timespec when = {(time_t)(nanoseconds / 1000000000), (long)(nanoseconds % 1000000000)};
    return pthread_cond_clockwait(condition, lock, CLOCK_MONOTONIC, &when) == 0;
}

bool cancel_sleep_until(Cancel *cancel, double when_ms) {
    pthread_mutex_lock(&cancel->lock);
    while (!cancel->raised && wait_until(&cancel->changed, &cancel->lock, when_ms))
        continue;
    bool raised = cancel->raised;
    pthread_mutex_unlock(&cancel->lock);
    return !raised;
}
