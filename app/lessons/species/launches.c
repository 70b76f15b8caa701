// What the views work out from a traced pass, and how they name and colour it.
#include "app/lessons/species/view.h"

const char *const time_part_names[TIME_PARTS] = {"products", "attention", "norms", "small steps", "gaps"};
const Ink time_part_inks[TIME_PARTS] = {INK_KERNEL, INK_PEER, INK_TO_GPU, INK_OTHER_MACHINE, INK_GRID};

int traced_launch_count(const Record *record) {
    return record_series(record, figure_launch_times)->rows;
}

TracedLaunch traced_launch(const Record *record, int index) {
    const Series *rows = record_series(record, figure_launch_times);
    double start = fmax(series_at(rows, index, LAUNCH_START), series_at(rows, index - 1, LAUNCH_END));
    return (TracedLaunch){series_index(rows, index, LAUNCH_KIND, WORK_KINDS), start,
                          fmax(start, series_at(rows, index, LAUNCH_END))};
}

TimeSpent time_spent(const Record *record) {
    TimeSpent spent = {{0}};
    for (int i = 0; i < traced_launch_count(record); i++) {
        TracedLaunch launch = traced_launch(record, i);
        spent.ms[launch.kind] += launch.end_ms - launch.start_ms;
        spent.ms[GAPS] += fmax(0, launch.start_ms - spent.total_ms);
        spent.total_ms = fmax(spent.total_ms, launch.end_ms);
    }
    return spent;
}

void draw_time_legend(Canvas *canvas, Rect row) {
    for (int part = TIME_PARTS - 1; part >= 0; part--)
        draw_legend_key(canvas, &row, time_part_inks[part], time_part_names[part]);
}

bool draw_why_no_launches(Canvas *canvas, Rect box, const Scene *scene) {
    if (scene_mode(scene)->gpus == 0 || time_spent(scene->record).total_ms > 0)
        return false;
    const char *missing = record_text(scene->record, figure_trace_missing);
    g_autofree char *words = g_strconcat("The launches come from a trace by CUPTI, which this run lacks",
                                         *missing ? ": " : "", missing, NULL);
    draw_notice(canvas, box, INK_MUTED, words, NAN);
    return true;
}
