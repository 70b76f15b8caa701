# MPI and OpenACC each need a link of their own, and are built where their packages are.
MATMUL := app/lessons/matmul/programs
HELPERS += $(if $(MPICC),mpi) $(if $(ACC_FLAGS),acc)

# The CPU runner has no libraries, and runs one kernel at a time.
CPU_PROBLEMS := $(filter-out $(addprefix kernels/matmul/problem/,cublas_library.cu ring_% watch_% peaks.cu paint_order.cu \
	on_cpu.c one_pass.cu),$(CPU_PROBLEMS))

# This file has no kernel. Compiled as CUDA, CUDA 12's headers would make its functions device functions too.
$(call objects,kernels/matmul/problem/cublas_library.cu): private NVCC_FLAGS += -x c++

# Nothing refers to a rung, so the archive would not give it. Each program names its own.
MPI_RUNGS := $(filter %.c $(if $(HOST_COMPILER),%.cu),$(shell scripts/rung list mpi))
ACC_RUNGS := $(shell scripts/rung list acc)

ifneq ($(MPICC),)
MPI_FLAGS := -DOMPI_SKIP_MPICXX $(addprefix -isystem ,$(shell $(MPICC) --showme:incdirs))
MPI_LIBS := $(foreach folder,$(shell $(MPICC) --showme:libdirs),-L$(folder) $(if $(MPI_FOLDER),-Xlinker -rpath=$(folder))) -lmpi
endif

$(BUILD)/petalscope-mpi: $(call objects,$(addprefix $(MATMUL)/,mpi_main.c ring.c helper.c) $(MPI_RUNGS)) $(ARCHIVE)
	@echo "link $@"
	@$(LINK) -o $@ $^ $(HELPER_LIBS) $(MPI_LIBS)

$(call objects,$(MATMUL)/mpi_main.c $(MATMUL)/ring.c $(MPI_RUNGS)) $(addprefix tidy/$(MATMUL)/,mpi_main.c ring.c): \
	private C_FLAGS += $(MPI_FLAGS)
$(call objects,$(MPI_RUNGS)): private NVCC_FLAGS += $(MPI_FLAGS)

# Offloaded code cannot be sanitized.
for_acc = $(filter-out -fopenmp -g $(SANITIZERS) $(NO_OFFLOAD),$(1)) $(ACC_FLAGS)

$(call objects,$(MATMUL)/acc_main.c): $(MATMUL)/acc_main.c $(BUILD)/c-flags
	@echo "cc   $<"
	@mkdir -p $(@D)
	@$(CC) $(call for_acc,$(C_FLAGS)) -MMD -MP -c -o $@ $<

$(call objects,$(ACC_RUNGS)): $(BUILD)/objects/rungs/%.o: $(BUILD)/rungs/% $(BUILD)/c-flags
	@echo "cc   $*"
	@mkdir -p $(@D)
	@$(CC) $(call for_acc,$(CPU_RUNG_FLAGS)) -MMD -MP -c -o $@ $<

$(BUILD)/petalscope-acc: $(call objects,$(MATMUL)/acc_main.c $(MATMUL)/helper.c $(ACC_RUNGS)) $(ARCHIVE)
	@echo "link $@"
	@$(CC) -O3 $(ACC_FLAGS) -o $@ $(if $(SANITIZE),-Xlinker --no-as-needed -lasan -lubsan) $^ $(HELPER_LIBS)

tidy/$(MATMUL)/acc_main.c: private C_FLAGS += -Wno-unknown-pragmas -idirafter $(shell $(CC) -print-file-name=include)
