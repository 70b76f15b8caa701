// A bug in three parts: the symptom, the tool's report with its line of source, and the fix.
#include <string.h>

#include "app/lessons/debug/debug.h"
#include "app/record/rung_file.h"
#include "app/screen/scene.h"
#include "app/screen/source.h"

static bool is_mended(const Scene *scene) {
    return !*mode_says(scene_mode(scene), "fix");
}

void debug_title(const Scene *scene, char title[TITLE_SIZE]) {
    if (!scene->record)
        g_strlcpy(title, "What does compute-sanitizer see?", TITLE_SIZE);
    else
        g_snprintf(title, TITLE_SIZE, "%s %s",
                   is_mended(scene) ? "All three tools" : mode_says(scene_mode(scene), "tool"),
                   scene->record->ok ? mode_says(scene_mode(scene), "finds")
                                     : "did not report what was expected");
}

static void draw_report(Canvas *canvas, Rect box, const Scene *scene) {
    g_autofree char *heading =
        g_strdup_printf("2. what compute-sanitizer says, with %s", mode_says(scene_mode(scene), "tool"));
    g_auto(GStrv) texts = g_strsplit(record_text(scene->record, figure_report), "\n", 12);
    g_autoptr(GArray) lines = g_array_new(false, false, sizeof(CodeLine));
    for (char **text = texts; *text; text++) {
        CodeLine line = {interned(*text), strstr(*text, "bugs.cu:") ? CODE_MARKED : CODE_SAME};
        g_array_append_val(lines, line);
    }
    draw_code(canvas, draw_panel(canvas, box, heading), lines, 0, true);
}

// The kernel with the reported line marked, and the fix in its place.
static void draw_source(Canvas *canvas, Rect box, const Scene *scene) {
    g_autoptr(GArray) source = source_split(scene_mode(scene)->source);
    g_autoptr(GArray) mended = source_split(source_lines(mode_says(scene_mode(scene), "fix")));
    if (is_mended(scene)) {
        draw_code(canvas, draw_panel(canvas, box, "3. one of the mended kernels"), source, 0, false);
        return;
    }
    g_autoptr(GArray) lines = source_merged(source, mended);
    for (unsigned i = 0; i < lines->len; i++) {
        CodeLine *line = &g_array_index(lines, CodeLine, i);
        if (*line->text && !line->change && strcmp(line->text, record_text(scene->record, figure_line)) == 0)
            line->change = CODE_MARKED;
    }
    draw_code(canvas, draw_panel(canvas, box, "3. the line that it names (>), and the fix (− and +)"), lines,
              0, false);
}

void debug_draw(Canvas *canvas, Rect area, const Scene *scene) {
    if (draw_why_empty(canvas, area, scene, scene->record))
        return;
    const char *symptom = record_text(scene->record, figure_symptom);
    Rect inside = draw_panel(canvas, cut_top(&area, 72), NULL);
    cut_left(&inside, canvas_text(canvas, inside, (TextStyle){.ink = INK_MUTED}, "1. run on its own") + 24);
    canvas_text(canvas, inside,
                (TextStyle){.size = 32,
                            .ink = g_str_has_prefix(symptom, "0 of") ? INK_TEXT : INK_BAD,
                            .bold = true,
                            .may_elide = true},
                "%s%s", symptom,
                mode_has(scene_mode(scene), "tool", "racecheck") && g_str_has_prefix(symptom, "0 of")
                    ? ", this time"
                    : "");
    cut_top(&area, GAP);
    draw_report(canvas, cut_top(&area, fmin(250, area.h * 0.36)), scene);
    cut_top(&area, GAP);
    draw_source(canvas, area, scene);
}
