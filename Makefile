# make            builds build/petalscope
# make run        installs missing packages, builds, and opens the window (ARGS="..." go to it)
# make test       the same, then runs the tests (TESTS=PATTERN picks some)
# make sanitize   runs the tests in a CPU build under ASan and UBSan
# make lint       checks the format, then runs clang-tidy and shellcheck
# make recording  measures the shipped recording afresh on this GPU (LESSONS="..." picks some)
# make gallery    redraws the README's pictures
#
# CUDA=no leaves the GPU out. CUDA_ARCH="80 90" names the GPUs to build for. WERROR=1 stops at a warning.

VERSION := 0.1.0
BUILD ?= build
MAKEFLAGS += --no-print-directory
JOBS := $(if $(filter -j%,$(MAKEFLAGS)),,-j$(shell nproc))

.PHONY: all run test sanitize lint format clean programs recording gallery

all:
	@scripts/packages check build
	@$(MAKE) $(JOBS) -f scripts/build.mk programs

run:
	@scripts/packages install build
	@$(MAKE) all
	$(BUILD)/petalscope $(ARGS)

programs:
	@scripts/packages install build test
	@$(MAKE) $(JOBS) -f scripts/build.mk programs $(BUILD)/petalscope-tests

test: programs
	$(BUILD)/petalscope-tests $(if $(TESTS),'$(TESTS)')

sanitize:
	@LSAN_OPTIONS=suppressions=$(CURDIR)/tests/sanitized/library-leaks.txt:print_suppressions=0 G_SLICE=always-malloc \
		$(MAKE) test BUILD=$(BUILD)/sanitized CUDA=no SANITIZE=address,undefined

lint:
	@scripts/packages install build test lint
	@$(MAKE) $(JOBS) -f scripts/build.mk lint

format:
	@$(MAKE) -f scripts/build.mk format

LESSONS ?= $(basename $(basename $(notdir $(wildcard assets/recordings/*.json.gz))))
recording: all
	@for lesson in $(LESSONS); do \
		$(BUILD)/petalscope bench $$lesson --device 0 --variations --record assets/recordings/$$lesson.json.gz || exit; \
	done
	@$(MAKE) all

gallery: all
	scripts/gallery $(BUILD)/petalscope

clean:
	rm -rf $(BUILD)

export VERSION BUILD
