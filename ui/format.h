// Figures as people read them. Each comes back by value, to go straight into a printf: `format_ms(t).text`.
// A figure that is NaN, because it has not been measured, is a dash.
#pragma once

typedef struct {
    char text[48];
} Figure;

// A whole number with thousands apart: 48,210.
Figure format_count(double value);

// A count where room is short: 950, 48k, 3.1M.
Figure format_brief(double value);

// Two or three digits that matter: 0.31, 8.4, 33, 1,900.
Figure format_number(double value);

// With the unit that suits it: 90 µs, 0.30 ms, 1.2 s.
Figure format_ms(double ms);

// A share of 1. It shows 100 % or 0 % only when that is exact.
Figure format_percent(double share);

// In powers of two: 32, 4 Ki, 16 Mi; and 4 KiB, 16 MiB.
Figure format_binary(double value);
Figure format_bytes(double bytes);
