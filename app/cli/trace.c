// `petalscope trace`: runs a program with the tracer inside it, and writes what that saw.
#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>

#include "app/cli/verbs.h"
#include "app/tracing/findings.h"
#include "base/child.h"
#include "base/file.h"

// As a shell has them.
enum { CANNOT_RUN = 126, NOT_FOUND = 127 };

static void restore_signals(void *mask) {
    if (sigprocmask(SIG_SETMASK, mask, NULL) != 0 || signal(SIGXFSZ, SIG_DFL) == SIG_ERR)
        _exit(CANNOT_RUN);
}

// The terminal signals the program itself. A signal that a process sends to us is passed on.
static bool wait_for_program(GPid pid, const sigset_t *caught, int *how, Error *error) {
    for (pid_t ended; (ended = waitpid(pid, how, WNOHANG)) != pid;) {
        siginfo_t signal;
        int number = ended == 0 ? sigwaitinfo(caught, &signal) : -1;
        if (number < 0 && errno != EINTR)
            return fail(error, "cannot wait for the program: %s", g_strerror(errno));
        if (number > 0 && number != SIGCHLD && signal.si_code <= 0 && kill(pid, number) != 0)
            return fail(error, "cannot pass a signal on: %s", g_strerror(errno));
    }
    return true;
}

// `how` is as waitpid gives it. It is set even where the program cannot be started.
static bool run_program(char **words, const char *tracer, const char *folder, int *how, Error *error) {
    g_auto(GStrv) environment = g_get_environ();
    environment = g_environ_setenv(environment, "CUDA_INJECTION64_PATH", tracer, true);
    environment = g_environ_setenv(environment, "NVTX_INJECTION64_PATH", tracer, true);
    environment = g_environ_setenv(environment, TRACE_FOLDER_VARIABLE, folder, true);
    static const int numbers[] = {SIGCHLD, SIGINT, SIGQUIT, SIGTERM, SIGHUP};
    sigset_t caught, before;
    sigemptyset(&caught);
    for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++)
        sigaddset(&caught, numbers[i]);
    *how = W_EXITCODE(STATUS_FAILED, 0);
    if (signal(SIGCHLD, SIG_DFL) == SIG_ERR || sigprocmask(SIG_BLOCK, &caught, &before) != 0)
        return fail(error, "cannot block signals: %s", g_strerror(errno));
    g_autoptr(GError) failure = NULL;
    GPid pid;
    if (g_spawn_async(NULL, words, environment,
                      G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_CHILD_INHERITS_STDIN |
                          G_SPAWN_LEAVE_DESCRIPTORS_OPEN,
                      restore_signals, &before, &pid, &failure))
        return wait_for_program(pid, &caught, how,
                                error); // the signals stay blocked while the trace is written
    *how = W_EXITCODE(failure->code == G_SPAWN_ERROR_NOENT ? NOT_FOUND : CANNOT_RUN, 0);
    bool is_here = failure->code == G_SPAWN_ERROR_NOENT && g_file_test(words[0], G_FILE_TEST_IS_REGULAR);
    return fail(error, "cannot run %.200s: %s%s", words[0],
                failure->code == G_SPAWN_ERROR_NOENT ? "there is no such program" : failure->message,
                is_here ? " on the PATH; put ./ before its name" : "");
}

static void describe_run(ProgramTrace *trace, char **words, int how) {
    g_autofree char *command = g_strjoinv(" ", words);
    g_autoptr(GDateTime) now = g_date_time_new_now_local();
    g_autofree char *date = g_date_time_format(now, "%F");
    g_strlcpy(trace->command, command, sizeof trace->command);
    g_strlcpy(trace->date, date, sizeof trace->date);
    if (WIFSIGNALED(how))
        g_snprintf(trace->ending, sizeof trace->ending, "was ended by a signal: %s",
                   g_strsignal(WTERMSIG(how)));
    else if (WEXITSTATUS(how) != 0)
        g_snprintf(trace->ending, sizeof trace->ending, "ended with status %d", WEXITSTATUS(how));
}

static void print_summary(const ProgramTrace *trace, const char *path) {
    g_auto(Analysis) analysis = analyse_trace(trace);
    for (const TraceFinding *finding = analysis.findings; finding < analysis.findings + analysis.count;
         finding++)
        complain("%s (lesson %s, mode %s)", finding->title, finding->lesson, finding->mode);
    if (trace->missing->len > 0)
        complain("warning: %s", trace->missing->str);
    g_autofree char *quoted = g_shell_quote(path);
    complain("traced %s events; see them with: petalscope --replay %s", format_count(trace->events->len).text,
             quoted);
}

// A program with no CUDA is no failure of ours, so its status stands.
static bool save_trace(const Options *options, const char *folder, int how, Error *error) {
    bool used_cuda;
    g_autoptr(ProgramTrace) trace = program_trace_collect(folder, MOST_TRACED_EVENTS, &used_cuda, error);
    if (!trace)
        return false;
    if (!used_cuda) {
        complain("%s never started CUDA on a GPU, so there is no trace, and %s is not written",
                 options->paths[0], options->output);
        return true;
    }
    if (trace->events->len == 0)
        return fail(error, "nothing was traced, so %s is not written: %s", options->output,
                    trace->missing->len ? trace->missing->str
                                        : "the program ended before its first events were saved");
    describe_run(trace, options->paths, how);
    if (!program_trace_write(trace, options->output, error))
        return false;
    print_summary(trace, options->output);
    return true;
}

// We end as the program did, but leave no core file of our own.
static int pass_on(int how) {
    if (!WIFSIGNALED(how))
        return WEXITSTATUS(how);
    sigset_t only;
    sigemptyset(&only);
    sigaddset(&only, WTERMSIG(how));
    if (setrlimit(RLIMIT_CORE, &(struct rlimit){0}) == 0 &&
        (WTERMSIG(how) == SIGKILL || signal(WTERMSIG(how), SIG_DFL) != SIG_ERR) &&
        sigprocmask(SIG_UNBLOCK, &only, NULL) == 0)
        raise(WTERMSIG(how));
    return BY_SIGNAL + WTERMSIG(how);
}

static bool spares_the_program(const Options *options, Error *error) {
    g_autofree char *output = file_identity(options->output);
    for (char **word = options->paths; output && *word; word++) {
        g_autofree char *named = g_file_test(*word, G_FILE_TEST_EXISTS) ? file_identity(*word) : NULL;
        if (g_strcmp0(output, named) == 0)
            return fail(error, "-o would overwrite %s, which is in the program's command", *word);
    }
    return true;
}

int run_trace(const Options *options) {
    Error error;
    g_autofree char *found = helper_path("petalscope-tracer.so"),
                    *tracer = found ? g_canonicalize_filename(found, NULL) : NULL;
    g_autoptr(GError) failure = NULL;
    char *folder = NULL;
    if (!tracer)
        fail(&error, "this petalscope has no tracer: build it with the CUDA toolkit, of version 12 or later, "
                     "and its CUPTI");
    else if (file_is_writable(options->output, &error) && spares_the_program(options, &error) &&
             !(folder = g_dir_make_tmp("petalscope-XXXXXX", &failure)))
        fail(&error, "%s", failure->message);
    int how = W_EXITCODE(STATUS_FAILED, 0);
    bool saved = folder && run_program(options->paths, tracer, folder, &how, &error) &&
                 save_trace(options, folder, how, &error);
    g_clear_pointer(&folder, scratch_folder_remove);
    if (!saved)
        complain("%s", error.text);
    return saved || how != 0 ? pass_on(how) : STATUS_FAILED;
}
