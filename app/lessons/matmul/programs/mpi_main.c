// petalscope-mpi: one rank of the ring. The window starts it through mpirun, and so can a cluster's user.
#include <signal.h>
#include <sys/prctl.h>

#include "app/lessons/matmul/programs/helper.h"
#include "app/lessons/matmul/programs/ring.h"
#include "base/host.h"
#include "base/log.h"
#include "kernels/blas/openblas.h"
#include "kernels/device/device.h"

typedef struct {
    int rank, ranks;
    int local_rank, local_ranks; // on this node
    MPI_Comm node;
} Place;

static Place find_place(void) {
    Place place;
    MPI_Comm_rank(MPI_COMM_WORLD, &place.rank);
    MPI_Comm_size(MPI_COMM_WORLD, &place.ranks);
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &place.node);
    MPI_Comm_rank(place.node, &place.local_rank);
    MPI_Comm_size(place.node, &place.local_ranks);
    return place;
}

// The others may be waiting for this rank, so it takes the whole job down.
static void give_up(const Place *place, const Error *error) {
    complain("rank %d: %s", place->rank, error->text);
    MPI_Abort(MPI_COMM_WORLD, STATUS_FAILED);
}

// Ranks take the GPUs of their node in turn.
static bool is_ready(const Place *place, const Mode *mode, int first_gpu, DeviceInfo *gpu, Error *error) {
    if (rung_needs(mode, "blas") && blas_why_unavailable())
        return fail(error, "%s", blas_why_unavailable());
    if (mode->gpus == 0)
        return true;
    int gpus = device_count(error);
    if (gpus == 0 || !device_open((first_gpu + place->local_rank) % gpus, gpu, error))
        return false;
    gpu->toolkit = device_toolkit();
    return true;
}

// False on every rank unless every rank is ready.
static bool all_are_ready(const Place *place, const Mode *mode, int first_gpu, DeviceInfo *gpu,
                          Error *error) {
    int ready = is_ready(place, mode, first_gpu, gpu, error), all;
    MPI_Allreduce(&ready, &all, 1, MPI_INT, MPI_MIN, MPI_COMM_WORLD);
    return all || (ready && fail(error, "another rank cannot run it"));
}

static void add_lane(Record *record, int rank, const RingSpan *spans, size_t count) {
    static const char *const names[SPAN_KINDS] = {[SPAN_TO_GPU] = "upload",
                                                  [SPAN_KERNEL] = "multiply",
                                                  [SPAN_TO_CPU] = "download",
                                                  [SPAN_CPU_WORK] = "multiply",
                                                  [SPAN_PEER] = "pass B on"};
    g_autofree char *lane = g_strdup_printf("rank %d", rank);
    for (size_t i = 0; i < count; i++)
        record_add_span(record, (Span){spans[i].kind, lane, names[spans[i].kind], spans[i].start_ms,
                                       MAX(spans[i].start_ms, spans[i].end_ms)});
}

// `record` is NULL except on rank 0. Lanes beyond these could not be read on a slide.
static void gather_spans(const RingShare *share, Record *record) {
    enum { MOST_LANES = 16, TAG = 1 };
    const GArray *own = share->spans;
    if (record)
        add_lane(record, 0, (const RingSpan *)own->data, own->len);
    else if (share->rank < MOST_LANES)
        MPI_Send(own->data, (int)(own->len * sizeof(RingSpan)), MPI_BYTE, 0, TAG, MPI_COMM_WORLD);
    for (int rank = 1; record && rank < MIN(share->ranks, MOST_LANES); rank++) {
        MPI_Status status;
        int bytes;
        MPI_Probe(rank, TAG, MPI_COMM_WORLD, &status);
        MPI_Get_count(&status, MPI_BYTE, &bytes);
        g_autofree RingSpan *received = g_new(RingSpan, bytes / sizeof(RingSpan));
        MPI_Recv(received, bytes, MPI_BYTE, rank, TAG, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
        add_lane(record, rank, received, bytes / sizeof(RingSpan));
    }
}

// `gpu` is NULL for a rung on the CPU. Only rank 0 adds a record.
static bool measure(const Place *place, const Mode *mode, const DeviceInfo *gpu, const HelperOptions *options,
                    Recording *recording) {
    Ring ring = {mode, rung_code_of(mode->source.path)->code};
    int own_cores = MAX(1, MIN(host_cores(), (int)g_get_num_processors() / place->local_ranks));
    int threads = rung_needs(mode, "blas") ? blas_threads(own_cores) : 1;
    MPI_Comm_split(place->node, gpu ? gpu->ordinal : place->local_rank, 0, &ring.sharers);
    HelperResult result;
    Error error;
    if (!helper_measure(
            (HelperBenchmark){&ring, ring_run, ring_check, .has_timeline = true, .quiet = place->rank > 0},
            options, &result, &error))
        give_up(place, &error);
    g_autoptr(Record) record = NULL;
    if (place->rank == 0) {
        const char *plural = place->ranks == 1 ? "" : "s";
        g_autofree char *ran_on = gpu ? g_strdup_printf("%d rank%s, GPU", place->ranks, plural)
                                      : g_strdup_printf("%d rank%s × %d thread%s", place->ranks, plural,
                                                        threads, threads == 1 ? "" : "s");
        record = helper_record(mode, options, &result, gpu, ran_on);
        record->settings.value[MATMUL_RANKS] = place->ranks;
        record_set_figure(record, figure_lanes_by_kind, 1);
    }
    gather_spans(&ring.share, record);
    if (record)
        recording_add(recording, record);
    ring_close(&ring);
    MPI_Comm_free(&ring.sharers);
    return result.check.ok;
}

// Only rank 0 writes, and the others' nodes may not even have the folder.
static bool can_write(const Place *place, const HelperOptions *options) {
    Error error;
    int possible = place->rank > 0 || helper_can_write(options, &error);
    if (!possible)
        complain("%s", error.text);
    MPI_Bcast(&possible, 1, MPI_INT, 0, MPI_COMM_WORLD);
    return possible;
}

static int run(const Place *place, const HelperOptions *options) {
    if (!can_write(place, options))
        return STATUS_FAILED;
    g_autoptr(Recording) recording = recording_new();
    int status = STATUS_OK;
    Error error;
    for (int i = 0; i < helper_lesson.mode_count; i++) {
        const Mode *mode = &helper_lesson.modes[i];
        if (!helper_runs(options, mode))
            continue;
        DeviceInfo gpu = {0};
        bool ready = all_are_ready(place, mode, options->first_gpu, &gpu, &error);
        if (!ready && place->rank == 0)
            complain("%s is skipped: %s", mode->name, error.text);
        if (ready ? !measure(place, mode, mode->gpus > 0 ? &gpu : NULL, options, recording)
                  : options->mode != NULL)
            status = STATUS_FAILED;
    }
    if (!helper_write(options, recording, &error)) {
        complain("%s", error.text);
        status = STATUS_FAILED;
    }
    return status;
}

int main(int argc, char **argv) {
    if (prctl(PR_SET_PDEATHSIG, SIGKILL) != 0) // no rank outlives mpirun
        complain("warning: this rank may outlive its launcher");
    MPI_Init(&argc, &argv);
    Place place = find_place();
    HelperOptions options;
    Error error;
    bool valid = helper_parse("mpi", argc, argv, &options, &error);
    if (place.rank == 0 && !valid)
        complain("%s", error.text);
    else if (place.rank == 0 && options.help)
        helper_print_usage(&options, "mpirun petalscope-mpi");
    int status = !valid ? STATUS_USAGE : options.help ? STATUS_OK : run(&place, &options);
    MPI_Comm_free(&place.node);
    MPI_Finalize();
    return status;
}
