// petalscope rung
// place:   10
// label:   serial loop
// summary: three loops on one core
// why:     The inner loop runs along a row, so it takes vectors. But all of B is read again for
//          each row of C.
// group:   CPU and directives
// ignores: ranks
