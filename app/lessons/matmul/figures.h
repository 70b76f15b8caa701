// Matrix multiply's own figures.
#pragma once

#include "app/record/figures.h"

FIGURE(end_to_end_gflop_per_s, "GFLOP/s",
       "floating-point operations, over the time that includes copies and messages");
FIGURE(ladder_gflop_per_s, "GFLOP/s",
       "the speed on the ladder: end to end for MPI, and else the multiplying alone");
FIGURE(warp_entries, "",
       "the entry of A, of B and of C that each thread of a warp touches first, where n is 128");
FIGURE(fp32_gflop_per_s, "GFLOP/s", "what this GPU's ordinary cores do at best");
FIGURE(tf32_gflop_per_s, "GFLOP/s", "what its tensor cores do at best in TF32");
FIGURE(fp16_gflop_per_s, "GFLOP/s", "what its tensor cores do at best in FP16");
FIGURE(error_of_sums, "",
       "the relative error against the product of the inputs as they were rounded to FP16");
FIGURE(one_pass_gflop_per_s, "GFLOP/s", "the speed of cuBLAS where it may cut the floats to TF32");
FIGURE(one_pass_error, "", "its relative error then");
FIGURE(l1_gb_per_s, "GB/s", "what its L1 caches deliver at best");
FIGURE(order, "", "when each tile of C finished: 0 for the first, 1 for the last");
FIGURE(tile_rows, "", "the rows of C that one block writes");
FIGURE(tile_columns, "", "the columns of C that one block writes");
FIGURE(ran_on, "", "the processors that multiplied");
