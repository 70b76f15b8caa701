# The CPU runner has no libraries.
CPU_PROBLEMS := $(filter-out kernels/stencil/problem/npp_library.cu,$(CPU_PROBLEMS))
