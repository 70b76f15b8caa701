// Another program that stays running and answers requests. Its standard input is a socket to us.
#pragma once

#include "base/child.h"

typedef struct Coprocess Coprocess;

// `words` and `patience_s` are as for a Child. It dies with the thread that starts it.
Coprocess *coprocess_start(const char *const *words, double patience_s, Error *error);

// Returns when it is gone.
void coprocess_end(Coprocess *coprocess);

bool coprocess_send(Coprocess *coprocess, const void *bytes, size_t size, Error *error);

// False when it has ended or hung, or `grace_ms` after the flag is raised.
bool coprocess_receive(Coprocess *coprocess, void *bytes, size_t size, Cancel *cancel, double grace_ms,
                       Error *error);
