// Makes each rung's pipeline, and takes a request through its stages.
#include "kernels/flowers/problem/gpu/slot.cuh"

// The slot's event was made with cudaEventBlockingSync, so the thread sleeps and leaves its core to others.
static cudaError_t sleep_until_done(GpuRequest *r) {
    cudaEvent_t done = ((Slot *)r)->done;
    cudaError_t status = cudaEventRecord(done, r->stream);
    return status == cudaSuccess ? cudaEventSynchronize(done) : status;
}

FlowerRung flower_gpu_rung(const char *name, const FlowerRung *below, const void *code) {
    Pipeline *pipeline = new Pipeline{};
    pipeline->find_corners = find_corners_level_by_level;
    pipeline->verify = verify_shortlist;
    pipeline->wait = sleep_until_done;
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
    rung.candidates = pipeline->search ? int_max(pipeline->candidates, 1) : 0;
    rung.code = pipeline;
    return rung;
}

static cudaError_t match(Slot *slot, Try attempt) {
    slot->query = &slot->buffers.scratch->work.features[attempt.description];
    slot->photos = &slot->sets[(size_t)attempt.photo_set * slot->all_photos];
    if (slot->search.numbers) {
        cudaError_t status = slot->rung->pipeline->search(slot, slot->files[attempt.photo_set]);
        if (status != cudaSuccess)
            return status;
        slot->photos = slot->search.candidates;
    }
    return slot->rung->pipeline->match(slot);
}

static cudaError_t fetch_verdict(const Slot *slot) {
    if (slot->mapped_verdict)
        return cudaSuccess;
    return cudaMemcpyAsync(&slot->results->verdict, &slot->buffers.scratch->verdict, sizeof(Verdict),
                           cudaMemcpyDeviceToHost, slot->stream);
}

void feature_last_kernel(const GpuRequest *r) {
    RungState *rung = ((const Slot *)r)->rung;
    if (rung->pipeline->featured.stage == STAGES)
        rung->featured = last_launch();
}

static cudaError_t launch_stage(Slot *slot, Stage stage) {
    const Pipeline *pipeline = slot->rung->pipeline;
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
        keep_strongest_corners(slot, SET_MAIN, SET_MAIN + 1);
        break;
    case STAGE_DESCRIBE:
        describe_corners(slot, 0, 1);
        break;
    case STAGE_MATCH:
        status = match(slot, try_of(FIRST_LOOK));
        break;
    case STAGE_VERIFY:
        pipeline->verify(slot);
        decide_verdict(slot);
        break;
    default:
        status = fetch_verdict(slot);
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
    step_on(r->stream, SPAN_HOST_CALL, "wait");
    cudaError_t status = ((Slot *)r)->rung->pipeline->wait(r);
    step_end();
    return status;
}

// The pyramid and its corners are still there from the first look.
static cudaError_t launch_second_look(Slot *slot) {
    step_on(slot->stream, SPAN_KERNEL, "second look");
    keep_strongest_corners(slot, SET_MAIN + 1, SETS);
    describe_corners(slot, 1, DESCRIPTIONS);
    for (int number = 0; number < ALL_TRIES; number++) {
        cudaError_t status = match(slot, try_of(number));
        if (status != cudaSuccess)
            return status;
        collect_shortlist(slot, number);
        status = cudaMemsetAsync(slot->buffers.votes, 0, slot->photo_count * sizeof(uint32_t), slot->stream);
        if (status != cudaSuccess)
            return status;
    }
    judge_candidates(slot);
    cudaError_t status = cudaGetLastError();
    return status == cudaSuccess ? fetch_verdict(slot) : status;
}

cudaError_t await_verdict(GpuRequest *r) {
    Slot *slot = (Slot *)r;
    cudaError_t status = wait_for(slot);
    if (status != cudaSuccess || slot->results->verdict.photo != NO_PHOTO || !slot->may_look_again)
        return status;
    slot->may_look_again = false;
    if (!slot->buffers.scratch) // the rung freed them without calling this first
        return cudaErrorInvalidValue;
    status = launch_second_look(slot);
    return status == cudaSuccess ? wait_for(slot) : status;
}
