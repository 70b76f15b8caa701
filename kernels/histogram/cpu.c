// petalscope rung
// place:   10
// label:   cpu
// summary: one CPU core counts byte after byte
// why:     A histogram has a bin for each of the 256 values of a byte. One core adds 1 to the
//          bin of each byte in turn.
// picture: bins

void count(const unsigned char *in, unsigned *bins, int n) {
    for (int bin = 0; bin < 256; bin++)
        bins[bin] = 0;
    for (int i = 0; i < n; i++)
        bins[in[i]]++;
}
