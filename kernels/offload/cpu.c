// petalscope rung
// place:   10
// label:   plain C
// summary: one core, with vector instructions
// why:     The data is already where it is needed. A small array does not even leave the cache.
// ignores: fast-math
