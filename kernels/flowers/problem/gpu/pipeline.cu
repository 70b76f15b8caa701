// Makes each rung's pipeline, and takes a request through its stages.
#include "kernels/flowers/problem/gpu/slot.cuh"

FlowerRung flower_gpu_rung(const char *name, const FlowerRung *below, const void *code) {
    Pipeline *pipeline = new Pipeline{};
    pipeline->find_corners = find_corners_level_by_level;
    pipeline->batch_size = 1;
    pipeline->featured = {STAGE_FILTER, "the filter"};
    if (below)
        *pipeline = *(const Pipeline *)below->code;
    ((const GpuRung *)code)->configure(pipeline);

    FlowerRung rung = {name};
    rung.on_gpu = true;
    rung.pinned_pictures = pipeline->pinned_pictures;
    rung.redraws_always = pipeline->should_redraw && pipeline->should_redraw(false);
    rung.batch_size = int_clamp(pipeline->batch_size, 1, MAX_BATCH);
    rung.code = pipeline;
    return rung;
}

static cudaError_t launch_stage(Slot *slot, Stage stage) {
    const Pipeline *pipeline = slot->rung->pipeline;
    Scratch *scratch = slot->buffers.scratch;
    cudaError_t status = cudaSuccess;
    switch (stage) {
    case STAGE_UPLOAD:
        status = pipeline->upload(slot);
        break;
    case STAGE_FILTER:
        pipeline->filter(slot);
        break;
    case STAGE_PYRAMID:
        build_pyramid(slot);
        break;
    case STAGE_CORNERS:
        pipeline->find_corners(slot);
        keep_strongest_corners(slot);
        break;
    case STAGE_DESCRIBE:
        describe_corners(slot);
        break;
    case STAGE_MATCH:
        status = pipeline->match(slot);
        break;
    case STAGE_VERIFY:
        verify_shortlist(slot);
        break;
    default:
        status = cudaMemcpyAsync(&slot->results->verdict, &scratch->verdict, sizeof(Verdict),
                                 cudaMemcpyDeviceToHost, slot->stream);
    }
    if (stage == pipeline->featured.stage)
        slot->rung->featured = last_launch();
    return status == cudaSuccess ? cudaGetLastError() : status;
}

cudaError_t launch_stages(GpuRequest *r) {
    cudaError_t status = cudaSuccess;
    for (int stage = STAGE_FILTER; status == cudaSuccess && stage < STAGES; stage++)
        status = launch_stage((Slot *)r, (Stage)stage);
    return status;
}

static cudaError_t mark(const Slot *slot, int stage) {
    bool is_end = stage == STAGE_UPLOAD || stage == STAGES;
    bool wanted = slot->marked == MARK_STAGES || (slot->marked == MARK_ENDS && is_end);
    return wanted ? cudaEventRecord(slot->marks[stage], slot->stream) : cudaSuccess;
}

// As a step of the timeline.
static cudaError_t launch_named_stage(Slot *slot, Stage stage) {
    cudaError_t status = mark(slot, stage);
    step_on(slot->stream, flower_stage_kind(stage), flower_stage_name(stage));
    return status == cudaSuccess ? launch_stage(slot, stage) : status;
}

static cudaError_t replay_graph(Slot *slot) {
    step_end(); // or the graph could capture the tracer's events
    cudaError_t status = slot->rung->pipeline->prepare_graph(slot);
    if (status != cudaSuccess)
        return status;
    step_on(slot->stream, SPAN_KERNEL, "graph");
    return slot->rung->pipeline->launch_graph(slot);
}

cudaError_t classify(GpuRequest *r, Buffers buffers) {
    Slot *slot = (Slot *)r;
    slot->buffers = buffers;
    cudaError_t status = launch_named_stage(slot, STAGE_UPLOAD);
    bool replays = slot->rung->pipeline->launch_graph && slot->marked != MARK_STAGES;
    if (status == cudaSuccess && replays)
        status = replay_graph(slot);
    for (int stage = STAGE_FILTER; status == cudaSuccess && !replays && stage < STAGES; stage++)
        status = launch_named_stage(slot, (Stage)stage);
    return status == cudaSuccess ? mark(slot, STAGES) : status;
}

cudaError_t wait_for(GpuRequest *r) {
    cudaEvent_t done = ((Slot *)r)->done;
    step_on(r->stream, SPAN_HOST_CALL, "wait");
    cudaError_t status = cudaEventRecord(done, r->stream);
    if (status == cudaSuccess)
        status = cudaEventSynchronize(done);
    step_end();
    return status;
}
