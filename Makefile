# make            builds build/petalscope
# make run        installs missing packages, builds, and opens the window (ARGS="..." go to it)
# make test       the same, then runs the tests (TESTS=PATTERN picks some)
# make photos     fetches 3,670 flower photos into your data folder
# make model      fetches the model that names species (88 MB) into your data folder
# make install    copies it under PREFIX (/usr/local), within DESTDIR; make uninstall undoes that
# make deb        builds a Debian package, for several GPUs
# make sanitize   runs the tests in CPU builds under ASan, UBSan and TSan
# make stress     presses 10,000 random keys under them
# make fuzz       runs libFuzzer on the parsers (FUZZ_SECONDS=600)
# make lint       checks the format, then runs clang-tidy and the other linters
# make recording  measures the shipped recording afresh on this GPU (LESSONS="..." picks some)
# make course     writes the shipped lectures into build/course, as pages and PDFs (ARGS="..." go to slides)
# make gallery    redraws the README's pictures
#
# CUDA=no leaves the GPU out, and NVCC=PATH picks a toolkit. CUDA_ARCH="80 90" names the GPUs to build for.
# WERROR=1 stops at a warning.

VERSION := 0.1.0
BUILD ?= build
PREFIX ?= /usr/local
FUZZ_SECONDS ?= 600
MAKEFLAGS += --no-print-directory
JOBS := $(if $(filter -j%,$(MAKEFLAGS)),,-j$(shell nproc))

.PHONY: all run test photos model install uninstall deb sanitize stress fuzz lint format clean programs recording course gallery

all:
	@scripts/packages check build
	@$(MAKE) $(JOBS) -f scripts/build.mk programs

run:
	@scripts/packages install build
	@$(MAKE) all
	$(BUILD)/petalscope $(ARGS)

programs:
	@scripts/packages install build test
	@$(MAKE) $(JOBS) -f scripts/build.mk programs $(BUILD)/petalscope-tests $(BUILD)/petalscope-faulty

test: programs
	$(BUILD)/petalscope-tests $(if $(TESTS),'$(TESTS)')

photos:
	@scripts/packages install photos
	@scripts/photos

model:
	@scripts/packages install photos
	@scripts/model

# Under sudo, nvcc may be off the PATH, and building again would quietly leave the GPU out.
install:
ifeq ($(and $(SUDO_USER),$(wildcard $(BUILD)/petalscope)),)
	@scripts/packages install build
	@$(MAKE) all
endif
	scripts/install $(BUILD)

uninstall:
	scripts/install --undo

deb:
	@scripts/packages install build deb
	@$(MAKE) all BUILD=$(BUILD)/deb CUDA_ARCH='$(or $(CUDA_ARCH),75 80 90)'
	@scripts/deb $(BUILD)/deb $(BUILD)

sanitize:
	@scripts/sanitize tests '$(TESTS)'

stress:
	@scripts/sanitize stress

fuzz:
	@scripts/sanitize fuzz $(FUZZ_SECONDS)

lint:
	@scripts/packages install build test lint
	@$(MAKE) $(JOBS) -f scripts/build.mk lint

format:
	@$(MAKE) -f scripts/build.mk format

LESSONS ?= $(basename $(basename $(notdir $(wildcard assets/recordings/*.json.gz))))
recording: all
	@scripts/recording $(BUILD)/petalscope assets/recordings $(LESSONS)
	@$(MAKE) all

course: all
	@scripts/course $(BUILD)/petalscope $(BUILD)/course $(ARGS)

gallery: all
	scripts/gallery $(BUILD)/petalscope

clean:
	rm -rf $(BUILD)

export VERSION BUILD PREFIX DESTDIR
