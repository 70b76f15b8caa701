// A flag that one thread raises to stop another's work, and that wakes it from a rest.
#pragma once

#include <pthread.h>

#include "base/portable.h"

C_API_BEGIN

typedef struct {
    pthread_mutex_t lock;
    pthread_cond_t changed;
    bool raised;
} Cancel;

#define CANCEL_LOWERED ((Cancel){PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER, false})

void cancel_set(Cancel *cancel, bool raised);

// Ctrl+C and its like raise every flag.
bool cancel_raised(Cancel *cancel);

// One wait on any condition, until host_now_ms() reaches `when_ms` at the latest. False when it has.
bool wait_until(pthread_cond_t *condition, pthread_mutex_t *lock, double when_ms);

// Sleeps until host_now_ms() reaches `when_ms`. False if the flag is raised first.
bool cancel_sleep_until(Cancel *cancel, double when_ms);

C_API_END
