// The commands. Each returns the exit status, and has said what went wrong.
#pragma once

#include "app/cli/options.h"
#include "base/log.h"

// It opens the machine itself, once there is a window whose GPU can be asked for.
int run_window(const Options *options, Setup *setup);

// These two need no GPU and no lesson.
int run_new(const Options *options);
int run_trace(const Options *options);

int run_bench(const Options *options, const Setup *setup);
int run_check(const Options *options, const Setup *setup);
int run_doctor(const Options *options, const Setup *setup);
int run_export(const Options *options, const Setup *setup);
int run_list(const Options *options, const Setup *setup);
