// Turns CUPTI's activity records into RawEvents in this process's file.
#pragma once

#include <cupti.h>

#include "kernels/device/toolkit.cuh"
#include "kernels/trace/raw_event.h"

// NOLINTBEGIN(bugprone-macro-parentheses)
#define CUPTI_FUNCTIONS(each)                                                                            \
    each(cuptiSubscribe) each(cuptiEnableCallback) each(cuptiGetResultString) each(cuptiGetCallbackName) \
        each(cuptiActivityRegisterCallbacks) each(cuptiActivityEnable) each(cuptiActivityFlushAll)       \
            each(cuptiActivityGetNextRecord) each(cuptiActivityGetNumDroppedRecords)                     \
                each(cuptiActivityConfigureUnifiedMemoryCounter)
// NOLINTEND(bugprone-macro-parentheses)

struct CuptiFunctions {
    CUPTI_FUNCTIONS(TOOLKIT_DECLARE)
};
extern CuptiFunctions api;

// False where this process is not being traced.
bool open_raw_file();

// Any thread may call these.
void write_mark(EventKind kind, const char *text = "");
void write_records(uint8_t *buffer, size_t bytes);

// Notes a failure in the trace, with what is missing because of it.
bool cupti_ok(CUptiResult result, const char *missing);
