// petalscope rung
// place:   60
// label:   tuned
// summary: a thread blurs a patch of pixels, in its registers
// why:     One load brings 16 pixels, and the rows' sums stay in registers. With no weights,
//          one instruction adds four pixels.
// counter: instructions global_loads dram_share
// change:  A patch of pixels for each thread
// picture: patch

// This kernel has no weights: it can only take the mean.
enum { WORDS = 4, ROWS = 8, WARPS = 4 }; // a thread's patch is 4 × WORDS pixels wide

// Four pixels are one word. The alignment lets one instruction move all of these words.
struct __align__(4 * WORDS) Pixels {
    unsigned word[WORDS];
};

// For each pixel of `middle`, the sum of the five round it along the row. __dp4a multiplies
// four bytes by four others and adds them up, so bytes of 0 and 1 pick the pixels. A word's
// lowest byte, on the right in a number, is its leftmost pixel.
__device__ void sum_across(unsigned left, unsigned middle, unsigned right, unsigned sums[4]) {
    unsigned all_four = __dp4a(middle, 0x01010101u, 0u);
    sums[0] = __dp4a(left, 0x01010000u, __dp4a(middle, 0x00010101u, 0u));
    sums[1] = __dp4a(left, 0x01000000u, all_four);
    sums[2] = __dp4a(right, 0x00000001u, all_four);
    sums[3] = __dp4a(right, 0x00000101u, __dp4a(middle, 0x01010100u, 0u));
}

// Four sums, each divided by 25, as one word. Multiplying by 2^24 / 25, rounded up, leaves the
// quotient in the top byte. __byte_perm then gathers those bytes.
__device__ unsigned four_means(const unsigned sums[4]) {
    const unsigned factor = (1 << 24) / 25 + 1;
    unsigned low = __byte_perm(sums[0] * factor, sums[1] * factor, 0x73);
    unsigned high = __byte_perm(sums[2] * factor, sums[3] * factor, 0x73);
    return __byte_perm(low, high, 0x5410);
}

// Past an edge, the nearest pixel stands in.
__device__ int clamp(int i, int size) {
    return min(max(i, 0), size - 1);
}

// One row of a patch, with one more word on each side where the picture has one.
__device__ void load_row(const unsigned char *row, int x, int width, unsigned words[]) {
    Pixels own = *(const Pixels *)(row + x);
    const unsigned *beside = (const unsigned *)(row + x);
    for (int w = 0; w < WORDS; w++)
        words[w + 1] = own.word[w];
    words[0] = x > 0 ? beside[-1] : 0;
    words[WORDS + 1] = x + 4 * WORDS < width ? beside[WORDS] : 0;
}

__global__ void blur(const unsigned char *in, unsigned char *out, int width, int height) {
    int x = (blockIdx.x * 32 + threadIdx.x) * 4 * WORDS;
    int top = (blockIdx.y * WARPS + threadIdx.y) * ROWS;
    if (x >= width || top >= height)
        return;

    // All the loads are on their way before the first is used. The loops are unrolled, so
    // these arrays are registers.
    unsigned words[ROWS + 4][WORDS + 2];
#pragma unroll
    for (int r = 0; r < ROWS + 4; r++)
        load_row(in + clamp(top + r - 2, height) * width, x, width, words[r]);

    unsigned across[ROWS + 4][4 * WORDS];
#pragma unroll
    for (int r = 0; r < ROWS + 4; r++) {
        if (x == 0) // past an edge, the nearest pixel is repeated
            words[r][0] = __byte_perm(words[r][1], 0, 0x0000);
        if (x + 4 * WORDS == width)
            words[r][WORDS + 1] = __byte_perm(words[r][WORDS], 0, 0x3333);
        for (int w = 0; w < WORDS; w++)
            sum_across(words[r][w], words[r][w + 1], words[r][w + 2], &across[r][4 * w]);
        if (r < 4)
            continue;

        // The last five rows' sums make one row of results.
        unsigned sums[4 * WORDS] = {0};
        for (int i = 0; i < 4 * WORDS; i++)
            for (int back = 0; back < 5; back++)
                sums[i] += across[r - back][i];
        Pixels means;
        for (int w = 0; w < WORDS; w++)
            means.word[w] = four_means(&sums[4 * w]);
        if (top + r - 4 < height)
            *(Pixels *)(out + (top + r - 4) * width + x) = means;
    }
}

// A wide load must start at a multiple of 16 bytes. Where 16 does not divide the width, most
// rows do not, and this slow kernel runs. A real program pads its rows, with cudaMallocPitch.
__global__ void blur_any_width(const unsigned char *in, unsigned char *out, int width,
                               int height) {
    int x = blockIdx.x * 32 + threadIdx.x;
    int y = blockIdx.y * 8 + threadIdx.y;
    if (x >= width || y >= height)
        return;
    int sum = 0;
    for (int dy = -2; dy <= 2; dy++)
        for (int dx = -2; dx <= 2; dx++)
            sum += in[clamp(y + dy, height) * width + clamp(x + dx, width)];
    out[y * width + x] = sum / 25;
}

void launch(const unsigned char *in, unsigned char *out, int width, int height,
            cudaStream_t stream) {
    if (width % sizeof(Pixels) == 0) {
        int patches_across = width / sizeof(Pixels);
        int patches_down = (height + ROWS - 1) / ROWS;
        dim3 grid((patches_across + 31) / 32, (patches_down + WARPS - 1) / WARPS);
        blur<<<grid, dim3(32, WARPS), 0, stream>>>(in, out, width, height);
    } else {
        dim3 grid((width + 31) / 32, (height + 7) / 8);
        blur_any_width<<<grid, dim3(32, 8), 0, stream>>>(in, out, width, height);
    }
}
