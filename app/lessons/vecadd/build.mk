# tracer.h says why page faults are traced in a program of their own.
HELPERS += $(if $(HOST_COMPILER),paging)

$(BUILD)/petalscope-paging: $(call objects,app/lessons/vecadd/programs/paging_main.c) $(ARCHIVE)
	@echo "link $@"
	@$(LINK) -o $@ $^ $(HELPER_LIBS)
