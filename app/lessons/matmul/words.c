// The terms of this lesson that the common glossary lacks.
#include "app/lessons/matmul/matmul.h"

const Word matmul_words[] = {
    {"entry", "One number of a matrix. An entry of C is a row of A times a column of B.", "entry|entries"},
    {"product", "One value of A times one of B. Each entry of C is the sum of n products."},
    {"core", "One of a processor's units that do arithmetic, each at the same time as the others."},
    {"directive", "A #pragma line, which tells the compiler how it may run the ordinary code below it."},
    {"OpenMP", "Directives that share a loop among the CPU's cores."},
    {"OpenACC", "Directives that move a loop, and its data, to the GPU."},
    {"BLAS", "The standard functions for matrices. OpenBLAS has them for the CPU, and cuBLAS for the GPU.",
     "(open|cu)?blas"},
    {"coarsened", "Each thread does the work of several, so that it can use a value more than once."},
    {"buffer", "Room that holds data on its way. With two, one can fill while the other is in use."},
    {"tensor core",
     "A unit that multiplies two small matrices in one instruction, with fewer bits than a float."},
    {"MPI", "The standard library for programs that run as several processes and send each other messages."},
    {"rank", "One process of an MPI program. It has its own memory, and may be on another computer."},
    {"ring", "Ranks in a circle: each sends to one neighbour, and receives from the other."},
    {"roof", "A speed that the hardware cannot pass. A chart of these limits is a roofline.",
     "roofs?|roofline"},
    {"relative error", "How far the result is from the true one, as a share of it. 6e-7 is 0.0000006."},
    {0},
};
