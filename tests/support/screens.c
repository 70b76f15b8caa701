#include <string.h>

#include "app/lessons/flowers/flowers.h"
#include "app/photos/inbox.h"
#include "tests/support/support.h"

static void stop_app(void *app) {
    app_destroy(app);
}

App *start_app(const Setup *setup, const char *lesson) {
    g_auto(State) state = state_new(setup->machine.gpu_count > 0);
    state.lesson = lesson_index(lesson);
    state.choices[0].settings.value[FLOWERS_PHOTOS] = 4;
    state.choices[0].settings.value[FLOWERS_DEADLINE] = 60000; // so that a slow machine changes nothing
    App *app = keep(app_create(setup, &state, scratch("shots"), NULL), stop_app);
    app->width = 1280;
    app->height = 720;
    return app;
}

Setup *setup_with(const Setup *base, const char *db, const char *inbox) {
    Setup *setup = copy_of_setup(base);
    Error error;
    setup->photo_folder = db;
    bool opened = setup_open_lessons(setup, &error);
    keep(setup, (GDestroyNotify)setup_close_lessons);
    assert_works(opened);
    assert_works(!inbox || (setup->inbox = keep(inbox_open(inbox, &error), (GDestroyNotify)inbox_close)));
    return setup;
}

const Setup *replay_setup(void) {
    Setup *setup = copy_of_setup(cpu_setup());
    setup->replaying = true;
    return setup;
}

App *replay_rung(const char *lesson, const char *mode, const char *knobs) {
    App *app = start_app(replay_setup(), lesson);
    Error error;
    assert_works(lesson_apply(state_lesson(&app->state), knobs,
                              &app->state.choices[app->state.lesson].settings, &error));
    command_run(app, COMMAND_MODE, lesson_mode_index(state_lesson(&app->state), mode));
    return app;
}

void press_keys(App *app, const char *keys) {
    for (char **key = keep(g_strsplit(keys, " ", -1), (GDestroyNotify)g_strfreev); *key; key++)
        command_press(app, *key);
}

static Canvas *canvas; // kept, since opening the fonts is slow

static cairo_surface_t *render(App *app, DrawSlide *form, int width, int height) {
    canvas = canvas ? canvas : canvas_create();
    Error error;
    cairo_surface_t *image;
    assert_works(image = export_render(form, app, canvas, width, height, &error));
    return image;
}

bool draws_alike(App *a, App *b) {
    enum { WIDTH = 960, HEIGHT = 540 };
    cairo_surface_t *first = render(a, app_draw_screen, WIDTH, HEIGHT),
                    *second = render(b, app_draw_screen, WIDTH, HEIGHT);
    bool alike = memcmp(cairo_image_surface_get_data(first), cairo_image_surface_get_data(second),
                        4 * WIDTH * HEIGHT) == 0;
    cairo_surface_destroy(first);
    cairo_surface_destroy(second);
    return alike;
}

// Only the notes are wanted, so it draws onto a single pixel.
static const TextNote *draw(App *app, DrawSlide *form, int width, int height, int *count) {
    canvas = canvas ? canvas : canvas_create();
    cairo_surface_t *pixel = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, 1, 1);
    cairo_t *cairo = cairo_create(pixel);
    form(app, canvas, cairo, (CanvasSetup){width, height, .picture_holes = true});
    cairo_status_t status = cairo_status(cairo);
    cairo_destroy(cairo);
    cairo_surface_destroy(pixel);
    assert_int_equal(status, CAIRO_STATUS_SUCCESS);
    return canvas_texts(canvas, count);
}

const TextNote *screen_notes(App *app, int width, int height, int *count) {
    return draw(app, app_draw_screen, width, height, count);
}

const char *screen_text(App *app) {
    int count;
    const TextNote *notes = draw(app, app_draw_screen, 1920, 1080, &count);
    GString *text = g_string_new(NULL);
    for (int i = 0; i < count; i++)
        g_string_append_printf(text, "%s\n", notes[i].text);
    return keep(g_string_free(text, false), g_free);
}

void await_text(App *app, const char *part) {
    enum { TRIES = 1200, PAUSE_US = 100000 };
    const char *text = "";
    for (int try = 0; !strstr(text, part); try++) {
        if (try == TRIES)
            flunk("'%s' never came on screen: %s", part, text);
        g_usleep(try ? PAUSE_US : 0);
        app_refresh(app);
        text = try == 0 || app->changed ? screen_text(app) : text;
        app->changed = false;
    }
}

const char *layout_fault(Rect screen, const TextNote *notes, int count) {
    for (const TextNote *a = notes; a < notes + count; a++) {
        if (a->size < TEXT_SMALL)
            return text_of("'%s' is too small", a->text);
        if (a->clipped)
            return text_of("'%s' is cut short", a->text);
        if (!rect_holds(screen, (Point){a->box.x, a->box.y}) ||
            !rect_holds(screen, (Point){a->box.x + a->box.w, a->box.y + a->box.h}))
            return text_of("'%s' is off the screen", a->text);
        for (const TextNote *b = notes; b < a; b++)
            if (a->layer == b->layer && rects_overlap(inset(a->box, 1, 1), inset(b->box, 1, 1)))
                return text_of("'%s' overlaps '%s'", a->text, b->text);
    }
    return NULL;
}

void assert_tidy_layout(App *app, int width, int height) {
    const Lesson *lesson = state_lesson(&app->state);
    const char *where =
        text_of("%s / %s at %dx%d", lesson->name,
                lesson->modes[app->state.choices[app->state.lesson].mode].name, width, height);
    double scale = fmin(width / 1600.0, height / 1080.0) * state_zoom(&app->state);
    DrawSlide *forms[] = {app_draw_screen, app_draw_slide};
    for (int form = 0; form < 2; form++) {
        int count;
        const TextNote *notes = draw(app, forms[form], width, height, &count);
        const char *fault = layout_fault((Rect){0, 0, width / scale, height / scale}, notes, count);
        assert_true(count > 5);
        if (fault)
            flunk("%s: %s", where, fault);
    }
}
