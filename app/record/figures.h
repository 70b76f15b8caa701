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
FIGURE(n_used, "", "the size that ran, which is less than n where n would take too long");
FIGURE(note, "", "what a reader should know about this measurement");
FIGURE(threads, "", "the CPU threads that did the work");
FIGURE(on_gpu, "", "1 where a GPU did the work, and 0 where the CPU did");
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
