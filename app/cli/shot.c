// `petalscope shot` and `petalscope slides`
#include <errno.h>
#include <string.h>

#include "app/cli/keeping.h"
#include "app/cli/verbs.h"
#include "app/control/commands.h"
#include "app/control/tour.h"
#include "app/control/touring.h"
#include "app/export/still.h"
#include "app/export/video.h"

// False if the chosen mode failed.
static bool settle(App *app, Fault *fault) {
    app_settled(app, true);
    const Record *record = app->board.rungs[app->state.choices[app->state.lesson].mode];
    return !record || !record->problem ||
           fail(fault, "%s / %s: %s", record->lesson->name, record->lesson->modes[record->mode].name,
                record->problem);
}

static bool write_still(App *app, const char *path, Fault *fault) {
    g_autofree char *extension = g_ascii_strdown(strrchr(path, '.') + 1, -1);
    bool moves = strcmp(extension, "mp4") == 0 || strcmp(extension, "gif") == 0;
    g_autoptr(GBytes) bytes = (moves ? video_of : still_of)(app, extension, fault);
    return bytes && file_write(path, bytes, fault);
}

static bool write_shot(App *app, const Options *options, Fault *fault) {
    g_auto(GStrv) keys = options_keys(options);
    if (!file_is_writable(options->output, fault))
        return false;
    for (char **key = keys; *key; key++) {
        if (command_key_waits(*key))
            app_settled(app, true);
        command_press(app, *key);
    }
    return settle(app, fault) && write_still(app, options->output, fault);
}

// A step that fails is reported, and its slide says why.
static bool write_slides(App *app, const Options *options, Fault *fault) {
    bool as_pdf = g_regex_match_simple("\\.pdf$", options->output, G_REGEX_CASELESS | G_REGEX_RAW, 0),
         written = true;
    if (as_pdf ? !file_is_writable(options->output, fault)
               : g_mkdir_with_parents(options->output, 0777) != 0 &&
                     !fail(fault, "cannot make the folder %s: %s", options->output, g_strerror(errno)))
        return false;
    Document *document = as_pdf ? document_open(false, app->width, app->height) : NULL;
    Canvas *canvas = canvas_create();
    int failures = 0;
    for (unsigned i = 0; written && i < app->tour->len; i++) {
        touring_go(app, (int)i);
        if (!settle(app, fault) && ++failures)
            complain("slide %u: %s", i + 1, fault->text);
        const TourStep *step = &g_array_index(app->tour, TourStep, i);
        g_autofree char *path =
            g_strdup_printf("%s/%03u-%s-%s.png", options->output, i + 1, lesson_at(step->lesson)->name,
                            lesson_at(step->lesson)->modes[step->mode].name);
        if (as_pdf)
            document_add_page(document, app_draw_slide, app, canvas);
        else
            written = write_still(app, path, fault);
    }
    g_autoptr(GBytes) pdf = as_pdf ? document_close(document, fault) : NULL;
    canvas_destroy(canvas);
    return (as_pdf ? pdf && file_write(options->output, pdf, fault) : written) &&
           (failures == 0 || fail(fault, "%d of the slides have no figures", failures));
}

int run_export(const Options *options, const Setup *setup) {
    g_autoptr(Recording) seen = recording_new();
    App *app = options_app(options, setup, seen);
    app->width = options->width ? options->width : 1920;
    app->height = options->width ? options->height : 1080;
    Fault fault;
    bool written = (options->verb == VERB_SHOT ? write_shot : write_slides)(app, options, &fault);
    if (!written)
        complain("%s", fault.text);
    bool kept = keeping_write(options, seen);
    return app_destroy(app) && written && kept ? STATUS_OK : STATUS_FAILED;
}
