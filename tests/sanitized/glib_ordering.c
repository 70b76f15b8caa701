// Linked into builds under TSan, which cannot see the futexes and atomics inside GLib. These tell it of the
// ordering that GLib's calls do give.
#include <glib.h>
#include <pthread.h>
#include <sanitizer/tsan_interface.h>

#include "tests/faulty/faults.h"

// Boxes are let go of one at a time, so whoever frees one has seen all that its other holders did.
WRAP(void, g_atomic_rc_box_release_full, (void *box, GDestroyNotify clear)) {
    static pthread_mutex_t lock = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;
    pthread_mutex_lock(&lock);
    __real_g_atomic_rc_box_release_full(box, clear);
    pthread_mutex_unlock(&lock);
}

WRAP(void, g_mutex_lock, (GMutex * mutex)) {
    __real_g_mutex_lock(mutex);
    __tsan_acquire(mutex);
}

WRAP(void, g_mutex_unlock, (GMutex * mutex)) {
    __tsan_release(mutex);
    __real_g_mutex_unlock(mutex);
}
