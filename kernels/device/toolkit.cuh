// Libraries of the CUDA toolkit, opened at run time so that the program starts without them.
#pragma once

#include <dlfcn.h>

#include "base/error.h"

// "cupti" opens libcupti.so of this build's major version. It stays open.
void *toolkit_open(const char *name, Error *error);

#define TOOLKIT_QUOTED(name) #name

// Fills `table.name` with that function, or is false. A header may turn the name into a versioned one.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define TOOLKIT_FIND(library, table, name) \
    ((table).name = (decltype(&name))dlsym(library, TOOLKIT_QUOTED(name)))
// NOLINTEND(bugprone-macro-parentheses)
