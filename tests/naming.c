// Naming species: the model's file, the pixels, the vote, `classify` and the window.
#include <glib/gstdio.h>
#include <string.h>
#include <unistd.h>

#include "app/lessons/flowers/naming/vote.h"
#include "app/photos/cache/stamp.h"
#include "kernels/blas/openblas.h"
#include "kernels/network/model.h"
#include "kernels/network/pixels.h"
#include "kernels/network/specks.h"
#include "tests/support/model.h"

static void need_blas(void) {
    if (blas_why_unavailable())
        skip_because(blas_why_unavailable());
}

static Picture *kept(Picture *picture) {
    return keep(picture, (GDestroyNotify)picture_unref);
}

static const Weights *weights_of(const char *path) {
    Error error;
    Weights *weights = keep(weights_read(path, &error), g_free);
    assert_works(weights);
    return weights;
}

TEST(f16_and_f32_give_the_same_weights) {
    const Weights *floats = weights_of(scratch_model("floats", (ModelRecipe){0}));
    const Weights *halves = weights_of(scratch_model("halves", (ModelRecipe){.halves = true}));
    assert_int_equal(floats->layer_count, 1);
    assert_true(floats->layers[0].down[77] != 0);
    assert_memory_equal(floats, halves, offsetof(Weights, checksum));
    assert_memory_equal(floats->layers, halves->layers, sizeof(LayerWeights));
}

static void assert_refused(const char *path, const char *cause) {
    Error error;
    assert_false(model_choose(path, &error));
    assert_contains(error.text, cause);
    assert_non_null(model_why_absent());
    assert_true(model_choose("none", &error));
}

TEST(a_cut_foreign_or_oversized_model_is_refused_with_its_cause) {
    const char *sound = scratch_model("sound", (ModelRecipe){.halves = true});
    size_t length;
    const char *bytes = read_whole(sound, &length);
    assert_refused(scratch_file("cut", bytes, length - 1), "cut off");
    assert_refused(scratch_file("cut", bytes, 100), "cut off within its header");
    assert_refused(scratch_file("empty", "", 0), "not a safetensors file");
    assert_refused(scratch_text("page", "<!DOCTYPE html><html>Not found</html>"), "not a safetensors file");
    assert_refused(scratch("absent"), "No such file");
    assert_refused(scratch(""), "a folder");
    assert_refused("/dev/zero", "not an ordinary file");
    assert_refused(edited_model(sound, "mlp.fc2.bias", "mlp.fc3.bias"),
                   "no tensor encoder.layer.0.mlp.fc2.bias");
    assert_refused(edited_model(sound, "[1536,384]", "[1536,768]"), "is 1536×768, and not 1536×384");
    assert_refused(edited_model(sound, "\"F16\"", "\"I16\""), "only F32 and F16");
    assert_refused(edited_model(sound, "[0,768]", "[-1,76]"), "damaged");
    assert_refused(edited_model(sound, "\"shape\"", "\"shape "), "damaged");
    assert_refused(scratch_model("short", (ModelRecipe){.halves = true, .keeps_quiet = true}),
                   "no tensor encoder.layer.1.");
    assert_int_equal(truncate(sound, 300000000), 0);
    assert_refused(sound, "300 MB, and a model may have at most 256");
    Result result = petalscope("classify", "--model", sound, "x.png");
    assert_status(result, 1);
    assert_contains(result.err, "--model");
}

TEST(a_weight_that_is_not_finite_is_named) {
    size_t length;
    char *bytes = (char *)read_whole(scratch_model("sound", (ModelRecipe){.halves = true}), &length);
    memset(bytes + length - 2, 0xff, 2);
    Error error;
    assert_null(weights_read(scratch_file("spoiled", bytes, length), &error));
    assert_contains(error.text, "layer_scale2.lambda1 has values that are not finite");
}

static Result fetch_from(const char *path) {
    return run_command(text_of("XDG_DATA_HOME=%s", scratch("my data")),
                       text_of("PETALSCOPE_MODEL_URL=file://%s", path), "scripts/model");
}

TEST(a_broken_download_leaves_nothing) {
    skip_without_program("curl");
    Result wrong = fetch_from(scratch_text("other", "not the model"));
    assert_status(wrong, 1);
    assert_contains(wrong.err, "SHA-256");
    assert_status(fetch_from(scratch("absent")), 1);
    assert_string_equal(run_command("ls", "-A", scratch("my data/petalscope")).out, "");
}

TEST(a_damaged_fetched_model_costs_only_a_warning) {
    scratch_text("my data/petalscope/dinov2-small.safetensors", "half a download");
    Result result =
        run_command(text_of("XDG_DATA_HOME=%s", scratch("my data")), program_path(), "list", "species");
    assert_status(result, 0);
    assert_contains(result.err, "petalscope-model fetches it again");
}

TEST(the_real_model_is_fetched_and_then_found) {
    skip_without_program("curl");
    const char *home = text_of("XDG_DATA_HOME=%s", scratch("my data"));
    assert_contains(run_command(home, program_path(), "list", "species").out, "there is no model");
    assert_contains(fetch_from(real_model()).out, "Apache License 2.0");
    assert_null(strstr(run_command(home, program_path(), "list", "species").out, "there is no model"));
}

static Picture *with_specks(const Picture *clean, int percent, uint8_t value) {
    Picture *speckled = cropped(clean, 0, 0, clean->width, clean->height);
    for (int i = 0; i < clean->width * clean->height; i++)
        if ((int)(hash32((uint32_t)i + 12345) % 100) < percent)
            memset(&speckled->rgb[3 * i], value, 3);
    return speckled;
}

static double mean_difference(const Picture *a, const Picture *b) {
    double sum = 0;
    for (size_t i = 0; i < picture_bytes(a); i++)
        sum += abs(a->rgb[i] - b->rgb[i]);
    return sum / (double)picture_bytes(a);
}

TEST(specks_go_and_a_clean_picture_stays) {
    Picture *clean = painted_flower(3, 300, 260);
    assert_ptr_equal(kept(picture_without_specks(clean)), clean);
    assert_true(mean_difference(with_specks(clean, 20, 255), clean) > 20);
    assert_true(mean_difference(kept(picture_without_specks(with_specks(clean, 20, 255))), clean) < 1.5);
    assert_true(mean_difference(kept(picture_without_specks(with_specks(clean, 20, 250))), clean) < 4);
}

TEST(the_square_is_the_middle_of_any_picture) {
    Picture *exact = painted_flower(1, 400, 256);
    assert_near(mean_difference(kept(network_square(exact)), cropped(exact, 88, 16, 224, 224)), 0, 0);
    const int sizes[][2] = {{1, 1}, {2048, 1}, {3, 2048}};
    for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++) {
        Picture *plain = kept_picture(sizes[i][0], sizes[i][1]);
        memset(plain->rgb, 77, picture_bytes(plain));
        const Picture *square = kept(network_square(plain));
        assert_true(square->rgb[0] == 77 && square->rgb[PICTURE_BYTES - 1] == 77);
    }
}

// That alike to the first axis, and otherwise along an axis of its own.
static KnownPhoto photo_alike(int species, float similarity, int own_axis) {
    KnownPhoto photo = {.species = species};
    photo.embedding.values[0] = similarity;
    photo.embedding.values[own_axis] = sqrtf(1 - similarity * similarity);
    return photo;
}

TEST(several_near_photos_outweigh_one_that_is_a_little_nearer) {
    const Embedding picture = {{1}};
    KnownPhoto photos[] = {photo_alike(0, 0.55f, 1), photo_alike(1, 0.5f, 2), photo_alike(1, 0.45f, 3),
                           photo_alike(NO_SPECIES, 1, 4)};
    Vote vote = vote_on(&picture, photos, 4, 3);
    assert_int_equal(vote.species, 1);
    assert_int_equal(vote.nearest.count, 3);
    assert_int_equal(vote.nearest.photos[0], 0);
    photos[0] = photo_alike(0, 0.9f, 1);
    assert_int_equal(vote_on(&picture, photos, 4, 3).species, 0);
    photos[0] = photo_alike(0, 0.29f, 1);
    assert_int_equal(vote_on(&picture, photos, 1, 3).species, NO_SPECIES);
    assert_int_equal(vote_on(&picture, NULL, 0, 3).species, NO_SPECIES);
}

TEST(it_looks_at_the_patch_whose_key_suits_its_query) {
    enum { PATCH = 37 };
    float *qkv = keep(g_new0(float, TOKENS *QKV_WIDTH), g_free);
    qkv[0] = qkv[(1 + PATCH) * QKV_WIDTH + TOKEN_WIDTH] = 20; // in the first head alone
    double shares[PATCHES];
    where_it_looked(qkv, shares);
    assert_near(shares[PATCH], (1 + 5.0 / PATCHES) / HEADS, 1e-9);
    assert_near(shares[0], 5.0 / PATCHES / HEADS, 1e-9);
}

// Two species with a photo each, and a photo with none.
static const char *sorted_photos(void) {
    scratch_picture("db/=rose, wild/2024/a.png", painted_flower(1, 256, 256));
    scratch_picture("db/tulip/b.png", painted_flower(2, 256, 256));
    scratch_picture("db/loose.png", painted_flower(3, 256, 256));
    scratch_text("db/tulip/broken.png", "not a picture");
    // A photo that has only just been written is not cached.
    while (!((PhotoStamp *)keep(stamp_take(scratch("db/tulip/broken.png")), (GDestroyNotify)stamp_free))
                ->settled)
        g_usleep(20000);
    return scratch("db");
}

static Result classify_with(const char *model, const char *db, const char *format) {
    return petalscope("classify", "--device", "cpu", "--model", model, "--db", db, "--format", format,
                      scratch("db/=rose, wild"), scratch("db/tulip/b.png"));
}

TEST(classify_names_the_subfolder_and_keeps_the_embeddings) {
    need_blas();
    const char *db = sorted_photos(), *model = scratch_model("model", (ModelRecipe){0});
    Result first = classify_with(model, db, "json");
    assert_status(first, 0);
    assert_contains(first.err, "Embedding photo");
    json_t *rows = json_lines(first.out);
    assert_string_equal(text_field(rows, 0, "species"), "=rose, wild");
    assert_string_equal(text_field(rows, 1, "species"), "tulip");
    assert_string_equal(text_field(rows, 1, "match"), "tulip/b.png");
    assert_near(number_field(rows, 1, "similarity"), 1, 1e-5);

    assert_int_equal(g_remove(scratch("db/tulip/broken.png")), 0);
    Result second = classify_with(model, db, "csv");
    assert_null(strstr(second.err, "Embedding"));
    assert_contains(second.out, "mirrored,species,similarity\n");
    assert_contains(second.out, "\"'=rose, wild\"");
    assert_contains(classify_with(scratch_model("model", (ModelRecipe){.seed = 1}), db, "json").err,
                    "Embedding");
}

TEST(a_model_that_fails_late_leaves_the_matching) {
    need_blas();
    const char *db = sorted_photos(), *home = text_of("XDG_DATA_HOME=%s", scratch("data"));
    size_t length;
    char *bytes = (char *)read_whole(scratch_model("sound", (ModelRecipe){.halves = true}), &length);
    memset(bytes + length - 2, 0xff, 2);
    const char *spoiled = scratch_file("data/petalscope/dinov2-small.safetensors", bytes, length);
    Result result = run_command(home, program_path(), "classify", "--db", db, "--format", "json",
                                scratch("db/tulip/b.png"));
    assert_status(result, 0);
    assert_string_equal(text_field(json_lines(result.out), 0, "match"), "tulip/b.png");
    assert_contains(result.err, "petalscope-model fetches it again");
    assert_status(classify_with(spoiled, db, "json"), 1);
}

TEST(a_database_that_can_name_nothing_says_so) {
    need_blas();
    const char *model = scratch_model("model", (ModelRecipe){0});
    scratch_picture("db/=rose, wild/a.png", painted_flower(1, 256, 256));
    scratch_picture("db/tulip/b.png", painted_flower(2, 256, 256));
    scratch_picture("above/all/daisy/a.png", painted_flower(2, 256, 256));
    assert_contains(classify_with(model, scratch("above"), "json").err,
                    "all the photos are of one species, all");
    scratch_picture("spoilt/loose.png", painted_flower(2, 256, 256));
    scratch_text("spoilt/daisy/a.png", "not a picture");
    Result result = classify_with(model, scratch("spoilt"), "json");
    assert_null(strstr(result.out, "\"species\""));
    assert_contains(result.err, "none of the photos in the subfolders");
}

TEST(with_no_model_or_no_subfolders_classify_is_as_before) {
    const char *db = sorted_photos();
    Result off = classify_with("none", db, "csv");
    assert_contains(off.out, "query,match,score,ms,error,mirrored\n");
    assert_null(strstr(off.err, "species"));
    Result flat = classify_with(scratch_model("model", (ModelRecipe){0}), scratch("db/tulip"), "json");
    assert_status(flat, 0);
    assert_null(strstr(flat.out, "\"species\""));
    assert_contains(flat.err, "no subfolders");
}

// Every 24th number, from a forward pass in NumPy after Pillow's scaling.
TEST(the_real_model_gives_the_published_networks_embedding) {
    static const float expected[] = {-0.05190f, 0.05826f,  0.07725f, 0.01371f, -0.01410f, 0.02582f,
                                     -0.08938f, -0.04069f, 0.05136f, 0.01538f, 0.04409f,  0.00972f,
                                     -0.18076f, -0.01243f, 0.00673f, 0.01180f};
    need_blas();
    use_model(real_model());
    Picture *rings = kept_picture(410, 300);
    for (int y = 0; y < rings->height; y++)
        for (int x = 0; x < rings->width; x++) {
            int squared = (x - 180) * (x - 180) + (y - 140) * (y - 140);
            memcpy(&rings->rgb[3 * (y * rings->width + x)],
                   (uint8_t[]){squared / 90 % 256, x * y / 256 % 256, (x / 25 + y / 40) % 2 * 200}, 3);
        }
    Error error;
    Embedding embedding;
    void *network = keep(cpu_embedder.open(model_weights(&error), 1, &error), cpu_embedder.close);
    assert_works(cpu_embedder.embed(network, kept(network_square(rings))->rgb, 1, &embedding, NULL, &error));
    for (size_t i = 0; i < G_N_ELEMENTS(expected); i++)
        assert_near(embedding.values[24 * i], expected[i], 2e-4);
}

static void an_arrival_gets_its_species(const Setup *machine) {
    need_blas();
    use_model(scratch_model("model", (ModelRecipe){0}));
    scratch_file("in/README", "", 0);
    Setup *setup = setup_with(machine, sorted_photos(), scratch("in"));
    setup->has_window = true;
    App *app = start_app(setup, "flowers");
    scratch_picture("in/mine.png", painted_flower(4, 300, 256));
    await_text(app, "mine.png");
    await_text(app, "=rose, wild\n"); // among the nearest
    await_text(app, "tulip\n");
    assert_tidy_layout(app, 1024, 768);
    app->state.panel = "species";
    assert_contains(screen_text(app), "bright: where it looked");
    assert_contains(screen_text(app), "DINOv2-small");
    assert_tidy_layout(app, 1024, 768);
    assert_tidy_layout(app, 1920, 1080);
}

TEST(the_window_shows_an_arrival_beside_its_nearest_photos) {
    an_arrival_gets_its_species(cpu_setup());
}

TEST(gpu_window_shows_an_arrival_beside_its_nearest_photos) {
    an_arrival_gets_its_species(gpu_setup());
}

TEST(the_panel_says_why_it_names_nothing) {
    App *app = start_app(cpu_setup(), "flowers");
    app->state.panel = "species";
    await_text(app, "--model none has turned the model off");
    release_early(app);
    use_model(scratch_model("model", (ModelRecipe){0}));
    scratch_picture("flat/a.png", painted_flower(1, 256, 256));
    app = start_app(setup_with(cpu_setup(), scratch("flat"), NULL), "flowers");
    app->state.panel = "species";
    await_text(app, "in no subfolders");
}
