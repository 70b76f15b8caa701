# MPI and OpenACC each need a link of their own, and are built where their packages are.
MATMUL := app/lessons/matmul/programs
HELPERS += $(if $(MPICC),mpi) $(if $(ACC_FLAGS),acc)

ifneq ($(MPICC),)
MPI_FLAGS := $(addprefix -isystem ,$(shell $(MPICC) --showme:incdirs))
MPI_LIBS := $(foreach folder,$(shell $(MPICC) --showme:libdirs),-L$(folder) $(if $(MPI_FOLDER),-Xlinker -rpath=$(folder))) -lmpi
endif

$(BUILD)/petalscope-mpi: $(call objects,$(addprefix $(MATMUL)/,mpi_main.c ring.c helper.c)) $(ARCHIVE)
	@echo "link $@"
	@$(LINK) -o $@ $^ $(HELPER_LIBS) $(MPI_LIBS)

$(call objects,$(MATMUL)/mpi_main.c $(MATMUL)/ring.c) $(addprefix tidy/$(MATMUL)/,mpi_main.c ring.c): \
	private C_FLAGS += $(MPI_FLAGS)

$(call objects,$(MATMUL)/acc_main.c): $(MATMUL)/acc_main.c $(BUILD)/c-flags
	@echo "cc   $<"
	@mkdir -p $(@D)
	@$(CC) $(filter-out -fopenmp -g $(SANITIZERS),$(C_FLAGS)) $(ACC_FLAGS) -MMD -MP -c -o $@ $<

$(BUILD)/petalscope-acc: $(call objects,$(MATMUL)/acc_main.c $(MATMUL)/helper.c) $(ARCHIVE)
	@echo "link $@"
	@$(CC) -O3 $(ACC_FLAGS) -o $@ $(if $(SANITIZE),-Xlinker --no-as-needed -lasan -lubsan) $^ $(HELPER_LIBS)

tidy/$(MATMUL)/acc_main.c: private C_FLAGS += -Wno-unknown-pragmas -idirafter $(shell $(CC) -print-file-name=include)
