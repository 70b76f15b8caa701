// From an address in the program to a line of the source, by the debugging information.
#pragma once

namespace cpu_runner {

struct SourceLine {
    const char *file; // lasts for good; "" where it is not known
    int line;
};

// The line of the call that returns to `code`. Inside one of the runner's headers, it is the line that used
// it.
SourceLine source_line_of(const void *code);

} // namespace cpu_runner
