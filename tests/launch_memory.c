// What launches leave behind on the host, once CUPTI and a graph have been in use.
#include <malloc.h>

#include "app/lessons/flowers/database.h"
#include "kernels/vecadd/problem/addition.h"
#include "tests/support/flowers.h"
#include "tests/support/support.h"

// The second size has the graph destroyed and made again.
static void replay_a_graph_at_two_sizes(void) {
    const FlowerBackend *gpu = flower_gpu_backend();
    RgbView views[] = {view_of(painted_flower(1, 300, 300)), view_of(painted_flower(1, 400, 300))};
    PhotoFeatures *features = keep(g_new(PhotoFeatures, 1), g_free);
    flower_describe(views[0], features);
    Error error;
    Verdict verdict;
    void *index, *instance;
    assert_works(index = keep(gpu->index_create(features, 1, &error), gpu->index_destroy));
    assert_works(instance = keep(gpu->instance_create(index, 1, &error), gpu->instance_destroy));
    for (size_t i = 0; i < G_N_ELEMENTS(views); i++)
        assert_works(gpu->classify(instance, &(Batch){rung_named("graph"), 1, &views[i], &verdict}, &error));
}

TEST(gpu_launches_keep_no_memory_after_a_trace_and_a_graph) {
    enum { RUNS = 5000 };
    measure_mode(gpu_setup(), "vecadd", "streams", "n=2^10");
    replay_a_graph_at_two_sizes();
    Error error;
    OpenRung rung = open_rung("vecadd", "one-stream", "n=1024");
    assert_works(addition_kernel_alone.reset(rung.buffers, &rung.run, &error));
    double ms[MAX_PHASES], before = 0;
    for (int run = -100; run < RUNS; run++) {
        before = run == 0 ? (double)mallinfo2().uordblks : before;
        assert_works(problem_time(&addition_kernel_alone, rung.buffers, &rung.run, false, ms, &error));
    }
    assert_near(((double)mallinfo2().uordblks - before) / RUNS, 0, 8);
}
