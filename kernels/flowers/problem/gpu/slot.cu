#include "kernels/flowers/problem/gpu/slot.cuh"

#include <stdlib.h>

static bool open_search(Search *search, int all_photos, int candidates, Error *error) {
    CUDA_TRY(cudaMalloc(&search->probes, MAX_FEATURES * sizeof(Probes)));
    CUDA_TRY(cudaMalloc(&search->votes, all_photos * sizeof(uint32_t)));
    CUDA_TRY(cudaMalloc(&search->numbers, candidates * sizeof(int)));
    CUDA_TRY(cudaMalloc(&search->candidates, candidates * sizeof(FeatureSet)));
    return true;
}

static void close_search(Search *search) {
    CUDA_RELEASE(cudaFree(search->probes));
    CUDA_RELEASE(cudaFree(search->votes));
    CUDA_RELEASE(cudaFree(search->numbers));
    CUDA_RELEASE(cudaFree(search->candidates));
}

bool slot_open(Slot *slot, const GpuIndex *index, int photo_count, const InvertedFile *files, Error *error) {
    *(GpuIndex *)slot = *index;
    slot->photo_count = photo_count;
    slot->files = files;
    if (photo_count < index->all_photos && !open_search(&slot->search, index->all_photos, photo_count, error))
        return false;
    slot->results_bytes = sizeof(Results) + photo_count * sizeof(uint32_t);
    if (!(slot->pageable_results = (Results *)malloc(slot->results_bytes)))
        return fail(error, "out of host memory");
    CUDA_TRY(cudaMalloc(&slot->device_shape, sizeof(Shape)));
    CUDA_TRY(cudaStreamCreateWithFlags(&slot->stream, cudaStreamNonBlocking));
    CUDA_TRY(cudaEventCreateWithFlags(&slot->done, cudaEventBlockingSync | cudaEventDisableTiming));
    for (cudaEvent_t &mark : slot->marks)
        CUDA_TRY(cudaEventCreate(&mark));
    return true;
}

void slot_close(Slot *slot) {
    if (!slot->sets)
        return;
    while (RungState *rung = slot->rungs) {
        if (rung->graph.executable)
            CUDA_RELEASE(cudaGraphExecDestroy(rung->graph.executable));
        slot->rungs = rung->next;
        free(rung);
    }
    CUDA_RELEASE(cudaFree(slot->kept.scratch));
    CUDA_RELEASE(cudaFree(slot->kept.matches));
    CUDA_RELEASE(cudaFree(slot->kept.votes));
    CUDA_RELEASE(cudaFree(slot->device_shape));
    close_search(&slot->search);
    free(slot->pageable_results);
    CUDA_RELEASE(cudaFreeHost(slot->pinned_results));
    for (cudaEvent_t mark : slot->marks)
        if (mark)
            CUDA_RELEASE(cudaEventDestroy(mark));
    if (slot->done)
        CUDA_RELEASE(cudaEventDestroy(slot->done));
    if (slot->stream)
        CUDA_RELEASE(cudaStreamDestroy(slot->stream));
    *slot = Slot{};
}

static bool choose_rung(Slot *slot, const FlowerRung *rung, Error *error) {
    const Pipeline *pipeline = (const Pipeline *)rung->code;
    if (!pipeline->serve || !pipeline->upload || !pipeline->filter || !pipeline->match)
        return fail(error, "%s: it or an earlier rung must set `serve`, `upload`, `filter` and `match`",
                    rung->name);
    RungState **state = &slot->rungs;
    while (*state && (*state)->pipeline != pipeline)
        state = &(*state)->next;
    if (!*state && !(*state = (RungState *)calloc(1, sizeof **state)))
        return fail(error, "out of host memory");
    slot->rung = *state;
    slot->rung->pipeline = pipeline;
    slot->graph = &slot->rung->graph;
    return true;
}

bool slot_start(Slot *slot, const FlowerRung *rung, RgbView picture, Marks marked, Error *error) {
    if (!choose_rung(slot, rung, error))
        return false;
    slot->rgb = picture.rgb;
    slot->marked = marked;
    slot->shortlist.chosen = false;
    slot->results = slot->pageable_results;
    slot->mapped_verdict = NULL;
    if (picture.width != slot->shape.width || picture.height != slot->shape.height) {
        slot->shape = shape_of(picture.width, picture.height);
        CUDA_TRY(cudaMemcpyAsync(slot->device_shape, &slot->shape, sizeof(Shape), cudaMemcpyHostToDevice,
                                 slot->stream));
    }

    const Pipeline *pipeline = slot->rung->pipeline;
    cudaError_t status = pipeline->place_results ? pipeline->place_results(slot) : cudaSuccess;
    if (status == cudaSuccess)
        status = pipeline->serve(slot);
    step_end();
    trace_describe(pipeline->featured.name, slot->rung->featured);
    if (slot->buffers.scratch != slot->kept.scratch) // then the rung has freed them
        slot->buffers = Buffers{};
    return cuda_ok(status, rung->name, error);
}
