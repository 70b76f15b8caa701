// The figures that any lesson may use.
#pragma once

#include "app/record/figure.h"

// Time and speed
FIGURE(median_ms, "ms", "the median time of one run");
FIGURE(spread, "", "half the distance between the quartiles of the times, as a share of the median");
FIGURE(samples, "", "how many runs were timed");
FIGURE(p99_ms, "ms", "the time that 99 runs in 100 stay under");
FIGURE(kernel_ms, "ms", "the time of the kernels alone");
FIGURE(upload_ms, "ms", "the time of the copies to the GPU");
FIGURE(download_ms, "ms", "the time of the copies back from the GPU");
FIGURE(gb_per_s, "GB/s", "the useful bytes that are read and written, over the time");
FIGURE(gflop_per_s, "GFLOP/s", "floating-point operations, over the time of the arithmetic alone");
FIGURE(per_s, "/s", "requests answered in a second");
FIGURE(limit_share, "", "the speed, as a share of what this machine could do at best");
FIGURE(sweep, "", "a row for each value of one knob: that value, then what was measured at it");

// What ran, and its check
FIGURE(n_used, "", "the size that ran, which is less than was asked for where that would take too long");
FIGURE(note, "", "what a reader should know about this measurement");
FIGURE(threads, "", "the CPU threads that did the work");
FIGURE(on_gpu, "", "1 where a GPU did the work, and 0 where the CPU did");
FIGURE(tensor_instruction, "", "how our kernel used the tensor cores: wgmma on Hopper, or else mma.sync");
FIGURE(relative_error, "", "the distance from the true result, as a share of that result");
FIGURE(error_bound, "", "the largest error that passes the check");

// This machine's limits
FIGURE(copy_gb_per_s, "GB/s", "a plain copy within the GPU, counting what is read plus what is written");
FIGURE(up_gb_per_s, "GB/s", "a copy from pinned memory to the GPU");
FIGURE(down_gb_per_s, "GB/s", "a copy from the GPU to pinned memory");
FIGURE(both_gb_per_s, "GB/s", "those two copies at once, added together");

// From a traced run
FIGURE(traced_by, "", "what took the timeline: CUPTI, or CUDA events");
FIGURE(trace_missing, "", "why the timeline lacks something");
FIGURE(to_gpu_ms, "ms", "for how long data was moving to the GPU");
FIGURE(to_cpu_ms, "ms", "for how long data was moving to the CPU");
FIGURE(overlap_ms, "ms", "the time saved because copies and kernels ran at once");
FIGURE(lanes_by_kind, "", "1 where each lane of the timeline has a row for each kind of work");
FIGURE(gpu_faults, "", "page faults on the GPU");
FIGURE(cpu_faults, "", "page faults on the CPU");
FIGURE(faults, "", "the GPU's and the CPU's page faults so far, at each hundredth of the run");
FIGURE(migrated_to_gpu_bytes, "bytes", "managed memory that moved to the GPU");
FIGURE(migrated_to_cpu_bytes, "bytes", "managed memory that moved to the CPU");
FIGURE(kernel, "", "the kernel that the next three figures describe");
FIGURE(registers, "", "the registers that each thread takes");
FIGURE(shared_bytes, "bytes", "the shared memory that each block takes");
FIGURE(occupancy, "", "the threads that fit on a multiprocessor, as a share of the most that it can hold");

// Counters, over one whole run of the rung. A load, a store and an instruction are those of a whole warp.
FIGURE(counted_by, "", "what took the counters: the GPU, or the CPU runner");
FIGURE(counters_missing, "", "why the GPU's counters were not read");
FIGURE(sectors_per_request, "", "the 32-byte sectors that one warp's load or store of global memory touches");
FIGURE(load_sectors, "", "the 32-byte sectors that one warp's load from global memory touches");
FIGURE(store_sectors, "", "the 32-byte sectors that one warp's store to global memory touches");
FIGURE(bytes_per_load, "bytes", "the bytes that one warp's load brings from global memory");
FIGURE(bank_conflict_ways, "", "the turns that one warp's use of shared memory takes; 1 is no conflict");
FIGURE(load_bank_ways, "", "the turns that one warp's load from shared memory takes; 1 is no conflict");
FIGURE(store_bank_ways, "", "the turns that one warp's store to shared memory takes; 1 is no conflict");
FIGURE(active_lanes, "", "how many of a warp's 32 threads take part in a load, a store or a shuffle");
FIGURE(achieved_occupancy, "", "the warps on a multiprocessor, as a share of the most that it can hold");
FIGURE(dram_bytes, "bytes", "the bytes that were read from or written to the GPU's memory chips");
FIGURE(dram_share, "", "the traffic of the GPU's memory chips, as a share of that of a plain copy");
FIGURE(l2_bytes, "bytes", "the bytes that moved between the multiprocessors and the L2 cache");
FIGURE(l1_hit_rate, "", "the share of sectors that were found in a multiprocessor's own L1 cache");
FIGURE(l2_hit_rate, "", "the share of sectors that were found in the L2 cache");
FIGURE(host_bytes, "bytes", "the bytes that the kernel itself moved over the link; copies do not count");
FIGURE(global_loads, "", "how often a warp loaded from global memory");
FIGURE(global_stores, "", "how often a warp stored to global memory");
FIGURE(global_atomics, "", "how often a warp did an atomic operation on global memory");
FIGURE(shared_loads, "", "how often a warp loaded from shared memory");
FIGURE(shared_stores, "", "how often a warp stored to shared memory");
FIGURE(texture_loads, "", "how often a warp read through the texture unit");
FIGURE(instructions, "", "the instructions that all warps ran");
FIGURE(double_instructions, "", "the instructions in double precision that all warps ran");
FIGURE(fma_share, "", "the share of the time in which the units that multiply and add floats were busy");
FIGURE(tensor_share, "", "the share of the time in which the tensor cores were busy");
FIGURE(warps, "", "the warps that were started");
FIGURE(stall_memory, "", "the share of its time that a warp waits for global memory");
FIGURE(stall_barrier, "", "the share of its time that a warp waits at a barrier");
FIGURE(stall_shared, "", "the share of its time that a warp waits for shared memory");
