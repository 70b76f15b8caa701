// petalscope rung
// place:   40
// label:   through the host
// summary: ping-pong through a buffer on the host
// why:     The data crosses a link twice. The second copy cannot start until the first has
//          ended.
// group:   two GPUs
// gpus:    2
