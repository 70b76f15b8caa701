// `petalscope doctor`: what this machine has, what a lecture would miss, and how to get it.
#include <string.h>

#include "app/cli/verbs.h"
#include "app/homework/check.h"
#include "app/measure/counting.h"
#include "app/photos/formats/format.h"
#include "base/child.h"
#include "kernels/trace/trace.h"
#include "ui/window/window.h"

static const char probe_variable[] = "PETALSCOPE_PROBE_WINDOW";

static void report(Rows *rows, const char *check, bool ok, const char *found, const char *missing,
                   const char *remedy) {
    rows_add(rows, json_pack("{ss sb so ss* ss*}", "check", check, "ok", ok, "found", json_text(found),
                             "missing", ok ? NULL : missing, "remedy", ok ? NULL : remedy));
}

static void report_availability(Rows *rows, const char *check, const char *why_unavailable,
                                const char *missing, const char *remedy) {
    report(rows, check, !why_unavailable, why_unavailable ? why_unavailable : "ready", missing, remedy);
}

// freeglut ends the process where there is no OpenGL, so this runs in a child.
static int probe_window(const Options *options) {
    Error error;
    Machine machine;
    if (!window_open(320, 240, &error) || !machine_open(&machine, options->device, true, &error)) {
        complain("%s", error.text);
        return STATUS_FAILED;
    }
    if (machine.gpu_count > 0)
        window_try_interop(&cuda_interop);
    WindowStatus status = window_status();
    printf("\nrenderer: %s\ninterop: %s\n", status.renderer,
           status.why_no_interop ? status.why_no_interop : "works");
    return STATUS_OK;
}

static char *line_after(const GString *output, const char *label) {
    const char *at = strstr(output->str, label);
    return at ? g_strndup(at + strlen(label), strcspn(at + strlen(label), "\n;")) : NULL;
}

static void check_window(Rows *rows, const Options *options) {
    g_autofree char *own = g_file_read_link("/proc/self/exe", NULL),
                    *setting = g_strconcat(probe_variable, "=1", NULL);
    g_autofree char *device = options->device < 0 ? g_strdup(options->device == DEVICE_CPU ? "cpu" : "auto")
                                                  : g_strdup_printf("%d", options->device);
    g_autoptr(GString) output = g_string_new(NULL);
    Cancel never = CANCEL_LOWERED;
    Error error = {"the window did not open"};
    int status;
    bool ran = own && child_run((Child){(const char *[]){own, "doctor", "--device", device, NULL},
                                        (const char *[]){setting, NULL}, 20, &never},
                                output, &status, &error);
    g_autofree char *renderer = line_after(output, "renderer: "), *interop = line_after(output, "interop: "),
                    *cause = line_after(output, "petalscope: ");
    report(rows, "OpenGL", renderer,
           renderer       ? renderer
           : ran && cause ? cause
                          : error.text,
           "the window; `slides` still writes the whole lecture",
           "run it on a desktop with OpenGL 3.3 (libgl1-mesa-dri will do)");
    report(rows, "interop", g_strcmp0(interop, "works") == 0, interop ? interop : "no window to test it in",
           "nothing: pictures go through the host",
           "on a laptop, set __NV_PRIME_RENDER_OFFLOAD=1 __GLX_VENDOR_LIBRARY_NAME=nvidia");
}

static void check_gpu(Rows *rows, const Machine *machine) {
    const char *no_gpu = machine->gpu_count ? NULL : machine->why_no_gpu.text, *toolkit = device_toolkit();
    report(rows, "driver", !no_gpu, no_gpu ? no_gpu : machine->gpu.name,
           "live GPU figures; the recording stands in", "install NVIDIA's driver, on a machine with its GPU");
    report(rows, "toolkit", toolkit, toolkit ? toolkit : "built without CUDA",
           "live GPU figures; the recording stands in",
           "install it from https://developer.nvidia.com/cuda-downloads, then run make");
    Trace trace = {0};
    if (!no_gpu && trace_begin(true, &trace.missing) && trace_end(&trace, &trace.missing))
        g_free(trace.events);
    report_availability(rows, "CUPTI",
                        no_gpu             ? no_gpu
                        : trace.has_faults ? NULL
                                           : trace.missing.text,
                        "page faults in live timelines",
                        "install the toolkit's cuda-cupti, and close any profiler");
    Error why_not;
    report_availability(
        rows, "counters",
        no_gpu                           ? no_gpu
        : counters_can_be_read(&why_not) ? NULL
                                         : why_not.text,
        "live hardware counters; the recording or the CPU runner stands in",
        "put `options nvidia NVreg_RestrictProfilingToAdminUsers=0` in /etc/modprobe.d/nvidia-counters.conf "
        "and restart; they also need CUDA 12.6, its CUPTI, and no other profiler running");
}

static void check_lessons(Rows *rows, const Machine *machine, bool of_gpu) {
    for (int i = 0; i < lesson_count(); i++) {
        const Lesson *lesson = lesson_at(i);
        for (const Requirement *need = lesson->requirements; need && need->name; need++) {
            if ((need->mode != NULL) != of_gpu)
                continue;
            const char *why_unmet =
                need->mode ? mode_why_unavailable(lesson, lesson_mode_index(lesson, need->mode), machine)
                           : need->why_unmet(machine);
            report_availability(rows, need->name, why_unmet, need->missing, need->remedy);
        }
    }
}

int run_doctor(const Options *options, const Setup *setup) {
    if (g_getenv(probe_variable))
        return probe_window(options);
    static const char *const columns[] = {"check", "ok", "found", "missing", "remedy", NULL};
    Rows *rows = rows_open(options->format == ROWS_TABLE ? ROWS_BLOCKS : options->format, columns);
    check_gpu(rows, &setup->machine);
    check_lessons(rows, &setup->machine, true);
    check_window(rows, options);
    check_lessons(rows, &setup->machine, false);
    report_availability(rows, "libheif", heif_why_unavailable(), "HEIC and AVIF photos, as phones save them",
                        "apt install libheif-dev, then run make");
    Error why_not;
    report_availability(rows, "homework", homework_can_be_checked(false, &why_not) ? NULL : why_not.text,
                        "`try` and `check`", "install g++ and perl, on Linux 5.13 or later with Landlock on");
    g_autofree char *ffmpeg = g_find_program_in_path("ffmpeg");
    report(rows, "ffmpeg", ffmpeg, ffmpeg ? ffmpeg : "not on the PATH", "MP4 and GIF export",
           "apt install ffmpeg");
    Canvas *canvas = canvas_create();
    bool own_fonts = canvas_has_font(canvas, "Inter") && canvas_has_font(canvas, "JetBrains Mono"),
         any_font = canvas_has_font(canvas, NULL);
    canvas_destroy(canvas);
    report(rows, "fonts", own_fonts,
           own_fonts  ? "Inter and JetBrains Mono"
           : any_font ? "other fonts only"
                      : "none at all",
           any_font ? "the intended look; some labels may be cut short" : "all text",
           "apt install fonts-inter fonts-jetbrains-mono");
    rows_close(rows);
    return any_font ? STATUS_OK : STATUS_FAILED; // the recording makes up for everything else
}
