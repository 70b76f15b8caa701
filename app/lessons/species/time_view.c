// Where each rung's time goes, by kind of work.
#include "app/lessons/species/view.h"

enum { NAME_WIDTH = 130, TOTAL_WIDTH = 150, ROW_HEIGHT = 110 };

static void draw_shares(Canvas *canvas, Rect row, const Scene *scene, int mode, TimeSpent spent) {
    bool chosen = mode == scene->mode;
    TextStyle style = {
        .size = CAUSE_TEXT_SIZE, .ink = chosen ? INK_ACCENT : INK_TEXT, .bold = chosen, .may_elide = true};
    canvas_text(canvas, cut_left(&row, NAME_WIDTH), style, "%s", scene->lesson->modes[mode].label);
    style.align = ALIGN_RIGHT;
    canvas_text(canvas, cut_right(&row, TOTAL_WIDTH), style, "%s", format_ms(spent.total_ms).text);
    double width = row.w;
    for (int part = 0; part < TIME_PARTS; part++) {
        double share = spent.ms[part] / spent.total_ms;
        Rect bar = cut_left(&row, share * width);
        canvas_fill(canvas, inset(bar, 1, 0), fmin(6, bar.w / 3), time_part_inks[part]);
        TextStyle inside = {.size = TEXT_BODY,
                            .ink = part == GAPS               ? INK_TEXT
                                   : part == WORK_SMALL_STEPS ? INK_BACKGROUND
                                                              : INK_ON_CHART,
                            .align = ALIGN_CENTRE,
                            .bold = true};
        g_autofree char *named = g_strdup_printf("%s %s", time_part_names[part], format_percent(share).text);
        if (canvas_text_width(canvas, inside, named) + 8 < bar.w)
            canvas_text(canvas, bar, inside, "%s", named);
        else if (canvas_text_width(canvas, inside, format_percent(share).text) + 8 < bar.w)
            canvas_text(canvas, bar, inside, "%s", format_percent(share).text);
        if (canvas_is_pointed_at(canvas, bar))
            canvas_hint(canvas, "%s: %s", time_part_names[part], format_ms(spent.ms[part]).text);
    }
}

// Beside a live CPU, the GPU's rungs may be the recording's. Shares compare no two machines.
static const Record *record_to_draw(const Scene *scene, int mode) {
    return scene_mode(scene)->gpus == 0 ? scene->rungs[mode] : scene_peer(scene, mode);
}

static bool is_traced(const Scene *scene, int mode) {
    return time_spent(record_to_draw(scene, mode)).total_ms > 0;
}

void species_draw_time(Canvas *canvas, Rect area, const Scene *scene) {
    if (!open_measured_panel(canvas, &area, scene) || draw_why_no_launches(canvas, area, scene))
        return;
    int count = 0;
    for (int mode = 0; mode < scene->lesson->mode_count; mode++)
        count += is_traced(scene, mode);
    if (count == 0) {
        draw_notice(canvas, area, INK_MUTED, "These shares are the GPU's, and come with the next rung", NAN);
        return;
    }
    draw_cause_heading(canvas, &area, scene, "tracing widens the gaps",
                       "Shares of one traced pass, whose time is on the right");
    draw_time_legend(canvas, cut_bottom(&area, LINE_HEIGHT));
    double height = fmin(ROW_HEIGHT, area.h / count);
    area = centred(area, area.w, count * height);
    for (int mode = 0; mode < scene->lesson->mode_count; mode++)
        if (is_traced(scene, mode))
            draw_shares(canvas, inset(cut_top(&area, height), 0, height / 7), scene, mode,
                        time_spent(record_to_draw(scene, mode)));
}

static int largest_part(TimeSpent spent) {
    int largest = 0;
    for (int part = 0; part < TIME_PARTS; part++)
        largest = spent.ms[part] > spent.ms[largest] ? part : largest;
    return largest;
}

void species_time_title(const Scene *scene, char title[TITLE_SIZE]) {
    TimeSpent spent = time_spent(scene->record);
    int part = largest_part(spent);
    if (spent.total_ms > 0)
        g_snprintf(title, TITLE_SIZE, "“%s” spends the most time on %s: %s", scene_mode(scene)->label,
                   time_part_names[part], format_percent(spent.ms[part] / spent.total_ms).text);
    else
        g_strlcpy(title, "Where does a forward pass spend its time?", TITLE_SIZE);
}

void species_time_sentence(G_GNUC_UNUSED const Scene *scene, char sentence[SENTENCE_SIZE]) {
    g_strlcpy(
        sentence,
        "Products and attention do nearly all the arithmetic. The faster they get, the more the rest counts.",
        SENTENCE_SIZE);
}
