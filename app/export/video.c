#include "app/export/video.h"

#include <errno.h>
#include <signal.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { SECONDS = 7, MP4_RATE = 25, GIF_RATE = 10 };

static bool send_frames(App *app, int pipe, int frames, Fault *fault) {
    Canvas *canvas = canvas_create();
    bool sent = true;
    for (int frame = 0; sent && frame < frames; frame++) {
        app->state.phase = (double)frame / frames;
        cairo_surface_t *image = export_render(app_draw_slide, app, canvas, app->width, app->height, fault);
        sent = image != NULL;
        for (ssize_t at = 0, size = 4L * app->width * app->height, wrote; sent && at < size; at += wrote)
            sent = (wrote = write(pipe, cairo_image_surface_get_data(image) + at, (size_t)(size - at))) > 0 ||
                   fail(fault, "ffmpeg stopped reading: %s", g_strerror(errno));
        cairo_surface_destroy(image);
    }
    canvas_destroy(canvas);
    return sent;
}

static bool encode(App *app, bool gif, char *path, Fault *fault) {
    g_autofree char *size = g_strdup_printf("%dx%d", app->width, app->height),
                    *rate = g_strdup_printf("%d", gif ? GIF_RATE : MP4_RATE);
    char *filter = gif ? "split[a][b];[a]palettegen[p];[b][p]paletteuse=dither=none"
                       : "pad=ceil(iw/2)*2:ceil(ih/2)*2,format=yuv420p";
    char *words[] = {"ffmpeg", "-loglevel",   "error", "-f",         "rawvideo", "-pixel_format",
                     "bgr0",   "-video_size", size,    "-framerate", rate,       "-i",
                     "-",      "-vf",         filter,  path,         NULL};
    GPid pid;
    int pipe, status = 0;
    if (!g_spawn_async_with_pipes(NULL, words, NULL, G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD, NULL,
                                  NULL, &pid, &pipe, NULL, NULL, NULL))
        return fail(fault, "MP4 and GIF need ffmpeg: install the package ffmpeg");
    sighandler_t before = signal(SIGPIPE, SIG_IGN);
    bool sent = send_frames(app, pipe, SECONDS * (gif ? GIF_RATE : MP4_RATE), fault);
    signal(SIGPIPE, before);
    close(pipe);
    return ((waitpid(pid, &status, 0) == pid && status == 0) || fail(fault, "ffmpeg failed")) && sent;
}

// ffmpeg writes in a folder of ours, so the user's file name never reaches its command line.
GBytes *video_of(App *app, const char *extension, Fault *fault) {
    app->state.timing = app->state.timing || state_lesson(&app->state)->steps == 0; // or nothing would move
    char *folder = scratch_folder_make(fault), *bytes = NULL;
    if (!folder)
        return NULL;
    g_autofree char *path = g_strdup_printf("%s/video.%s", folder, extension);
    size_t length = 0;
    bool made = encode(app, strcmp(extension, "gif") == 0, path, fault) &&
                (g_file_get_contents(path, &bytes, &length, NULL) || fail(fault, "ffmpeg wrote nothing"));
    scratch_folder_remove(folder);
    return made ? g_bytes_new_take(bytes, length) : NULL;
}
