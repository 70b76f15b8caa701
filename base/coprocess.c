#include "base/coprocess.h"

#include <errno.h>
#include <math.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/host.h"
#include "base/log.h"

enum { POLL_MS = 20 };

struct Coprocess {
    GPid pid;
    int socket;
    double patience_s;
};

Coprocess *coprocess_start(const char *const *words, double patience_s, Error *error) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) {
        fail(error, "socketpair: %s", g_strerror(errno));
        return NULL;
    }
    Coprocess coprocess = {.socket = ends[0], .patience_s = patience_s};
    bool started = child_start((Child){words}, ends[1], -1, &coprocess.pid, error);
    close(ends[1]);
    if (!started)
        close(ends[0]);
    return started ? g_memdup2(&coprocess, sizeof coprocess) : NULL;
}

void coprocess_end(Coprocess *coprocess) {
    int status;
    Error error;
    if (!child_end(coprocess->pid, &status, &error))
        complain("warning: %s", error.text);
    close(coprocess->socket);
    g_free(coprocess);
}

bool coprocess_send(Coprocess *coprocess, const void *bytes, size_t size, Error *error) {
    return send(coprocess->socket, bytes, size, MSG_NOSIGNAL) == (ssize_t)size || fail(error, "it has ended");
}

bool coprocess_receive(Coprocess *coprocess, void *bytes, size_t size, Cancel *cancel, double grace_ms,
                       Error *error) {
    double heard_ms = host_now_ms(), last_ms = INFINITY;
    for (size_t have = 0; have < size;) {
        if (poll(&(struct pollfd){coprocess->socket, POLLIN, 0}, 1, POLL_MS) > 0) {
            ssize_t length = recv(coprocess->socket, (char *)bytes + have, size - have, 0);
            if (length <= 0)
                return fail(error, "it has ended");
            have += length;
            heard_ms = host_now_ms();
            continue;
        }
        if (cancel_raised(cancel))
            last_ms = fmin(last_ms, host_now_ms() + grace_ms);
        if (host_now_ms() >= last_ms)
            return fail(error, "cancelled");
        if (!child_within_patience(coprocess->patience_s, heard_ms, error))
            return false;
    }
    return true;
}
