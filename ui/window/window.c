#include "ui/window/compositor.h" // GLEW has to come before any other GL header

#include <GL/freeglut.h>
#include <GL/glx.h>
#include <X11/Xlib.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/host.h"
#include "base/interrupt.h"
#include "ui/window/keyboard.h"
#include "ui/window/window.h"

enum { TICK_MS = 15 }; // GLUT's timer runs a little late, so this makes 60 a second

static const char without_window[] =
    "`petalscope shot LESSON -o slide.png` and `petalscope bench` need no window";

static struct {
    const WindowClient *client;
    Compositor *compositor;
    Textures *textures;
    Keyboard *keyboard;
    Canvas *canvas;
    cairo_surface_t *slide;
    WindowRequests granted;
    int width, height;
    double frame_ms, frames_per_s, counted_from_ms;
    int frames;
    bool all_changed;
    bool warned;
} window;

// freeglut cannot carry on after an error, so all that is left is to explain it.
static void on_glut_error(const char *format, va_list arguments) {
    g_autofree char *cause = g_strdup_vprintf(format, arguments);
    fprintf(stderr, "petalscope: cannot open an OpenGL 3.3 window (%s); %s\n", cause, without_window);
    exit(EXIT_FAILURE);
}

// Xlib's own handler would exit before freeglut can say what it asked for.
static int on_x_error(Display *display, XErrorEvent *event) {
    char cause[128] = "";
    XGetErrorText(display, event->error_code, cause, sizeof cause);
    fprintf(stderr, "petalscope: warning: the X server reports %s\n", cause);
    return 0;
}

// No X or GL call works any more, and Xlib does not allow a return from here.
static int on_x_server_gone(G_GNUC_UNUSED Display *display) {
    fputs("petalscope: the connection to the X server is lost\n", stderr);
    if (window.client)
        window.client->lost(window.client->context);
    _exit(EXIT_FAILURE);
}

static void follow_requests(void) {
    WindowRequests requests = window.client->tick(window.client->context);
    if (requests.quit || interrupted())
        glutLeaveMainLoop();
    if (strcmp(requests.title, window.granted.title) != 0)
        glutSetWindowTitle(requests.title);
    if (requests.full_screen != window.granted.full_screen)
        (requests.full_screen ? glutFullScreen : glutLeaveFullScreen)();
    window.all_changed = window.all_changed || requests.redraw || requests.restless;
    if (window.all_changed || requests.animate)
        glutPostRedisplay();
    window.granted = requests;
}

static void take_keys(void) {
    for (Keystroke keystroke;
         window.compositor && !window.granted.quit && keyboard_next(window.keyboard, &keystroke);) {
        window.client->key(window.client->context, keystroke.name, keystroke.repeated);
        follow_requests();
    }
}

static void on_timer(int unused) {
    if (!window.compositor)
        return;
    take_keys();
    follow_requests();
    glutTimerFunc(window.granted.ask_again_ms > 0 ? window.granted.ask_again_ms : TICK_MS, on_timer, unused);
}

static bool draw_frame(Error *error) {
    Rect changed = window.all_changed || !window.slide ? (Rect){0, 0, window.width, window.height}
                                                       : canvas_animated_pixels(window.canvas);
    window.all_changed = false;
    if (!window.slide)
        window.slide = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, window.width, window.height);
    if (window.granted.restless)
        textures_sweep(window.textures); // a second sweep in a row forgets them all
    cairo_t *cairo = cairo_create(window.slide);
    cairo_rectangle(cairo, changed.x, changed.y, changed.w, changed.h);
    cairo_clip(cairo);
    window.client->draw(window.client->context, window.canvas, cairo,
                        (CanvasSetup){.width = window.width, .height = window.height, .picture_holes = true});
    cairo_status_t status = cairo_status(cairo);
    cairo_destroy(cairo);
    if (status != CAIRO_STATUS_SUCCESS)
        return fail(error, "cannot draw the slide: %s", cairo_status_to_string(status));
    cairo_surface_flush(window.slide);
    return compositor_draw(window.compositor, window.textures, window.canvas, window.slide, changed, error);
}

static void on_display(void) {
    if (!window.compositor)
        return;
    double start = host_now_ms();
    Error error;
    bool drawn = draw_frame(&error);
    if (!drawn && !window.warned)
        fprintf(stderr, "petalscope: warning: %s\n", error.text);
    window.warned = !drawn;
    window.frame_ms = host_now_ms() - start;
    glFinish();
    window.client->drawn(window.client->context);
    glutSwapBuffers();
    window.frames++;
    if (start - window.counted_from_ms >= 1000) {
        window.frames_per_s = window.frames * 1e3 / (start - window.counted_from_ms);
        window.frames = 0;
        window.counted_from_ms = start;
    }
    if (window.granted.restless)
        follow_requests();
}

static void on_reshape(int width, int height) {
    window.width = MAX(width, 1);
    window.height = MAX(height, 1);
    g_clear_pointer(&window.slide, cairo_surface_destroy);
}

// For the keys that GLUT does report, this saves the wait for the timer.
static void on_character(unsigned char character, int x, int y) {
    (void)character, (void)x, (void)y;
    take_keys();
}

static void on_special(int key, int x, int y) {
    (void)key, (void)x, (void)y;
    take_keys();
}

static void point(PointerAction action, int x, int y) {
    window.client->pointer(window.client->context, window.canvas, action, (Point){x, y});
    follow_requests();
}

static void on_button(int button, int state, int x, int y) {
    enum { WHEEL_UP = 3, WHEEL_DOWN = 4 }; // how X reports the wheel of a mouse with many buttons
    if (state == GLUT_DOWN && (button == WHEEL_UP || button == WHEEL_DOWN))
        point(button == WHEEL_UP ? POINTER_WHEEL_UP : POINTER_WHEEL_DOWN, x, y);
    if (state == GLUT_DOWN && (button == GLUT_LEFT_BUTTON || button == GLUT_RIGHT_BUTTON))
        point(button == GLUT_LEFT_BUTTON ? POINTER_CLICK : POINTER_RIGHT_CLICK, x, y);
}

static void on_wheel(int wheel, int direction, int x, int y) {
    if (wheel == 0)
        point(direction > 0 ? POINTER_WHEEL_UP : POINTER_WHEEL_DOWN, x, y);
}

static void on_entry(int state) {
    if (state == GLUT_LEFT)
        point(POINTER_LEFT, -1, -1);
}

static void on_motion(int x, int y) {
    point(POINTER_MOVE, x, y);
}

// The last moment at which the GL context is current, which CUDA needs to unregister its buffer.
static void on_close(void) {
    g_clear_pointer(&window.textures, textures_destroy);
    g_clear_pointer(&window.compositor, compositor_destroy);
}

static bool load_gl(Error *error) {
    glewExperimental = GL_TRUE;
    GLenum status = glewInit();
    // GLEW can miss GLX and still find every GL function.
    if (!glGenVertexArrays || !glCreateProgram || !glGenerateMipmap)
        return fail(error, "OpenGL 3.3 is not available (%s); %s", glewGetErrorString(status),
                    without_window);
    Error ignored;
    gl_ok("starting GLEW, which asks a core profile for extensions the old way", &ignored);
    return true;
}

bool window_open(int width, int height, Error *error) {
    Display *display = XOpenDisplay(NULL); // glutInit would exit the process
    if (!display)
        return fail(error, "no display to open a window on; %s", without_window);
    XCloseDisplay(display);
    XSetErrorHandler(on_x_error);
    XSetIOErrorHandler(on_x_server_gone);
    signal(SIGPIPE, SIG_IGN); // a closed terminal or connection is no reason to lose what was measured

    glutInitErrorFunc(on_glut_error);
    glutInit(&(int){1}, (char *[]){"petalscope", NULL});
    if (width == 0) {
        double fit = fmin(glutGet(GLUT_SCREEN_WIDTH) / 1920.0, glutGet(GLUT_SCREEN_HEIGHT) / 1080.0);
        fit = fit > 1 ? fmax(1, 0.75 * fit) : fit;
        width = (int)(1920 * fit);
        height = (int)(1080 * fit);
    }
    glutInitContextVersion(3, 3);
    glutInitContextProfile(GLUT_CORE_PROFILE);
    glutInitDisplayMode(GLUT_RGBA | GLUT_DOUBLE);
    glutInitWindowSize(width, height);
    glutInitWindowPosition(0, 0); // left to freeglut, a window as large as the screen hangs off it
    glutSetOption(GLUT_ACTION_ON_WINDOW_CLOSE, GLUT_ACTION_GLUTMAINLOOP_RETURNS);
    glutCreateWindow("petalscope");
    on_reshape(width, height);
    if (!load_gl(error))
        return false;
    window.keyboard = keyboard_open(glXGetCurrentDrawable(), error);
    window.compositor = window.keyboard ? compositor_create(error) : NULL;
    window.textures = window.compositor ? textures_create() : NULL;
    return window.compositor != NULL;
}

void window_try_interop(const Interop *cuda) {
    textures_try_interop(window.textures, cuda);
}

void window_run(const WindowClient *client) {
    window.client = client;
    window.canvas = canvas_create();
    interrupt_catch();
    glutDisplayFunc(on_display);
    glutReshapeFunc(on_reshape);
    glutKeyboardFunc(on_character);
    glutSpecialFunc(on_special);
    glutMouseFunc(on_button);
    glutPassiveMotionFunc(on_motion);
    glutMouseWheelFunc(on_wheel);
    glutEntryFunc(on_entry);
    glutCloseFunc(on_close);
    glutTimerFunc(0, on_timer, 0);
    glutMainLoop();
    g_clear_pointer(&window.keyboard, keyboard_close);
    window.client = NULL;
    g_clear_pointer(&window.slide, cairo_surface_destroy);
    g_clear_pointer(&window.canvas, canvas_destroy);
}

WindowStatus window_status(void) {
    return (WindowStatus){.width = window.width,
                          .height = window.height,
                          .why_no_interop = textures_why_no_interop(window.textures),
                          .renderer = (const char *)glGetString(GL_RENDERER),
                          .interop_count = textures_interop_count(window.textures),
                          .frames_per_s = window.frames_per_s,
                          .frame_ms = window.frame_ms};
}
