// petalscope rung
// place:   10
// label:   CPU
// summary: threads and vector instructions
// why:     Each stage is cut into bands that the cores share. The inner loops take 32 pixels or
//          descriptors at a time.
