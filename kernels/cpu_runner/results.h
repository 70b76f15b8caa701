// Keeps what the launches did, until the host program asks for it or clears it.
#pragma once

#include "kernels/cpu_runner/launch.h"

namespace cpu_runner {

void note_launch(const Launch &launch);
void note_static_shared_bytes(size_t bytes); // of the launch that was noted last
void count_request(const Request &request, const Warp &warp);

} // namespace cpu_runner
