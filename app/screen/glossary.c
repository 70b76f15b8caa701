#include "app/screen/glossary.h"

static const Word common_words[] = {
    {"kernel", "A function that the GPU runs, in thousands of threads at once."},
    {"launch", "The CPU's order to the GPU to run a kernel. It costs a few microseconds.",
     "launch(es|ed|ing)?"},
    {"thread", "One run of a function, with its own variables. Many run side by side."},
    {"warp", "32 GPU threads that carry out each instruction together."},
    {"lane", "One of the 32 places in a warp. It is active when its thread takes part in an instruction."},
    {"block", "A group of up to 1,024 GPU threads that can share memory and wait for each other."},
    {"grid", "All the blocks of one launch."},
    {"multiprocessor", "One of the GPU's many processors. A block runs whole on one of them."},
    {"occupancy", "The warps on a multiprocessor, as a share of the most that it can hold. While some wait, "
                  "others can work."},
    {"divergence", "Threads of one warp take different branches. The warp then runs with some lanes idle.",
     "diverg(e|es|ent|ence)"},
    {"barrier", "A line, __syncthreads(), at which each thread waits for the rest of its block.",
     "barriers?|__syncthreads"},
    {"atomic", "An update of memory that no other thread can interrupt. Those to one address take turns.",
     "atomic(s|Add)?"},
    {"global memory", "The GPU's main memory: large, open to every thread, and slow to answer.",
     "global (memory|loads?|stores?)|GPU memory|DRAM"},
    {"shared memory", "A small, fast memory on the chip, which the threads of one block share.",
     "shared (memory|loads?|stores?|tiles?)"},
    {"register", "A thread's own variable, held in the processor. Nothing is faster."},
    {"sector", "32 neighbouring bytes of global memory. It is always fetched whole, even for one byte."},
    {"coalesced", "The threads of a warp use neighbouring addresses, so few sectors serve them all.",
     "(un)?coalesc(e|es|ed|ing)"},
    {"stride", "The distance between the elements that two neighbouring threads use.", "strided?|strides"},
    {"bank", "One of the 32 parts of shared memory. Neighbouring words are in neighbouring banks."},
    {"bank conflict", "Threads of a warp want different words from one bank, and must take turns. Each turn "
                      "is a way."},
    {"tile", "A small square of a matrix or a picture, on which one block works."},
    {"cache",
     "A fast memory that keeps what was used last. Each multiprocessor has an L1, and all share the L2.",
     "cache[sd]?|L1|L2"},
    {"bandwidth", "The bytes that are moved in a second. A GB/s is a thousand million of them.",
     "bandwidth|GB/s"},
    {"latency", "The time from asking for something until it comes."},
    {"in flight", "Asked for from memory, and not yet arrived."},
    {"plain copy", "A copy from one array on the GPU to another. It is about as fast as that memory goes."},
    {"CUB", "NVIDIA's library of sums, scans, histograms and sorts. It comes with CUDA."},
    {"GFLOP/s", "Thousands of millions of additions and multiplications a second.", "[GT]FLOP/s"},
    {"KiB, MiB, GiB", "1,024 bytes, 1,024 KiB and 1,024 MiB. Ki and Mi count other things so.", "[KMG]iB?"},
    {"µs, ms", "A millionth and a thousandth of a second.", "µs"},
    {"host", "The CPU and its memory. The GPU is the device."},
    {"link",
     "The connection between the CPU and the GPU, usually PCIe. It is far slower than the GPU's memory.",
     "links?|PCIe"},
    {"copy engine",
     "A part of the GPU that moves data over the link, while the CPU and kernels do other work."},
    {"driver", "NVIDIA's software, which stands between a program and the GPU."},
    {"page", "A piece of memory, of 4 KiB or more, that the system places and moves as a whole.",
     "pages?(?! \\d)"},
    {"pageable", "Ordinary memory, from malloc. The system may move its pages at any time."},
    {"pinned", "Memory whose pages stay put, so that the copy engine can read them directly.",
     "pinn(ed|ing)"},
    {"mapped", "Pinned memory that a kernel reads and writes directly, over the link, with no copy."},
    {"managed memory",
     "Memory that the CPU and the GPU both use. The driver moves its pages to whichever "
     "needs them.",
     "(managed|unified) memory"},
    {"page fault", "A processor touches a page that it does not have, and must wait until that has come.",
     "(page |CPU |GPU )faults?"},
    {"stream", "A queue of work for the GPU. One stream runs in order, and different streams can overlap."},
    {"counter", "A part of the GPU that counts what a kernel really did. It is read in a run of its own.",
     "counted by the GPU|hardware counters?"},
    {"CPU runner",
     "This program's way to run a kernel with no GPU, thread by thread. It counts, and never times."},
    {"CUPTI", "NVIDIA's library for tracing and counting what a GPU does."},
    {"traced", "Run with every event noted, for a timeline. That makes the run a little slower.",
     "trac(e|ed|ing)"},
    {"median", "The middle one of many timed runs: half were faster, and half slower."},
    {"within the noise", "The difference is no larger than that between two runs of the same code."},
    {"checked", "The result was compared with the right one, which other code worked out."},
    {"simulated", "The kernel's own code was run on the CPU, thread by thread, to see what each one does."},
    {"schematic", "Drawn to explain the idea. It is not a measurement."},
    {"float, double", "Numbers with about 7 digits, in 4 bytes; and with about 16, in 8.",
     "floats?|doubles?"},
    {0},
};

typedef struct {
    const Word *word;
    int first_at;
} Finding;

// Compiled once, since a lecture's page looks for every word on thousands of screens.
static const GRegex *regex_of(const Word *word) {
    static GHashTable *compiled; // by pattern. Only the thread that draws comes here
    if (!compiled)
        compiled = g_hash_table_new(g_str_hash, g_str_equal);
    g_autofree char *term = g_regex_escape_string(word->term, -1);
    g_autofree char *pattern = word->pattern ? g_strdup_printf("(?<!\\w)(%s)(?!\\w)", word->pattern)
                                             : g_strdup_printf("(?<!\\w)%s(e?s)?(?!\\w)", term);
    if (!g_hash_table_contains(compiled, pattern))
        g_hash_table_insert(compiled, g_strdup(pattern), g_regex_new(pattern, G_REGEX_CASELESS, 0, NULL));
    return g_hash_table_lookup(compiled, pattern);
}

// Where the term first comes in the text, or -1.
static int first_place(const Word *word, const char *text) {
    const GRegex *regex = regex_of(word);
    g_autoptr(GMatchInfo) match = NULL;
    int start = -1;
    if (regex && g_regex_match(regex, text, 0, &match))
        g_match_info_fetch_pos(match, 0, &start, NULL);
    return start;
}

static bool defines(const Word *words, const char *term) {
    for (; words && words->term; words++)
        if (g_str_equal(words->term, term))
            return true;
    return false;
}

static void add_findings(GArray *findings, const Word *words, const Word *except, const char *text) {
    for (; words && words->term; words++) {
        Finding finding = {words, defines(except, words->term) ? -1 : first_place(words, text)};
        if (finding.first_at >= 0)
            g_array_append_val(findings, finding);
    }
}

static int by_place(const void *a, const void *b) {
    return ((const Finding *)a)->first_at - ((const Finding *)b)->first_at;
}

GPtrArray *glossary_find(const Word *own, const char *text) {
    g_autoptr(GArray) findings = g_array_new(false, false, sizeof(Finding));
    add_findings(findings, own, NULL, text);
    add_findings(findings, common_words, own, text);
    g_array_sort(findings, by_place);
    GPtrArray *words = g_ptr_array_new();
    for (unsigned i = 0; i < findings->len; i++)
        g_ptr_array_add(words, (void *)g_array_index(findings, Finding, i).word);
    return words;
}
