// One warp's atomic on shared memory, from the CPU runner: with one copy of the bins, and with one for each
// lane.
#include "app/lessons/histogram/view.h"

enum { LARGEST_ADDRESS = 1 << 18 };

Steps lanes_steps(const Scene *scene) {
    return (Steps){MIN(record_series(scene->record, figure_warp_atomics)->rows, WATCHED_ATOMICS)};
}

static void draw_side(Canvas *canvas, Rect box, const Scene *scene, const Record *record,
                      const char *copies) {
    const Series *atomics = record_series(record, figure_warp_atomics);
    int row = scene_step(scene);
    WarpAccess access = {BANK_BYTES,
                         .bank_conflict_ways = series_index(atomics, row, ATOMIC_WAYS, WARP_LANES + 1)};
    for (int lane = 0; lane < WARP_LANES; lane++)
        access.address[lane] = series_at(atomics, row, ATOMIC_ADDRESSES + lane) >= 0
                                   ? series_index(atomics, row, ATOMIC_ADDRESSES + lane, LARGEST_ADDRESS)
                                   : IDLE_LANE;
    if (access.bank_conflict_ways > 1)
        draw_rung_caption(canvas, &box, scene, record->mode, "%s: %d bins are wanted from one bank", copies,
                          access.bank_conflict_ways);
    else
        draw_rung_caption(canvas, &box, scene, record->mode, "%s: no bank is asked for two bins", copies);
    draw_warp_banks(canvas, box, &access);
}

void lanes_draw(Canvas *canvas, Rect box, const Scene *scene) {
    const Record *rival = scene_rival_record(scene);
    if (lanes_steps(scene).count == 0) {
        inputs_draw(canvas, box, scene);
        return;
    }
    draw_cause_heading(canvas, &box, scene, "simulated",
                       "A warp's 32 threads, and the 32 banks of shared memory");
    if (record_series(rival, figure_warp_atomics)->rows > scene_step(scene))
        draw_side(canvas, row_of(box, 0, 2, GAP), scene, rival, "one copy");
    draw_side(canvas, row_of(box, 1, 2, GAP), scene, scene->record, "a copy for each lane");
}
