// Figures as people read them. Each comes back by value, to go straight into a printf: `format_ms(t).text`.
// A figure that is NaN, because it has not been measured, is a dash.
#pragma once

typedef struct {
    char text[48];
} ShortText;

// A whole number with thousands apart: 48,210.
ShortText format_count(double value);

// A count where room is short: 950, 48k, 3.1M.
ShortText format_brief(double value);

// Two or three digits that matter: 0.31, 8.4, 33, 1,900.
ShortText format_number(double value);

// At least three digits, so that a ratio on the same screen can be checked: 0.310, 8.43, 33.2, 1,900.
ShortText format_precise(double value);

// Three digits, with the unit that suits it: 90.0 µs, 0.300 ms, 1.20 s.
ShortText format_ms(double ms);

// A share of 1. It shows 100 % or 0 % only when that is exact.
ShortText format_percent(double share);

// In powers of two: 32, 4 Ki, 16 Mi; and 4 KiB, 16 MiB.
ShortText format_binary(double value);
ShortText format_bytes(double bytes);

// For axes, with no needless digit: 0.1, 1, 1,000; and 100 ns, 1 ms.
ShortText format_round(double value);
ShortText format_round_ms(double ms);

// 2e-8, or 0.
ShortText format_scientific(double value);

// With the digits that it takes to read back as the same number.
ShortText format_exact(double value);

// One lasting copy of each text. GLib's own leaks its table whenever that grows.
const char *interned(const char *text);
