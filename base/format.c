#include "base/format.h"

#include <glib.h>
#include <math.h>
#include <stdbool.h>
#include <string.h>

static const ShortText unmeasured = {"–"};

static ShortText with_unit(ShortText figure, const char *unit) {
    g_strlcat(figure.text, unit, sizeof figure.text);
    return figure;
}

static ShortText with_decimals(double value, int decimals) {
    ShortText figure;
    g_snprintf(figure.text, sizeof figure.text, "%.*f", decimals, value);
    return figure;
}

ShortText format_count(double value) {
    if (!(fabs(value) < 1e18))
        return unmeasured;
    ShortText digits = with_decimals(value, 0), figure = {{0}};
    char *out = figure.text;
    for (const char *digit = digits.text; *digit; digit++) {
        *out++ = *digit;
        if (*digit != '-' && digit[1] && strlen(digit + 1) % 3 == 0)
            *out++ = ',';
    }
    return figure;
}

ShortText format_number(double value) {
    double size = fabs(value);
    if (!(size < 9.95) || size == 0)
        return format_count(value);
    return with_decimals(value, size >= 0.995 ? 1 : MIN(9, 1 - (int)floor(log10(size))));
}

ShortText format_brief(double value) {
    if (!(value >= 1e3))
        return format_count(value);
    if (value < 999500)
        return with_unit(format_number(value / 1e3), "k");
    return value < 9995e5 ? with_unit(format_number(value / 1e6), "M")
                          : with_unit(format_number(value / 1e9), "G");
}

ShortText format_precise(double value) {
    double size = fabs(value);
    if (!(size < 99.95) || size == 0)
        return format_count(value);
    return with_decimals(value, MIN(9, 2 - (int)floor(log10(size / 0.9995))));
}

ShortText format_ms(double ms) {
    if (!isfinite(ms))
        return unmeasured;
    if (ms >= 999.5)
        return with_unit(format_precise(ms / 1e3), " s");
    if (ms >= 0.09995)
        return with_unit(format_precise(ms), " ms");
    if (ms >= 0.0009995 || ms <= 0)
        return with_unit(format_precise(ms * 1e3), " µs");
    return with_unit(format_precise(ms * 1e6), " ns");
}

ShortText format_percent(double share) {
    if (!(fabs(share) < 1e6))
        return unmeasured;
    double percent = share * 100;
    if (share > 0 && percent < 0.05)
        return (ShortText){"<0.1 %"};
    if (share < 1)
        percent = fmin(percent, 99.9);
    bool fine = (percent > 0 && percent < 9.95) || (percent > 99 && percent < 100);
    return with_unit(with_decimals(percent, fine ? 1 : 0), " %");
}

static ShortText in_powers_of_1024(double value, const char *const units[4]) {
    if (!isfinite(value))
        return unmeasured;
    int power = 0;
    for (; power < 3 && value >= 1024; power++)
        value /= 1024;
    return with_unit(value == floor(value) ? format_count(value) : format_number(value), units[power]);
}

ShortText format_binary(double value) {
    return in_powers_of_1024(value, (const char *const[]){"", " Ki", " Mi", " Gi"});
}

ShortText format_bytes(double bytes) {
    return in_powers_of_1024(bytes, (const char *const[]){" B", " KiB", " MiB", " GiB"});
}

ShortText format_round(double value) {
    ShortText figure = format_count(value);
    if (value < 100)
        g_snprintf(figure.text, sizeof figure.text, "%.3g", value);
    return figure;
}

ShortText format_round_ms(double ms) {
    static const char *const units[] = {" ns", " µs", " ms", " s"};
    double value = ms * 1e6;
    int power = 0;
    for (; power < 3 && value >= 999.5; power++)
        value /= 1000;
    return with_unit(format_round(value), units[power]);
}

ShortText format_scientific(double value) {
    if (!(value > 0 && isfinite(value)))
        return format_count(value);
    int exponent = (int)floor(log10(value / 0.95));
    ShortText figure;
    g_snprintf(figure.text, sizeof figure.text, "%.0fe%d", value / pow(10, exponent), exponent);
    return figure;
}

const char *interned(const char *text) {
    static GMutex lock;
    static GStringChunk *texts;
    g_mutex_lock(&lock);
    texts = texts ? texts : g_string_chunk_new(4096);
    const char *kept = g_string_chunk_insert_const(texts, text);
    g_mutex_unlock(&lock);
    return kept;
}

ShortText format_exact(double value) {
    ShortText figure;
    g_ascii_formatd(figure.text, sizeof figure.text, "%.15g", value);
    if (g_ascii_strtod(figure.text, NULL) != value)
        g_ascii_formatd(figure.text, sizeof figure.text, "%.17g", value);
    return figure;
}
