// A GPU rung for one type of Number. The adapter includes this once in each type's namespace.
typedef void Kernel(const Number *in, Number *out, size_t n);

// These serve where a rung has no such function. Its own is chosen before a template.
template <typename T> void allocate(T **gpu_in, T **gpu_out, size_t in_bytes, size_t out_bytes) {
    cudaMalloc(gpu_in, in_bytes);
    cudaMalloc(gpu_out, out_bytes);
}

template <typename T> void release(T *gpu_in, T *gpu_out) {
    cudaFree(gpu_in);
    cudaFree(gpu_out);
}

template <typename T> void upload(T *gpu_in, const T *in, size_t in_bytes) {
    cudaMemcpy(gpu_in, in, in_bytes, cudaMemcpyHostToDevice);
}

template <typename T> void download(T *out, const T *gpu_out, size_t out_bytes) {
    cudaMemcpy(out, gpu_out, out_bytes, cudaMemcpyDeviceToHost);
}

#include RUNG_FILE

void call_allocate(void **gpu_in, void **gpu_out, size_t in_bytes, size_t out_bytes) {
    Number *in = NULL, *out = NULL;
    allocate(&in, &out, in_bytes, out_bytes);
    *gpu_in = in;
    *gpu_out = out;
}

void call_release(void *gpu_in, void *gpu_out) {
    release((Number *)gpu_in, (Number *)gpu_out);
}

void call_upload(const Work &work, void *gpu_in) {
    upload((Number *)gpu_in, (const Number *)work.in, work_in_bytes(&work));
}

void call_download(const Work &work, const void *gpu_out) {
    download((Number *)work.out, (const Number *)gpu_out, work_out_bytes(&work));
}

// A rung's last function may take any of these variables, by their names.
void call(const KernelChoice &choice, const Work &work, void *kept_in, void *kept_out, cudaStream_t stream) {
    Kernel *kernel = (Kernel *)choice.kernel;
    int blocks = choice.blocks, threads = choice.threads;
    UNUSED int passes = work.passes;
    UNUSED Number *in = (Number *)work.in, *out = (Number *)work.out;
    UNUSED Number *gpu_in = (Number *)kept_in, *gpu_out = (Number *)kept_out;
    UNUSED size_t n = work.n, in_bytes = work_in_bytes(&work), out_bytes = work_out_bytes(&work);
    RUNG_CALL;
}

const TripCode code = {(AnyKernel *)square, call_allocate, call_release, call_upload, call_download, call};
