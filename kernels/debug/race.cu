// petalscope rung
// place:   30
// label:   race
// summary: a barrier is missing
// why:     Warps run in any order, so one may read a cell before another writes it. A barrier
//          makes the whole block wait.
// program: debug
// tool:    racecheck
// finds:   finds a read that races with a write
// lines:   kernels/debug/bugs.cu 41-52
// fix:     kernels/debug/bugs.cu 85-97

// The kernel is in bugs.cu, since the recorded reports name lines of that file.
