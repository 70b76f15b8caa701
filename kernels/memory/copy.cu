// petalscope rung
// place:   10
// label:   coalesced
// summary: neighbouring threads read neighbouring floats
// why:     Memory is served in sectors of 32 bytes. A warp that reads 32 neighbouring floats
//          uses all of four.
// group:   copies
// ignores: stride offset
