#include "app/measure/companion.h"

#include <errno.h>
#include <math.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include "app/log.h"
#include "kernels/host/host.h"

enum { POLL_MS = 20 };

struct Companion {
    GPid pid;
    int socket;
    double patience_s;
};

Companion *companion_start(const char *const *words, double patience_s, Fault *fault) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) {
        fail(fault, "socketpair: %s", g_strerror(errno));
        return NULL;
    }
    Companion companion = {.socket = ends[0], .patience_s = patience_s};
    bool started = child_start((Child){words}, ends[1], -1, &companion.pid, fault);
    close(ends[1]);
    if (!started)
        close(ends[0]);
    return started ? g_memdup2(&companion, sizeof companion) : NULL;
}

void companion_end(Companion *companion) {
    int status;
    Fault fault;
    if (!child_end(companion->pid, &status, &fault))
        complain("warning: %s", fault.text);
    close(companion->socket);
    g_free(companion);
}

bool companion_send(Companion *companion, const void *bytes, size_t size, Fault *fault) {
    return send(companion->socket, bytes, size, MSG_NOSIGNAL) == (ssize_t)size || fail(fault, "it has ended");
}

bool companion_receive(Companion *companion, void *bytes, size_t size, Cancel *cancel, double grace_ms,
                       Fault *fault) {
    double heard_ms = host_now_ms(), last_ms = INFINITY;
    for (size_t have = 0; have < size;) {
        if (poll(&(struct pollfd){companion->socket, POLLIN, 0}, 1, POLL_MS) > 0) {
            ssize_t length = recv(companion->socket, (char *)bytes + have, size - have, 0);
            if (length <= 0)
                return fail(fault, "it has ended");
            have += length;
            heard_ms = host_now_ms();
            continue;
        }
        if (cancel_raised(cancel))
            last_ms = fmin(last_ms, host_now_ms() + grace_ms);
        if (host_now_ms() >= last_ms)
            return fail(fault, "cancelled");
        if (!child_within_patience(companion->patience_s, heard_ms, fault))
            return false;
    }
    return true;
}
