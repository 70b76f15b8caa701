// The scripts that set a machine up, run against stand-ins for apt, sudo and nvcc.
#include <glib/gstdio.h>
#include <string.h>
#include <unistd.h>

#include "tests/support/support.h"

static void stand_in(const char *name, const char *body) {
    const char *script = text_of("#!/bin/sh\n%s\n", body);
    assert_int_equal(g_chmod(scratch_file(text_of("bin/%s", name), script, strlen(script)), 0755), 0);
}

// A PATH with the stand-ins and a few plain tools, and nothing else.
static const char *bare_path(void) {
    const char *tools[] = {"bash", "env", "cat", "grep", "sort", "tr", "touch"};
    stand_in("id", "echo 1000");
    for (size_t i = 0; i < G_N_ELEMENTS(tools); i++)
        assert_int_equal(
            symlink(keep(g_find_program_in_path(tools[i]), g_free), scratch(text_of("bin/%s", tools[i]))), 0);
    return text_of("PATH=%s", scratch("bin"));
}

TEST(missing_packages_are_named_and_installed_through_sudo) {
    const char *path = bare_path(), *done = scratch("done");
    stand_in("Xvfb", "");
    stand_in("xdotool", "");
    stand_in("mogrify", "");
    stand_in("curl", "");
    stand_in("pkg-config", text_of("test -e %s", done));
    Result elsewhere = run_command(path, "scripts/packages", "install", "test");
    assert_status(elsewhere, 1);
    assert_contains(elsewhere.err, "missing, by their Debian names: libcmocka-dev\n");

    stand_in("dpkg-query", "printf installed");
    stand_in("sudo", "echo sudo was used; exec \"$@\"");
    stand_in("apt-get", text_of("case \"$*\" in install*libcmocka-dev) touch %s;; esac", done));
    Result debian = run_command(path, "scripts/packages", "install", "test");
    assert_status(debian, 0);
    assert_contains(debian.out, "Installing through sudo: libcmocka-dev\nsudo was used");
    assert_string_equal(run_command(path, "scripts/packages", "install", "test").out, "");
}

TEST(a_gpu_without_a_toolkit_gets_a_loud_warning) {
    Result result = run_command("PETALSCOPE_DRIVER_FILE=/dev/null", "scripts/cuda", "explain-absence");
    assert_contains(result.err, "GPU WILL BE UNUSED");
    assert_contains(result.err, "cuda-downloads");
}

TEST(the_build_targets_the_gpu_at_hand_or_else_several) {
    const char *path = bare_path();
    stand_in("nvcc", "printf 'sm_80\\nsm_86\\n'");
    assert_contains(run_command(path, "scripts/cuda", "architectures", "nvcc").out, "code=sm_80 ");
    stand_in("nvidia-smi", "echo 8.6");
    assert_string_equal(run_command(path, "scripts/cuda", "architectures", "nvcc").out,
                        "-gencode arch=compute_86,code=sm_86 -gencode arch=compute_86,code=compute_86\n");
    stand_in("nvidia-smi", "echo 13.0");
    assert_contains(run_command(path, "scripts/cuda", "architectures", "nvcc").out, "code=compute_90\n");
}

TEST(a_host_compiler_too_new_for_nvcc_is_passed_over) {
    const char *path = bare_path();
    stand_in("g++", "");
    stand_in("g++-12", "");
    stand_in("nvcc", "test \"$2\" = g++-12");
    Result result = run_command(path, "CXX=g++", "scripts/cuda", "host-compiler", "nvcc");
    assert_string_equal(result.out, "g++-12\n");
    assert_contains(result.err, "does not accept g++");
}
