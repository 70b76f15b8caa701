// petalscope rung
// place:   50
// label:   direct
// summary: ping-pong with cudaMemcpyDefault, GPU to GPU
// why:     Every pointer says which device it is on. With peer access, one copy goes straight
//          across.
// group:   two GPUs
// gpus:    2
