# A student's code runs only in these helpers, which confine themselves. A sanitizer cannot live with the CPU runner.
SOURCES := $(filter-out kernels/exercises/user_kernel.cu,$(SOURCES))
HAS_NVRTC := $(and $(HOST_COMPILER),$(shell $(NVCC) -ccbin $(HOST_COMPILER) -E -x c++ -include nvrtc.h /dev/null >/dev/null 2>&1 && echo yes))
HELPERS += $(if $(SANITIZE),,homework $(if $(HAS_NVRTC),homework-gpu))
HOMEWORK_HELPER := $(addprefix app/homework/programs/,helper.c sandbox.c)
SECCOMP := $(shell pkg-config --libs libseccomp)

# The kernel is loaded while it runs, and finds the runner's functions in it.
$(BUILD)/petalscope-homework: $(CPU_RUNNER) $(call cpu_objects,$(HOMEWORK_HELPER) kernels/exercises/exercise.c \
		$(addprefix app/homework/programs/,runner_main.c runner_trials.c) \
		$(addprefix base/,cancel.c child.c error.c file.c format.c host.c interrupt.c log.c rows.c))
	$(CPU_LINK) -rdynamic $(SECCOMP) -Wl,--no-as-needed -lm

$(BUILD)/petalscope-homework-gpu: $(call objects,$(HOMEWORK_HELPER) app/homework/programs/gpu_main.c \
		kernels/exercises/user_kernel.cu) $(ARCHIVE)
	@echo "link $@"
	@$(LINK) -o $@ $^ $(HELPER_LIBS) $(SECCOMP)

# What compiles a student's file goes beside the helpers, in the folders that it has here.
RUNNER_FILES := scripts/compile-homework $(CPU_COMPILER) $(wildcard kernels/exercises/compile/*) \
	$(call find,kernels/cpu_runner/include,*.h)
$(BUILD)/petalscope-homework: | $(addprefix $(BUILD)/runner/,$(RUNNER_FILES))
$(BUILD)/runner/%: %
	@mkdir -p $(@D)
	@cp $< $@

$(call objects,app/homework/examples.c): $(BUILD)/exercise-files.txt
$(call objects,app/homework/examples.c): private C_FLAGS += -Wa,-I$(BUILD)
$(BUILD)/exercise-files.txt: always
	@$(call gather,for file in $(sort $(wildcard assets/exercises/*/*.cu)); do printf '\f%s\n' $$file; cat $$file; done)
