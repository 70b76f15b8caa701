// petalscope rung
// place:   40
// label:   fixed
// summary: all three mended, under all three tools
// why:     Each tool looks for one kind of bug, so only a clean run under all three counts.
// program: debug
// tool:    all three tools
// finds:   find nothing in the mended kernels
// lines:   kernels/debug/bugs.cu 85-97

// The kernel is in bugs.cu, since the recorded reports name lines of that file.
