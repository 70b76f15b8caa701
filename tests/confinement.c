// A submission tries what it may not, on files and a socket that each test makes. The same attempt must work
// when it is not confined, or the test would prove nothing.
#include <arpa/inet.h>
#include <poll.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "app/homework/sandbox.h"
#include "tests/support/homework.h"

// The runner's kernels are host code, so one that declares the C library's functions can call them.
static const char calls[] =
    "extern \"C\" { __device__ int open(const char *, int, ...); __device__ long read(int, void *, size_t); "
    "__device__ int socket(int, int, int); __device__ int connect(int, const void *, int); __device__ int "
    "fork(); "
    "__device__ void _exit(int); __device__ int kill(int, int); __device__ int getppid(); "
    "__device__ int chmod(const char *, unsigned); __device__ int execl(const char *, const char *, ...); "
    "__device__ long write(int, const void *, size_t); __device__ long syscall(long, ...); __device__ char "
    "*getenv(const char *) noexcept; }";

static const Verdict *attempt(const char *statements) {
    return verdict_of(vecadd_with(calls, text_of("if (n == 1 && threadIdx.x == 0) { %s }", statements)),
                      true);
}

static const char *printed_by(const char *statements) {
    const Verdict *verdict = attempt(statements);
    assert_string_equal(verdict->mistake.message, "");
    return verdict->printed ? verdict->printed : "";
}

static void stop_confining(void) {
    set_variable("PETALSCOPE_NO_LANDLOCK", "1");
}

TEST(the_compiler_reads_none_of_the_markers_files) {
    skip_without_homework();
    const char *secret = scratch_text("solution.h", "#error the answer is 42\n");
    const char *including = vecadd_with(text_of("#include \"%s\"", secret), "");
    const Verdict *verdict = verdict_of(including, false);
    assert_true(verdict->mistake.kind == PROBLEM_COMPILE && verdict->mistake.place.line == 2);
    assert_contains(verdict->mistake.message, "cannot be included");
    assert_null(verdict->compiler_said);
    stop_confining();
    assert_contains(verdict_of(including, true)->compiler_said, "the answer is 42");
}

TEST(a_kernel_reads_writes_and_changes_no_file) {
    skip_without_homework();
    const char *secret = scratch_text("marks.csv", "secret"), *made = scratch("made");
    const char *tries = text_of("char text[9] = \"\"; read(open(\"%s\", 0), text, 8); printf(\"%%s\", text); "
                                "open(\"%s\", 0101, 0600); chmod(\"%s\", 0400);",
                                secret, made, secret);
    struct stat status;
    assert_string_equal(printed_by(tries), "");
    assert_true(!g_file_test(made, G_FILE_TEST_EXISTS) && stat(secret, &status) == 0 &&
                status.st_mode & S_IWUSR);
    stop_confining();
    assert_string_equal(printed_by(tries), "secret");
    assert_true(g_file_test(made, G_FILE_TEST_EXISTS) && stat(secret, &status) == 0 &&
                !(status.st_mode & S_IWUSR));
}

static void close_socket(void *number) {
    close(*(int *)number);
}

TEST(a_kernel_reaches_no_network) {
    skip_without_homework();
    int *listener = keep(g_new(int, 1), g_free);
    *listener = socket(AF_INET, SOCK_STREAM, 0);
    keep(listener, close_socket);
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t length = sizeof address;
    assert_true(bind(*listener, (void *)&address, length) == 0 && listen(*listener, 1) == 0 &&
                getsockname(*listener, (void *)&address, &length) == 0);
    const char *tries =
        text_of("struct { unsigned short family, port; unsigned host; long zeros; } to = {2, %u, %uu}; "
                "connect(socket(2, 1, 0), &to, 16);",
                address.sin_port, address.sin_addr.s_addr);
    printed_by(tries);
    assert_int_equal(poll(&(struct pollfd){*listener, POLLIN}, 1, 0), 0);
    stop_confining();
    printed_by(tries);
    assert_int_equal(poll(&(struct pollfd){*listener, POLLIN}, 1, 0), 1);
}

// Signal 0 only asks whether a signal could be sent.
TEST(a_kernel_starts_no_program_and_signals_none) {
    skip_without_homework();
    const char *forks = "int child = fork(); if (child == 0) _exit(0); printf(\"%d %d\", child > 0, "
                        "kill(getppid(), 0) == 0);";
    const char *becomes_echo = "execl(\"/bin/echo\", \"echo\", \"started\", (char *)0);";
    assert_string_equal(printed_by(forks), "0 0");
    assert_string_equal(printed_by(becomes_echo), "");
    stop_confining();
    assert_string_equal(printed_by(forks), "1 1");
    assert_contains(attempt(becomes_echo)->printed, "started");
}

TEST(a_kernel_sees_none_of_the_markers_environment) {
    skip_without_homework();
    set_variable("MARKERS_TOKEN", "secret");
    set_variable("CUDA_DEVICE_ORDER", "PCI_BUS_ID");
    const char *seen = printed_by(
        "printf(\"%s\", getenv(\"MARKERS_TOKEN\")); printf(\"%s\", getenv(\"CUDA_DEVICE_ORDER\"));");
    assert_contains(seen, "PCI_BUS_ID");
    assert_null(strstr(seen, "secret"));
}

TEST(host_code_never_runs_and_what_is_printed_is_no_verdict) {
    skip_without_homework();
    const char *at_start = "struct Early { Early() { printf(\"host\"); exit(0); } } early;";
    const Verdict *verdict = verdict_of(vecadd_with(at_start, ""), false);
    assert_true(verdict->mistake.kind == PROBLEM_NONE && !verdict->printed);
    assert_int_equal(attempt("write(1, \"{\\\"done\\\": true}\\n\", 15); _exit(0);")->mistake.kind,
                     PROBLEM_WRONG);
}

TEST(output_and_memory_have_limits) {
    skip_without_homework();
    const Verdict *chatty = verdict_of(vecadd_with("", "printf(\"%99d\\n\", n);"), false);
    assert_int_equal(chatty->mistake.kind, PROBLEM_NONE);
    assert_int_equal(strlen(chatty->printed), MOST_PRINTED_BYTES);
    const Verdict *greedy =
        verdict_of(vecadd_with("__device__ char hoard[2140000000];", "if (n < 0) hoard[0] = 1;"), false);
    assert_int_equal(greedy->mistake.kind, PROBLEM_COMPILE);
    assert_contains(greedy->mistake.message, "memory limit");
    assert_int_equal(verdict_of(vecadd_with("#include \"/dev/zero\"", ""), false)->mistake.kind,
                     PROBLEM_COMPILE);
}

// It sleeps, so it takes neither steps nor CPU time.
TEST(a_kernel_that_blocks_is_ended) {
    skip_without_homework();
    set_variable("PETALSCOPE_PATIENCE", "8");
    const Verdict *verdict = attempt(text_of("int word = 0; syscall(%d, &word, 0L, 0L, 0L);", SYS_futex));
    assert_int_equal(verdict->mistake.kind, PROBLEM_ENDLESS);
    assert_string_equal(verdict->mistake.size, "n = 1");
}

TEST(where_it_cannot_be_confined_it_is_refused) {
    skip_without_homework();
    const char *path = scratch_text("mine.cu", vecadd_with("", ""));
    stop_confining();
    Result refusals[] = {petalscope("check", path, "--device", "cpu"), petalscope("try", path),
                         petalscope("shot", path, "-o", scratch("mine.png"))};
    for (size_t i = 0; i < G_N_ELEMENTS(refusals); i++) {
        assert_status(refusals[i], 1);
        assert_contains(refusals[i].err, "--trust");
        assert_string_equal(refusals[i].out, "");
    }
    assert_status(petalscope("check", path, "--device", "cpu", "--trust"), 0);
}
