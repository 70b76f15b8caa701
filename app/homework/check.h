// Checks a student's kernel: on the CPU runner, and then, if it has passed, on a GPU. All of its code runs in
// confined helper programs. Any thread may call these.
#pragma once

#include "app/homework/verdict.h"
#include "base/cancel.h"

// Whether this machine has the helpers and the compiler, and can confine them unless they are trusted.
bool homework_can_be_checked(bool trust, Error *error);

// NULL if it was cancelled, or could not be done through no fault of the text's.
Verdict *homework_check(const char *text, bool trust, Cancel *cancel, Error *error);

// on_gpu.c. A copy of the verdict, with what that GPU found or why it found nothing. NULL if it was
// cancelled. A kernel that has not passed is never run.
Verdict *homework_check_on_gpu(const Verdict *passed, int gpu, bool with_counters, bool trust,
                               Cancel *cancel);
