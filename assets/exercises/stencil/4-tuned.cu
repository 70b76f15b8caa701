// petalscope: stencil block=32x4 tile=128x32
// A thread blurs 4 x 8 pixels in its registers. It loads four at a time where the row's length allows.
__device__ unsigned load_four(const unsigned char *row, int x, int width) {
    if (width % 4 == 0) {
        unsigned nearest = *(const unsigned *)(row + min(max(x, 0), width - 4));
        return __byte_perm(nearest, 0, x < 0 ? 0x0000 : x < width ? 0x3210 : 0x3333); // an edge pixel repeats
    }
    unsigned word = 0;
    for (int k = 0; k < 4; k++)
        word |= (unsigned)row[min(max(x + k, 0), width - 1)] << 8 * k;
    return word;
}

__global__ void blur(const unsigned char *in, unsigned char *out, int width, int height) {
    int x = blockIdx.x * 128 + threadIdx.x * 4, top = blockIdx.y * 32 + threadIdx.y * 8;
    if (x >= width)
        return;
    unsigned across[12][4]; // __dp4a adds up the bytes that its second word picks
#pragma unroll
    for (int r = 0; r < 12; r++) {
        const unsigned char *row = in + min(max(top + r - 2, 0), height - 1) * width;
        unsigned left = load_four(row, x - 4, width);
        unsigned middle = load_four(row, x, width);
        unsigned right = load_four(row, x + 4, width);
        across[r][0] = __dp4a(left, 0x01010000u, __dp4a(middle, 0x00010101u, 0u));
        across[r][1] = __dp4a(left, 0x01000000u, __dp4a(middle, 0x01010101u, 0u));
        across[r][2] = __dp4a(right, 0x00000001u, __dp4a(middle, 0x01010101u, 0u));
        across[r][3] = __dp4a(right, 0x00000101u, __dp4a(middle, 0x01010100u, 0u));
    }
#pragma unroll
    for (int r = 0; r < 8; r++) {
        unsigned means = 0;
        for (int k = 0; k < 4; k++) {
            unsigned sum = 0;
            for (int dy = 0; dy < 5; dy++)
                sum += across[r + dy][k];
            means |= sum / 25 << 8 * k;
        }
        if (top + r < height && width % 4 == 0)
            *(unsigned *)(out + (top + r) * width + x) = means;
        else if (top + r < height)
            for (int k = 0; k < 4 && x + k < width; k++)
                out[(top + r) * width + x + k] = means >> 8 * k;
    }
}
