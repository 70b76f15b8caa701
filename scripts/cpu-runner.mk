# The CPU runner, and the program that its tests run. No real sanitizer may touch either, since the runner has
# hooks of the same names. To run .cu files on it:
#
#     $(BUILD)/PROGRAM: $(CPU_RUNNER) $(call cpu_objects,main.c kernel.cu)
#         $(CPU_LINK)
#
# $(CPU_RUNNER) must come first. The linker keeps the first copy of a template, and the runner's own copies are
# the ones that do not call its hooks.

cpu_objects = $(patsubst %,$(BUILD)/cpu/%.o,$(1))

CPU_RUNNER := $(call cpu_objects,$(sort $(wildcard kernels/cpu_runner/*.cpp)))
CPU_COMPILER := scripts/compile-for-cpu $(addprefix kernels/cpu_runner/,rewrite.pl tokens.pl)
CPU_FLAGS := -DON_CPU_RUNNER -Ikernels/cpu_runner/half_storage $(INCLUDES) $(WARNINGS)
CPU_C_FLAGS := $(filter-out $(SANITIZERS),$(C_FLAGS))
CPU_LIBS := $(shell pkg-config --libs libdw jansson gio-2.0 zlib) -lgomp -lm -ldl -lpthread $(LDFLAGS)
CPU_LINK = @echo "link $@" && $(CXX) -o $@ $(filter %.o %.a,$^) -Wl,--as-needed $(CPU_LIBS)

$(BUILD)/cpu/%.cpp.o: %.cpp $(BUILD)/cpu-flags
	@echo "c++  $<"
	@mkdir -p $(@D)
	@$(CXX) -std=c++17 -O2 -g1 $(CPU_FLAGS) -MMD -MP -c -o $@ $<

$(BUILD)/cpu/%.c.o: %.c $(BUILD)/cpu-flags
	@echo "cc   $<"
	@mkdir -p $(@D)
	@$(CC) $(CPU_C_FLAGS) $(NO_OFFLOAD) -MMD -MP -c -o $@ $<

$(BUILD)/cpu/%.cu.o: %.cu $(CPU_COMPILER) $(BUILD)/cpu-flags
	@echo "cpu  $<"
	@mkdir -p $(@D)
	@CXX='$(CXX)' scripts/compile-for-cpu $< $@ $(CPU_FLAGS) -MMD -MP

$(BUILD)/cpu/rungs/%.cu.o: $(BUILD)/rungs/%.cu $(CPU_COMPILER) $(BUILD)/cpu-flags
	@echo "cpu  $*.cu"
	@mkdir -p $(@D)
	@CXX='$(CXX)' scripts/compile-for-cpu $< $@ $(CPU_FLAGS) -MMD -MP

$(BUILD)/cpu-flags: always
	@$(call remember,$(CXX) $(CPU_FLAGS) $(CC) $(CPU_C_FLAGS))

CPU_FIXTURES := $(wildcard tests/cpu_runner/*.cu tests/cpu_runner/*.c) $(addprefix kernels/device/,device.cu memory.cu resources.cu) \
	$(wildcard kernels/attention/problem/*.cu) kernels/tensor_cores/on_cpu_runner.cu kernels/trace/on_cpu_runner.cu app/record/mode.c \
	$(addprefix base/,error.c format.c host.c log.c)

$(BUILD)/petalscope-cpu-fixtures: $(CPU_RUNNER) $(call cpu_objects,$(CPU_FIXTURES))
	$(CPU_LINK)

$(BUILD)/petalscope-tests: | $(if $(SANITIZE),,$(BUILD)/petalscope-cpu-fixtures)

-include $(if $(wildcard $(BUILD)/cpu),$(call find,$(BUILD)/cpu,*.d))
