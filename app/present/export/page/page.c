#include "app/present/export/page/page.h"

#include <string.h>

#include "app/present/export/page/keys.h"
#include "app/present/export/page/places.h"
#include "app/present/tour/tour.h"
#include "app/record/comparison.h"
#include "app/screen/targets.h"
#include "base/embed.h"
#include "base/log.h"

EMBED_FILE(page_html, "app/present/export/page/page.html");
EMBED_FILE(page_css, "app/present/export/page/page.css");
EMBED_FILE(page_js, "app/present/export/page/page.js");

struct Page {
    Drawing drawing;
    char *title;
    bool has_title_card;
    Pack **packs; // one for each lesson, and a last for the user's own files; NULL until a slide needs it
    GString *sections; // the slides in plain HTML, which a browser shows at once, searches and prints
    json_t *slides;
};

static const char *pack_name(int index) {
    return index < lesson_count() ? lesson_at(index)->name : "files";
}

Page *page_new(App *app, const char *name) {
    Page *page = g_new(Page, 1);
    *page = (Page){{app, canvas_create(), svg_new(SVG_PAGE),
                    .shown_runs = g_ptr_array_new_with_free_func((GDestroyNotify)record_unref)},
                   printable(name),
                   .packs = g_new0(Pack *, lesson_count() + 1),
                   .sections = g_string_new(NULL),
                   .slides = json_array()};
    return page;
}

void page_free(Page *page) {
    canvas_destroy(page->drawing.canvas);
    svg_free(page->drawing.svg);
    g_ptr_array_unref(page->drawing.shown_runs);
    g_free(page->title);
    for (int i = 0; i <= lesson_count(); i++)
        g_clear_pointer(&page->packs[i], pack_free);
    g_free(page->packs);
    g_string_free(page->sections, true);
    json_decref(page->slides);
    g_free(page);
}

void page_add_slide(Page *page) {
    App *app = page->drawing.app;
    const State *state = &app->state;
    const TourStep *step = app->tour ? tour_step_at(app->tour, app->tour_step) : NULL;
    g_autofree char *number = g_strdup_printf("%zu", json_array_size(page->slides) + 1);
    reuse_pictures(&page->drawing);
    g_autofree char *elements = drawing_elements(&page->drawing), *tag = svg_opening_tag(page->drawing.svg);
    g_string_append_printf(page->sections, "<section aria-label=\"Slide %s\"%s>%s\n%s</svg></section>\n",
                           number, json_array_size(page->slides) > 0 ? " hidden=\"until-found\"" : "", tag,
                           elements);
    svg_keep_pictures_sharp(page->drawing.svg);
    if (step && step->kind == STEP_TITLE && !page->has_title_card) {
        g_free(page->title);
        page->title = printable(step->title);
        page->has_title_card = true;
    }
    int pack = state->on_user_view ? lesson_count() : state->lesson;
    json_array_append_new(page->slides, json_pack("{ss? ss}", "pack", state->on_card ? NULL : pack_name(pack),
                                                  "note", step && step->note ? step->note : ""));
    if (state->on_card)
        return;
    page->drawing.pack = page->packs[pack] = page->packs[pack] ? page->packs[pack] : pack_new();
    add_slide_places(&page->drawing, number);
}

static bool can_be_compared(const Recording *recording, const Recording *against) {
    for (unsigned i = 0; i < recording->records->len; i++)
        if (counterpart_in(against, recording->records->pdata[i]).other)
            return true;
    return false;
}

// Measuring every rung at every knob would take many minutes, so beyond the slides a page shows the
// recording.
static bool add_lessons(Page *page, Error *error) {
    App *app = page->drawing.app;
    app_stop_measuring(app);

    Setup setup = app->setup;
    setup.replaying = true;
    if (setup.against && !can_be_compared(setup.recording, setup.against)) {
        complain("warning: only the slides compare two machines. For the whole page, make a recording with "
                 "bench --record, and give it with --replay");
        setup.against = NULL;
    }
    g_auto(State) state = state_new(true);
    state.on_card = true;
    state.zoom_steps = app->state.zoom_steps;
    state.bare = app->state.bare;
    Drawing drawing = page->drawing;
    drawing.app = app_create(&setup, &state, app->out_folder, NULL);
    drawing.app->width = app->width;
    drawing.app->height = app->height;
    bool whole = true;
    for (int lesson = 0; whole && lesson < lesson_count(); lesson++) {
        drawing.pack = page->packs[lesson];
        whole = !drawing.pack || add_rung_places(&drawing, lesson) || fail(error, "interrupted");
    }
    app_destroy(drawing.app);
    return whole;
}

static json_t *describe_lesson(int index) {
    const Lesson *lesson = lesson_at(index);
    Settings opening = lesson_opening_settings(lesson), defaults = lesson_defaults(lesson);
    json_t *modes = json_array(), *knob_names = json_array();
    for (int k = 0; k < lesson->knob_count; k++)
        json_array_append_new(knob_names, json_string(lesson->knobs[k].name));
    for (int mode = 0; mode < lesson->mode_count; mode++)
        json_array_append_new(modes, json_string(lesson->modes[mode].label));
    return json_pack("{si ss ss so si so so so}", "index", index, "name", lesson->name, "label",
                     lesson->label, "modes", modes, "firstMode", lesson_first_mode(lesson, true), "values",
                     typed_values(lesson, &opening), "defaults", typed_values(lesson, &defaults), "knobNames",
                     knob_names);
}

// page.js calls it a Lecture. No < is left in it, so no text in it can end its <script> element.
static char *describe_lecture(const Page *page, Error *error) {
    json_t *lessons = json_array();
    for (int i = 0; i < lesson_count(); i++)
        if (page->packs[i])
            json_array_append_new(lessons, describe_lesson(i));
    json_t *lecture = json_pack("{sO so so s{si si}}", "slides", page->slides, "lessons", lessons, "keys",
                                page_keys(page->drawing.app->state.clicker), "targets", "mode", TARGET_MODE,
                                "knob", TARGET_KNOB);
    g_autofree char *text = json_dumps(lecture, JSON_COMPACT);
    json_decref(lecture);
    if (!text) {
        fail(error, "cannot encode the page's slides");
        return NULL;
    }
    g_auto(GStrv) pieces = g_strsplit(text, "<", -1);
    return g_strjoinv("\\u003c", pieces);
}

static char *encode_packs(const Page *page, Error *error) {
    g_autoptr(GString) packs = g_string_new(NULL);
    for (int i = 0; i <= lesson_count(); i++) {
        g_autofree char *encoded = page->packs[i] ? pack_encode(page->packs[i], error) : NULL;
        if (page->packs[i] && !encoded)
            return NULL;
        if (encoded)
            g_string_append_printf(packs, "<script type=\"text/plain\" id=\"pack-%s\">%s</script>\n",
                                   pack_name(i), encoded);
    }
    return g_string_free(g_steal_pointer(&packs), false);
}

static void add_theme(GString *css, const char *selector, Theme theme) {
    static const char *const names[INKS] = {[INK_TEXT] = "text",
                                            [INK_BACKGROUND] = "background",
                                            [INK_PANEL] = "panel",
                                            [INK_RAISED] = "raised",
                                            [INK_ACCENT] = "accent"};
    g_string_append_printf(css, "%s {", selector);
    for (Ink ink = 0; ink < INKS; ink++) {
        g_string_append_printf(css, " --ink%d: #%06x;", ink, theme_colour(theme, ink));
        if (names[ink])
            g_string_append_printf(css, " --%s: var(--ink%d);", names[ink], ink);
    }
    g_string_append_printf(css, " color-scheme: %s }\n", theme == THEME_DARK ? "dark" : "light");
}

// Paper is light.
static char *colours(void) {
    GString *css = g_string_new(NULL);
    for (Ink ink = 0; ink < INKS; ink++)
        g_string_append_printf(css, ".ink%d { color: var(--ink%d) }\n", ink, ink);
    add_theme(css, ".dark", THEME_DARK);
    add_theme(css, ".light", THEME_LIGHT);
    g_string_append(css, "@media print {\n");
    add_theme(css, ".dark", THEME_LIGHT);
    return g_string_free(g_string_append(css, "}\n"), false);
}

static const char *filling_of(const char *const (*blanks)[2], const char *name) {
    for (int i = 0; blanks[i][0]; i++)
        if (g_str_equal(blanks[i][0], name))
            return blanks[i][1];
    return "";
}

// The template's pieces and the names of its {{blanks}} take turns. What fills a blank is not searched again.
static GBytes *fill_template(const char *const (*blanks)[2]) {
    g_auto(GStrv) pieces = g_regex_split_simple("{{(\\w+)}}", page_html, 0, 0);
    GString *html = g_string_new(NULL);
    for (int i = 0; pieces[i]; i++)
        g_string_append(html, i % 2 == 0 ? pieces[i] : filling_of(blanks, pieces[i]));
    return g_string_free_to_bytes(html);
}

GBytes *page_finish(Page *page, Error *error) {
    const App *app = page->drawing.app;
    g_autofree char *packs = add_lessons(page, error) ? encode_packs(page, error) : NULL;
    g_autofree char *lecture = packs ? describe_lecture(page, error) : NULL;
    // The pictures that are on no slide get this much for each slide, which keeps a lecture under 5 MB.
    const double room = 35e3 * (double)MAX(40, json_array_size(page->slides));
    g_autofree char *pictures = lecture ? svg_pictures(page->drawing.svg, room) : NULL;
    if (!pictures || !svg_is_whole(page->drawing.svg, error))
        return NULL;
    g_autofree char *title = g_markup_escape_text(page->title, -1), *inks = colours(),
                    *help = page_key_help(app->state.clicker), *tag = svg_opening_tag(page->drawing.svg),
                    *paper =
                        g_strdup_printf("@page { size: %dpx %dpx; margin: 0 }\n", app->width, app->height);
    return fill_template(
        (const char *const[][2]){{"title", title},
                                 {"theme", app->state.theme == THEME_DARK ? "dark" : "light"},
                                 {"colours", inks},
                                 {"paper", paper},
                                 {"style", page_css},
                                 {"slides", page->sections->str},
                                 {"svg", tag},
                                 {"pictures", pictures},
                                 {"help", help},
                                 {"lecture", lecture},
                                 {"packs", packs},
                                 {"script", page_js},
                                 {0}});
}
