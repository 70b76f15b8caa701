#include "tests/support/display.h"

#include <X11/Xutil.h>
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum { TRIES = 1200, PAUSE_US = 50000 };

struct Desktop {
    GPid server, program;
    const char *name, *log;
    Display *display;
    Window window;
};

static void end_process(GPid pid, int signal) {
    if (pid && kill(pid, signal) == 0)
        waitpid(pid, NULL, 0);
}

static void close_desktop(void *context) {
    Desktop *desktop = context;
    end_process(desktop->program, SIGKILL);
    if (desktop->display)
        XCloseDisplay(desktop->display);
    end_process(desktop->server, SIGTERM);
    g_free(desktop);
}

static const char *start_server(Desktop *desktop) {
    char *words[] = {"Xvfb",         "-displayfd", "1",   "-screen",  "0",
                     "1920x1080x24", "-nolisten",  "tcp", "-noreset", NULL};
    char number[16] = "";
    int out;
    assert_true(g_spawn_async_with_pipes(
        NULL, words, NULL, G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_STDERR_TO_DEV_NULL, NULL,
        NULL, &desktop->server, NULL, &out, NULL, NULL));
    for (size_t at = 0; at < sizeof number - 1 && !strchr(number, '\n'); at++)
        assert_int_equal(read(out, number + at, 1), 1);
    close(out);
    return text_of(":%s", g_strchomp(number));
}

static const char *title_of(Desktop *desktop, Window window) {
    char *title = NULL;
    XFetchName(desktop->display, window, &title);
    const char *copy = text_of("%s", title ? title : "");
    XFree(title);
    return copy;
}

static Window find_window(Desktop *desktop) {
    Window root, parent, *children, found = None;
    unsigned count = 0;
    assert_true(
        XQueryTree(desktop->display, DefaultRootWindow(desktop->display), &root, &parent, &children, &count));
    for (unsigned i = 0; i < count; i++)
        if (g_str_has_prefix(title_of(desktop, children[i]), "petalscope: "))
            found = children[i];
    XFree(children);
    return found;
}

static const char *log_of(Desktop *desktop) {
    return read_whole(desktop->log, NULL);
}

static int ignore_error(G_GNUC_UNUSED Display *display, G_GNUC_UNUSED XErrorEvent *event) {
    return 0; // a window can go between two calls
}

Desktop *open_window_with(const char *const *arguments) {
    Desktop *desktop = keep(g_new0(Desktop, 1), close_desktop);
    const char *given = g_getenv("PETALSCOPE_TEST_DISPLAY");
    desktop->name = given ? given : start_server(desktop);
    desktop->display = XOpenDisplay(desktop->name);
    assert_non_null(desktop->display);
    XSetErrorHandler(ignore_error);

    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, "env", text_of("DISPLAY=%s", desktop->name), program_path(), NULL);
    g_strv_builder_addv(builder, (const char **)arguments);
    desktop->log = scratch_file("window.log", "", 0);
    int log = open(desktop->log, O_WRONLY);
    assert_true(g_spawn_async_with_fds(NULL, keep(g_strv_builder_end(builder), (GDestroyNotify)g_strfreev),
                                       NULL, G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD, NULL, NULL,
                                       &desktop->program, -1, log, log, NULL));
    close(log);
    for (int try = 0; !(desktop->window = find_window(desktop)); try++, g_usleep(PAUSE_US))
        if (try == TRIES)
            flunk("no window came: %s", log_of(desktop));
    xdotool(desktop, "mousemove --window WINDOW 5 5"); // with no window manager, keys follow the pointer
    return desktop;
}

void xdotool(Desktop *desktop, const char *words) {
    g_autoptr(GString) line = g_string_new(text_of("DISPLAY=%s xdotool %s", desktop->name, words));
    g_string_replace(line, "WINDOW", text_of("%lu", desktop->window), 0);
    assert_status(run_words(keep(g_strsplit(line->str, " ", -1), (GDestroyNotify)g_strfreev)), 0);
}

static void await_title_like(Desktop *desktop, const char *pattern) {
    for (int try = 0; !g_pattern_match_simple(pattern, title_of(desktop, desktop->window));
         try++, g_usleep(PAUSE_US))
        if (try == TRIES)
            flunk("the title stays '%s', not '%s'\n%s", title_of(desktop, desktop->window), pattern,
                  log_of(desktop));
}

void await_title(Desktop *desktop, const char *title) {
    await_title_like(desktop, title); // no title holds a wildcard, so it must match whole
}

void await_lesson(Desktop *desktop, const char *name) {
    await_title_like(desktop, text_of("petalscope: %s / *", name));
}

void await_log(Desktop *desktop, const char *part) {
    for (int try = 0; !strstr(log_of(desktop), part); try++, g_usleep(PAUSE_US))
        if (try == TRIES)
            flunk("it never said '%s': %s", part, log_of(desktop));
}

Picture *await_screenshot(const char *path) {
    struct stat status;
    for (int try = 0; stat(path, &status) != 0 || status.st_size == 0; try++, g_usleep(PAUSE_US))
        if (try == TRIES)
            flunk("%s never came", path);
    return read_picture(path);
}

static Picture *grab(Desktop *desktop) {
    XWindowAttributes size;
    assert_true(XGetWindowAttributes(desktop->display, desktop->window, &size));
    XImage *image =
        XGetImage(desktop->display, desktop->window, 0, 0, size.width, size.height, AllPlanes, ZPixmap);
    if (!image)
        flunk("the window cannot be captured");
    Picture *picture = picture_new(size.width, size.height);
    for (int i = 0; i < size.width * size.height; i++) {
        unsigned long pixel = XGetPixel(image, i % size.width, i / size.width);
        for (int channel = 0; channel < 3; channel++)
            picture->rgb[3 * i + channel] = (uint8_t)(pixel >> (16 - 8 * channel));
    }
    XDestroyImage(image);
    return picture;
}

Picture *capture(Desktop *desktop) {
    return keep(grab(desktop), (GDestroyNotify)picture_unref);
}

// The shaders and cairo shrink photos a little differently. A missing or flipped one is off by over 60.
void await_screen(Desktop *desktop, const Picture *expected) {
    double difference = 255;
    for (int try = 0; difference > 8; try++, g_usleep(4 * PAUSE_US)) {
        if (try == TRIES / 8)
            flunk("the screen differs from the screenshot by %g", difference);
        g_autoptr(Picture) screen = grab(desktop);
        difference = worst_block_difference(screen, expected);
    }
}

void await_drawing(Desktop *desktop) {
    for (int try = 0;; try++, g_usleep(PAUSE_US)) {
        g_autoptr(Picture) screen = grab(desktop);
        if (memcmp(screen->rgb, screen->rgb + 3, picture_bytes(screen) - 3) != 0)
            return;
        if (try == TRIES)
            flunk("the window stays blank: %s", log_of(desktop));
    }
}

Result await_exit(Desktop *desktop) {
    int status = 0;
    for (int try = 0; waitpid(desktop->program, &status, WNOHANG) == 0; try++, g_usleep(PAUSE_US))
        if (try == TRIES)
            flunk("it does not exit: %s", log_of(desktop));
    desktop->program = 0;
    return (Result){WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), "", log_of(desktop)};
}

double resident_bytes(Desktop *desktop) {
    const char *status = read_whole(text_of("/proc/%d/status", desktop->program), NULL);
    assert_contains(status, "VmRSS:");
    return 1024 * g_ascii_strtod(strstr(status, "VmRSS:") + strlen("VmRSS:"), NULL);
}

void send_signal(Desktop *desktop, int number) {
    assert_int_equal(kill(desktop->program, number), 0);
}

void ask_to_close(Desktop *desktop) {
    XEvent event = {.xclient = {.type = ClientMessage,
                                .window = desktop->window,
                                .message_type = XInternAtom(desktop->display, "WM_PROTOCOLS", False),
                                .format = 32,
                                .data.l = {(long)XInternAtom(desktop->display, "WM_DELETE_WINDOW", False)}}};
    assert_true(XSendEvent(desktop->display, desktop->window, False, NoEventMask, &event));
    XFlush(desktop->display);
}

static void skip_on_a_borrowed_display(const Desktop *desktop) {
    if (!desktop->server)
        skip_because("it would change the display of PETALSCOPE_TEST_DISPLAY");
}

void set_keyboard_layout(Desktop *desktop, const char *layout) {
    skip_on_a_borrowed_display(desktop);
    skip_without_program("setxkbmap");
    xdotool(desktop, "key shift"); // the server takes up xdotool's keyboard at its first key, layout and all
    assert_status(run_command("setxkbmap", "-display", desktop->name, layout), 0);
}

void end_x_server(Desktop *desktop) {
    skip_on_a_borrowed_display(desktop);
    XCloseDisplay(g_steal_pointer(&desktop->display));
    end_process(desktop->server, SIGTERM);
    desktop->server = 0;
}
