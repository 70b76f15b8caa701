// GLib, for .cu files. CUDA 12 makes a macro of __noinline__, which breaks GLib's test for that attribute.
#pragma once

#pragma push_macro("__noinline__")
#undef __noinline__ // NOLINT(clang-diagnostic-reserved-macro-identifier)
#include <glib.h>
#pragma pop_macro("__noinline__")
