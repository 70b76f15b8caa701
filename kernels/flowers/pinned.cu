// petalscope rung
// place:   70
// label:   pinned
// summary: asynchronous copies from pinned memory
// why:     The GPU reads pinned memory by itself, with no staging copy. The host no longer
//          waits for each small copy.
