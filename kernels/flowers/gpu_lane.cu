#include <stdlib.h>

#include "kernels/device/graph.cuh"
#include "kernels/flowers/gpu_lane.cuh"
#include "kernels/flowers/match_math.h"
#include "kernels/trace/step.cuh"

static void free_buffers(GpuFrame *f) {
    CUDA_RELEASE(cudaFree(f->scratch));
    CUDA_RELEASE(cudaFree(f->matches));
    CUDA_RELEASE(cudaFree(f->votes));
    f->scratch = NULL;
    f->matches = f->votes = NULL;
}

static bool allocate_buffers(GpuFrame *f, Error *error) {
    size_t photos = f->photo_count;
    CUDA_TRY(cudaMalloc(&f->scratch, sizeof *f->scratch));
    CUDA_TRY(cudaMalloc(&f->matches, photos * MAX_FEATURES * sizeof *f->matches));
    CUDA_TRY(cudaMalloc(&f->votes, photos * sizeof *f->votes));
    CUDA_TRY(cudaMemsetAsync(f->votes, 0, photos * sizeof *f->votes, f->stream));
    return true;
}

bool lane_open(GpuLane *lane, const Gallery *gallery, Error *error) {
    GpuFrame *f = &lane->frame;
    lane->gallery = gallery;
    f->photos = gallery->photos;
    f->tests = gallery->tests;
    f->photo_count = gallery->count;
    size_t answer_bytes = sizeof(Answer) + gallery->count * sizeof(uint32_t);
    if (!(lane->pageable = (Answer *)malloc(answer_bytes)))
        return fail(error, "out of host memory");
    CUDA_TRY(cudaMallocHost(&lane->pinned, answer_bytes));
    CUDA_TRY(cudaMalloc(&f->device_shape, sizeof(Shape)));
    CUDA_TRY(cudaStreamCreateWithFlags(&f->stream, cudaStreamNonBlocking));
    CUDA_TRY(cudaEventCreateWithFlags(&lane->done, cudaEventBlockingSync | cudaEventDisableTiming));
    for (cudaEvent_t &mark : lane->marks)
        CUDA_TRY(cudaEventCreate(&mark));
    return true;
}

void lane_close(GpuLane *lane) {
    for (Recorded &recorded : lane->recorded)
        if (recorded.graph)
            CUDA_RELEASE(cudaGraphExecDestroy(recorded.graph));
    free_buffers(&lane->frame);
    CUDA_RELEASE(cudaFree(lane->frame.device_shape));
    free(lane->pageable);
    CUDA_RELEASE(cudaFreeHost(lane->pinned));
    for (cudaEvent_t mark : lane->marks)
        if (mark)
            CUDA_RELEASE(cudaEventDestroy(mark));
    if (lane->done)
        CUDA_RELEASE(cudaEventDestroy(lane->done));
    if (lane->frame.stream)
        CUDA_RELEASE(cudaStreamDestroy(lane->frame.stream));
    *lane = GpuLane{};
}

bool lane_await(GpuLane *lane, Error *error) {
    step_on(lane->frame.stream, SPAN_HOST_CALL, "wait");
    bool done = cuda_ok(cudaEventRecord(lane->done, lane->frame.stream), "cudaEventRecord", error) &&
                cuda_ok(cudaEventSynchronize(lane->done), "cudaEventSynchronize", error);
    step_end();
    return done;
}

static Answer *answer_of(const GpuLane *lane) {
    return lane->frame.rung >= RUNG_PINNED ? lane->pinned : lane->pageable;
}

const Verdict *lane_verdict(const GpuLane *lane) {
    return &answer_of(lane)->verdict;
}

static bool match_one_by_one(GpuLane *lane, Error *error) {
    GpuFrame *f = &lane->frame;
    uint32_t *votes = answer_of(lane)->votes;
    for (int photo = 0; photo < f->photo_count; photo++) {
        gpu_match(f, photo, 1);
        CUDA_TRY(cudaMemcpyAsync(&votes[photo], &f->votes[photo], 4, cudaMemcpyDefault, f->stream));
    }
    CUDA_TRY(cudaStreamSynchronize(f->stream));
    choose_shortlist(votes, f->photo_count, f->shortlist.photo);
    return f->shortlist.chosen = true;
}

static bool queue_stage(GpuLane *lane, Stage stage, const uint8_t *rgb, Error *error) {
    GpuFrame *f = &lane->frame;
    if (stage == STAGE_UPLOAD) {
        size_t bytes = picture_bytes_of(f);
        CUDA_TRY(cudaMemcpyAsync(f->scratch->rgb, rgb, bytes, cudaMemcpyHostToDevice, f->stream));
    } else if (stage == STAGE_RESULT) {
        CUDA_TRY(cudaMemcpyAsync(&answer_of(lane)->verdict, &f->scratch->verdict, sizeof(Verdict),
                                 cudaMemcpyDeviceToHost, f->stream));
    } else if (stage != STAGE_MATCH) {
        void (*const kernels[])(const GpuFrame *) = {gpu_filter,   gpu_pyramid, gpu_corners,
                                                     gpu_describe, NULL,        gpu_verify};
        kernels[stage - STAGE_FILTER](f);
    } else if (f->rung < RUNG_FUSED) {
        return match_one_by_one(lane, error);
    } else if (f->rung == RUNG_TUNED && lane->gallery->has_tensor_cores) {
        gpu_match_on_tensor_cores(f);
    } else {
        gpu_match(f, 0, f->photo_count);
    }
    CUDA_TRY(cudaGetLastError());
    return true;
}

// The upload stays outside, since each request's picture is somewhere else.
static bool record_graph(GpuLane *lane, cudaGraphExec_t *ready, Error *error) {
    cudaStream_t stream = lane->frame.stream;
    cudaGraph_t graph = NULL;
    bool queued = true;
    CUDA_TRY(cudaStreamBeginCapture(stream, cudaStreamCaptureModeThreadLocal));
    for (int stage = STAGE_FILTER; queued && stage < STAGES; stage++)
        queued = queue_stage(lane, (Stage)stage, NULL, error);
    CUDA_TRY(cudaStreamEndCapture(stream, &graph));
    bool made = queued && graph_instantiate(graph, ready, error);
    CUDA_RELEASE(cudaGraphDestroy(graph));
    return made;
}

static Shape shape_of(int width, int height) {
    return {width, height, flower_plan(width, height)};
}

// A graph's grids are fixed. They fit the first picture exactly. When another size comes, the graph is made
// once more with grids for the largest, whose spare blocks return at once.
static bool fit_graph(GpuLane *lane, Recorded *recorded, Error *error) {
    Shape *shape = &lane->frame.shape, own = *shape;
    if ((recorded->width == own.width && recorded->height == own.height) ||
        (recorded->width == FLOWER_MAX_SIDE && recorded->height == FLOWER_MAX_SIDE))
        return true;
    if (recorded->graph) {
        CUDA_RELEASE(cudaGraphExecDestroy(recorded->graph));
        *shape = shape_of(FLOWER_MAX_SIDE, FLOWER_MAX_SIDE);
    }
    *recorded = {NULL, shape->width, shape->height};
    bool made = record_graph(lane, &recorded->graph, error);
    *shape = own;
    return made;
}

static bool replay_graph(GpuLane *lane, Error *error) {
    const GpuFrame *f = &lane->frame;
    Recorded &recorded = lane->recorded[f->rung - RUNG_GRAPH];
    step_end();
    if (!fit_graph(lane, &recorded, error))
        return false;
    step_on(f->stream, SPAN_KERNEL, "graph");
    CUDA_TRY(cudaGraphLaunch(recorded.graph, f->stream));
    return true;
}

static bool queue_request(GpuLane *lane, const uint8_t *rgb, bool timed, Error *error) {
    const GpuFrame *f = &lane->frame;
    for (int stage = 0; stage < STAGES; stage++) {
        if (stage == STAGE_FILTER && f->rung >= RUNG_GRAPH && !timed)
            return replay_graph(lane, error);
        if (timed)
            CUDA_TRY(cudaEventRecord(lane->marks[stage], f->stream));
        step_on(f->stream,
                stage == STAGE_UPLOAD   ? SPAN_TO_GPU
                : stage == STAGE_RESULT ? SPAN_TO_CPU
                                        : SPAN_KERNEL,
                flower_stage_name((Stage)stage));
        if (!queue_stage(lane, (Stage)stage, rgb, error))
            return false;
    }
    if (timed)
        CUDA_TRY(cudaEventRecord(lane->marks[STAGES], f->stream));
    return true;
}

// The kept buffers are set aside meanwhile, since a graph holds their addresses.
static bool serve_with_new_buffers(GpuLane *lane, const uint8_t *rgb, bool timed, Error *error) {
    GpuFrame *f = &lane->frame, kept = *f;
    f->scratch = NULL;
    f->matches = f->votes = NULL;
    step_host(SPAN_HOST_CALL, "cudaMalloc");
    bool done =
        allocate_buffers(f, error) && queue_request(lane, rgb, timed, error) && lane_await(lane, error);
    step_host(SPAN_HOST_CALL, "cudaFree");
    free_buffers(f);
    *f = kept;
    return done;
}

static bool serve_with_kept_buffers(GpuLane *lane, const uint8_t *rgb, bool timed, Error *error) {
    GpuFrame *f = &lane->frame;
    if (!f->votes && !allocate_buffers(f, error))
        return false;
    return queue_request(lane, rgb, timed, error);
}

bool lane_start(GpuLane *lane, Rung rung, RgbView picture, bool timed, Error *error) {
    GpuFrame *f = &lane->frame;
    f->rung = rung;
    f->shortlist.chosen = false;
    if (picture.width != f->shape.width || picture.height != f->shape.height) {
        f->shape = shape_of(picture.width, picture.height);
        CUDA_TRY(
            cudaMemcpyAsync(f->device_shape, &f->shape, sizeof(Shape), cudaMemcpyHostToDevice, f->stream));
    }
    bool started = (rung == RUNG_NAIVE ? serve_with_new_buffers : serve_with_kept_buffers)(lane, picture.rgb,
                                                                                           timed, error);
    step_end();
    return started;
}
