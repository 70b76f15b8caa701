// The species lesson: its rungs, its check and its screens.
#include <string.h>

#include "app/lessons/species/view.h"
#include "kernels/network/model.h"
#include "tests/cpu_runner/running.h"
#include "tests/gpu/tensor_cores.h"
#include "tests/support/model.h"

static void need_blas(void) {
    if (blas_why_unavailable())
        skip_because(blas_why_unavailable());
}

static CpuForward *real_forward;

static void forward_without_a_bias(const Weights *weights, const uint8_t *pixels, CpuTokens *tokens,
                                   float *embedding) {
    g_autofree Weights *spoiled = g_memdup2(weights, weights_bytes(weights->layer_count));
    memset(spoiled->layers[0].up_bias, 0, sizeof spoiled->layers[0].up_bias);
    real_forward(spoiled, pixels, tokens, embedding);
}

static void forward_of_the_first_picture(const Weights *weights, G_GNUC_UNUSED const uint8_t *pixels,
                                         CpuTokens *tokens, float *embedding) {
    real_forward(weights, example_pixels(0), tokens, embedding);
}

static void forward_of_nothing(G_GNUC_UNUSED const Weights *weights, G_GNUC_UNUSED const uint8_t *pixels,
                               G_GNUC_UNUSED CpuTokens *tokens, G_GNUC_UNUSED float *embedding) {
}

TEST(the_cpu_passes_and_a_spoiled_pass_fails) {
    need_blas();
    use_model(scratch_model("model", (ModelRecipe){0}));
    OpenRung rung = open_rung("species", "cpu", "batch=2");
    Check check = run_and_check(rung);
    assert_true(check.ok && check.error < 1e-6);
    real_forward = (CpuForward *)rung.run.code;
    CpuForward *const spoilers[] = {forward_without_a_bias, forward_of_the_first_picture, forward_of_nothing};
    for (size_t i = 0; i < G_N_ELEMENTS(spoilers); i++) {
        rung.run.code = (const void *)spoilers[i];
        assert_false(run_and_check(rung).ok);
    }
}

TEST(the_plain_kernels_are_right_on_the_cpu_runner) {
    const char *const fixtures[] = {"species_multiply_is_right", "species_attention_is_right",
                                    "species_small_steps_are_right",
                                    "species_first_and_last_steps_are_right"};
    for (size_t i = 0; i < G_N_ELEMENTS(fixtures); i++)
        assert_right(run_fixture(fixtures[i]), fixtures[i]);
}

TEST(with_no_model_the_recording_shows_and_says_how_to_get_one) {
    App *app = start_app(cpu_setup(), "species");
    const char *text = screen_text(app);
    assert_contains(text, "RECORDED");
    assert_contains(text, "Recorded, since --model none");
    Result result = petalscope("bench", "species", "--device", "cpu", "--mode", "cpu", "--format", "json");
    assert_contains(result.out, "petalscope-model");
}

TEST(the_time_of_a_pass_is_counted_once_where_kernels_overlap) {
    Record *record = blank_record("species", "tuned", "");
    const double launches[][LAUNCH_COLUMNS] = {
        {WORK_LINEAR, 0, 3}, {WORK_ATTENTION, 1, 5}, {WORK_LINEAR, 6, 8}};
    record_set_series(record, figure_launch_times, launches[0], 3, LAUNCH_COLUMNS);
    TimeSpent spent = time_spent(record);
    assert_near(spent.ms[WORK_LINEAR], 5, 0);
    assert_near(spent.ms[WORK_ATTENTION], 2, 0);
    assert_near(spent.ms[GAPS], 1, 0);
    assert_near(spent.total_ms, 8, 0);
}

TEST(the_recording_has_every_launch_of_every_rung) {
    const struct {
        const char *mode;
        int in_a_layer, besides;
    } rungs[] = {{"float", 14, 4}, {"half", 14, 4}, {"fused", 7, 3}, {"graph", 7, 3}, {"tuned", 5, 3}};
    for (size_t i = 0; i < G_N_ELEMENTS(rungs); i++) {
        const Record *record = shipped_record("species", rungs[i].mode, "batch=64");
        assert_int_equal(traced_launch_count(record), LAYERS * rungs[i].in_a_layer + rungs[i].besides);
        assert_contains(screen_text(replay_rung("species", rungs[i].mode, "batch=1")),
                        text_of("%d launches in ", rungs[i].in_a_layer));
    }
}

// The batches reach both sizes of tile, and end inside one.
static void assert_gpu_rungs_pass(bool with_wgmma) {
    const int batches[] = {1, 2, 3, 7, 33, MOST_PICTURES_AT_ONCE};
    OpenRung buffers = open_rung("species", "float", "batch=1");
    if (!with_wgmma)
        species_forget_wgmma(buffers.buffers);
    for (int mode = 1; mode < species_lesson.mode_count; mode++) {
        const char *name = species_lesson.modes[mode].name;
        if (mode_why_unavailable(&species_lesson, mode, &gpu_setup()->machine))
            continue;
        for (size_t i = 0;
             i < G_N_ELEMENTS(batches) && (batches[i] < 10 || !g_getenv("PETALSCOPE_TEST_SMALL")); i++) {
            Check check =
                run_and_check(rung_changed(buffers, "species", name, text_of("batch=%d", batches[i])));
            if (!check.ok)
                flunk("%s is off by %g at a batch of %d", name, check.error, batches[i]);
        }
    }
}

TEST(gpu_rungs_are_right) {
    gpu_setup();
    use_model(scratch_model("model", (ModelRecipe){.layers = 2}));
    assert_gpu_rungs_pass(true);
    assert_gpu_rungs_pass(false);
}

TEST(gpu_rungs_are_right_with_the_real_model) {
    gpu_setup();
    use_model(real_model());
    assert_gpu_rungs_pass(true);
    assert_gpu_rungs_pass(false);
}

TEST(gpu_and_cpu_look_at_the_same_places) {
    gpu_setup();
    need_blas();
    use_model(scratch_model("model", (ModelRecipe){.layers = 2}));
    Error error;
    const Embedder *const embedders[] = {&cpu_embedder, &gpu_embedder};
    float *qkv[2];
    Embedding embeddings[2];
    for (int i = 0; i < 2; i++) {
        void *network = keep(embedders[i]->open(model_weights(&error), 1, &error), embedders[i]->close);
        qkv[i] = keep(g_new(float, TOKENS *QKV_WIDTH), g_free);
        assert_works(network &&
                     embedders[i]->embed(network, example_pixels(1), 1, &embeddings[i], qkv[i], &error));
    }
    assert_near(similarity_of(&embeddings[0], &embeddings[1]), 1, 1e-4);
    for (int i = 0; i < TOKENS * QKV_WIDTH; i++)
        assert_near(qkv[1][i], qkv[0][i], 0.1);
}
