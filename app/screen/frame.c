#include "app/screen/frame.h"

#include "app/screen/against.h"
#include "app/screen/card.h"
#include "app/screen/counters.h"
#include "app/screen/frame_parts.h"
#include "app/screen/plain_view.h"

// The record that the main area shows. That of the counters may not be the rung's own.
static const Record *shown_record(const Scene *scene) {
    const Record *counted = scene->state->counters ? scene_counted_record(scene, scene->mode) : NULL;
    return counted ? counted : scene->source;
}

static bool shows_runners_counts(const Scene *scene) {
    return scene->state->counters &&
           g_str_equal(record_text(shown_record(scene), figure_counted_by), COUNTED_BY_RUNNER);
}

static void draw_badge(Canvas *canvas, Rect *row, const Scene *scene) {
    const Machine *machine = &scene->setup->machine;
    const Record *record = shown_record(scene);
    if (shows_runners_counts(scene)) {
        draw_badge_text(canvas, row, INK_GOOD, "■ COUNTED by the CPU runner");
        return;
    }
    if (scene_why_unavailable(scene)) {
        draw_badge_text(canvas, row, INK_WARNING, "NOT MEASURED");
        return;
    }
    ShortText device = device_in_brief(record ? record->device : mode_device(scene_mode(scene), machine));
    bool recorded = record && record->recorded;
    bool via_host = scene->window && scene->window->why_no_interop && machine->gpu_count > 0;
    g_autofree char *text =
        recorded ? g_strdup_printf("◆ RECORDED · %s · %s", device.text, record->date)
                 : g_strdup_printf("● LIVE · %s%s", device.text, via_host ? " · pictures via host" : "");
    draw_badge_text(canvas, row, recorded ? INK_WARNING : INK_GOOD, text);
}

// Where the class is: the lesson, and what is shown of it where that is not its main panel.
static void draw_place(Canvas *canvas, Rect row, const Scene *scene) {
    const State *state = scene->state;
    const Panel *panel = state_panel(state);
    TextStyle style = {.size = TEXT_BODY, .ink = INK_MUTED};
    if (!scene->as_slide) {
        draw_lesson_arrow(canvas, &row, -1);
        cut_left(&row, canvas_text(canvas, row, style, "%s", lesson_key(scene->lesson).text) + 12);
    }
    cut_left(&row, canvas_text(canvas, row, style, "%s", scene->lesson->label));
    if (!scene->as_slide)
        draw_lesson_arrow(canvas, &row, 1);
    cut_left(&row, 30);
    if (state_shows_panel(state) && panel != scene->lesson->panels)
        canvas_text(canvas, row, style, "panel: %s", panel->name);
}

// The panel on screen, if it is not covered; else one that has no words of its own.
static const Panel *speaking_panel(const Scene *scene) {
    static const Panel silent = {0};
    const Panel *panel = state_panel(scene->state);
    return panel && state_shows_panel(scene->state) ? panel : &silent;
}

static void write_title(const Scene *scene, char title[TITLE_SIZE]) {
    const Panel *panel = speaking_panel(scene);
    if (scene->hidden) {
        g_snprintf(title, TITLE_SIZE, "Guess first: what will “%s” do?", scene_mode(scene)->label);
    } else if (scene_why_unavailable(scene)) {
        g_strlcpy(title, scene_mode(scene)->summary, TITLE_SIZE);
        title[0] = g_str_has_prefix(title, "cu") ? title[0] : g_ascii_toupper(title[0]);
    } else if (panel->title) {
        panel->title(scene, title);
    } else {
        (scene->lesson->title ? scene->lesson->title : plain_title)(scene, title);
    }
}

// A tour's title and a recording's words can be any length, so both may lose their end.
static void draw_title(Canvas *canvas, Rect row, const Scene *scene) {
    char title[TITLE_SIZE] = "";
    if (!scene->state->title)
        write_title(scene, title);
    canvas_heading(canvas, row, title_style, scene->state->title ? scene->state->title : title);
}

// While the class guesses, the reason would give the answer away.
static void draw_sentence(Canvas *canvas, Rect row, const Scene *scene) {
    const Panel *panel = speaking_panel(scene);
    char sentence[SENTENCE_SIZE];
    g_strlcpy(sentence, scene_mode(scene)->why, sizeof sentence);
    if (scene->hidden)
        return;
    if (scene->record && panel->sentence)
        panel->sentence(scene, sentence);
    else if (scene->record && scene->lesson->sentence)
        scene->lesson->sentence(scene, sentence);
    canvas_heading(canvas, row, sentence_style, sentence);
}

// Only keys that do something on this screen. The most useful come first, since the last may not fit.
static void draw_hints(Canvas *canvas, Rect row, const Scene *scene) {
    const Lesson *lesson = scene->lesson;
    draw_hint_if_it_fits(canvas, &row, "?", "help");
    if (scene->user_view)
        draw_hint_if_it_fits(canvas, &row, "Y", "back to your code");
    draw_hint_if_it_fits(canvas, &row, "↑↓", "mode");
    if (scene_steps(scene).count > 1)
        draw_hint_if_it_fits(canvas, &row, "[ ]", "step");
    if ((lesson->panels && lesson->panels[1].name) || scene->setup->against)
        draw_hint_if_it_fits(canvas, &row, "Z", "more panels");
    draw_hint_if_it_fits(canvas, &row, "C", "code");
    if (mode_counter(scene_mode(scene), 0))
        draw_hint_if_it_fits(canvas, &row, "K", "counters");
    draw_hint_if_it_fits(canvas, &row, "W", "words");
    if (lesson->knob_count > 0)
        draw_hint_if_it_fits(canvas, &row, scene->state->clicker ? "Tab Shift+←→" : "Tab ←→", "knobs");
    for (const LessonKey *key = lesson->keys; key && key->key; key++)
        if (key->panel)
            draw_hint_if_it_fits(canvas, &row, key->shown,
                                 g_strcmp0(scene->state->panel, key->panel) == 0 ? "back" : key->hint);
}

// Why a machine that has a GPU shows less than it should, or "". Free it.
static char *warning_of(const Scene *scene) {
    const Machine *machine = &scene->setup->machine;
    const char *why_unavailable = mode_why_unavailable(scene->lesson, scene->mode, machine);
    if (machine->health == DEVICE_FULL)
        return g_strdup(
            "The GPU is out of memory: going on with the CPU and the recordings. R tries it again");
    if (machine->health == DEVICE_LOST)
        return g_strdup("The GPU's context is lost: going on with the CPU and the recordings");
    if (machine->gpu_unused)
        return g_strdup_printf("The GPU is unused: %s", machine->why_no_gpu.text);
    bool stood_in = machine->gpu_count > 0 && why_unavailable && scene->source && !scene->setup->replaying;
    return stood_in ? g_strdup_printf("Recorded, since %s", why_unavailable) : g_strdup("");
}

static void draw_footer(Canvas *canvas, Rect row, const Scene *scene) {
    g_autofree char *warning = warning_of(scene);
    const char *message = *scene->toast            ? scene->toast
                          : scene->state->guess.on ? "G shows the results"
                          : scene->state->paused   ? "Paused: [ and ] step, Space goes on"
                                                   : warning;
    Ink warning_ink = scene->setup->machine.gpu_count > 0 ? INK_WARNING : INK_BAD;
    draw_footer_message(canvas, &row, message == warning ? warning_ink : scene_message_ink(scene), message);
    draw_hints(canvas, row, scene);
}

// A bare export has no badge and no knobs, so its caption stands in for them.
static void draw_caption(Canvas *canvas, Rect row, const Scene *scene) {
    const Lesson *lesson = scene->lesson;
    const Record *record = shown_record(scene);
    TextStyle style = {.ink = INK_MUTED, .align = ALIGN_RIGHT, .may_elide = true};
    int size = lesson_knob_index(lesson, lesson_size_knob(lesson));
    g_autofree char *at = record && size >= 0
                              ? g_strdup_printf("%s = %s, ", lesson->knobs[size].name,
                                                format_count(record->settings.value[size]).text)
                              : g_strdup("");
    if (scene->state->bare && shows_runners_counts(scene))
        cut_right(&row, canvas_text(canvas, row, style, "counted by the CPU runner, at a small size") + 30);
    else if (record && scene->state->bare)
        cut_right(&row,
                  canvas_text(canvas, row, style, "%s%s on %s, %s", at,
                              record->recorded ? "recorded" : "measured live", record->device, record->date) +
                      30);
    style.align = ALIGN_LEFT;
    g_autofree char *in_full =
        g_strdup_printf("%s: %s", lesson->modes[scene->mode].name, lesson->modes[scene->mode].summary);
    canvas_text(canvas, row, style, "%s",
                !scene->hidden && canvas_text_width(canvas, style, in_full) <= row.w
                    ? in_full
                    : lesson->modes[scene->mode].name);
}

// What the rung does is all that the class has to go by, so it is large.
static void draw_what_to_guess(Canvas *canvas, Rect box, const Mode *mode) {
    box = inset(box, box.w / 12, 0);
    canvas_text(canvas, cut_top(&box, box.h * 0.4), (TextStyle){140, INK_ACCENT, ALIGN_CENTRE, .bold = true},
                "?");
    canvas_heading(canvas, cut_top(&box, box.h * 0.6), (TextStyle){.size = 52, .align = ALIGN_CENTRE},
                   mode->summary);
}

static void draw_main(Canvas *canvas, Rect area, const Scene *scene) {
    if (state_shows_panel(scene->state))
        draw_against_strip(canvas, &area, scene);
    if (scene->state->code)
        draw_code_pane(canvas, area, scene);
    else if (scene->hidden)
        draw_what_to_guess(canvas, draw_panel(canvas, area, NULL), scene_mode(scene));
    else if (scene->state->counters)
        draw_counters_pane(canvas, area, scene);
    else
        (state_panel(scene->state) ? state_panel(scene->state)->draw : draw_plain_view)(canvas, area, scene);

    if (scene->state->timing)
        draw_timing(canvas, area, scene);
}

static void draw_lesson_frame(Canvas *canvas, Rect whole, const Scene *scene) {
    if (scene->as_slide && scene->state->bare) {
        whole = inset(whole, GAP, GAP / 2);
        draw_caption(canvas, cut_bottom(&whole, 40), scene);
        draw_main(canvas, whole, scene);
        if (scene->state->words)
            draw_words(canvas, whole, whole, scene);
        return;
    }
    FrameLayout layout = frame_layout(whole);
    make_room_for_title(canvas, &layout, scene->state->title);
    draw_title(canvas, layout.title, scene);
    draw_sentence(canvas, layout.sentence, scene);
    draw_badge(canvas, &layout.top, scene);
    draw_place(canvas, layout.top, scene);
    (scene->as_slide ? draw_caption : draw_footer)(canvas, layout.footer, scene);
    draw_ladder(canvas, layout.ladder, scene);
    draw_main(canvas, layout.main, scene);
    if (scene->state->words)
        draw_words(canvas, layout.body, layout.main, scene);
}

void draw_frame(Canvas *canvas, Rect whole, const Scene *scene) {
    (scene->state->on_card        ? draw_card
     : scene->state->on_user_view ? draw_user_frame
                                  : draw_lesson_frame)(canvas, whole, scene);
}
