// The link's speed, one way at a time. It is timed on the host's clock, since the call's own cost is what
// makes small copies slow.
#include "kernels/device/resources.cuh"
#include "kernels/transfers/problem/reversal.cuh"

typedef struct {
    Resources resources;
    Allocator allocator;
    bool mapped;
    float *host, *device;
    size_t poisoned_size; // 0 once the check has looked
    bool poisoned_for_upload;
} LinkBuffers;

static __global__ void fill_with_inputs(float *array, size_t n) {
    size_t i = thread_index();
    if (i < n)
        array[i] = reversal_input(i);
}

static __global__ void copy_words(const uint4 *__restrict__ from, uint4 *__restrict__ to, size_t count) {
    size_t i = thread_index();
    if (i < count)
        to[i] = from[i];
}

static void release_host_array(void *context) {
    LinkBuffers *link = (LinkBuffers *)context;
    release_with(link->allocator, &link->host);
}

static void *open_buffers(const Run *run, Error *error) {
    size_t n = trip_size(run);
    double bytes = (double)n * sizeof(float);
    LinkBuffers *link = (LinkBuffers *)resources_open(sizeof *link, bytes, bytes, error);
    if (!link)
        return NULL;
    link->allocator = ((const ReversalRung *)run->code)->allocator;
    link->mapped = route_is_mapped(run->mode);
    link->resources.on_close = release_host_array;
    return resources_if_ready(
        link, allocate_with(link->allocator, &link->host, n, error) &&
                  resources_allocate(&link->resources, OWNED_DEVICE, &link->device, n, error));
}

// With the inputs, or else with NaN.
static bool fill_device(LinkBuffers *link, size_t n, bool with_inputs, Error *error) {
    if (with_inputs)
        fill_with_inputs<<<blocks_for(n, 256), 256, 0, link->resources.stream>>>(link->device, n);
    else
        CUDA_TRY(cudaMemsetAsync(link->device, 0xff, n * sizeof(float), link->resources.stream));
    CUDA_TRY(cudaGetLastError());
    CUDA_TRY(cudaStreamSynchronize(link->resources.stream));
    return true;
}

static bool copy_to_host(LinkBuffers *link, size_t n, Error *error) {
    CUDA_TRY(cudaMemcpyAsync(link->host, link->device, n * sizeof(float), cudaMemcpyDeviceToHost,
                             link->resources.stream));
    CUDA_TRY(cudaStreamSynchronize(link->resources.stream));
    return true;
}

// The far end is poisoned once for each measurement, so that the copies within it follow one another
// directly.
template <bool UP> static bool reset(void *context, const Run *run, Error *error) {
    LinkBuffers *link = (LinkBuffers *)context;
    size_t n = trip_size(run);
    if (link->poisoned_size == n && link->poisoned_for_upload == UP)
        return true;
    link->poisoned_size = 0;
    if (!fill_device(link, n, UP, error) || !copy_to_host(link, n, error) ||
        !fill_device(link, n, !UP, error))
        return false;
    link->poisoned_size = n;
    link->poisoned_for_upload = UP;
    return true;
}

template <bool UP> static bool move(void *context, const Run *run, Error *error) {
    LinkBuffers *link = (LinkBuffers *)context;
    cudaStream_t stream = link->resources.stream;
    float *from = UP ? link->host : link->device, *to = UP ? link->device : link->host;
    size_t bytes = trip_size(run) * sizeof(float), words = bytes / sizeof(uint4);
    if (link->mapped)
        copy_words<<<blocks_for(words, 256), 256, 0, stream>>>((const uint4 *)from, (uint4 *)to, words);
    else
        CUDA_TRY(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDefault, stream));
    CUDA_TRY(cudaStreamSynchronize(stream));
    return true;
}

template <bool UP> static bool check(void *context, const Run *run, Check *result, Error *error) {
    LinkBuffers *link = (LinkBuffers *)context;
    size_t n = trip_size(run), right = 0;
    link->poisoned_size = 0;
    if (UP && !copy_to_host(link, n, error))
        return false;
    for (size_t i = 0; i < n; i++)
        right += link->host[i] == reversal_input(i);
    result->ok = right == n;
    return true;
}

const Problem link_upload = {.timing = TIMED_END_TO_END,
                             .name = "the transfer to the GPU",
                             .buffers_per_mode = true,
                             .open = open_buffers,
                             .close = resources_close,
                             .reset = reset<true>,
                             .run = move<true>,
                             .check = check<true>};

const Problem link_download = {.timing = TIMED_END_TO_END,
                               .name = "the transfer to the CPU",
                               .reset = reset<false>,
                               .run = move<false>,
                               .check = check<false>};
