// petalscope-homework: confines itself, and then takes one step with a student's file. helper.h has its
// words.
//   probe    prints why this machine cannot confine it, if that is so
//   compile  compiles kernel.cu into kernel.so
//   run      runs kernel.so on the CPU runner
#include <dlfcn.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "app/homework/programs/runner_trials.h"
#include "base/child.h"
#include "base/file.h"
#include "base/log.h"
#include "base/rows.h"

static bool compile(const Helper *helper, Error *error) {
    g_autofree char *script = helper_path("runner/scripts/compile-homework");
    if (!script)
        return fail(error, "the CPU runner's files are missing; run make again");
    g_autofree char *scripts = g_path_get_dirname(script), *runner = g_path_get_dirname(scripts),
                    *here = g_get_current_dir();
    if (!sandbox_enter(SANDBOX_COMPILER, runner, helper->trust, error))
        return false;
    if (clearenv() != 0 || !g_setenv("PATH", "/usr/bin:/bin", true) || !g_setenv("TMPDIR", here, true))
        return fail(error, "cannot set the compiler's environment");
    g_autofree char *block_x = g_strdup_printf("%u", helper->launch.block[0]),
                    *block_y = g_strdup_printf("%u", helper->launch.block[1]);
    execl(script, script, helper->exercise->kernel, helper->exercise->parameters, block_x, block_y, NULL);
    return fail(error, "cannot run %s: %s", script, g_strerror(errno));
}

// The scratch folder may forbid running what is in it, and the sandbox forbids opening it. A copy in memory
// has neither trouble.
static char *copy_into_memory(const char *path, Error *error) {
    g_autofree char *bytes = NULL;
    size_t length;
    int copy = memfd_create("kernel", MFD_CLOEXEC);
    if (copy >= 0 && g_file_get_contents(path, &bytes, &length, NULL) && write_all(copy, bytes, length))
        return g_strdup_printf("/proc/self/fd/%d", copy);
    fail(error, "cannot load %s: %s", path, g_strerror(errno));
    return NULL;
}

static bool run(const Helper *helper, Error *error) {
    g_autofree char *path = copy_into_memory("kernel.so", error);
    if (!path || !sandbox_enter(SANDBOX_RUNNER, NULL, helper->trust, error))
        return false;
    void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    void *launch = library ? dlsym(library, "homework_launch") : NULL;
    if (!launch) {
        helper_report(helper, json_pack("{so}", "load_error", json_text(dlerror())));
        return true;
    }
    return run_trials(helper, (LaunchKernel *)launch, error);
}

int main(int argc, char **argv) {
    if (argc == 2 && g_str_equal(argv[1], "probe")) {
        Error error;
        bool confined = sandbox_enter(SANDBOX_RUNNER, NULL, false, &error);
        if (!confined)
            fputs(error.text, stdout);
        return confined ? STATUS_OK : STATUS_FAILED;
    }
    Helper helper = helper_start(argc, argv);
    Error error;
    if (!(g_str_equal(helper.step, "compile") ? compile : run)(&helper, &error))
        helper_give_up(&helper, &error);
    return STATUS_OK;
}
