// petalscope rung
// place:   60
// label:   coalesced
// summary: a warp along a row
// why:     A warp's threads now share one row of A. Their loads from B lie side by side.
// group:   CUDA
// ignores: ranks
