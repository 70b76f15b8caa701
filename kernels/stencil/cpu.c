// petalscope rung
// place:   10
// label:   cpu
// summary: one CPU core blurs pixel after pixel
// why:     A stencil makes each result from its neighbours. Here that is the mean of 5 × 5
//          pixels, which smooths the grain away.
// picture: window

// Past an edge, the nearest pixel stands in.
int clamp(int i, int size) {
    return i < 0 ? 0 : i < size ? i : size - 1;
}

// Pictures are stored row after row, with one byte for each grey pixel.
void blur(const unsigned char *in, unsigned char *out, int width, int height) {
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            int sum = 0;
            for (int dy = -2; dy <= 2; dy++)
                for (int dx = -2; dx <= 2; dx++)
                    sum += in[clamp(y + dy, height) * width + clamp(x + dx, width)];
            out[y * width + x] = sum / 25;
        }
    }
}
