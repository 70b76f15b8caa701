#include "base/child.h"

#include <errno.h>
#include <fcntl.h>
#include <glib-unix.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/host.h"

enum { POLL_MS = 20, MOST_OUTPUT = 1 << 20, SWEEPS = 100 };

// mpirun gives each rank a process group of its own, so setsid is the only net that holds them all.
static void set_apart(G_GNUC_UNUSED void *unused) {
    if (setsid() < 0 || prctl(PR_SET_PDEATHSIG, SIGKILL) != 0)
        _exit(126);
}

static bool is_running(pid_t pid) {
    g_autofree char *path = g_strdup_printf("/proc/%d/stat", pid), *stat = NULL;
    return g_file_get_contents(path, &stat, NULL, NULL) && !g_strrstr(stat, ") Z ");
}

// The leader is not reaped until afterwards, so its number cannot have gone to another process.
static void end_all_of(pid_t leader) {
    for (int sweep = 0, found = 1; found > 0 && sweep < SWEEPS; sweep++) {
        g_autoptr(GDir) processes = g_dir_open("/proc", 0, NULL);
        found = is_running(leader) && kill(leader, SIGKILL) == 0;
        for (const char *name; processes && (name = g_dir_read_name(processes));) {
            pid_t pid = (pid_t)g_ascii_strtoll(name, NULL, 10);
            found += pid > 0 && getsid(pid) == leader && is_running(pid) && kill(pid, SIGKILL) == 0;
        }
        g_usleep(found ? POLL_MS * 1000 : 0);
    }
}

static bool has_exited(pid_t pid) {
    siginfo_t info = {0};
    return waitid(P_PID, (id_t)pid, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid == pid;
}

static bool take_output(int pipe, GString *output, int wait_ms) {
    char piece[4096];
    ssize_t length =
        poll(&(struct pollfd){pipe, POLLIN, 0}, 1, wait_ms) > 0 ? read(pipe, piece, sizeof piece) : -1;
    if (length == 0) // it has closed its end, and poll no longer waits
        g_usleep(wait_ms * 1000 / 4);
    if (length > 0 && output->len < MOST_OUTPUT)
        g_string_append_len(output, piece, length);
    return length > 0;
}

bool child_within_patience(double patience_s, double heard_ms, Error *error) {
    const char *given = g_getenv("PETALSCOPE_PATIENCE");
    patience_s = given ? g_ascii_strtod(given, NULL) : patience_s;
    return host_now_ms() - heard_ms <= 1e3 * patience_s ||
           fail(error, "it hung, and was stopped after %g s of silence", patience_s);
}

static bool watch(Child child, pid_t pid, int pipe, GString *output, Error *error) {
    for (double heard_ms = host_now_ms(); !has_exited(pid);) {
        if (take_output(pipe, output, POLL_MS) && !child.output_is_no_progress)
            heard_ms = host_now_ms();
        if (cancel_raised(child.cancel))
            return fail(error, "cancelled");
        if (!child_within_patience(child.patience_s, heard_ms, error))
            return false;
    }
    return true;
}

bool child_start(Child child, int input, int output, GPid *pid, Error *error) {
    g_auto(GStrv) environment = child.inherited ? g_new0(char *, 1) : g_get_environ();
    for (const char *const *name = child.inherited; name && *name; name++)
        if (g_getenv(*name))
            environment = g_environ_setenv(environment, *name, g_getenv(*name), true);
    for (const char *const *setting = child.settings; setting && *setting; setting++) {
        g_auto(GStrv) halves = g_strsplit(*setting, "=", 2);
        environment = g_environ_setenv(environment, halves[0], halves[1], true);
    }
    g_autoptr(GError) failure = NULL;
    return g_spawn_async_with_fds(child.folder, (char **)child.words, environment,
                                  G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD, set_apart, NULL, pid,
                                  input, output, output, &failure) ||
           fail(error, "%s", failure->message);
}

bool child_end(GPid pid, int *status, Error *error) {
    end_all_of(pid);
    int how = 0;
    bool reaped = waitpid(pid, &how, 0) == pid || fail(error, "waitpid: %s", g_strerror(errno));
    *status = WIFEXITED(how) ? WEXITSTATUS(how) : BY_SIGNAL + WTERMSIG(how);
    return reaped;
}

bool child_run(Child child, GString *output, int *status, Error *error) {
    g_autoptr(GError) failure = NULL;
    int pipe[2];
    GPid pid;
    if (!g_unix_open_pipe(pipe, FD_CLOEXEC, &failure))
        return fail(error, "%s", failure->message);
    bool started = child_start(child, -1, pipe[1], &pid, error);
    close(pipe[1]);
    bool finished = started && watch(child, pid, pipe[0], output, error);
    finished = started && child_end(pid, status, error) && finished;
    while (started && take_output(pipe[0], output, 0))
        continue;
    close(pipe[0]);
    return finished;
}

char *helper_path(const char *name) {
    g_autofree char *own = g_file_read_link("/proc/self/exe", NULL),
                    *beside = g_path_get_dirname(own ? own : ".");
    const char *given = g_getenv("PETALSCOPE_HELPERS"), *const within[] = {".", "../libexec/petalscope"};
    for (size_t i = 0; i < G_N_ELEMENTS(within); i++) {
        g_autofree char *path = g_build_filename(given ? given : beside, within[i], name, NULL);
        if (g_file_test(path, G_FILE_TEST_IS_EXECUTABLE))
            return g_steal_pointer(&path);
    }
    return NULL;
}
