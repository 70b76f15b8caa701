#include "app/homework/sandbox.h"

#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <glob.h>
#include <linux/landlock.h>
#include <sched.h>
#include <seccomp.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>

// Landlock's later versions added these, and older headers lack them.
#define ACCESS_REFER (1ULL << 13)
#define ACCESS_TRUNCATE (1ULL << 14)

#define ACCESS_READ (LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_READ_DIR)
#define ACCESS_RUN (ACCESS_READ | LANDLOCK_ACCESS_FS_EXECUTE)
#define ACCESS_USE (ACCESS_READ | LANDLOCK_ACCESS_FS_WRITE_FILE | ACCESS_TRUNCATE)
#define ACCESS_OWN                                                            \
    (ACCESS_USE | LANDLOCK_ACCESS_FS_MAKE_REG | LANDLOCK_ACCESS_FS_MAKE_DIR | \
     LANDLOCK_ACCESS_FS_REMOVE_FILE | LANDLOCK_ACCESS_FS_REMOVE_DIR)
#define ACCESS_OF_FILES                                                                          \
    (LANDLOCK_ACCESS_FS_EXECUTE | LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_WRITE_FILE | \
     ACCESS_TRUNCATE)

typedef struct {
    const char *pattern; // as for glob
    uint64_t access;
} Grant;

static const Grant compiler_grants[] = {{"/{,usr/}{bin,lib,lib64,libexec}", ACCESS_RUN},
                                        {"/usr/{include,share/perl,share/perl5}", ACCESS_READ},
                                        {"/etc/ld.so.cache", ACCESS_READ},
                                        {"/dev/null", ACCESS_USE},
                                        {".", ACCESS_OWN},
                                        {0}};

// The driver names its threads by writing to /proc/self.
static const Grant gpu_grants[] = {{"/{,usr/}{lib,lib64}", ACCESS_READ},
                                   {"/usr/local/{cuda*,nvidia}", ACCESS_READ},
                                   {"/{etc/ld.so.cache,proc,sys,dev/urandom}", ACCESS_READ},
                                   {"/{dev/null,dev/nvidia*,dev/dxg,proc/self}", ACCESS_USE},
                                   {".", ACCESS_OWN},
                                   {0}};

static const Grant no_grants[] = {{0}};

// All that the CPU runner needs. Landlock refuses each `openat` but that of the kernel's own code, in memory.
static const char runner_calls[] =
    "read pread64 write writev lseek close fstat newfstatat openat getcwd brk mmap munmap mprotect mremap "
    "madvise "
    "futex getpid gettid getrandom clock_gettime gettimeofday rt_sigaction rt_sigprocmask rt_sigreturn "
    "sigaltstack exit exit_group";

// The compiler and the driver make too many calls to list, so theirs is a list of what they may not do: reach
// the network or another process, leave our reach, or change a file in a way that Landlock does not watch.
static const char refused_calls[] =
    "io_uring_setup ptrace process_vm_readv process_vm_writev kill tkill pidfd_open setsid setpgid unshare "
    "setns "
    "mount chmod fchmodat chown lchown fchownat truncate setxattr lsetxattr bpf keyctl";

static int landlock_version(void) {
    return g_getenv("PETALSCOPE_NO_LANDLOCK")
               ? -1
               : (int)syscall(SYS_landlock_create_ruleset, NULL, 0, LANDLOCK_CREATE_RULESET_VERSION);
}

// Why this machine cannot confine a process, or NULL. PETALSCOPE_NO_LANDLOCK makes it say that it cannot.
static const char *sandbox_why_unavailable(void) {
    if (landlock_version() < 1)
        return "this system has no Landlock, which came with Linux 5.13";
    return prctl(PR_GET_SECCOMP) < 0 ? "this system has no seccomp" : NULL;
}

// What is not there needs no rule.
static bool grant_path(int rules, const char *path, uint64_t access, Error *error) {
    int file = open(path, O_PATH | O_CLOEXEC);
    if (file < 0)
        return true;
    struct landlock_path_beneath_attr rule = {
        g_file_test(path, G_FILE_TEST_IS_DIR) ? access : access & ACCESS_OF_FILES, file};
    bool added = syscall(SYS_landlock_add_rule, rules, LANDLOCK_RULE_PATH_BENEATH, &rule, 0) == 0 ||
                 fail(error, "Landlock refuses %s: %s", path, g_strerror(errno));
    close(file);
    return added;
}

static bool grant_all(int rules, const Grant *grants, uint64_t known, Error *error) {
    bool granted = true;
    for (const Grant *grant = grants; granted && grant->pattern; grant++) {
        glob_t found;
        if (glob(grant->pattern, GLOB_BRACE, NULL, &found) != 0)
            continue;
        for (size_t i = 0; granted && i < found.gl_pathc; i++)
            granted = grant_path(rules, found.gl_pathv[i], grant->access & known, error);
        globfree(&found);
    }
    return granted;
}

static bool limit_files(const Grant *grants, const char *own_folder, Error *error) {
    int version = landlock_version();
    uint64_t known =
        (ACCESS_REFER - 1) | (version >= 2 ? ACCESS_REFER : 0) | (version >= 3 ? ACCESS_TRUNCATE : 0);
    struct landlock_ruleset_attr handled = {.handled_access_fs = known};
    int rules = (int)syscall(SYS_landlock_create_ruleset, &handled, sizeof handled, 0);
    if (rules < 0)
        return fail(error, "Landlock fails: %s", g_strerror(errno));
    bool limited = grant_all(rules, grants, known, error) &&
                   (!own_folder || grant_path(rules, own_folder, ACCESS_RUN, error)) &&
                   (syscall(SYS_landlock_restrict_self, rules, 0) == 0 ||
                    fail(error, "Landlock fails: %s", g_strerror(errno)));
    close(rules);
    return limited;
}

// A call that this processor does not have needs no rule.
static bool add_rules(scmp_filter_ctx filter, uint32_t action, const char *calls) {
    g_auto(GStrv) names = g_strsplit(calls, " ", -1);
    for (char **name = names; *name; name++) {
        int number = seccomp_syscall_resolve_name(*name);
        if (number >= 0 && seccomp_rule_add(filter, action, number, 0) != 0)
            return false;
    }
    return true;
}

// Other commands of fcntl can send signals.
static bool add_runner_rules(scmp_filter_ctx filter) {
    return add_rules(filter, SCMP_ACT_ALLOW, runner_calls) &&
           seccomp_rule_add(filter, SCMP_ACT_ALLOW, SCMP_SYS(fcntl), 1, SCMP_A1(SCMP_CMP_EQ, F_GETFD)) == 0;
}

// The driver talks to itself through local sockets, and may start threads but no process. clone3 hides its
// flags from a filter, and when that seems to be missing, the C library uses clone.
static bool add_gpu_rules(scmp_filter_ctx filter) {
    uint32_t refuse = SCMP_ACT_ERRNO(EPERM);
    return add_rules(filter, refuse, refused_calls) &&
           add_rules(filter, refuse, "execve execveat fork vfork") &&
           add_rules(filter, SCMP_ACT_ERRNO(ENOSYS), "clone3") &&
           seccomp_rule_add(filter, refuse, SCMP_SYS(socket), 1, SCMP_A0(SCMP_CMP_NE, AF_UNIX)) == 0 &&
           seccomp_rule_add(filter, refuse, SCMP_SYS(clone), 1,
                            SCMP_A0(SCMP_CMP_MASKED_EQ, CLONE_THREAD, 0)) == 0;
}

static bool add_compiler_rules(scmp_filter_ctx filter) {
    return add_rules(filter, SCMP_ACT_ERRNO(EPERM), refused_calls) &&
           add_rules(filter, SCMP_ACT_ERRNO(EPERM), "socket");
}

static bool limit_calls(Sandbox sandbox, Error *error) {
    static bool (*const adders[])(scmp_filter_ctx) = {[SANDBOX_COMPILER] = add_compiler_rules,
                                                      [SANDBOX_RUNNER] = add_runner_rules,
                                                      [SANDBOX_GPU] = add_gpu_rules};
    scmp_filter_ctx filter = seccomp_init(sandbox == SANDBOX_RUNNER ? SCMP_ACT_ERRNO(EPERM) : SCMP_ACT_ALLOW);
    bool limited = filter && adders[sandbox](filter) && seccomp_load(filter) == 0;
    seccomp_release(filter);
    return limited || fail(error, "seccomp refuses the filter");
}

// A limit that is lower already stays. The hard limit is one more, so that SIGXCPU comes before SIGKILL.
static bool lower_limit(int resource, rlim_t most) {
    struct rlimit limit;
    if (getrlimit(resource, &limit) != 0)
        return false;
    limit = (struct rlimit){MIN(most, limit.rlim_cur), MIN(most + (resource == RLIMIT_CPU), limit.rlim_max)};
    return setrlimit(resource, &limit) == 0;
}

// The GPU's driver reserves far more addresses than it uses, so there only the data is limited.
static bool limit_resources(Sandbox sandbox, Error *error) {
    bool on_gpu = sandbox == SANDBOX_GPU;
    return (lower_limit(RLIMIT_CORE, 0) && lower_limit(RLIMIT_FSIZE, (rlim_t)MOST_FILE_MB << 20) &&
            lower_limit(RLIMIT_CPU, on_gpu ? MOST_WALL_S : MOST_CPU_S) &&
            lower_limit(on_gpu ? RLIMIT_DATA : RLIMIT_AS,
                        (rlim_t)(on_gpu ? MOST_GPU_HOST_MEMORY_MB : MOST_MEMORY_MB) << 20)) ||
           fail(error, "cannot set a resource limit: %s", g_strerror(errno));
}

bool sandbox_enter(Sandbox sandbox, const char *own_folder, bool trust, Error *error) {
    static const Grant *const grants[] = {
        [SANDBOX_COMPILER] = compiler_grants, [SANDBOX_RUNNER] = no_grants, [SANDBOX_GPU] = gpu_grants};
    if (!limit_resources(sandbox, error))
        return false;
    if (sandbox_why_unavailable())
        return trust || fail(error, "%s", sandbox_why_unavailable());
    if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) != 0)
        return trust || fail(error, "cannot give up privileges: %s", g_strerror(errno));
    return (limit_files(grants[sandbox], own_folder, error) || trust) &&
           (limit_calls(sandbox, error) || trust);
}
