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
INCLUDES := -I. $(patsubst -I%,-isystem %,$(filter -I% -D% -pthread,$(LIBRARY_FLAGS)))
C_FLAGS := -std=gnu11 -D_GNU_SOURCE -DPETALSCOPE_VERSION=\"$(VERSION)\" $(FEATURES) $(INCLUDES) $(WARNINGS) \
	$(if $(SANITIZE),-O2,-O3) -g -fno-math-errno -fopenmp $(SANITIZERS) $(CFLAGS)
# clang only builds the fuzzer, which runs no OpenMP loop.
NO_OFFLOAD := $(if $(findstring clang,$(CC)),-fno-openmp -Wno-unused-parameter,-foffload=disable)
LIBS := $(filter -L% -l% -Wl%,$(LIBRARY_FLAGS)) -lgomp -lm -ldl -lpthread $(LDFLAGS)

FOLDERS := base app ui kernels
find = $(sort $(shell find $(1) -name '$(2)'))
C_SOURCES := $(filter-out app/cli/main.c app/helpers/% kernels/no_cuda.c,$(call find,$(FOLDERS),*.c))
CUDA_SOURCES := $(call find,kernels,*.cu)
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
SOURCES := $(C_SOURCES) $(filter-out kernels/debug/%,$(CUDA_SOURCES))
FAULT_SOURCES += $(wildcard tests/faulty/*.cu)
LINK := $(NVCC) $(CUDA_FLAGS) -forward-unknown-to-host-compiler $(if $(filter address,$(SANITIZE)),-Xcompiler -fsanitize=address)
else
SOURCES := $(C_SOURCES) kernels/no_cuda.c
LINK := $(CC) $(SANITIZERS)
endif

SOURCES += $(if $(SANITIZE),tests/sanitized/keep_libraries.c)
SOURCES += $(if $(filter -lstb,$(STB)),,stb)

# With PLAIN_LOOPS, a sanitized build takes these as a plain build makes them. scripts/sanitize says why.
HOT_LOOPS := $(if $(PLAIN_LOOPS),$(wildcard kernels/*/cpu.c kernels/flowers/cpu_[fmp]*.c) kernels/numbers/numbers.c \
	kernels/offload/judge.c kernels/matmul/matrices.c base/picture.c $(wildcard app/photos/painter/*.c))
objects = $(foreach file,$(1),$(BUILD)/$(if $(filter $(file),$(HOT_LOOPS)),plain,objects)/$(file).o)
WRAPS := $(shell sed -n 's/^WRAP[^,]*, \(\w*\),.*/-Xlinker --wrap=\1/p' $(FAULT_SOURCES))

# The helper programs take what they need from this archive. That holds no GL or drawing code, so they suit a cluster.
ARCHIVE := $(BUILD)/parts.a
HELPER_LIBS := -Xlinker --as-needed $(shell pkg-config --libs gio-2.0 jansson zlib) -lgomp -lm -ldl -lpthread $(LDFLAGS)
ifneq ($(MPICC),)
MPI_FLAGS := $(addprefix -isystem ,$(shell $(MPICC) --showme:incdirs))
MPI_LIBS := $(foreach folder,$(shell $(MPICC) --showme:libdirs),-L$(folder) $(if $(MPI_FOLDER),-Xlinker -rpath=$(folder))) -lmpi
endif

.PHONY: programs
HELPERS := $(if $(MPICC),mpi) $(if $(ACC_FLAGS),acc) $(if $(HOST_COMPILER),debug paging)
programs: $(BUILD)/petalscope $(if $(filter thread,$(SANITIZE)),,$(addprefix $(BUILD)/petalscope-,$(HELPERS)))

$(ARCHIVE): $(call objects,$(SOURCES))
	@rm -f $@ && ar rcsT $@ $^

$(BUILD)/petalscope-debug: $(call objects,app/helpers/debug_main.c kernels/debug/bugs.cu) $(ARCHIVE)
	@echo "link $@"
	@$(LINK) -o $@ $^ $(HELPER_LIBS)

$(BUILD)/petalscope-paging: $(call objects,app/helpers/paging_main.c) $(ARCHIVE)
	@echo "link $@"
	@$(LINK) -o $@ $^ $(HELPER_LIBS)

$(call objects,kernels/debug/bugs.cu): private NVCC_FLAGS := $(filter-out -lineinfo,$(NVCC_FLAGS)) -G

$(BUILD)/petalscope-mpi: $(call objects,app/helpers/mpi_main.c app/helpers/ring.c app/helpers/helper.c) $(ARCHIVE)
	@echo "link $@"
	@$(LINK) -o $@ $^ $(HELPER_LIBS) $(MPI_LIBS)

$(call objects,app/helpers/mpi_main.c app/helpers/ring.c) $(addprefix tidy/app/helpers/,mpi_main.c ring.c): \
	private C_FLAGS += $(MPI_FLAGS)

# Offloaded code cannot be sanitized, so this one file never is.
$(BUILD)/objects/app/helpers/acc_main.c.o: app/helpers/acc_main.c $(BUILD)/c-flags
	@echo "cc   $<"
	@mkdir -p $(@D)
	@$(CC) $(filter-out -fopenmp -g $(SANITIZERS),$(C_FLAGS)) $(ACC_FLAGS) -MMD -MP -c -o $@ $<

$(BUILD)/petalscope-acc: $(call objects,app/helpers/acc_main.c app/helpers/helper.c) $(ARCHIVE)
	@echo "link $@"
	@$(CC) -O3 $(ACC_FLAGS) -o $@ $(if $(SANITIZE),-Xlinker --no-as-needed -lasan -lubsan) $^ $(HELPER_LIBS)

tidy/app/helpers/acc_main.c: private C_FLAGS += -Wno-unknown-pragmas -idirafter $(shell $(CC) -print-file-name=include)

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

$(BUILD)/objects/%.cu.o: %.cu $(BUILD)/nvcc-flags
	@echo "nvcc $<"
	@mkdir -p $(@D)
	@$(NVCC) $(NVCC_FLAGS) -MMD -MP -c -o $@ $<

# What EMBED_FILE builds in.
$(call objects,ui/window/compositor.c): $(wildcard shaders/*)
$(call objects,app/record/builtin.c): $(wildcard assets/recordings/*)

$(call objects,app/present/tour.c): $(wildcard assets/tours/*)
$(call objects,app/screen/reasons.c): assets/reasons.txt
$(call objects,app/screen/source.c): $(BUILD)/marked-sources.txt
$(call objects,app/screen/source.c): private C_FLAGS += -Wa,-I$(BUILD)
$(BUILD)/marked-sources.txt: $(sort $(shell grep -rlE '^ *// \[/' $(FOLDERS)))
	@mkdir -p $(@D)
	@for file in $^; do printf '\f/%s\n' $$file; cat $$file; done >$@

# These change when the flags do, which rebuilds what was made with the old ones.
remember = mkdir -p $(@D); echo '$(1)' | cmp -s - $@ || echo '$(1)' >$@
$(BUILD)/c-flags: always
	@$(call remember,$(CC) $(C_FLAGS) $(LINK))
$(BUILD)/link-flags: always
	@$(call remember,$(LIBS) $(PLAIN_LOOPS))
$(BUILD)/nvcc-flags: always
	@$(call remember,$(NVCC) $(NVCC_FLAGS))

-include $(patsubst %.o,%.d,$(call objects,app/cli/main.c $(wildcard app/helpers/*.c kernels/debug/*.cu) $(SOURCES) \
	$(TEST_SOURCES) $(FAULT_SOURCES)))

ALL_CODE := $(foreach kind,c h cu cuh,$(call find,$(FOLDERS) tests,*.$(kind)))
SCRIPTS := .ci/run packaging/petalscope.bash $(filter-out %.mk,$(wildcard scripts/*))
# clang 14 cannot read CUB, so cppcheck takes the file that includes it.
TIDIED := $(addprefix tidy/,$(filter %.c,$(ALL_CODE)) $(if $(NVCC),$(filter-out %_cub.cu,$(filter %.cu,$(ALL_CODE)))))

.PHONY: always lint format $(TIDIED)

format:
	@clang-format -i $(ALL_CODE)

lint: $(TIDIED)
	@clang-format --dry-run --Werror $(ALL_CODE)
	@cppcheck --quiet --error-exitcode=1 --enable=warning --language=c++ -D__global__= -D__device__= $(filter %_cub.cu,$(CUDA_SOURCES))
	@shellcheck $(SCRIPTS)
	@echo "lint: clean"

$(filter %.c,$(TIDIED)): tidy/%:
	@scripts/tidy $* $(C_FLAGS)

$(filter %.cu,$(TIDIED)): tidy/%:
	@scripts/tidy $* --cuda-path=$(TOOLKIT) $(CUDA_INCLUDES)
