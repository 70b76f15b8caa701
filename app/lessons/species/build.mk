# A whole forward pass is far too slow for the CPU runner. A fixture takes its plain kernels through it instead.
CPU_RUNGS := $(filter-out kernels/species/%,$(CPU_RUNGS))
CPU_PROBLEMS := $(filter-out kernels/species/%,$(CPU_PROBLEMS))
