// petalscope rung
// place:   20
// label:   threaded C
// summary: every core, through OpenMP
// why:     Waking the threads has a fixed cost. Beyond that they gain, until memory is the
//          limit.
// ignores: fast-math
