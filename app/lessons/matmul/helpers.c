// Runs petalscope-acc and petalscope-mpi, and reads the recording that they write.
#include "app/lessons/matmul/matmul.h"
#include "app/record/recording_file.h"
#include "base/child.h"
#include "base/file.h"

enum { PATIENCE_S = 30, MOST_LOCAL_RANKS = 32 };

// The screen asks on every frame, so the answers are kept.
static void *find_openacc(G_GNUC_UNUSED void *unused) {
    g_autofree char *helper = helper_path("petalscope-acc");
    return helper ? NULL : "OpenACC is missing: install gcc-offload-nvptx, then run make again";
}

static void *find_mpi(G_GNUC_UNUSED void *unused) {
    g_autofree char *helper = helper_path("petalscope-mpi"), *launcher = g_find_program_in_path(MPIRUN);
    return !helper     ? "MPI is missing: install libopenmpi-dev, then run make again"
           : !launcher ? "mpirun is missing: install openmpi-bin"
                       : NULL;
}

const char *openacc_why_unavailable(G_GNUC_UNUSED const Machine *machine) {
    static GOnce once = G_ONCE_INIT;
    return g_once(&once, find_openacc, NULL);
}

const char *mpi_why_unavailable(G_GNUC_UNUSED const Machine *machine) {
    static GOnce once = G_ONCE_INIT;
    return g_once(&once, find_mpi, NULL);
}

// Our own complaint if there is one, else mpirun's account of a death, else whatever came last.
static char *cause_in(const GString *output, int status) {
    g_autofree char *text = g_utf8_make_valid(output->str, (gssize)output->len);
    const char *const patterns[] = {"petalscope: (?!warning)(.*)",
                                    "(?s)process (rank \\d+) .*?(\\sexited\\son\\ssignal.*?\\)\\.?)",
                                    "([A-Za-z].*)\\n[^A-Za-z]*$"};
    for (size_t i = 0; i < G_N_ELEMENTS(patterns); i++) {
        g_autoptr(GRegex) pattern = g_regex_new(patterns[i], 0, 0, NULL);
        g_autoptr(GMatchInfo) match = NULL;
        if (g_regex_match(pattern, text, 0, &match)) // Open MPI 5 wraps its lines
            return g_strdelimit(g_match_info_expand_references(match, "\\1\\2", NULL), "\n", ' ');
    }
    return g_strdup_printf("it ended with status %d", status);
}

static void add_words(GPtrArray *words, const char *format, ...) G_GNUC_PRINTF(2, 3);
static void add_words(GPtrArray *words, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *line = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_auto(GStrv) pieces = g_strsplit(line, " ", -1);
    for (char **piece = pieces; *piece; piece++)
        g_ptr_array_add(words, g_strdup(*piece));
}

static bool run_in(const char *folder, const char *answer, const Job *job, GString *output, int *status,
                   Error *error) {
    const double *knob = job->settings.value;
    g_autoptr(GPtrArray) words = g_ptr_array_new_with_free_func(g_free);
    const Mode *mode = &job->lesson->modes[job->mode];
    g_autofree char *program = g_strconcat("petalscope-", mode_says(mode, "program"), NULL);
    if (runs_on_a_ring(mode))
        add_words(words,
                  "%s --allow-run-as-root --oversubscribe --bind-to none --mca pml ob1 --mca btl "
                  "self,vader -n %d",
                  MPIRUN, (int)knob[MATMUL_RANKS]);
    g_ptr_array_add(words, helper_path(program));
    add_words(words, "--mode %s --set n=%d --first-gpu %d --budget %d --record", mode->name,
              (int)knob[MATMUL_N], job->setup->machine.gpu.ordinal, (int)job->budget_ms / 2);
    g_ptr_array_add(words, g_strdup(answer));
    g_ptr_array_add(words, NULL);

    // Open MPI's own files go in our folder, so that a killed job leaves none. With no remote node it needs
    // no ssh.
    g_autofree char *temporary = g_strconcat("TMPDIR=", folder, NULL),
                    *shared = g_strconcat("OMPI_MCA_btl_vader_backing_directory=", folder, NULL);
    const char *const settings[] = {temporary, shared, "OMPI_MCA_plm_rsh_agent=sh",
                                    job->setup->machine.gpu_count ? NULL : "ACC_DEVICE_TYPE=host", NULL};
    return child_run((Child){(const char *const *)words->pdata, settings, PATIENCE_S, job->cancel}, output,
                     status, error);
}

static bool measure_in(const char *folder, const Job *job, Record *record, Error *error) {
    const char *who = runs_on_a_ring(&job->lesson->modes[job->mode]) ? "the MPI job" : "the OpenACC helper";
    g_autofree char *answer = g_build_filename(folder, "answer.json", NULL);
    g_autoptr(GString) output = g_string_new(NULL);
    int status = 0;
    Error cause;
    if (!run_in(folder, answer, job, output, &status, &cause))
        return fail(error, "%s failed: %s", who, cause.text);
    g_autoptr(Recording) recording = recording_read(answer, &cause);
    if (!recording) {
        g_autofree char *said = cause_in(output, status);
        return fail(error, "%s failed: %.300s", who, said);
    }
    const Record *found = recording->records->pdata[0];
    g_array_set_size(record->spans, 0);
    record_inherit(record, found);
    g_strlcpy(record->device, found->device, sizeof record->device);
    record->ok = found->ok;
    return true;
}

bool matmul_run_helper(const Job *job, Record *record, Error *error) {
    if (runs_on_a_ring(&job->lesson->modes[job->mode]) &&
        job->settings.value[MATMUL_RANKS] > MOST_LOCAL_RANKS)
        return refuse(error,
                      "over %d ranks are for a cluster: run petalscope-mpi there, and replay its recording",
                      MOST_LOCAL_RANKS);
    char *folder = scratch_folder_make(error);
    if (!folder)
        return false;
    bool measured = measure_in(folder, job, record, error);
    scratch_folder_remove(folder);
    return measured;
}
