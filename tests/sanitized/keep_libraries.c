// Linked into sanitized builds. Mesa unloads its driver at exit, after which LeakSanitizer cannot tell its
// leaks from ours; so nothing is ever unloaded.
#include <dlfcn.h>

int dlclose(void *library) {
    (void)library;
    return 0;
}
