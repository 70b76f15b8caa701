// petalscope rung
// place:   20
// label:   naive
// summary: allocates for each request, and does it all the plain way
// why:     Every request pays for cudaMalloc and cudaFree, and cudaFree waits for the whole
//          GPU. Every photo then costs a launch and a copy.
// restless: yes
