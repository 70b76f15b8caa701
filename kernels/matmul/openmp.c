// petalscope rung
// place:   20
// label:   OpenMP
// summary: the rows shared among every core
// why:     The rows of C do not depend on each other. One directive shares them among the
//          cores.
// group:   CPU and directives
// ignores: ranks
