#include "app/record/knob.h"

#include <glib.h>
#include <math.h>
#include <string.h>

bool settings_equal(const Settings *a, const Settings *b) {
    for (int i = 0; i < MAX_KNOBS; i++)
        if (a->value[i] != b->value[i])
            return false;
    return true;
}

// Plain decimals only: strtod alone would also take hex, "inf" and "nan".
static const char *read_decimal(const char *text, double *number) {
    g_autofree char *digits = g_strndup(text, strspn(text, "0123456789.eE+-"));
    char *end;
    *number = g_ascii_strtod(digits, &end);
    return end == digits ? NULL : text + (end - digits);
}

bool parse_amount(const char *text, double *amount) {
    static const struct {
        const char *suffix;
        double factor;
    } units[] = {{"", 1}, {"k", 1e3}, {"M", 1e6}, {"G", 1e9}, {"Ki", 0x1p10}, {"Mi", 0x1p20}, {"Gi", 0x1p30}};
    const char *rest = read_decimal(text, amount);
    if (rest && *rest == '^') {
        double exponent;
        rest = read_decimal(rest + 1, &exponent);
        *amount = pow(*amount, exponent);
    }
    for (size_t i = 0; rest && i < G_N_ELEMENTS(units); i++)
        if (g_ascii_strcasecmp(rest, units[i].suffix) == 0) {
            double exact = *amount * units[i].factor, whole = round(exact);
            *amount = fabs(exact - whole) <= 1e-15 * whole ? whole + 0.0 : exact; // 4.1M is whole; -0 is 0
            return isfinite(*amount);
        }
    return false;
}

static int choice_count(const Knob *knob) {
    return (int)g_strv_length((char **)knob->choices);
}

bool knob_allows(const Knob *knob, double value) {
    if (knob->choices)
        return value >= 0 && value < choice_count(knob) && value == floor(value);
    for (int i = 0; i < knob->step_count; i++)
        if (value == knob->steps[i])
            return true;
    return !knob->only_steps && value >= knob->min && value <= knob->max &&
           (knob->fractions || value == floor(value));
}

char *knob_allowed_text(const Knob *knob) {
    if (!knob->choices && !knob->only_steps)
        return g_strdup_printf("a %snumber from %.15g to %.15g", knob->fractions ? "" : "whole ", knob->min,
                               knob->max);
    GString *text = g_string_new(NULL);
    int count = knob->choices ? choice_count(knob) : knob->step_count;
    for (int i = 0; i < count; i++) {
        g_string_append(text, i == 0 ? "" : i == count - 1 ? " or " : ", ");
        if (knob->choices)
            g_string_append(text, knob->choices[i]);
        else
            g_string_append_printf(text, "%.15g", knob->steps[i]);
    }
    return g_string_free(text, false);
}

static bool matches(const char *pattern, const char *text) {
    return g_regex_match_simple(pattern, text, G_REGEX_RAW | G_REGEX_DOLLAR_ENDONLY, 0);
}

// A point and a comma swap their meanings from one country to the next. With just one of them, before three
// digits, this goes by the English use only where the other reading is far-fetched.
static bool is_ambiguous(const Knob *knob, const char *text) {
    if (matches("^\\+?0*[1-9]\\d{0,2}\\.\\d{3}$", text))
        return !knob->fractions;
    return matches(knob->fractions ? "^[1-9]\\d{0,2},\\d{3}[a-zA-Z]*$" : "^[1-9]\\d{0,2},\\d{3}[a-zA-Z]+$",
                   text);
}

// 16,777,216 as 16777216. Free it.
static char *without_thousands_marks(const char *text) {
    bool grouped = matches("^[1-9]\\d{0,2}([,'_ ]|\\.(?=\\d{3}\\.))\\d{3}(\\1\\d{3})*(?!\\d|\\1)", text);
    GString *plain = g_string_new(text);
    if (grouped)
        g_string_replace(plain, (char[]){text[strspn(text, "0123456789")], '\0'}, "", 0);
    return g_string_free(plain, false);
}

bool knob_parse(const Knob *knob, const char *text, double *value, Error *error) {
    if (!knob->choices && is_ambiguous(knob, text))
        return fail(error, "%s=%.100s is ambiguous: its %s may mark thousands or decimals. Write %s",
                    knob->name, text, strchr(text, ',') ? "comma" : "point",
                    strchr(text, ',') ? "thousands with no mark, and decimals with a point"
                                      : "the whole number with no mark");
    g_autofree char *number = without_thousands_marks(text);
    double read = NAN;
    for (int i = 0; knob->choices && knob->choices[i]; i++)
        if (g_ascii_strcasecmp(text, knob->choices[i]) == 0)
            read = i;
    if ((knob->choices || parse_amount(number, &read)) && knob_allows(knob, read)) {
        *value = read;
        return true;
    }
    g_autofree char *allowed = knob_allowed_text(knob);
    return fail(error, "%s must be %s, not '%.100s'%s", knob->name, allowed, text,
                matches("^\\d+,\\d+", number) ? "; decimals take a point, and thousands come in threes" : "");
}

double knob_turned(const Knob *knob, double value, int direction) {
    if (knob->choices)
        return ((int)value + direction + choice_count(knob)) % choice_count(knob);
    for (int i = 0; i < knob->step_count; i++) {
        double step = knob->steps[direction > 0 ? i : knob->step_count - 1 - i];
        if ((step - value) * direction > 0)
            return step;
    }
    return value;
}

ShortText knob_shown(const Knob *knob, double value) {
    ShortText shown = format_count(value);
    const char *word = knob->choices ? knob->choices[(int)value] : value == 0 ? knob->zero_name : NULL;
    if (word) {
        g_strlcpy(shown.text, word, sizeof shown.text);
        return shown;
    }
    if (value != floor(value))
        g_snprintf(shown.text, sizeof shown.text, "%.4g", value);
    if (knob->unit)
        g_strlcat(shown.text, knob->unit, sizeof shown.text);
    return shown;
}

ShortText knob_typed(const Knob *knob, double value) {
    ShortText text = format_exact(value);
    if (knob->choices)
        g_strlcpy(text.text, knob->choices[(int)value], sizeof text.text);
    return text;
}

json_t *knob_json(const Knob *knob, double value) {
    if (knob->choices)
        return json_string(knob->choices[(int)value]);
    return value == floor(value) ? json_integer((json_int_t)value) : json_real(value);
}
