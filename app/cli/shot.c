// `petalscope shot` and `petalscope slides`
#include <errno.h>
#include <string.h>

#include "app/cli/record_files.h"
#include "app/cli/verbs.h"
#include "app/present/commands.h"
#include "app/present/export/page/page.h"
#include "app/present/export/still.h"
#include "app/present/export/video.h"
#include "app/present/touring.h"
#include "app/screen/scene.h"
#include "base/interrupt.h"

// False if the chosen mode failed, or on Ctrl+C.
static bool settle(App *app, Error *error) {
    app_settled(app, true);
    if (interrupted())
        return fail(error, "interrupted");
    const Record *record = results_rung(&app->results, app->state.choices[app->state.lesson].mode);
    return !record || !record->problem ||
           fail(error, "%s / %s: %s", record->lesson->name, record->lesson->modes[record->mode].name,
                record->problem);
}

static bool write_still(App *app, const char *path, Error *error) {
    g_autofree char *extension = g_ascii_strdown(strrchr(path, '.') + 1, -1);
    bool moves = strcmp(extension, "mp4") == 0 || strcmp(extension, "gif") == 0;
    if (moves && !state_shows_lesson(&app->state))
        return fail(error, "nothing moves on this screen, so -o must end in .png, .pdf or .svg");
    g_autoptr(GBytes) bytes = (moves ? video_of : still_of)(app, extension, error);
    return bytes && file_write(path, bytes, error);
}

// A recording has only some values of each knob, and a slide shows the nearest.
static void warn_of_unrecorded_values(const App *app, const char *where) {
    if (!state_shows_lesson(&app->state))
        return;
    Scene scene = scene_of(&app->setup, &app->state, &app->results);
    const Settings *asked = &app->state.choices[app->state.lesson].settings;
    for (int k = 0; k < scene.lesson->knob_count; k++) {
        const Knob *knob = &scene.lesson->knobs[k];
        if (asked->value[k] != knob->initial && asked->value[k] != scene.settings.value[k])
            complain("warning: %sthe nearest recorded run has %s at %s, not %s", where, knob->name,
                     knob_shown(knob, scene.settings.value[k]).text, knob_shown(knob, asked->value[k]).text);
    }
    scene_clear(&scene);
}

static bool write_shot(App *app, const Options *options, Error *error) {
    g_auto(GStrv) keys = options_keys(options);
    if (!file_is_writable(options->output, error))
        return false;
    for (char **key = keys; *key; key++) {
        if (command_key_waits(*key) && !app_settled(app, true) && interrupted())
            break;
        command_press(app, *key);
    }
    if (!settle(app, error))
        return false;
    warn_of_unrecorded_values(app, "");
    return write_still(app, options->output, error);
}

// They are the user's files by now, so they are named and not removed.
static void warn_of_earlier_slides(const Options *options, unsigned slides) {
    g_autoptr(GHashTable) written = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (unsigned i = 0; i < slides; i++)
        g_hash_table_add(written, options_slide_name(options, i));
    g_autoptr(GDir) folder = g_dir_open(options->output, 0, NULL);
    g_autofree char *first = NULL;
    int count = 0;
    for (const char *name; folder && (name = g_dir_read_name(folder));) {
        if (!g_regex_match_simple("^\\d{3,}-[a-z]+-[a-z0-9-]+\\.png$", name, G_REGEX_RAW, 0) ||
            g_hash_table_contains(written, name))
            continue;
        count++;
        if (!first || strcmp(name, first) < 0) {
            g_free(first);
            first = g_strdup(name);
        }
    }
    if (count == 1)
        complain("warning: %s also holds a slide of an earlier export: %s", options->output, first);
    if (count > 1)
        complain("warning: %s also holds %d slides of an earlier export: %s and others", options->output,
                 count, first);
}

// With no tour, they are those of the user view.
static unsigned slide_count(const App *app) {
    return app->tour ? app->tour->len : (unsigned)app->user_view->slides;
}

// A step that fails is reported, and its slide says why. With no `document` and no `page`, the slides go into
// a folder.
static bool add_slides(App *app, const Options *options, Document *document, Page *page, int *failures,
                       Error *error) {
    Canvas *canvas = canvas_create();
    bool written = true;
    for (unsigned i = 0; written && i < slide_count(app); i++) {
        if (app->tour)
            touring_go(app, (int)i);
        else
            command_run(app, COMMAND_MODE, (int)i);
        if (!settle(app, error) && !interrupted()) {
            complain("slide %u: %s", i + 1, error->text);
            ++*failures;
        }
        g_autofree char *where = g_strdup_printf("slide %u: ", i + 1);
        if (options->tour)
            warn_of_unrecorded_values(app, where);
        g_autofree char *name = options_slide_name(options, i),
                        *path = g_build_filename(options->output, name, NULL);
        if (interrupted())
            written = fail(error, "interrupted at slide %u of %u", i + 1, slide_count(app));
        else if (document)
            document_add_page(document, app_draw_slide, app, canvas);
        else if (page)
            page_add_slide(page);
        else
            written = write_still(app, path, error);
    }
    canvas_destroy(canvas);
    return written;
}

static bool write_pdf(App *app, const Options *options, int *failures, Error *error) {
    if (!file_is_writable(options->output, error))
        return false;
    Document *document = document_open(app->width, app->height);
    bool whole = add_slides(app, options, document, NULL, failures, error);
    g_autoptr(GBytes) pdf = document_close(document, error);
    return whole && pdf && file_write(options->output, pdf, error);
}

static bool write_page(App *app, const Options *options, int *failures, Error *error) {
    if (!file_is_writable(options->output, error))
        return false;
    g_autofree char *name = g_path_get_basename(options->output);
    *strrchr(name, '.') = '\0';
    g_autoptr(Page) page = page_new(app, name);
    g_autoptr(GBytes) html =
        add_slides(app, options, NULL, page, failures, error) ? page_finish(page, error) : NULL;
    return html && file_write(options->output, html, error);
}

static bool write_folder(App *app, const Options *options, int *failures, Error *error) {
    if (g_mkdir_with_parents(options->output, 0777) != 0)
        return fail(error, "cannot make the folder %s: %s", options->output, g_strerror(errno));
    bool whole = add_slides(app, options, NULL, NULL, failures, error);
    warn_of_earlier_slides(options, slide_count(app));
    return whole;
}

static bool write_slides(App *app, const Options *options, Error *error) {
    int failures = 0;
    bool is_pdf = g_regex_match_simple("\\.pdf$", options->output, G_REGEX_CASELESS | G_REGEX_RAW, 0);
    return (options_write_a_folder(options) ? write_folder
            : is_pdf                        ? write_pdf
                                            : write_page)(app, options, &failures, error) &&
           (failures == 0 || fail(error, "%d of the slides have no figures", failures));
}

int run_export(const Options *options, const Setup *setup) {
    interrupt_catch();
    interrupt_catch_closed_pipe();
    g_autoptr(Recording) seen = recording_new();
    App *app = options_app(options, setup, seen);
    app->width = options->width ? options->width : 1920;
    app->height = options->width ? options->height : 1080;
    Error error;
    bool written = (options->verb == VERB_SHOT ? write_shot : write_slides)(app, options, &error);
    if (!written)
        complain("%s", error.text);
    bool kept = record_files_write(options, seen);
    return app_destroy(app) && written && kept ? STATUS_OK : STATUS_FAILED;
}
