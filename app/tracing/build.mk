# The tracer goes into other programs, so it has no CUDA runtime and no GLib, and is compiled as plain C++.
INJECTED := $(wildcard kernels/trace/injected/*.cu)
SOURCES := $(filter-out $(INJECTED),$(SOURCES))
TOOLKIT_INCLUDES := $(addprefix -idirafter ,$(wildcard $(addprefix $(TOOLKIT)/,include targets/*/include extras/CUPTI/include)))
HAS_CUPTI := $(and $(HOST_COMPILER),$(shell echo '_Static_assert(sizeof(CUpti_ActivityKernel9), "");' | \
	$(CC) -fsyntax-only $(TOOLKIT_INCLUDES) -include cupti.h -x c - 2>/dev/null && echo yes))
HELPERS += $(if $(SANITIZE),,$(if $(HAS_CUPTI),tracer.so))

$(BUILD)/petalscope-tracer.so: $(INJECTED) kernels/device/toolkit.cu base/error.c $(BUILD)/nvcc-flags \
		$(wildcard kernels/trace/injected/*.h) kernels/trace/raw_event.h
	@echo "link $@"
	@$(HOST_COMPILER) -std=gnu++17 -O2 -shared -fPIC -fvisibility=hidden -Wl,-z,nodelete $(WARNINGS) $(CUDA_INCLUDES) \
		$(TOOLKIT_INCLUDES) -x c++ $(filter %.cu %.c,$^) -o $@ -ldl -lpthread $(LDFLAGS)

# The program that the tests trace. nvcc links CUDA's runtime into it statically.
$(BUILD)/petalscope-traced-fixtures: tests/traced/program.cu $(BUILD)/nvcc-flags
	@echo "nvcc $<"
	@$(NVCC) $(NVCC_FLAGS) -o $@ $< -ldl

$(BUILD)/petalscope-tests: | $(if $(filter tracer.so,$(HELPERS)),$(BUILD)/petalscope-traced-fixtures)
