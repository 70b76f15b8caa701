// Vector add and transfers on the GPU.
#include <malloc.h>
#include <string.h>

#include "app/lessons/flowers/database.h"
#include "kernels/device/resources.h"
#include "kernels/vecadd/vecadd.h"
#include "tests/support/support.h"

static const char *const vecadd_modes[] = {"cpu-init", "gpu-init", "prefetch", "one-stream", "streams"};

// With one GPU, the peer modes have it at both ends.
static const char *const routes[] = {"pageable", "pinned", "mapped", "peer-buffered", "peer-direct"};

static void every_mode_at(const char *knobs) {
    for (int mode = 0; mode < 5; mode++) {
        measure_mode(gpu_setup(), "vecadd", vecadd_modes[mode], knobs);
        measure_mode(gpu_setup(), "transfers", routes[mode], knobs);
    }
}

TEST(gpu_small_sizes_are_right) {
    every_mode_at("n=1");
    every_mode_at("n=4097");
    every_mode_at("n=1000003");
    measure_mode(gpu_setup(), "vecadd", "streams", "n=1023 chunks=1024 streams=16 work=8192");
    measure_mode(gpu_setup(), "vecadd", "streams", "n=65537 chunks=7 streams=3 work=3");
}

TEST(gpu_default_sizes_are_right) {
    every_mode_at("");
}

TEST(gpu_refuses_what_does_not_fit) {
    const char *cases[][4] = {{"vecadd", "cpu-init", "n=2^27", "the cap is 1 GiB"},
                              {"vecadd", "streams", "n=2^40", "on the GPU, which has"},
                              {"transfers", "pinned", "n=2^40", "on the GPU, which has"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const Record *record = try_mode(gpu_setup(), cases[i][0], cases[i][1], cases[i][2]);
        assert_true(record->refused);
        assert_contains(record->problem, cases[i][3]);
    }
}

TEST(gpu_screen_lives_on_after_a_refusal) {
    App *app = start_app(gpu_setup(), "vecadd");
    press_keys(app, "Right Right Right");
    for (; !results_rung(&app->results, 0); g_usleep(10000))
        app_refresh(app);
    assert_contains(screen_text(app), "the cap is 1 GiB");
    press_keys(app, "r");
    for (; !app_record(app); g_usleep(10000))
        app_refresh(app);
    assert_contains(screen_text(app), "checked");
}

TEST(gpu_faults_come_with_cpu_init_and_go_with_prefetch) {
    const Record *faulting = measure_mode(gpu_setup(), "vecadd", "cpu-init", "n=2^20");
    if (record_series(faulting, figure_faults)->rows == 0)
        skip_because(record_text(faulting, figure_trace_missing));
    assert_true(record_figure(faulting, figure_gpu_faults) > 0 &&
                record_figure(faulting, figure_cpu_faults) > 0);
    assert_true(record_figure(faulting, figure_migrated_to_gpu_bytes) >= 8 << 20);
    const Record *prefetched = measure_mode(gpu_setup(), "vecadd", "prefetch", "n=2^20");
    assert_near(record_figure(prefetched, figure_gpu_faults), 0, 0);
    assert_near(record_figure(prefetched, figure_migrated_to_cpu_bytes), 4 << 20, 0);
}

TEST(gpu_faults_are_seen_in_the_very_first_trace) {
    gpu_setup();
    json_t *rows = json_lines(
        petalscope("bench", "vecadd", "--mode", "cpu-init", "--set", "n=2^24", "--format", "json").out);
    if (!json_object_get(json_array_get(rows, 0), "gpu_faults"))
        skip_because("CUPTI reports no page faults here");
    assert_true(number_field(rows, 0, "gpu_faults") > 0);
    assert_near(number_field(rows, 0, "migrated_to_cpu_bytes"), 64 << 20, 3 << 20);
}

static const Record *traces_every_chunk(void) {
    const Record *record = measure_mode(gpu_setup(), "vecadd", "streams", "n=2^20 streams=3 chunks=6");
    assert_int_equal(spans_of(record, "stream", SPAN_TO_GPU), 12);
    assert_int_equal(spans_of(record, "stream 3", SPAN_KERNEL), 2);
    assert_int_equal(spans_of(record, "stream", SPAN_TO_CPU), 6);
    assert_true(spans_of(record, "CPU", SPAN_HOST_CALL) >= 24);
    return record;
}

TEST(gpu_timelines_have_every_chunk_with_cupti_or_without) {
    traces_every_chunk();
    set_variable("PETALSCOPE_NO_CUPTI", "1");
    assert_string_equal(record_text(traces_every_chunk(), figure_traced_by), "CUDA events");
    App *app = start_app(gpu_setup(), "vecadd");
    while (!app_record(app)) {
        g_usleep(10000);
        app_refresh(app);
    }
    assert_contains(screen_text(app), "without page faults");
}

// The second size has the graph destroyed and made again.
static void replay_a_graph_at_two_sizes(void) {
    const FlowerBackend *gpu = flower_gpu_backend();
    RgbView views[] = {view_of(painted_flower(1, 300, 300)), view_of(painted_flower(1, 400, 300))};
    FeatureSet *features = keep(g_new(FeatureSet, 1), g_free);
    flower_describe(views[0], features);
    Error error;
    Verdict verdict;
    void *gallery, *pipeline;
    assert_works(gallery = keep(gpu->gallery_create(features, 1, &error), gpu->gallery_destroy));
    assert_works(pipeline = keep(gpu->pipeline_create(gallery, 1, &error), gpu->pipeline_destroy));
    for (size_t i = 0; i < G_N_ELEMENTS(views); i++)
        assert_works(gpu->classify(pipeline, &(Batch){RUNG_GRAPH, 1, &views[i], &verdict}, &error));
}

TEST(gpu_launches_keep_no_memory_after_a_trace_and_a_graph) {
    enum { RUNS = 5000 };
    measure_mode(gpu_setup(), "vecadd", "streams", "n=2^10");
    replay_a_graph_at_two_sizes();
    Error error;
    void *resources = keep(vecadd_kernels.open(1024, false, &error), resources_close);
    double ms, before = 0;
    for (int run = -100; run < RUNS; run++) {
        before = run == 0 ? (double)mallinfo2().uordblks : before;
        assert_works(resources && vecadd_kernels.time_kernel(resources, 1, &ms, &error));
    }
    assert_near(((double)mallinfo2().uordblks - before) / RUNS, 0, 8);
}
