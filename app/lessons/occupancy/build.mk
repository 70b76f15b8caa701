# The CPU runner has no multiprocessors to watch.
CPU_PROBLEMS := $(filter-out kernels/occupancy/problem/watch_blocks.cu,$(CPU_PROBLEMS))
