// petalscope rung
// place:   40
// label:   draw on demand
// summary: the window draws only new results
// why:     A window that redraws without pause takes turns on the same GPU. Drawing only what
//          is new gives that time back.
