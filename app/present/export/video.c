#include "app/present/export/video.h"

#include <errno.h>
#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "app/screen/scene.h"
#include "base/interrupt.h"

enum { SECONDS = 7, MP4_RATE = 25, GIF_RATE = 10, FFMPEGS_OUTPUT = 3 };

static const char gif_filter[] = "split[a][b];[a]palettegen[p];[b][p]paletteuse=dither=none";

// Without the tags, a player guesses how the colours were converted, and for HD it guesses another way.
static const char mp4_filter[] =
    "pad=ceil(iw/2)*2:ceil(ih/"
    "2)*2,scale=out_color_matrix=bt709:out_range=tv:flags=accurate_rnd+full_chroma_int,"
    "format=yuv420p,setparams=colorspace=bt709:range=tv:color_primaries=bt709:color_trc=iec61966-2-1";

static bool send_frames(App *app, int pipe, int frames, Error *error) {
    Canvas *canvas = canvas_create();
    bool sent = true;
    for (int frame = 0; sent && frame < frames && !interrupted(); frame++) {
        app->state.phase = (double)frame / frames;
        cairo_surface_t *image = export_render(app_draw_slide, app, canvas, app->width, app->height, error);
        sent =
            image && (write_all(pipe, cairo_image_surface_get_data(image), 4L * app->width * app->height) ||
                      fail(error, "ffmpeg stopped reading: %s", g_strerror(errno)));
        cairo_surface_destroy(image);
    }
    canvas_destroy(canvas);
    return sent;
}

static bool encode(App *app, bool gif, int file, Error *error) {
    g_autofree char *size = g_strdup_printf("%dx%d", app->width, app->height),
                    *rate = g_strdup_printf("%d", gif ? GIF_RATE : MP4_RATE),
                    *output = g_strdup_printf("/proc/self/fd/%d", FFMPEGS_OUTPUT);
    const char *filter = gif ? gif_filter : mp4_filter, *format = gif ? "gif" : "mp4";
    const char *words[] = {
        "ffmpeg", "-loglevel",   "error", "-xerror",    "-y", "-f", "rawvideo", "-pixel_format",
        "bgr0",   "-video_size", size,    "-framerate", rate, "-i", "-",        "-vf",
        filter,   "-f",          format,  output,       NULL};
    GPid pid;
    int pipe, status = 0;
    if (!g_spawn_async_with_pipes_and_fds(NULL, words, NULL, G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD,
                                          NULL, NULL, -1, -1, -1, &file, &(int){FFMPEGS_OUTPUT}, 1, &pid,
                                          &pipe, NULL, NULL, NULL))
        return fail(error, "MP4 and GIF need ffmpeg: install the package ffmpeg");
    signal(SIGPIPE, SIG_IGN); // if ffmpeg dies, that is a failure to report
    bool sent = send_frames(app, pipe, SECONDS * (gif ? GIF_RATE : MP4_RATE), error);
    interrupt_catch_closed_pipe();
    if (interrupted())
        kill(pid, SIGKILL);
    close(pipe);
    bool succeeded = waitpid(pid, &status, 0) == pid && status == 0;
    return interrupted() ? fail(error, "interrupted") : (succeeded || fail(error, "ffmpeg failed")) && sent;
}

// ffmpeg can exit with 0 after a write has failed. In memory, only the limit on a file's size can fail one.
static bool fits(int file, Error *error) {
    struct rlimit limit;
    off_t length = lseek(file, 0, SEEK_END);
    if (length < 0 || getrlimit(RLIMIT_FSIZE, &limit) != 0)
        return fail(error, "cannot measure the video: %s", g_strerror(errno));
    return (rlim_t)length < limit.rlim_cur || fail(error, "cannot write the video: %s", g_strerror(EFBIG));
}

// ffmpeg writes to a file in memory that has no name. So nothing is left behind however the export ends, and
// the user's file name never reaches its command line.
GBytes *video_of(App *app, const char *extension, Error *error) {
    g_auto(Scene) scene = scene_of(&app->setup, &app->state, &app->results);
    // Where the main panel is still, the timeline moves. Any other pane was asked for, so nothing covers it.
    if (scene_steps(&scene).count == 0 && !state_hides_pictures(&app->state) && !app->state.panel)
        app->state.timing = true;
    int file = memfd_create("petalscope-video", MFD_CLOEXEC);
    if (file < 0) {
        fail(error, "cannot make room for the video: %s", g_strerror(errno));
        return NULL;
    }
    bool encoded = encode(app, strcmp(extension, "gif") == 0, file, error),
         whole = fits(file, error) && encoded;
    g_autoptr(GMappedFile) mapped = whole ? g_mapped_file_new_from_fd(file, false, NULL) : NULL;
    close(file);
    if (mapped && g_mapped_file_get_length(mapped) > 0)
        return g_mapped_file_get_bytes(mapped);
    if (whole)
        fail(error, "ffmpeg wrote nothing");
    return NULL;
}
