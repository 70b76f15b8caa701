# The rules. The Makefile runs them once the packages are there, since the probes run as they are read.

probe = $(shell CC='$(CC)' CFLAGS='$(CFLAGS)' LDFLAGS='$(LDFLAGS)' MPICC='$(MPICC)' scripts/probe $(1))
# $(call optional,PROBE,PART,WHAT) is the probe's answer. Where there is none, it says that WHAT is left out.
optional = $(or $(call probe,$(1)),$(shell CC='$(CC)' scripts/packages left-out $(2) '$(3)'))

LIBRARIES := glew gl x11 pangocairo gio-2.0 jansson zlib libjpeg libexif libwebp libwebpdemux libtiff-4
STB := $(call probe,library stb)
HEIF := $(call optional,library libheif,libheif,HEIC and AVIF photos)
AVIF := $(call optional,library libavif,libavif,AVIF sequences)
PIXBUF := $(call optional,library gdk-pixbuf-2.0,gdk-pixbuf-2.0,run-length and OS/2 BMP)
ACC_FLAGS := $(call optional,openacc,openacc,OpenACC)
override MPICC := $(call optional,mpicc,mpi,MPI)
# libheif is opened when it is needed, not linked.
LIBRARY_FLAGS := $(shell pkg-config --cflags --libs $(LIBRARIES)) $(call probe,library glut) $(STB) $(AVIF) $(PIXBUF) \
	$(filter -I%,$(HEIF))
# An Open MPI that is off the PATH is off the loader's path too, so the programs are told where it is.
MPI_FOLDER := $(if $(filter-out $(shell command -v mpicc),$(MPICC)),$(dir $(MPICC)))
FEATURES := $(if $(HEIF),-DHAVE_LIBHEIF) $(if $(AVIF),-DHAVE_LIBAVIF) $(if $(PIXBUF),-DHAVE_GDK_PIXBUF) \
	-DMPIRUN=\"$(MPI_FOLDER)mpirun\"

$(if $(NVCC),$(if $(shell command -v $(NVCC)),,$(error NVCC=$(NVCC) names no program)))
override NVCC := $(if $(filter no,$(CUDA)),,$(shell scripts/cuda nvcc))

WARNINGS := -Wall -Wextra -Wshadow -Wno-missing-field-initializers $(if $(WERROR),-Werror)
SANITIZERS := $(if $(SANITIZE),-fsanitize=$(SANITIZE) -fno-sanitize-recover=all -fno-omit-frame-pointer)
INCLUDES := -I. -I$(BUILD) $(patsubst -I%,-isystem %,$(filter -I% -D% -pthread,$(LIBRARY_FLAGS)))
C_FLAGS := -std=gnu11 -D_GNU_SOURCE -DPETALSCOPE_VERSION=\"$(VERSION)\" $(FEATURES) $(INCLUDES) $(WARNINGS) \
	$(if $(SANITIZE),-O2,-O3) -g -fno-math-errno -fopenmp $(SANITIZERS) $(CFLAGS)
# clang only builds the fuzzer, which runs no OpenMP loop.
NO_OFFLOAD := $(if $(findstring clang,$(CC)),-fno-openmp -Wno-unused-parameter,-foffload=disable)
LIBS := $(filter -L% -l% -Wl%,$(LIBRARY_FLAGS)) -lgomp -lm -ldl -lpthread $(LDFLAGS)

FOLDERS := base app ui kernels
find = $(sort $(shell find $(1) -name '$(2)'))
LESSONS := $(notdir $(wildcard app/lessons/*))
ALL_RUNGS := $(shell scripts/rung all)
# A lesson's programs/ folder holds programs of their own, which its build.mk links.
PROGRAM_SOURCES := $(wildcard app/*/programs/*.c app/lessons/*/programs/*.c)
C_SOURCES := $(filter-out app/cli/main.c kernels/no_cuda.c kernels/cpu_runner/% $(PROGRAM_SOURCES) $(ALL_RUNGS),$(call find,$(FOLDERS),*.c))
CUDA_SOURCES := $(filter-out kernels/cpu_runner/% %/on_cpu_runner.cu $(ALL_RUNGS),$(call find,kernels,*.cu))
RUNGS := $(shell scripts/rung list)
PROPERTY_SOURCES := $(wildcard tests/parsers/*_properties.c)
TEST_SOURCES := $(wildcard tests/*.c tests/support/*.c) $(PROPERTY_SOURCES)
FAULT_SOURCES := $(wildcard tests/faulty/*.c) $(if $(filter thread,$(SANITIZE)),tests/sanitized/glib_ordering.c)

ifneq ($(NVCC),)
HOST_COMPILER := $(shell scripts/cuda host-compiler $(NVCC))
endif
ifneq ($(HOST_COMPILER),)
TOOLKIT := $(abspath $(dir $(realpath $(NVCC)))..)
C_FLAGS += -DTOOLKIT_HOME=\"$(TOOLKIT)\"
CUDA_FLAGS := -ccbin $(HOST_COMPILER) $(shell scripts/cuda architectures $(NVCC) $(CUDA_ARCH))
CUDA_INCLUDES := -I. $(patsubst -I%,-isystem %,$(shell pkg-config --cflags-only-I glib-2.0)) \
	-isystem $(TOOLKIT)/extras/CUPTI/include -DTOOLKIT_HOME=\"$(TOOLKIT)\"
NVCC_FLAGS := $(CUDA_FLAGS) -std=c++17 -O3 -lineinfo $(CUDA_INCLUDES) -Xcompiler -Wall,-Wextra,-Wno-missing-field-initializers \
	$(if $(WERROR),-Werror all-warnings -Xcompiler -Werror) $(if $(filter address,$(SANITIZE)),-g -Xcompiler -fsanitize=address)
SOURCES := $(C_SOURCES) $(CUDA_SOURCES) $(RUNGS)
FAULT_SOURCES += $(wildcard tests/faulty/*.cu)
TEST_SOURCES += $(wildcard tests/gpu/*.cu)
# kernels/trace/calls.cu says why these are wrapped.
TRACED_CALLS := $(addprefix -Xlinker --wrap=,cudaLaunchKernel __cudaLaunchKernel cudaMemcpyAsync)
LINK := $(NVCC) $(CUDA_FLAGS) $(TRACED_CALLS) --no-device-link -forward-unknown-to-host-compiler $(if $(filter address,$(SANITIZE)),-Xcompiler -fsanitize=address)
else
SOURCES := $(C_SOURCES) kernels/no_cuda.c $(filter %.c,$(RUNGS))
LINK := $(CC) $(SANITIZERS)
endif

SOURCES += $(if $(SANITIZE),tests/sanitized/keep_libraries.c)
SOURCES += $(if $(filter -lstb,$(STB)),,stb)

# With PLAIN_LOOPS, a sanitized build takes these as a plain build makes them. scripts/sanitize says why.
HOT_LOOPS := $(if $(PLAIN_LOOPS),$(filter %.c,$(RUNGS)) $(filter-out kernels/rungs/%,$(filter kernels/%,$(C_SOURCES))) base/picture.c)
objects = $(foreach source,$(1),$(BUILD)/$(if $(filter $(source),$(HOT_LOOPS)),plain,objects)/$(if $(filter $(source),$(ALL_RUNGS)),rungs/)$(source).o)
WRAPS := $(shell sed -n 's/^WRAP[^,]*, \(\w*\),.*/-Xlinker --wrap=\1/p' $(FAULT_SOURCES))

# The helper programs take what they need from this archive. That holds no GL or drawing code, so they suit a cluster.
ARCHIVE := $(BUILD)/parts.a
HELPER_LIBS := -Xlinker --as-needed $(shell pkg-config --libs gio-2.0 jansson zlib) -lgomp -lm -ldl -lpthread $(LDFLAGS)

# Each lesson's build.mk adds its programs to HELPERS, and may take its own files out of SOURCES, CPU_RUNGS and CPU_PROBLEMS.
.PHONY: programs
programs:
include scripts/cpu-runner.mk
# petalscope-cpu holds every GPU rung that needs no library and no tensor cores, with its lesson's problem.
CPU_RUNGS := $(filter %.cu,$(filter-out $(shell grep -lE '^// needs: .*(library|tensor-cores)' $(ALL_RUNGS)),$(RUNGS)))
CPU_PROBLEMS := $(wildcard kernels/*/problem/*.c kernels/*/problem/*.cu)
HELPERS := $(if $(SANITIZE),,cpu)
include $(wildcard app/*/build.mk app/lessons/*/build.mk)
programs: $(BUILD)/petalscope $(if $(filter thread,$(SANITIZE)),,$(addprefix $(BUILD)/petalscope-,$(HELPERS)))

$(ARCHIVE): $(call objects,$(SOURCES))
	@rm -f $@ && ar rcsT $@ $^

$(BUILD)/petalscope-cpu: $(CPU_RUNNER) $(call cpu_objects,$(addprefix rungs/,$(CPU_RUNGS)) $(CPU_PROBLEMS) \
		app/measure/programs/cpu_main.c app/record/mode.c app/record/rung_file.c kernels/rungs/problem.c kernels/rungs/timing.cu \
		kernels/numbers/numbers.c $(wildcard kernels/painter/*.c) \
		$(addprefix kernels/device/,device.cu memory.cu resources.cu) kernels/trace/on_cpu_runner.cu \
		kernels/tensor_cores/on_cpu_runner.cu \
		$(addprefix base/,error.c format.c host.c log.c))
	$(CPU_LINK)

$(BUILD)/petalscope: $(call objects,app/cli/main.c $(SOURCES)) $(BUILD)/link-flags
	@echo "link $@"
	@$(LINK) -o $@ $(filter %.o,$^) $(LIBS)
	@$(if $(HOST_COMPILER)$(filter no,$(CUDA)),,scripts/cuda explain-absence)

$(BUILD)/petalscope-tests: $(call objects,$(TEST_SOURCES) $(FAULT_SOURCES) $(SOURCES)) $(BUILD)/link-flags
	@echo "link $@"
	@$(LINK) -o $@ $(filter %.o,$^) $(WRAPS) $(LIBS) -lcmocka

$(BUILD)/petalscope-faulty: $(call objects,app/cli/main.c $(FAULT_SOURCES) $(SOURCES)) $(BUILD)/link-flags
	@echo "link $@"
	@$(LINK) -o $@ $(filter %.o,$^) $(WRAPS) $(LIBS)

$(BUILD)/petalscope-fuzz: $(call objects,tests/parsers/fuzz_main.c $(PROPERTY_SOURCES) $(SOURCES))
	@echo "link $@"
	@$(LINK) -fsanitize=fuzzer -o $@ $^ $(LIBS)

$(BUILD)/objects/%.c.o: %.c $(BUILD)/c-flags
	@echo "cc   $<"
	@mkdir -p $(@D)
	@$(CC) $(C_FLAGS) $(NO_OFFLOAD) -MMD -MP -c -o $@ $<

$(BUILD)/plain/%.c.o: %.c $(BUILD)/c-flags
	@echo "cc   $<"
	@mkdir -p $(@D)
	@$(CC) $(filter-out $(SANITIZERS),$(C_FLAGS)) $(NO_OFFLOAD) -O3 $(if $(filter thread,$(SANITIZE)),-D__SANITIZE_THREAD__) \
		-MMD -MP -c -o $@ $<

# Where stb is not a library, its headers hold its code. That code is not ours, so its warnings are left out.
$(call objects,stb): $(BUILD)/c-flags
	@echo "cc   stb"
	@mkdir -p $(@D)
	@printf '#include <stb_image.h>\n#include <stb_image_write.h>\n' | \
		$(CC) -O2 -w $(STB) $(CFLAGS) -DSTB_IMAGE_IMPLEMENTATION -DSTB_IMAGE_WRITE_IMPLEMENTATION -x c -c -o $@ -

# wgmma exists only in Hopper's own code, sm_90a. That takes one more pass of the compiler, so only these get it.
USING_WGMMA := kernels/tensor_cores/host.cu $(shell grep -rl --include='*.cu' '^.include "kernels/tensor_cores/wgmma' kernels)
ifneq ($(HOST_COMPILER),)
$(call objects,$(USING_WGMMA)): private NVCC_FLAGS := $(shell scripts/cuda for-wgmma $(NVCC) $(CUDA_FLAGS)) \
	$(filter-out $(CUDA_FLAGS),$(NVCC_FLAGS))
endif

$(BUILD)/objects/%.cu.o: %.cu $(BUILD)/nvcc-flags
	@echo "nvcc $<"
	@mkdir -p $(@D)
	@$(NVCC) $(NVCC_FLAGS) -MMD -MP -c -o $@ $<

# A rung is compiled through a wrapper, which includes its lesson's adapter. The adapter includes the rung's file in a
# namespace, once for each type, so a rung for the CPU is compiled as C++ too.
CPU_RUNG_FLAGS = -x c++ -std=gnu++17 -fno-exceptions -Drestrict=__restrict__ $(filter-out -std=gnu11,$(C_FLAGS)) $(NO_OFFLOAD)
.PRECIOUS: $(BUILD)/rungs/%
$(BUILD)/rungs/%: % scripts/rung
	@mkdir -p $(@D)
	@scripts/rung wrapper $< >$@.part && mv $@.part $@

$(BUILD)/objects/rungs/%.cu.o: $(BUILD)/rungs/%.cu $(BUILD)/nvcc-flags
	@echo "nvcc $*.cu"
	@mkdir -p $(@D)
	@$(NVCC) $(NVCC_FLAGS) -MMD -MP -c -o $@ $<

$(BUILD)/objects/rungs/%.c.o: $(BUILD)/rungs/%.c $(BUILD)/c-flags
	@echo "cc   $*.c"
	@mkdir -p $(@D)
	@$(CC) $(CPU_RUNG_FLAGS) -MMD -MP -c -o $@ $<

$(BUILD)/plain/rungs/%.c.o: $(BUILD)/rungs/%.c $(BUILD)/c-flags
	@echo "cc   $*.c"
	@mkdir -p $(@D)
	@$(CC) $(filter-out $(SANITIZERS),$(CPU_RUNG_FLAGS)) -O3 $(if $(filter thread,$(SANITIZE)),-D__SANITIZE_THREAD__) -MMD -MP -c -o $@ $<

# What EMBED_FILE builds in.
$(call objects,ui/window/compositor.c): $(wildcard shaders/*)
$(call objects,app/present/tour/open.c): $(wildcard assets/tours/*)
$(call objects,app/present/export/page/page.c): $(addprefix app/present/export/page/page.,html css js)
$(call objects,app/record/builtin.c): $(BUILD)/recordings.json.gz
$(call objects,app/record/rung_file.c) $(call cpu_objects,app/record/rung_file.c): $(BUILD)/lesson-files.txt
$(call objects,app/record/builtin.c app/record/rung_file.c): private C_FLAGS += -Wa,-I$(BUILD)
$(call cpu_objects,app/record/rung_file.c): private CPU_C_FLAGS += -Wa,-I$(BUILD)
$(call objects,app/record/figure.c) tidy/app/record/figure.c: $(BUILD)/all-figures.h

# These are gathered on every run, since a file may also have gone. Each is replaced only if it has changed.
gather = mkdir -p $(@D); { $(1); } >$@.part; cmp -s $@.part $@ && rm $@.part || mv $@.part $@
$(BUILD)/recordings.json.gz: always
	@$(call gather,cat $(sort $(wildcard assets/recordings/*.json.gz)))
SHOWN_FOLDERS := $(wildcard $(addprefix kernels/,$(LESSONS))) kernels/numbers kernels/tensor_cores kernels/network/weights.h kernels/device/block.cuh
$(BUILD)/lesson-files.txt: always
	@$(call gather,for file in $(filter %.c %.h %.cu %.cuh %.hpp,$(call find,$(SHOWN_FOLDERS),*)); \
		do printf '\f%s\n' $$file; sed '1s/^\xef\xbb\xbf//; s/\r$$//' $$file; done)
$(BUILD)/all-figures.h: always
	@$(call gather,printf '#include "%s"\n' $(call find,app,figures.h))

# $(call version_header,NAME,FILES) defines NAME as a hash of those files, the compiler and its flags. The cache of
# photos keys its entries by such hashes, so a change to the code that made an entry retires it.
version_header = $(call gather,printf '\043define $(1) "%s"\n' \
	"$$({ $(CC) --version; cat $(BUILD)/c-flags $(2); } | sha256sum | cut -c -64)")
DECODER_FILES := $(wildcard app/photos/load.* base/picture.*) $(call find,app/photos/formats,*.[ch])
$(BUILD)/decoders-version.h: $(BUILD)/c-flags $(BUILD)/decoder-libraries always
	@$(call version_header,DECODERS_VERSION,$(DECODER_FILES) $(BUILD)/decoder-libraries)
$(BUILD)/decoder-libraries: always
	@$(call gather,for name in libjpeg libexif libwebp libtiff-4 stb libheif libavif gdk-pixbuf-2.0; \
		do pkg-config --modversion $$name 2>/dev/null || echo none; done)
$(call objects,app/photos/cache/cache.c) tidy/app/photos/cache/cache.c: $(BUILD)/decoders-version.h

# These change when the flags do, which rebuilds what was made with the old ones.
remember = mkdir -p $(@D); echo '$(1)' | cmp -s - $@ || echo '$(1)' >$@
$(BUILD)/c-flags: always
	@$(call remember,$(CC) $(C_FLAGS) $(LINK))
$(BUILD)/link-flags: always
	@$(call remember,$(LIBS) $(PLAIN_LOOPS))
$(BUILD)/nvcc-flags: always
	@$(call remember,$(NVCC) $(NVCC_FLAGS))

-include $(if $(wildcard $(BUILD)),$(call find,$(wildcard $(BUILD)/objects $(BUILD)/plain) /dev/null,*.d))

# tests/homework holds inputs, in many styles and with mistakes.
ALL_CODE := $(filter-out tests/homework/%,$(foreach kind,c h cpp hpp cu cuh,$(call find,$(FOLDERS) tests,*.$(kind))))
SCRIPTS := .ci/run packaging/petalscope.bash $(filter-out %.mk,$(wildcard scripts/*))
PAGE_SCRIPT := app/present/export/page/page.js
# clang 14 cannot read CUB, so cppcheck takes the files that include it.
USING_CUB := $(shell grep -rl '^.include <cub/' kernels)
TIDIED := $(addprefix tidy/,$(filter-out $(ALL_RUNGS) $(USING_CUB),$(filter %.c,$(ALL_CODE)) $(if $(NVCC),$(filter-out tests/cpu_runner/%,$(filter %.cu,$(ALL_CODE))))))
TIDIED_RUNGS := $(addprefix tidy/,$(filter-out $(USING_CUB) $(if $(NVCC),,%.cu),$(RUNGS)))
# Rungs are narrower than other code, so that they fit the code pane.
RUNG_STYLE := --style='{BasedOnStyle: InheritParentConfig, ColumnLimit: 96}'

.PHONY: always lint format $(TIDIED) $(TIDIED_RUNGS)

format:
	@clang-format -i $(filter-out $(ALL_RUNGS),$(ALL_CODE)) $(PAGE_SCRIPT)
	@clang-format -i $(RUNG_STYLE) $(ALL_RUNGS)

lint: $(TIDIED) $(TIDIED_RUNGS)
	@clang-format --dry-run --Werror $(filter-out $(ALL_RUNGS),$(ALL_CODE)) $(PAGE_SCRIPT)
	@clang-format --dry-run --Werror $(RUNG_STYLE) $(ALL_RUNGS)
	@cppcheck --quiet --error-exitcode=1 --enable=warning --language=c++ -D__global__= -D__device__= $(USING_CUB)
	@shellcheck $(SCRIPTS)
	@NODE_PATH=/usr/share/nodejs eslint --format unix $(PAGE_SCRIPT)
	@tsc --allowJs --checkJs --strict --noEmit --target es2020 --lib es2020,dom,dom.iterable --typeRoots /absent $(PAGE_SCRIPT)
	@flake8 --max-line-length 120 tests/page
	@scripts/check-floors
	@echo "lint: clean"

$(filter %.c,$(TIDIED)): tidy/%:
	@scripts/tidy $* $(C_FLAGS)

$(filter %.cu,$(TIDIED)): tidy/%:
	@scripts/tidy $* --cuda-path=$(TOOLKIT) $(CUDA_INCLUDES)

$(filter %.c,$(TIDIED_RUNGS)): tidy/%: $(BUILD)/rungs/%
	@scripts/tidy $< $(filter-out $(NO_OFFLOAD),$(CPU_RUNG_FLAGS))

$(filter %.cu,$(TIDIED_RUNGS)): tidy/%: $(BUILD)/rungs/%
	@scripts/tidy $< --cuda-path=$(TOOLKIT) $(CUDA_INCLUDES)
