// petalscope-mpi: one rank of the ring. The window starts it through mpirun, and so can a cluster's user.
#include <signal.h>
#include <string.h>
#include <sys/prctl.h>

#include "app/lessons/matmul/programs/helper.h"
#include "app/lessons/matmul/programs/ring.h"
#include "base/host.h"
#include "base/log.h"
#include "kernels/device/device.h"

static const char *const mode_names[RING_MODES] = {"mpi-blas", "mpi-copy", "mpi-mapped", "mpi-pinned"};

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

// False on every rank unless every rank is ready. Ranks take the GPUs of their node in turn.
static bool all_are_ready(const Place *place, RingMode mode, int first_gpu, DeviceInfo *gpu, Error *error) {
    int gpus = mode == RING_BLAS ? 0 : device_count(error), all;
    int ready = mode == RING_BLAS
                    ? !blas_why_unavailable() || fail(error, "%s", blas_why_unavailable())
                    : gpus > 0 && device_open((first_gpu + place->local_rank) % gpus, gpu, error);
    MPI_Allreduce(&ready, &all, 1, MPI_INT, MPI_MIN, MPI_COMM_WORLD);
    return all || (ready && fail(error, "another rank cannot run it"));
}

static void add_spans(json_t *spans, int rank, const RingSpan *own, int count) {
    static const char *const words[SPAN_KINDS][2] = {[SPAN_TO_GPU] = {"to-gpu", "upload"},
                                                     [SPAN_KERNEL] = {"kernel", "multiply"},
                                                     [SPAN_TO_CPU] = {"to-cpu", "download"},
                                                     [SPAN_CPU_WORK] = {"cpu-work", "multiply"},
                                                     [SPAN_PEER] = {"peer", "pass B on"}};
    g_autofree char *lane = g_strdup_printf("rank %d", rank);
    for (const RingSpan *span = own; span < own + count; span++)
        json_array_append_new(spans, json_pack("[sssff]", words[span->kind][0], lane, words[span->kind][1],
                                               span->start_ms, MAX(span->start_ms, span->end_ms)));
}

// `spans` is NULL except on rank 0. Lanes beyond these could not be read on a slide.
static void gather_spans(const Ring *ring, json_t *spans) {
    enum { MOST_LANES = 16 };
    int most = 3 * ring->ranks + 2, bytes;
    g_autofree RingSpan *received = g_new(RingSpan, most);
    if (spans)
        add_spans(spans, 0, (const RingSpan *)ring->spans->data, (int)ring->spans->len);
    else if (ring->rank < MOST_LANES)
        MPI_Send(ring->spans->data, (int)(ring->spans->len * sizeof(RingSpan)), MPI_BYTE, 0, 1,
                 MPI_COMM_WORLD);
    for (int rank = 1; spans && rank < MIN(ring->ranks, MOST_LANES); rank++) {
        MPI_Status status;
        MPI_Recv(received, most * (int)sizeof *received, MPI_BYTE, rank, 1, MPI_COMM_WORLD, &status);
        MPI_Get_count(&status, MPI_BYTE, &bytes);
        add_spans(spans, rank, received, bytes / (int)sizeof *received);
    }
}

static bool measure(const Place *place, RingMode mode, const DeviceInfo *gpu, const HelperOptions *options,
                    json_t *records) {
    g_autoptr(GArray) spans = g_array_new(false, false, sizeof(RingSpan));
    Ring ring = {mode, place->rank, place->ranks, .spans = spans};
    int threads =
        mode == RING_BLAS
            ? blas_threads(MAX(1, MIN(host_cores(), (int)g_get_num_processors() / place->local_ranks)))
            : 0;
    MPI_Comm_split(place->node, mode == RING_BLAS ? place->local_rank : gpu->ordinal, 0, &ring.sharers);
    HelperResult result;
    Error error;
    if (!helper_measure((HelperBenchmark){&ring, ring_run, ring_check, place->rank > 0}, options, &result,
                        &error))
        give_up(place, &error);
    json_t *record = NULL;
    if (place->rank == 0) {
        g_autofree char *ran_on = threads ? g_strdup_printf("%d ranks × %d threads", place->ranks, threads)
                                          : g_strdup_printf("%d ranks, GPU", place->ranks);
        record = helper_record(mode_names[mode], options, &result, threads ? host_name() : gpu->name, ran_on);
        json_object_set_new(json_object_get(record, "knobs"), "ranks", json_integer(place->ranks));
        json_object_set_new(json_object_get(record, "figures"), "on_gpu", json_integer(threads == 0));
        json_object_set_new(json_object_get(record, "figures"), "lanes_by_kind", json_integer(1));
        json_array_append_new(records, record);
    }
    gather_spans(&ring, json_object_get(record, "spans"));
    ring_close(&ring);
    MPI_Comm_free(&ring.sharers);
    return product_is_right(result.check);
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
    json_auto_t *records = json_array();
    int status = STATUS_OK;
    Error error;
    for (RingMode mode = 0; mode < RING_MODES; mode++) {
        if (options->mode && strcmp(options->mode, mode_names[mode]) != 0)
            continue;
        DeviceInfo gpu = {0};
        bool ready = all_are_ready(place, mode, options->first_gpu, &gpu, &error);
        if (!ready && place->rank == 0)
            complain("%s is skipped: %s", mode_names[mode], error.text);
        if (ready ? !measure(place, mode, &gpu, options, records) : options->mode != NULL)
            status = STATUS_FAILED;
    }
    if (json_array_size(records) > 0 && !helper_write(options, json_incref(records), &error)) {
        complain("%s", error.text);
        status = STATUS_FAILED;
    }
    return status;
}

static bool names_a_mode(const char *name, Error *error) {
    for (RingMode mode = 0; name && mode < RING_MODES; mode++)
        if (strcmp(name, mode_names[mode]) == 0)
            return true;
    return !name || fail(error, "--mode must be mpi-blas, mpi-copy, mpi-mapped or mpi-pinned");
}

int main(int argc, char **argv) {
    if (prctl(PR_SET_PDEATHSIG, SIGKILL) != 0) // no rank outlives mpirun
        complain("warning: this rank may outlive its launcher");
    MPI_Init(&argc, &argv);
    Place place = find_place();
    HelperOptions options;
    Error error;
    bool valid = helper_parse(argc, argv, &options, &error) && names_a_mode(options.mode, &error);
    if (place.rank == 0 && !valid)
        complain("%s", error.text);
    else if (place.rank == 0 && options.help)
        helper_print_usage("mpirun petalscope-mpi", "mpi-blas|mpi-copy|mpi-mapped|mpi-pinned");
    int status = !valid ? STATUS_USAGE : options.help ? STATUS_OK : run(&place, &options);
    MPI_Comm_free(&place.node);
    MPI_Finalize();
    return status;
}
