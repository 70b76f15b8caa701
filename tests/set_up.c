// The scripts that set a machine up, run against stand-ins for other systems' package managers and compilers.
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
    const char *tools[] = {"bash", "env", "cat", "grep", "sort", "tr", "touch", "mktemp", "rm"};
    stand_in("id", "echo 1000");
    const char *outer_choices[] = {"CC", "CFLAGS", "LDFLAGS", "CXX", "NVCC", "NVCC_CCBIN"};
    for (size_t i = 0; i < G_N_ELEMENTS(outer_choices); i++)
        set_variable(outer_choices[i], "");
    for (size_t i = 0; i < G_N_ELEMENTS(tools); i++)
        assert_int_equal(
            symlink(keep(g_find_program_in_path(tools[i]), g_free), scratch(text_of("bin/%s", tools[i]))), 0);
    return text_of("PATH=%s", scratch("bin"));
}

// It has all that the tests need, except that cmocka's header is missing until the scratch file `done` is
// there.
static const char *path_without_cmocka(void) {
    const char *path = bare_path(),
               *commands[] = {"Xvfb", "xdotool", "setxkbmap", "mogrify", "curl", "pkg-config"};
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
        stand_in(commands[i], "");
    stand_in("cc", text_of("test -e %s", scratch("done")));
    return path;
}

TEST(missing_packages_are_named_for_each_package_manager) {
    const char *path = path_without_cmocka();
    const char *systems[][2] = {{"unknown", "install what Debian calls libcmocka-dev\n"},
                                {"pacman", "sudo pacman -S --needed cmocka\n"},
                                {"dnf", "sudo dnf install libcmocka-devel\n"}};
    for (size_t i = 0; i < G_N_ELEMENTS(systems); i++) {
        stand_in(systems[i][0], "");
        Result result = run_command(path, "scripts/packages", "install", "test");
        assert_status(result, 1);
        assert_contains(result.err, systems[i][1]);
    }
    assert_contains(run_command(path, "scripts/packages", "left-out", "mpi", "MPI").err,
                    "Building without MPI. To add it: sudo dnf install openmpi-devel\n");
}

TEST(missing_packages_are_installed_through_sudo) {
    const char *path = path_without_cmocka(), *done = scratch("done");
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
    assert_contains(run_command(path, "scripts/cuda", "architectures", "nvcc").out, "code=compute_80\n");
}

TEST(a_gpu_that_nvcc_lacks_is_left_out_with_one_line) {
    const char *path = bare_path();
    stand_in("nvcc", "printf 'sm_75\\nsm_80\\nsm_86\\n'");
    Result results[] = {run_command(path, "scripts/cuda", "architectures", "nvcc"),
                        run_command(path, "scripts/cuda", "architectures", "nvcc", "90"),
                        run_command(path, "scripts/cuda", "architectures", "nvcc", "80", "90")};
    for (size_t i = 0; i < G_N_ELEMENTS(results); i++) {
        assert_contains(results[i].out, "code=sm_80 -gencode arch=compute_80,code=compute_80\n");
        assert_contains(results[i].err, "without code for sm_90");
        assert_int_equal(line_count(results[i].err), 1);
    }
}

TEST(nvcc_is_found_where_arch_says_it_is) {
    const char *path = bare_path();
    stand_in("opt/cuda/bin/nvcc", "");
    Result result = run_command(path, "CUDA_HOME=/nonexistent",
                                text_of("CUDA_PATH=%s", scratch("bin/opt/cuda")), "scripts/cuda", "nvcc");
    assert_string_equal(result.out, text_of("%s\n", scratch("bin/opt/cuda/bin/nvcc")));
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

TEST(an_nvcc_that_clashes_with_the_hosts_headers_is_left_out_with_one_line) {
    const char *path = bare_path();
    stand_in("g++", "");
    stand_in("nvcc",
             "case \"$*\" in *.cu) echo 'In a header:'; echo 'math.h: error: cospi clashes'; exit 1;; esac");
    Result result = run_command(path, "scripts/cuda", "host-compiler", "nvcc");
    assert_status(result, 0);
    assert_string_equal(result.out, "");
    assert_contains(result.err, "Building without CUDA");
    assert_contains(result.err, "cospi clashes");
    assert_int_equal(line_count(result.err), 1);
}

TEST(openacc_takes_the_flags_that_this_gcc_knows) {
    const char *path = bare_path();
    stand_in("cc", "");
    assert_contains(run_command(path, "scripts/probe", "openacc").out, "-foffload-options");
    stand_in("cc", "case \"$*\" in *-foffload-options*) exit 1;; esac");
    assert_contains(run_command(path, "scripts/probe", "openacc").out, "--no-verify");
    stand_in("cc", "exit 1");
    assert_status(run_command(path, "scripts/probe", "openacc"), 1);
}

TEST(a_wrong_compiler_flag_is_not_blamed_on_packages) {
    Result result = run_command("CFLAGS=--no-such-flag", "scripts/packages", "check", "build");
    assert_status(result, 1);
    assert_contains(result.err, "Not even an empty program builds");
}

// The rest use this machine's compiler, and hide parts of the machine from the build's real rules.
static Result make_with_stand_ins(const char *flag, const char *goal) {
    return run_command(text_of("PATH=%s:%s", scratch("bin"), g_getenv("PATH")), "make", flag, "-f",
                       "scripts/build.mk", "CUDA=no", "CFLAGS=-O0", text_of("BUILD=%s", scratch("build")),
                       goal);
}

static const char *planned_commands(void) {
    Result plan = make_with_stand_ins("--dry-run", "programs");
    assert_status(plan, 0);
    return plan.out;
}

static void hide_from_pkg_config(const char *library) {
    stand_in("pkg-config", text_of("case \" $* \" in *' %s '*) exit 1;; esac; exec %s \"$@\"", library,
                                   (char *)keep(g_find_program_in_path("pkg-config"), g_free)));
}

TEST(glut_needs_no_file_for_pkg_config) {
    hide_from_pkg_config("glut");
    assert_contains(planned_commands(), " -lglut ");
}

TEST(stb_is_compiled_where_it_is_only_headers) {
    hide_from_pkg_config("stb");
    const char *plan = planned_commands(), *object = scratch("build/objects/stb.o");
    assert_contains(plan, object);
    assert_null(strstr(plan, "-lstb"));
    assert_status(make_with_stand_ins("--silent", object), 0);
    const char *symbols = run_command("nm", object).out;
    assert_contains(symbols, "T stbi_load_from_callbacks");
    assert_contains(symbols, "T stbi_write_png");
}

TEST(a_missing_optional_library_is_left_out_with_one_line) {
    hide_from_pkg_config("libavif");
    Result plan = make_with_stand_ins("--dry-run", "programs");
    assert_status(plan, 0);
    assert_null(strstr(plan.out, "HAVE_LIBAVIF"));
    assert_contains(plan.err, "Building without AVIF sequences");
    assert_null(strstr(strstr(plan.err, "AVIF sequences") + 1, "AVIF sequences"));
}

TEST(open_mpi_is_found_off_the_path) {
    Result real = run_command("scripts/probe", "mpicc");
    if (real.status != 0)
        skip_because("Open MPI is missing");
    stand_in("mpicc", "exit 127");
    stand_in("openmpi/bin/mpicc", text_of("exec %s \"$@\"", g_strchomp(text_of("%s", real.out))));
    set_variable("MPICC", "");
    set_variable("MPI_HOME", scratch("bin/openmpi"));
    const char *plan = planned_commands();
    assert_contains(plan, scratch("build/petalscope-mpi"));
    assert_contains(plan, scratch("bin/openmpi/bin/mpirun"));
    assert_contains(plan, "-rpath=");
}
