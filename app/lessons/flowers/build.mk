# The service has no Problem for petalscope-cpu to run. A fixture takes its GPU rungs through the CPU runner instead.
FLOWER_GPU_RUNGS := $(filter kernels/flowers/%,$(CPU_RUNGS))
CPU_RUNGS := $(filter-out kernels/flowers/%,$(CPU_RUNGS))
CPU_PROBLEMS := $(filter-out kernels/flowers/%,$(CPU_PROBLEMS))

$(BUILD)/petalscope-cpu-fixtures: $(call cpu_objects,$(addprefix rungs/,$(FLOWER_GPU_RUNGS)) \
	$(wildcard kernels/flowers/problem/gpu/*.cu) kernels/flowers/problem/plan.c kernels/device/graph.cu kernels/device/resources.cu \
	kernels/rungs/problem.c base/host.c base/cancel.c base/interrupt.c)

# All that decides what the cache holds of a decoded photo. The CPU describes it, even where there is a GPU.
FEATURE_FILES := $(shell find kernels/flowers/problem -type f -not -path '*/gpu/*' -not -name '.*' | sort) base/portable.h \
	$(addprefix app/lessons/flowers/,folder_photo.c database.h)
$(BUILD)/features-version.h: $(BUILD)/c-flags always
	@$(call version_header,FEATURES_VERSION,$(FEATURE_FILES))
$(call objects,app/lessons/flowers/folder_photo.c) tidy/app/lessons/flowers/folder_photo.c: $(BUILD)/features-version.h

# Likewise for a photo's embedding. The model's own checksum is added when the program runs.
$(BUILD)/embeddings-version.h: $(BUILD)/c-flags always
	@$(call version_header,EMBEDDINGS_VERSION,$(sort $(wildcard kernels/network/*.[ch] kernels/species/*.c* kernels/species/*/* \
		kernels/tensor_cores/*)))
$(call objects,app/lessons/flowers/naming/namer.c) tidy/app/lessons/flowers/naming/namer.c: $(BUILD)/embeddings-version.h
