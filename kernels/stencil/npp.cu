// petalscope rung
// place:   70
// label:   npp
// summary: NVIDIA's library for pictures, for comparison
// why:     NPP's box filter takes a window of any size. It rounds down as we do, and repeats
//          the edge pixels only if asked to.
// counter: instructions global_loads dram_share
// needs:   library
// adapter: npp
// picture: library

// This function is in <nppi.h>, and links with -lnppif -lnppc. Its context is a struct that
// holds the stream and some of the GPU's properties.
//
// The plain nppiFilterBox knows no edges: it reads two pixels past them, which must exist.
// This one repeats the nearest pixel there, as our kernels do.
void launch(const unsigned char *in, unsigned char *out, int width, int height,
            NppStreamContext context) {
    NppiSize size = {width, height};
    NppiPoint corner = {0, 0};
    NppiSize window = {5, 5};
    NppiPoint middle = {2, 2};
    nppiFilterBoxBorder_8u_C1R_Ctx(in, width, size, corner, out, width, size, window, middle,
                                   NPP_BORDER_REPLICATE, context);
}
