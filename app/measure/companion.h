// Another program that stays running and answers requests. Its standard input is a socket to us.
#pragma once

#include "app/measure/child.h"

typedef struct Companion Companion;

// `words` and `patience_s` are as for a Child. It dies with the thread that starts it.
Companion *companion_start(const char *const *words, double patience_s, Fault *fault);

// Returns when it is gone.
void companion_end(Companion *companion);

bool companion_send(Companion *companion, const void *bytes, size_t size, Fault *fault);

// False when it has ended or hung, or `grace_ms` after the flag is raised.
bool companion_receive(Companion *companion, void *bytes, size_t size, Cancel *cancel, double grace_ms,
                       Fault *fault);
