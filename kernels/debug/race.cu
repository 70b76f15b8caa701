// petalscope rung
// place:   30
// label:   race
// summary: a barrier is missing
// why:     A thread reads cells that other warps may not have written yet. It often works, and
//          racecheck reports it all the same.
// program: debug
// tool:    racecheck
// finds:   finds a read that races with a write
// lines:   kernels/debug/bugs.cu 41-52
// fix:     kernels/debug/bugs.cu 85-97

// The kernel is in bugs.cu, since the recorded reports name lines of that file.
