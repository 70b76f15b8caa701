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

// For a macro that lists functions: they declare the fields of a table called `api`, and fill it from
// `library`.
#define TOOLKIT_DECLARE(name) decltype(&::name) name;
#define TOOLKIT_AND_FIND(name) &&TOOLKIT_FIND(library, api, name)
// NOLINTEND(bugprone-macro-parentheses)
