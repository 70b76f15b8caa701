// Installing, the package, the man page and completion. scripts/prove-bare does the same on a bare system.
#include <string.h>
#include <sys/stat.h>

#include "app/cli/flags.h"
#include "base/child.h"
#include "tests/support/support.h"

static const char *built(void) {
    return keep(g_path_get_dirname(program_path()), g_free);
}

// Away from the checkout, it can do all that the built one can.
static void assert_stands_alone(const char *prefix) {
    const char *program = text_of("%s/bin/petalscope", prefix), *away = "cd / && exec \"$0\" \"$@\"";
    assert_string_equal(run_command("sh", "-c", away, program, "list").out, petalscope("list").out);
    assert_status(run_command("sh", "-c", away, program, "slides", "kernels", "--replay", "builtin", "--size",
                              "320x240", "-o", scratch("slides")),
                  0);
    if (keep(helper_path("petalscope-homework"), g_free)) {
        const char *kernel =
            scratch_text("away.cu", read_whole("assets/exercises/vecadd/2-coalesced.cu", NULL));
        assert_status(run_command("sh", "-c", away, program, "check", kernel, "--device", "cpu", "--trust"),
                      0);
    }
    assert_contains(read_whole(text_of("%s/share/bash-completion/completions/petalscope", prefix), NULL),
                    "complete -F");
    assert_contains(run_command(text_of("%s/bin/petalscope-photos", prefix), "--help").out, "flower photos");
    assert_contains(run_command(text_of("%s/bin/petalscope-model", prefix), "--help").out, "DINOv2");
}

TEST(install_takes_prefix_and_destdir_and_uninstall_leaves_only_others_files) {
    const char *stage = text_of("DESTDIR=%s", scratch("my stage")), *prefix = scratch("my stage/opt/p");
    scratch_file("my stage/opt/p/bin/other", "", 0);
    assert_status(run_command(stage, "PREFIX=/opt/p", "scripts/install", built()), 0);
    assert_stands_alone(prefix);
    assert_contains(read_whole(text_of("%s/share/man/man1/petalscope.1", prefix), NULL), PETALSCOPE_VERSION);
    assert_status(run_command("make", "-s", "uninstall", stage, "PREFIX=/opt/p"), 0);
    assert_string_equal(run_command("find", prefix, "-type", "f", "-o", "-name", "petalscope*").out,
                        text_of("%s/bin/other\n", prefix));
}

static const char *files_under(const char *folder) {
    return run_command("sh", "-c", "cd \"$0\" && find . -type f | LC_ALL=C sort", folder).out;
}

static const char *const notes[] = {
    "./libexec/petalscope/my-helper", "./share/doc/petalscope/docs/my notes.md",
    "./share/doc/petalscope/docs/pictures/mine.png", "./share/doc/petalscope/week-1/plan.txt"};

// Gives their names, as files_under does.
static const char *leave_notes(void) {
    GString *names = keep_string(g_string_new(NULL));
    for (size_t i = 0; i < G_N_ELEMENTS(notes); i++) {
        scratch_file(text_of("prefix/%s", notes[i]), "mine", 4);
        g_string_append_printf(names, "%s\n", notes[i]);
    }
    return names->str;
}

static void run_install(const char *argument) {
    assert_status(
        run_command("DESTDIR=", text_of("PREFIX=%s", scratch("prefix")), "scripts/install", argument), 0);
}

TEST(install_and_uninstall_keep_files_that_they_did_not_put_there) {
    const char *mine = leave_notes();
    run_install(built());
    run_install(built());
    run_install("--undo");
    assert_string_equal(files_under(scratch("prefix")), mine);

    const char *same_name = scratch_file("prefix/share/doc/petalscope/README.md", "mine", 4);
    run_install("--undo");
    assert_string_equal(read_whole(same_name, NULL), "mine");
}

TEST(an_upgrade_removes_what_only_the_earlier_install_had) {
    const char *helper = scratch("prefix/libexec/petalscope/petalscope-paging");
    assert_int_equal(chmod(scratch_file("fuller/petalscope-paging", "", 0), 0755), 0);
    scratch_file("plainer/empty", "", 0);
    assert_status(run_command("ln", "-s", program_path(), scratch("fuller/petalscope")), 0);
    assert_status(run_command("ln", "-s", program_path(), scratch("plainer/petalscope")), 0);
    run_install(scratch("fuller"));
    assert_true(g_file_test(helper, G_FILE_TEST_EXISTS));
    run_install(scratch("plainer"));
    assert_false(g_file_test(helper, G_FILE_TEST_EXISTS));
}

// Release 0.1.0 kept no list of its files. These are one of each kind.
static void install_as_the_first_release_did(void) {
    const char *files[] = {"bin/petalscope",
                           "bin/petalscope-photos",
                           "libexec/petalscope/petalscope-paging",
                           "share/bash-completion/completions/petalscope",
                           "share/doc/petalscope/README.md",
                           "share/doc/petalscope/docs/lessons.md",
                           "share/doc/petalscope/docs/pictures/code.png",
                           "share/man/man1/petalscope.1"};
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++)
        scratch_file(text_of("prefix/%s", files[i]), "old", 3);
}

TEST(an_install_with_no_list_is_upgraded_and_removed) {
    const char *mine = leave_notes();
    install_as_the_first_release_did();
    run_install("--undo");
    assert_string_equal(files_under(scratch("prefix")), mine);

    install_as_the_first_release_did();
    run_install(built());
    assert_string_equal(run_command("grep", "-rlx", "old", scratch("prefix")).out, "");
    run_install("--undo");
    assert_string_equal(files_under(scratch("prefix")), mine);
}

TEST(the_package_names_its_libraries_and_stands_alone) {
    if (!keep(g_find_program_in_path("dpkg-shlibdeps"), g_free))
        skip_because("dpkg-dev is missing");
    Result made = run_command("scripts/deb", built(), scratch("."));
    assert_status(made, 0);
    const char *package = g_strchomp(text_of("%s", made.out));
    const char *fields = run_command("dpkg-deb", "-f", package, "Depends", "Recommends").out;
    const char *needs[] = {"libglut", "libjpeg", "libtiff", "fonts-inter", "libheif1", "g++"};
    for (size_t i = 0; i < G_N_ELEMENTS(needs); i++)
        assert_contains(fields, needs[i]);
    assert_status(run_command("dpkg-deb", "-x", package, scratch("root")), 0);
    assert_stands_alone(scratch("root/usr"));
}

TEST(the_man_page_has_every_option_and_lesson) {
    GString *page = keep_string(g_string_new(read_whole("packaging/petalscope.1", NULL)));
    g_string_replace(page, "\\-", "-", 0);
    for (const Flag *flag = flags; flag->name; flag++)
        assert_contains(page->str, text_of("--%s", flag->name));
    for (int l = 0; l < lesson_count(); l++)
        assert_contains(page->str, text_of("%s %s", lesson_key(lesson_at(l)).text, lesson_at(l)->name));
}

// The line is split as bash does, with = as a word of its own.
static const char *completions(const char *line) {
    const char *script =
        ". packaging/petalscope.bash; cd \"$1\"; read -a COMP_WORDS <<<\"x $2\"; COMP_WORDS[0]=$0; "
        "[[ $2 == *' ' ]] && COMP_WORDS+=(''); COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); "
        "_petalscope; IFS=,; printf %s \"${COMPREPLY[*]}\"";
    return run_command("bash", "-c", script, program_path(), scratch("."), line).out;
}

TEST(bash_completes_commands_lessons_modes_knobs_and_files) {
    scratch_file("my photos/a.jpg", "", 0);
    scratch_file("my tour.txt", "", 0);
    const char *cases[][2] = {{"cl", "classify"},
                              {"m", "memory,matmul"},
                              {"bench re", "reduction"},
                              {"--in", "--inbox"},
                              {"bench vecadd --mode p", "prefetch"},
                              {"vecadd --mode = g", "gpu-init"},
                              {"--mode f", "float,fused"},
                              {"bench matmul --set ", "n=,ranks=,tile="},
                              {"shot matmul --panel r", "roofline"},
                              {"--set kind = g", "gaussian"},
                              {"--theme ", "dark,light"},
                              {"--db m", "my photos"},
                              {"slides k", "kernels"},
                              {"new s", "stencil"},
                              {"classify my\\ t", "my tour.txt"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_string_equal(completions(cases[i][0]), cases[i][1]);
}

TEST(the_other_cuda_builds_it_too) {
    const char *nvcc = g_getenv("PETALSCOPE_OTHER_NVCC");
    if (!nvcc)
        skip_because("PETALSCOPE_OTHER_NVCC names no second toolkit, such as CUDA 12 beside 13");
    assert_status(run_command("make", text_of("NVCC=%s", nvcc), text_of("BUILD=%s", scratch("build")),
                              "WERROR=1", "CUDA_ARCH=90"),
                  0);
    const char *report = run_command(scratch("build/petalscope"), "doctor", "--format", "csv").out;
    assert_contains(report, "toolkit,true,CUDA ");
    assert_true(!device_toolkit() || !strstr(report, device_toolkit()));
}
