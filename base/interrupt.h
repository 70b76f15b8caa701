// Signals that ask the program to end. Catching them lets it save what it has measured first.
#pragma once

#include <stdbool.h>

// From now on Ctrl+C, SIGTERM and SIGHUP only raise a flag. Another, a second or more later, ends the program
// whatever it is doing.
void interrupt_catch(void);

// Likewise SIGPIPE, for a command that has no reason to go on once nobody reads its output.
void interrupt_catch_closed_pipe(void);

bool interrupted(void);

// If a signal was caught, ends the program by it. That is how a shell learns to stop its loop or script.
void interrupt_pass_on(void);
