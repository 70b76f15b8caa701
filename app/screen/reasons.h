// Two sentences for each mode on why it helps, or why it does not. They are in assets/reasons.txt.
#pragma once

// "" where there are none.
const char *reason_for(const char *lesson, const char *mode);
