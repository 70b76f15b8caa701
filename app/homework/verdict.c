#include "app/homework/verdict.h"

#include <math.h>

const char *problem_name(ProblemKind kind) {
    static const char *const names[PROBLEM_KINDS] = {
        NULL, "setup", "compile", "wrong", "race", "endless", "out-of-bounds", "barrier", "unsupported"};
    return names[kind];
}

ProblemKind problem_named(const char *name) {
    for (ProblemKind kind = PROBLEM_NONE + 1; kind < PROBLEM_KINDS; kind++)
        if (g_strcmp0(name, problem_name(kind)) == 0)
            return kind;
    return PROBLEM_NONE;
}

Verdict *verdict_new(const char *text) {
    Verdict *verdict = g_atomic_rc_box_new0(Verdict);
    verdict->text = g_strdup(text);
    verdict->counts = g_array_new(false, false, sizeof(LineCount));
    verdict->gpu.median_ms = NAN;
    return verdict;
}

Verdict *verdict_copy(const Verdict *verdict) {
    Verdict *copy = g_atomic_rc_box_new(Verdict);
    *copy = *verdict;
    copy->text = g_strdup(verdict->text);
    copy->mistake.map = g_strdup(verdict->mistake.map);
    copy->compiler_said = g_strdup(verdict->compiler_said);
    copy->printed = g_strdup(verdict->printed);
    copy->counts = g_array_copy(verdict->counts);
    copy->gpu_source = g_strdup(verdict->gpu_source);
    copy->gpu_name = g_strdup(verdict->gpu_name);
    record_ref(copy->gpu.counters);
    return copy;
}

Verdict *verdict_ref(Verdict *verdict) {
    return verdict ? g_atomic_rc_box_acquire(verdict) : NULL;
}

static void clear(void *memory) {
    Verdict *verdict = memory;
    g_free(verdict->text);
    g_free(verdict->mistake.map);
    g_free(verdict->compiler_said);
    g_free(verdict->printed);
    g_array_unref(verdict->counts);
    g_free(verdict->gpu_source);
    g_free(verdict->gpu_name);
    record_unref(verdict->gpu.counters);
}

void verdict_unref(Verdict *verdict) {
    if (verdict)
        g_atomic_rc_box_release_full(verdict, clear);
}

bool verdict_set_mistake(Verdict *verdict, ProblemKind kind, int line, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_free(verdict->mistake.map);
    verdict->mistake = (Mistake){kind, .place = {line}};
    g_strlcpy(verdict->mistake.message, message, sizeof verdict->mistake.message);
    return false;
}

char *verdict_message(const Verdict *verdict) {
    const Mistake *mistake = &verdict->mistake;
    if (mistake->kind == PROBLEM_NONE)
        return g_strdup(verdict->gpu.why_not);
    return *mistake->size ? g_strdup_printf("%s (at %s)", mistake->message, mistake->size)
                          : g_strdup(mistake->message);
}

double verdict_worst_cost(const Verdict *verdict, bool shared) {
    double worst = shared && verdict->counted_elements > 0 ? 1 : NAN;
    for (unsigned i = 0; i < verdict->counts->len; i++) {
        const LineCount *count = verdict_count(verdict, i);
        if (count->shared == shared && count->operation != OPERATION_ATOMIC)
            worst = fmax(worst, count->worst_cost);
    }
    return worst;
}
