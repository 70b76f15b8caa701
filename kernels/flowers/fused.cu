// petalscope rung
// place:   80
// label:   fused
// summary: tiles in shared memory, and one launch for the database
// why:     A tile is read once and finished in shared memory. One launch matches every photo,
//          so the GPU stays full.
