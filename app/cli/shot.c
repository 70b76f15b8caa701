// `petalscope shot`
#include "app/cli/keeping.h"
#include "app/cli/verbs.h"
#include "app/control/commands.h"

static void press_keys(App *app, const Options *options) {
    g_auto(GStrv) keys = options_keys(options);
    for (char **key = keys; *key; key++) {
        if (command_key_waits(*key))
            app_settled(app, true);
        command_press(app, *key);
    }
}

static bool write_slide(App *app, const char *path, Fault *fault) {
    Canvas *canvas = canvas_create();
    cairo_surface_t *image = export_render(app_draw_slide, app, canvas, app->width, app->height, fault);
    canvas_destroy(canvas);
    g_autoptr(GBytes) png = image ? export_encode_png(image, fault) : NULL;
    cairo_surface_destroy(image);
    return png && file_write(path, png, fault);
}

int run_shot(const Options *options, const Setup *setup) {
    State state = options_state(options, setup);
    g_autoptr(Recording) seen = recording_new();
    App *app = app_create(setup, &state, options->out_folder, seen);
    app->width = options->width ? options->width : 1920;
    app->height = options->width ? options->height : 1080;
    press_keys(app, options);
    app_settled(app, true);

    const Record *record = app->board.rungs[app->state.choices[app->state.lesson].mode];
    Fault fault;
    bool written = record && record->problem ? fail(&fault, "%s", record->problem)
                                             : write_slide(app, options->output, &fault);
    if (!written)
        complain("%s", fault.text);
    bool kept = keeping_write(options, seen);
    return app_destroy(app) && written && kept ? STATUS_OK : STATUS_FAILED;
}
