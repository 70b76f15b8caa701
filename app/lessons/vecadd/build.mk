# paging_tracer.h says why page faults are traced in a program of their own.
HELPERS += $(if $(HOST_COMPILER),paging)

# Nothing names a rung, and the GPU's timing is only named weakly, so the archive would give neither.
PAGING_SOURCES := app/lessons/vecadd/programs/paging_main.c kernels/rungs/timing.cu $(filter kernels/vecadd/%,$(RUNGS))

$(BUILD)/petalscope-paging: $(call objects,$(PAGING_SOURCES)) $(ARCHIVE)
	@echo "link $@"
	@$(LINK) -o $@ $^ $(HELPER_LIBS)
