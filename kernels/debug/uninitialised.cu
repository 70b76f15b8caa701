// petalscope rung
// place:   20
// label:   uninitialised
// summary: a wrong index leaves descriptors unwritten
// why:     Every block writes the same first quarter. initcheck reports the reads of the rest.
// program: debug
// tool:    initcheck
// finds:   finds reads of descriptors that nothing wrote
// lines:   kernels/debug/bugs.cu 10-18
// fix:     kernels/debug/bugs.cu 58-66

// The kernel is in bugs.cu, since the recorded reports name lines of that file.
