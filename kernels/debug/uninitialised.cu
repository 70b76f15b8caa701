// petalscope rung
// place:   20
// label:   uninitialised
// summary: a wrong index leaves most of an array unwritten
// why:     threadIdx.x starts at 0 in every block, so all four blocks write the first quarter,
//          and none the rest.
// program: debug
// tool:    initcheck
// finds:   finds reads of descriptors that nothing wrote
// lines:   kernels/debug/bugs.cu 10-18
// fix:     kernels/debug/bugs.cu 58-66

// The kernel is in bugs.cu, since the recorded reports name lines of that file.
