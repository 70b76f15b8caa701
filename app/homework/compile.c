#include "app/homework/compile.h"

#include <stdlib.h>
#include <string.h>

#include "app/homework/sandbox.h"

enum { MOST_SHOWN_BYTES = 4096 };

// Names that CUDA has and the runner lacks. A misspelt one, such as __syncthread, is not among them.
static const char lacking_on_device[] =
    "'(?:cooperative_groups|cg|cub|thrust|nvcuda|wmma|cuda|thread_block\\w*|this_(?:thread_block|grid)|\\w+_"
    "group|fragment|tiled_"
    "partition|"
    "coalesced_threads|_{0,2}half2?|(?:__)?nv_\\w+|curand\\w+|CUDART_\\w+|tex[123]D\\w*|surf[123]D\\w+|"
    "__\\w+_r[dnuz]|__(?:float|half|int|double|hiloint)2\\w+|__h[a-z]+2?|__v[a-z]+[24]|__vi\\w+|__cvta_\\w+|_"
    "_dp2a_\\w+|"
    "__funnelshift_\\w+|__u?(?:sad|r?hadd|mul64hi)|__brevll|__fns|(?:u|u?ll)(?:min|max)|"
    "(?:sin|cos|sincos)pif?|r?norm(?:[34]d|cdf|cdfinv)?f?|erf\\w*invf?|r(?:cbrt|hypot)f?)(?:'|::)";
static const char lacking_on_host[] =
    "'[\\w :]*(?:[Cc]uda|CUDA|[Cc][Uu](?:blas|BLAS|rand|RAND|fft|FFT)|nvtx|sdk)\\w*'";
static const char unknown_name[] = "not (?:been )?declared|not a member|no member|does not name a";

typedef struct {
    int line;       // in the student's file, or 0
    bool in_launch; // it is in the code that launches the kernel
    char text[512];
} Complaint;

static bool matches(const char *text, const char *pattern) {
    return g_regex_match_simple(pattern, text, G_REGEX_MULTILINE, 0);
}

// A group of the pattern's first match, or NULL. Free it.
static char *found_in(const char *text, const char *pattern, int group) {
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    return g_regex_match(regex, text, 0, &match) ? g_match_info_fetch(match, group) : NULL;
}

static int line_in(const char *text, const char *pattern) {
    g_autofree char *number = found_in(text, pattern, 1);
    return number ? (int)MIN(g_ascii_strtoull(number, NULL, 10), MOST_SOURCE_BYTES) : 0;
}

// The first error of a log. Its text is "" where there is none. For a parameter of an unknown type, g++ first
// says that the function is "declared void", and only then why.
static Complaint first_complaint(const char *log) {
    Complaint complaint = {0};
    g_autofree char *whole =
        found_in(log, "^(?!.*declared void$).*?(?:[Ee]rror: |out of memory|memory exhausted).*", 0);
    if (!whole)
        return complaint;
    g_autofree char *text = found_in(whole, "[Ee]rror: (.*)", 1);
    g_strlcpy(complaint.text, text ? text : whole, sizeof complaint.text);
    complaint.in_launch = matches(whole, "^(?:\\S*/launch\\.h|launch):\\d");
    complaint.line =
        line_in(g_str_has_prefix(whole, "kernel.cu:") ? whole : log, "(?:^|from )kernel\\.cu:(\\d+)");
    return complaint;
}

static bool is_lacking(const Complaint *complaint, const char *names) {
    return matches(complaint->text, unknown_name) && matches(complaint->text, names);
}

static bool blame(Verdict *verdict, const Complaint *complaint, const char *log) {
    g_autofree char *shown = g_strndup(log, MOST_SHOWN_BYTES);
    verdict->compiler_said = g_utf8_make_valid(shown, -1);
    if (matches(complaint->text,
                "time limit|Killed signal|out of memory|memory exhausted|size limit|No space"))
        return verdict_set_mistake(verdict, PROBLEM_COMPILE, complaint->line,
                                   "the compiler passed its limit of %d s, %d MB of memory or %d MB a file",
                                   MOST_CPU_S, MOST_MEMORY_MB, MOST_FILE_MB);
    if (matches(complaint->text, ": (?:No such file or directory|Permission denied)$")) {
        g_clear_pointer(&verdict->compiler_said, g_free);
        return verdict_set_mistake(verdict, PROBLEM_COMPILE, complaint->line,
                                   "%.*s cannot be included: a kernel is one file, with the standard headers",
                                   (int)(strrchr(complaint->text, ':') - complaint->text), complaint->text);
    }
    // rewrite.pl makes a typedef of each shared array, and g++ speaks of that.
    const char *plainer =
        matches(complaint->text, "^typedef '\\w+_type_\\d+' is initialized")
            ? "a __shared__ variable cannot have an initial value; let a thread set it"
        : matches(complaint->text, "variably modified type|variable length array")
            ? "an array's size must be a constant; only an extern __shared__ one is sized at the launch"
            : complaint->text;
    return verdict_set_mistake(verdict, PROBLEM_COMPILE, complaint->line, "%s", plainer);
}

// device_code.pl names the kernel's line, or a problem of its own.
static bool judge_pick(Verdict *verdict, const char *log) {
    int line = line_in(log, "^kernel\\.cu:(\\d+)");
    g_autofree char *kind = found_in(log, "^kernel\\.cu:\\d+: (\\w+): ", 1),
                    *message = found_in(log, "^kernel\\.cu:\\d+: \\w+: (.*)", 1);
    verdict->kernel_line = line;
    ProblemKind problem = problem_named(kind);
    return problem == PROBLEM_NONE || verdict_set_mistake(verdict, problem, line, "%s", message);
}

// Where the whole file compiles and the kernel alone does not, the kernel uses something of the host's.
static bool judge_device_code(Verdict *verdict, const char *log, bool whole_compiles) {
    const Exercise *exercise = verdict->exercise;
    Complaint complaint = first_complaint(log);
    g_autofree char *name = found_in(complaint.text, "'([\\w:]+)'", 1);
    if (!*complaint.text)
        return true;
    if (complaint.in_launch && strstr(complaint.text, "__launch_bounds__"))
        return verdict_set_mistake(verdict, PROBLEM_SETUP, verdict->kernel_line, "%s",
                                   strstr(complaint.text, "__launch_bounds__"));
    if (complaint.in_launch && name && matches(complaint.text, unknown_name))
        return verdict_set_mistake(verdict, PROBLEM_SETUP, verdict->kernel_line,
                                   "the kernel's template argument %s must be a constant", name);
    if (complaint.in_launch)
        return verdict_set_mistake(verdict, PROBLEM_SETUP, verdict->kernel_line,
                                   "the kernel must be __global__ void %s(%s)", exercise->kernel,
                                   exercise->parameters);
    if (name && is_lacking(&complaint, lacking_on_device))
        return verdict_set_mistake(verdict, PROBLEM_UNSUPPORTED, complaint.line, "the CPU runner has no %s",
                                   name);
    if (name && whole_compiles && matches(complaint.text, unknown_name))
        return verdict_set_mistake(verdict, PROBLEM_COMPILE, complaint.line,
                                   "%s belongs to the host, so a kernel cannot use it; mark it __device__",
                                   name);
    return blame(verdict, &complaint, log);
}

// False if it has found a mistake.
static bool judge_logs(const Checking *checking) {
    Verdict *verdict = checking->verdict;
    g_autofree char *preprocessing = step_read(checking, "preprocess.log"),
                    *pick = step_read(checking, "pick.log"), *whole = step_read(checking, "whole.log"),
                    *device = step_read(checking, "device.log");
    Complaint early = first_complaint(preprocessing), anywhere = first_complaint(whole);
    if (*early.text)
        return blame(verdict, &early, preprocessing);
    if (*anywhere.text && !is_lacking(&anywhere, lacking_on_host) &&
        !is_lacking(&anywhere, lacking_on_device))
        return blame(verdict, &anywhere, whole);
    bool whole_compiles = !*anywhere.text && strstr(pick, "a part of the file");
    return judge_pick(verdict, pick) && judge_device_code(verdict, device, whole_compiles);
}

// #line would make the compiler name lines that the file does not have.
static char *without_line_directives(const char *text) {
    g_autoptr(GRegex) directive =
        g_regex_new("^[ \\t]*#[ \\t]*(?:line\\b|\\d).*", G_REGEX_MULTILINE, 0, NULL);
    return g_regex_replace_literal(directive, text, -1, 0, "", 0, NULL);
}

bool homework_compile(const Checking *checking, Error *error) {
    Verdict *verdict = checking->verdict;
    g_autofree char *text = without_line_directives(verdict->text);
    g_auto(StepResult) result = {0};
    if (!step_write(checking, "kernel.cu", text, error) ||
        !step_run(checking, "petalscope-homework", "compile", &result, error))
        return false;
    if (!judge_logs(checking))
        return true;
    if (result.status != 0) {
        g_autofree char *link = step_read(checking, "link.log");
        verdict_set_mistake(verdict, PROBLEM_COMPILE, 0, "%s%.300s",
                            *link ? "it cannot be linked: " : "the compiler was stopped at one of its limits",
                            link);
        return true;
    }
    verdict->gpu_source = step_read(checking, "device.cu");
    verdict->gpu_name = step_read(checking, "kernel.txt");
    return true;
}
