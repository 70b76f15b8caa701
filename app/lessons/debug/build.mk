# The planted bugs are in a program of their own, so that a fault ruins only that one's CUDA context.
SOURCES := $(filter-out kernels/debug/%,$(SOURCES))
HELPERS += $(if $(HOST_COMPILER),debug)

$(BUILD)/petalscope-debug: $(call objects,app/lessons/debug/programs/debug_main.c kernels/debug/bugs.cu) $(ARCHIVE)
	@echo "link $@"
	@$(LINK) -o $@ $^ $(HELPER_LIBS)

# The bugs keep their variables for cuda-gdb.
$(call objects,kernels/debug/bugs.cu): private NVCC_FLAGS := $(filter-out -lineinfo,$(NVCC_FLAGS)) -G
