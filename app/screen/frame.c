#include "app/screen/frame.h"

#include "app/screen/plain_view.h"
#include "app/screen/targets.h"

enum { MARGIN = 40, LADDER_WIDTH = 430, NARROW_LADDER_WIDTH = 390 };

static void draw_pill(Canvas *canvas, Rect *row, Ink ink, const char *text) {
    TextStyle style = {.ink = ink, .bold = true, .align = ALIGN_CENTRE, .may_elide = true};
    Rect pill = cut_right(row, fmin(canvas_text_width(canvas, style, text) + 44, 620));
    canvas_tint(canvas, inset(pill, 0, 2), pill.h, ink, 0.15);
    canvas_text(canvas, inset(pill, 18, 0), style, "%s", text);
    cut_right(row, 10);
}

static void draw_badge(Canvas *canvas, Rect *row, const Scene *scene) {
    const Machine *machine = &scene->setup->machine;
    if (scene_why_unavailable(scene)) {
        draw_pill(canvas, row, INK_WARNING, "NOT MEASURED");
        return;
    }
    const Record *record = scene->source;
    ShortText device =
        device_in_brief(record ? record->device : mode_device(&scene->lesson->modes[scene->mode], machine));
    bool recorded = record && record->recorded;
    bool via_host = scene->window && scene->window->why_no_interop && machine->gpu_count > 0;
    g_autofree char *text =
        recorded ? g_strdup_printf("◆ RECORDED · %s · %s", device.text, record->date)
                 : g_strdup_printf("● LIVE · %s%s", device.text, via_host ? " · pictures via host" : "");
    draw_pill(canvas, row, recorded ? INK_WARNING : INK_GOOD, text);
}

// Where all the names do not fit, only the chosen lesson has its own.
static void draw_tabs(Canvas *canvas, Rect row, const Scene *scene) {
    enum { SIDE = 13, KEY_WIDTH = 24 };
    double needed = 0;
    for (int i = 0; i < lesson_count(); i++)
        needed +=
            2 * SIDE + KEY_WIDTH + canvas_text_width(canvas, (TextStyle){.bold = true}, lesson_at(i)->label);
    bool roomy = needed <= row.w;
    for (int i = 0; i < lesson_count(); i++) {
        const Lesson *lesson = lesson_at(i);
        bool chosen = lesson == scene->lesson;
        const char *label = roomy || chosen ? lesson->label : "";
        Rect tab = cut_left(&row, 2 * SIDE + KEY_WIDTH +
                                      canvas_text_width(canvas, (TextStyle){.bold = true}, label));
        if (chosen)
            canvas_fill(canvas, tab, 10, INK_PANEL);
        canvas_target(canvas, tab, TARGET_LESSON, i);
        cut_left(&tab, SIDE);
        canvas_text(canvas, cut_left(&tab, KEY_WIDTH),
                    (TextStyle){.ink = chosen ? INK_ACCENT : INK_MUTED, .bold = true}, "%s",
                    lesson_key(lesson).text);
        canvas_text(canvas, tab, (TextStyle){.ink = chosen ? INK_TEXT : INK_MUTED, .bold = chosen}, "%s",
                    label);
    }
}

static void draw_title(Canvas *canvas, Rect row, const Scene *scene) {
    TextStyle style = {.size = 44, .bold = true};
    if (scene->state->title) {
        canvas_heading(canvas, row, style, scene->state->title);
        return;
    }
    char title[TITLE_SIZE];
    if (scene->hidden) {
        g_snprintf(title, sizeof title, "Guess first: what will “%s” do?",
                   scene->lesson->modes[scene->mode].label);
    } else if (scene_why_unavailable(scene)) {
        g_strlcpy(title, scene->lesson->modes[scene->mode].summary, sizeof title);
        title[0] = g_str_has_prefix(title, "cu") ? title[0] : g_ascii_toupper(title[0]);
    } else {
        (scene->lesson->title ? scene->lesson->title : plain_title)(scene, title);
    }
    canvas_text(canvas, row, style, "%s", title);
}

static void draw_hints(Canvas *canvas, Rect row, const Scene *scene) {
    static const char *const hints[] = {"? help",      "↑↓ mode",      "←→ turn", "Tab next knob",
                                        "Space pause", "C code",       "G guess", "B baseline",
                                        "O timing",    "S screenshot", "M menu"};
    TextStyle style = {.ink = INK_MUTED};
    for (const LessonKey *key = scene->lesson->keys; key && key->key; key++) {
        if (!key->panel || row.w <= 200)
            continue;
        const char *hint = g_strcmp0(scene->state->panel, key->panel) == 0 ? "back" : key->hint;
        cut_left(&row, canvas_text(canvas, row, style, "%s %s", key->shown, hint) + 26);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(hints) && canvas_text_width(canvas, style, hints[i]) <= row.w; i++)
        cut_left(&row, canvas_text(canvas, row, style, "%s", hints[i]) + 26);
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
    TextStyle style = {.align = ALIGN_RIGHT, .bold = true, .may_elide = true};
    g_autofree char *warning = warning_of(scene);
    const char *message = *scene->toast            ? scene->toast
                          : scene->state->guess.on ? "G shows the results"
                          : scene->state->paused   ? "Paused: [ and ] step, Space goes on"
                                                   : warning;
    Ink warning_ink = scene->setup->machine.gpu_count > 0 ? INK_WARNING : INK_BAD;
    style.ink = message == warning                     ? warning_ink
                : *scene->toast && scene->toast_is_bad ? INK_BAD
                                                       : INK_ACCENT;
    cut_right(&row, canvas_text(canvas, row, style, "%s", message) + 30);
    draw_hints(canvas, row, scene);
}

static void draw_caption(Canvas *canvas, Rect row, const Scene *scene) {
    const Lesson *lesson = scene->lesson;
    const Record *record = scene->source;
    TextStyle style = {.ink = INK_MUTED, .align = ALIGN_RIGHT, .may_elide = true};
    int size = lesson_knob_index(lesson, lesson->size_knob ? lesson->size_knob : "n");
    g_autofree char *at = record && size >= 0
                              ? g_strdup_printf("%s = %s, ", lesson->knobs[size].name,
                                                format_count(record->settings.value[size]).text)
                              : g_strdup("");
    if (record)
        cut_right(&row,
                  canvas_text(canvas, row, style, "%s%s on %s, %s", at,
                              record->recorded ? "recorded" : "measured live", record->device, record->date) +
                      30);
    style.align = ALIGN_LEFT;
    g_autofree char *in_full =
        g_strdup_printf("%s: %s", lesson->modes[scene->mode].name, lesson->modes[scene->mode].summary);
    canvas_text(canvas, row, style, "%s",
                canvas_text_width(canvas, style, in_full) <= row.w ? in_full
                                                                   : lesson->modes[scene->mode].name);
}

static void draw_main(Canvas *canvas, Rect area, const Scene *scene) {
    if (scene->state->code)
        draw_code_pane(canvas, area, scene);
    else if (scene->hidden)
        draw_notice(canvas, draw_panel(canvas, area, NULL), INK_TEXT,
                    scene->lesson->modes[scene->mode].summary, NAN);
    else
        (state_panel(scene->state) ? state_panel(scene->state)->draw : draw_plain_view)(canvas, area, scene);

    if (scene->state->timing)
        draw_timing(canvas, area, scene);
}

void draw_frame(Canvas *canvas, Rect whole, const Scene *scene) {
    if (scene->as_slide && scene->state->bare) {
        whole = inset(whole, GAP, GAP / 2);
        draw_caption(canvas, cut_bottom(&whole, 40), scene);
        draw_main(canvas, whole, scene);
        return;
    }
    Rect area = inset(whole, MARGIN, 22);
    Rect top = cut_top(&area, 46), footer = cut_bottom(&area, 50);
    draw_badge(canvas, &top, scene);
    if (scene->as_slide) {
        canvas_text(canvas, top, (TextStyle){.size = TEXT_BODY, .ink = INK_MUTED, .bold = true}, "%s",
                    scene->lesson->label);
        draw_caption(canvas, footer, scene);
    } else {
        draw_tabs(canvas, top, scene);
        draw_footer(canvas, footer, scene);
    }
    bool short_of_height = whole.h < 1000;
    draw_title(canvas, cut_top(&area, short_of_height ? 72 : 108), scene);
    cut_bottom(&area, short_of_height ? 4 : 20);
    draw_ladder(canvas, cut_left(&area, whole.w < 1800 ? NARROW_LADDER_WIDTH : LADDER_WIDTH), scene);
    cut_left(&area, 20);
    draw_main(canvas, area, scene);
}
