// petalscope rung
// place:   30
// label:   reuse buffers
// summary: keeps its GPU buffers between requests
// why:     Allocating is a trip into the driver, and freeing stalls every stream. Buffers that
//          are kept cost neither.
// restless: yes
