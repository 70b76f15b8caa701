// petalscope rung
// place:   40
// label:   OpenACC
// summary: the plain loops, offloaded by two directives
// why:     The directives say what to copy and what runs in parallel. The compiler writes the
//          kernel, with no tiling.
// group:   CPU and directives
// ignores: ranks
// needs:   openacc
