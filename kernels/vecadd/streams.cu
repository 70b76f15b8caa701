// petalscope rung
// place:   50
// label:   several streams
// summary: chunks on several streams, so that the three overlap
// why:     The two copy engines and the cores can all work at once. Chunks on separate streams
//          let them.
// group:   explicit copies
