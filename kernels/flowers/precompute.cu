// petalscope rung
// place:   60
// label:   precompute
// summary: each pixel becomes luminance once
// why:     Each pixel is in 25 windows, and was converted for each. Now it is converted once
//          and read as one byte.
