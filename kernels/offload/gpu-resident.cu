// petalscope rung
// place:   50
// label:   kernel alone
// summary: the data stays on the GPU, so nothing is copied
// why:     Data that stays on the GPU costs only a launch. That is why programs move whole
//          pipelines there.
