// petalscope rung
// place:   10
// label:   bad address
// summary: a best distance that starts at zero leaves a null pointer
// why:     No distance is less than 0, so the pointer stays NULL. Any distance is less than
//          INT_MAX, and sets it.
// faults:  yes
// program: debug
// tool:    memcheck
// finds:   finds a read through a null pointer
// lines:   kernels/debug/bugs.cu 25-35
// fix:     kernels/debug/bugs.cu 70-80

// The kernel is in bugs.cu, since the recorded reports name lines of that file.
