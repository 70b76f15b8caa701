// petalscope rung
// place:   10
// label:   cpu
// summary: one CPU core keeps a running sum
// why:     A scan gives each place the sum of all the inputs up to it. In a loop, each addition
//          must wait for the one before.
// picture: chain

// The scan is inclusive: out[i] includes in[i]. Unsigned sums wrap round, and so stay exact.
void scan(const unsigned *in, unsigned *out, int n) {
    unsigned sum = 0;
    for (int i = 0; i < n; i++) {
        sum += in[i];
        out[i] = sum;
    }
}
