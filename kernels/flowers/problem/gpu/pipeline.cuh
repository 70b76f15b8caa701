// What the GPU's rungs share. A request goes through these stages, all on its own stream:
//
//     upload ─► filter ─► pyramid ─► corners ─► describe ─► match ─► verify ─► result
//
// A picture that is then still unknown gets a second look, which is in second_look.cu.
//
// A Pipeline says how. Each rung changes some of it, and keeps what earlier rungs changed.
#pragma once

#include <cuda_runtime.h>

#include "kernels/flowers/problem/backend.h"
#include "kernels/flowers/problem/feature_math.h"
#include "kernels/flowers/problem/gpu/inverted_file.cuh"
#include "kernels/flowers/problem/match_math.h"
#include "kernels/flowers/problem/pixel_math.h"
#include "kernels/flowers/problem/second_look_math.h"

// The matches of one photo of a shortlist.
struct Pairs {
    int photo, count;
    Pair pair[MAX_FEATURES];
};

// A guess at how the photo lies in the picture, and how many pairs agree with it.
struct Hypothesis {
    Model model;
    int agreeing;
};

// All the device memory of one request that does not grow with the database.
struct Scratch {
    uint8_t rgb[FLOWER_MAX_SIDE * FLOWER_MAX_SIDE * 3];
    Workspace work;
    uint8_t plane[FLOWER_MAX_SIDE * FLOWER_MAX_SIDE]; // before they are fused: luminance, then corner scores
    Corner corners[SETS][MAX_FEATURES];
    int share_counts[SETS][LEVELS];
    Pairs pairs[ALL_TRIES][SHORTLIST];
    Hypothesis hypotheses[SHORTLIST][HYPOTHESES];
    Verdict verdicts[SHORTLIST], verdict;
};

struct Buffers {
    Scratch *scratch;
    uint32_t *matches; // MAX_FEATURES a photo

    // One a photo. They start at zero; matching adds to them, and the last kernel clears them.
    uint32_t *votes;
};

// What comes back to the host.
struct Results {
    Verdict verdict;
    uint32_t votes[1]; // one a photo
};

// The photos to verify. Where the host has not chosen them, the GPU does.
struct Shortlist {
    bool chosen;
    int photo[SHORTLIST];
};

struct Shape {
    int width, height;
    PyramidPlan plan;
};

struct Graph {
    cudaGraphExec_t executable; // NULL until it is recorded
    int width, height;          // of the picture that its grids were sized for
};

// The database, on the device.
struct GpuIndex {
    FeatureSet *sets; // the main sets of all photos, then their coarse sets, and so on
    Descriptor *outlines;
    BitTest *tests;
    int all_photos;
    bool has_tensor_cores;
};

// One request in flight. The next request takes it over, with all that it holds.
struct GpuRequest : GpuIndex {
    cudaStream_t stream;
    const uint8_t *rgb;  // the picture, on the host
    Shape shape;         // sizes the grids
    Shape *device_shape; // what the kernels read, so that one graph can serve pictures of any size
    Buffers buffers;     // those in use

    // What `match` compares: one set of the picture's features, with one set for each photo. The photos are
    // all those of the database, or the candidates that `search` has found.
    const FeatureSet *query, *photos;
    int photo_count;
    Search search; // all NULL where every photo is compared
    Shortlist shortlist;

    Results *results; // those in use
    size_t results_bytes;
    Verdict
        *mapped_verdict; // if `place_results` sets it, kernels write the verdict there and it is not copied

    // A rung may fill these in. They are freed for it at the end.
    Buffers kept;
    Results *pinned_results;
    Graph *graph; // each rung has its own
};

struct Pipeline {
    // Finds buffers, and calls `classify` with them. It need not wait for the GPU. But if it frees the
    // buffers, it must call `await_verdict` first, since a second look needs them.
    cudaError_t (*serve)(GpuRequest *r);

    // The stages that differ between rungs. Each queues its work on the request's stream.
    cudaError_t (*upload)(const GpuRequest *r);
    void (*filter)(const GpuRequest *r);
    void (*find_corners)(const GpuRequest *r);
    cudaError_t (*match)(GpuRequest *r);
    void (*verify)(const GpuRequest *r); // gives each photo of the shortlist a verdict

    // Returns once the request's stream is done.
    cudaError_t (*wait)(GpuRequest *r);

    // Optional. Where there are more photos than `candidates`, it picks that many for `match`.
    cudaError_t (*search)(const GpuRequest *r, InvertedFile file);
    int candidates;

    // Optional. Points `results` at other memory than malloc's.
    cudaError_t (*place_results)(GpuRequest *r);

    // Optional. Together they stand in for `launch_stages`, unless each stage is being timed.
    cudaError_t (*prepare_graph)(GpuRequest *r);
    cudaError_t (*launch_graph)(GpuRequest *r);

    // Optional. It is asked once, what it says when there is nothing new, and the window keeps to that.
    bool (*should_redraw)(bool has_new_result);

    bool pinned_pictures;
    int batch_size;

    // The code pane gives the registers and occupancy of this stage's last kernel. With STAGES, it is the
    // kernel that the rung picks with `feature_last_kernel`.
    struct {
        Stage stage;
        const char *name;
    } featured;
};

// What a GPU rung's adapter registers.
struct GpuRung {
    void (*configure)(Pipeline *pipeline);
};

// Queues the upload, and then all the other stages.
cudaError_t classify(GpuRequest *r, Buffers buffers);

// Queues the stages after the upload, and nothing else, so that a graph can capture them.
cudaError_t launch_stages(GpuRequest *r);

// Waits in the rung's way, as a step of the timeline.
cudaError_t wait_for(GpuRequest *r);

// Waits, and takes a second look if the first one was not sure.
cudaError_t await_verdict(GpuRequest *r);

// Picks the kernel that was just launched for the code pane.
void feature_last_kernel(const GpuRequest *r);

inline Shape shape_of(int width, int height) {
    return {width, height, flower_plan(width, height)};
}

inline int shortlist_length(const GpuRequest *r) {
    return int_min(SHORTLIST, r->photo_count);
}

// Where a kernel puts the request's verdict.
inline Verdict *verdict_of(const GpuRequest *r) {
    return r->mapped_verdict ? r->mapped_verdict : &r->buffers.scratch->verdict;
}

// The stages that several rungs share. Each only launches its kernels.
void build_pyramid(const GpuRequest *r);
void find_corners_level_by_level(const GpuRequest *r);
void keep_strongest_corners(const GpuRequest *r, int first_set, int end_set);
void describe_corners(const GpuRequest *r, int first_description, int end_description);
void verify_shortlist(const GpuRequest *r);
void decide_verdict(const GpuRequest *r);

// Puts the shortlist's matches into the scratch's `pairs` of that try.
enum { FIRST_LOOK = 0 };
void collect_shortlist(const GpuRequest *r, int try_number);

// The end of the second look.
void judge_candidates(const GpuRequest *r);

// Its grid is photos × MATCH_BLOCKS.
enum { MATCH_THREADS = 256, MATCH_BLOCKS = 24 };
__global__ void __launch_bounds__(MATCH_THREADS)
    match_photos(const FeatureSet *__restrict__ query, const FeatureSet *__restrict__ photos,
                 uint32_t *__restrict__ matches, uint32_t *votes);
