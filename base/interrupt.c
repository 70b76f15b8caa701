#include "base/interrupt.h"

#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>

#include "base/host.h"

// `timeout` and a closing terminal each send their signal twice at once, which is one request.
enum { SAME_REQUEST_MS = 1000 };

static atomic_int caught;
static atomic_long caught_at_ms;

static void end_by(int number) {
    if (signal(number, SIG_DFL) != SIG_ERR)
        raise(number);
}

static void on_signal(int number) {
    long now_ms = (long)host_now_ms(), never = 0;
    if (atomic_compare_exchange_strong(&caught_at_ms, &never, now_ms))
        caught = number;
    else if (number != SIGPIPE && now_ms - caught_at_ms >= SAME_REQUEST_MS)
        end_by(number);
}

static void catch_signal(int number) {
    struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_RESTART};
    if (sigaction(number, &action, NULL) != 0)
        perror("petalscope: warning: cannot catch a signal");
}

void interrupt_catch(void) {
    catch_signal(SIGINT);
    catch_signal(SIGTERM);
    struct sigaction hangup;
    if (sigaction(SIGHUP, NULL, &hangup) != 0 || hangup.sa_handler != SIG_IGN) // nohup asks to outlive it
        catch_signal(SIGHUP);
}

void interrupt_catch_closed_pipe(void) {
    catch_signal(SIGPIPE);
}

bool interrupted(void) {
    return caught != 0;
}

void interrupt_pass_on(void) {
    if (caught)
        end_by(caught);
}
