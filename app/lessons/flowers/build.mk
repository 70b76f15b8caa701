# The service has no Problem for petalscope-cpu to run. A fixture takes its GPU rungs through the CPU runner instead.
FLOWER_GPU_RUNGS := $(filter kernels/flowers/%,$(CPU_RUNGS))
CPU_RUNGS := $(filter-out kernels/flowers/%,$(CPU_RUNGS))
CPU_PROBLEMS := $(filter-out kernels/flowers/%,$(CPU_PROBLEMS))

$(BUILD)/petalscope-cpu-fixtures: $(call cpu_objects,$(addprefix rungs/,$(FLOWER_GPU_RUNGS)) \
	$(wildcard kernels/flowers/problem/gpu/*.cu) kernels/flowers/problem/plan.c kernels/device/graph.cu kernels/rungs/problem.c base/host.c)
