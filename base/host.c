#include "base/host.h"

#include <glib.h>
#include <math.h>
#include <omp.h>
#include <sched.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

double host_now_ms(void) {
    struct timespec now;
    if (clock_gettime(CLOCK_MONOTONIC, &now) != 0)
        return (double)g_get_monotonic_time() / 1e3;
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

int host_cores(void) {
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) != 0)
        return (int)g_get_num_processors();
    return CPU_COUNT(&allowed);
}

int host_openmp_threads(void) {
    return omp_get_max_threads();
}

static void *read_name(void *unused) {
    (void)unused;
    static char name[64] = "CPU";
    g_autofree char *info = NULL;
    if (!g_file_get_contents("/proc/cpuinfo", &info, NULL, NULL))
        return name;
    const char *line = strstr(info, "model name");
    const char *colon = line ? strchr(line, ':') : NULL;
    if (!colon)
        return name;
    g_autofree char *model = g_strndup(colon + 1, strcspn(colon + 1, "\n@"));
    g_autoptr(GRegex) filler = g_regex_new("\\((R|TM)\\)| CPU| Processor| \\d+-Core| with .*", 0, 0, NULL);
    g_autofree char *brief = g_regex_replace_literal(filler, model, -1, 0, "", 0, NULL);
    if (brief && *g_strstrip(brief))
        g_strlcpy(name, brief, sizeof name);
    return name;
}

const char *host_name(void) {
    static GOnce once = G_ONCE_INIT;
    return g_once(&once, read_name, NULL);
}

// NaN where the file or the number is not there.
static double number_in(const char *path, const char *label) {
    g_autofree char *text = NULL;
    const char *at = g_file_get_contents(path, &text, NULL, NULL) ? strstr(text, label) : NULL;
    double number = at ? g_ascii_strtod(at + strlen(label), NULL) : 0;
    return number > 0 ? number : NAN;
}

bool host_has_room(double bytes, Error *error) {
    double available =
        fmin(1024 * number_in("/proc/meminfo", "MemAvailable:"), number_in("/sys/fs/cgroup/memory.max", ""));
    return !(bytes > 0.75 * available) ||
           refuse(error, "this size needs %.1f GiB of host memory, of which %.1f GiB is available",
                  bytes / 0x1p30, available / 0x1p30);
}

bool host_has_nvidia_gpu(void) {
    const char *named = g_getenv("PETALSCOPE_DRIVER_FILE");
    return g_file_test(named ? named : "/dev/nvidiactl", G_FILE_TEST_EXISTS) ||
           g_file_test("/usr/lib/wsl/lib/libcuda.so.1", G_FILE_TEST_EXISTS);
}

bool host_has_avx2(void) {
#ifdef __x86_64__
    return __builtin_cpu_supports("avx2") && !g_getenv("PETALSCOPE_NO_AVX2");
#else
    return false;
#endif
}
