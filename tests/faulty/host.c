// Failures of the host's own libraries.
#include <GL/glew.h>
#include <glib.h>
#include <signal.h>

#include "tests/faulty/faults.h"

bool fault_is(const char *name) {
    const char *given = g_getenv("PETALSCOPE_FAULT");
    g_auto(GStrv) names = g_strsplit(given ? given : "", " ", -1);
    return g_strv_contains((const char *const *)names, name);
}

WRAP(GLenum, glewInit, (void)) {
    GLenum status = __real_glewInit();
    return fault_is("no-glx") ? GLEW_ERROR_NO_GLX_DISPLAY : status;
}

// With a limit on the size of files, the kernel then kills the program in the middle of a write.
WRAP(sighandler_t, signal, (int number, sighandler_t handler)) {
    return __real_signal(number, fault_is("killed-writing") ? SIG_DFL : handler);
}
