// A run in managed memory, as the main picture shows it. Tracing slows page faults, so each stage of the
// traced run is squeezed into the time that it takes untraced.
#include "app/lessons/vecadd/view.h"

bool paging_is_traced(const Record *record) {
    return record_series(record, figure_stages)->rows == VECADD_STAGES &&
           !*record_text(record, figure_trace_missing);
}

static double stage_ms(const Record *record, VecaddStage stage) {
    static const Figure *const times[VECADD_STAGES] = {figure_init_ms, figure_prefetch_ms, figure_kernel_ms,
                                                       figure_read_ms};
    return stage < VECADD_STAGES ? fmax(0, record_figure(record, times[stage])) : 0;
}

static double traced(const Record *record, VecaddStage stage, int column) {
    return paging_is_traced(record) ? series_at(record_series(record, figure_stages), stage, column) : NAN;
}

PagedStage paged_stage(const Record *record, VecaddStage stage) {
    const Mode *mode = &record->lesson->modes[record->mode];
    bool cpu_fills = vecadd_cpu_fills(mode, &record->settings), prefetches = vecadd_prefetches(mode);
    VecaddStage going_up = prefetches ? STAGE_PREFETCH : STAGE_ADD;
    PagedStage result = {.ms = stage_ms(record, stage),
                         .faults = traced(record, stage, STAGE_GPU_FAULTS) +
                                   traced(record, stage, STAGE_CPU_FAULTS),
                         .moves = traced(record, stage, STAGE_MOVES),
                         .bytes = traced(record, stage, STAGE_BYTES),
                         .faults_on_cpu = stage == STAGE_READ || (stage == STAGE_FILL && cpu_fills),
                         .crosses = stage == STAGE_READ || (stage == going_up && cpu_fills),
                         .on_demand = !prefetches};
    for (VecaddStage earlier = STAGE_PREFETCH; earlier < stage; earlier++)
        result.start_ms += stage_ms(record, earlier);
    return result;
}

VecaddStage paged_stage_at(const Record *record, double ms) {
    VecaddStage stage = STAGE_PREFETCH;
    for (double end_ms = 0; stage < VECADD_STAGES; stage++) {
        end_ms += stage_ms(record, stage);
        if (ms < end_ms)
            break;
    }
    return stage;
}

// `passed` says whether the stage has come as far as this part of the array.
static Place schematic_place(const Record *record, int array, VecaddStage stage, bool passed) {
    const Mode *mode = &record->lesson->modes[record->mode];
    VecaddStage arrival = vecadd_prefetches(mode) ? STAGE_PREFETCH : STAGE_ADD;
    bool arrived = stage > arrival || (stage == arrival && passed);
    if (array == ARRAY_C)
        return stage == STAGE_READ && passed ? PLACE_MOVED_TO_CPU
               : arrived                     ? PLACE_MADE_ON_GPU
                                             : PLACE_NOWHERE;
    if (!vecadd_cpu_fills(mode, &record->settings))
        return PLACE_MADE_ON_GPU;
    return arrived ? PLACE_MOVED_TO_GPU : PLACE_CPU;
}

void paged_places_at(const Record *record, double ms, Place places[ALL_PAGE_CELLS]) {
    VecaddStage stage = MIN(paged_stage_at(record, ms), STAGE_READ);
    PagedStage current = paged_stage(record, stage);
    double share = fmin(1, (ms - current.start_ms) / current.ms);
    if (paging_is_traced(record)) {
        double start = traced(record, stage, STAGE_START_MS), end = traced(record, stage, STAGE_END_MS);
        page_map_at(record, start + share * (end - start), places);
        return;
    }
    for (int cell = 0; cell < ALL_PAGE_CELLS; cell++)
        places[cell] =
            schematic_place(record, cell / PAGE_CELLS, stage, cell % PAGE_CELLS < share * PAGE_CELLS);
}
