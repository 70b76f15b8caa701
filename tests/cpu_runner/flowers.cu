// Classifies one picture with the GPU's kernels.
#include <vector>

#include "tests/cpu_runner/fixture.cuh"
#include "tests/cpu_runner/flowers.h"

static FILE *open_in_folder(const char *name, const char *mode) {
    char path[PATH_MAX];
    int length = snprintf(path, sizeof path, "%s/%s", fixture_folder ? fixture_folder : ".", name);
    return length < PATH_MAX ? fopen(path, mode) : NULL;
}

static bool read_question(FlowerQuestion *question, Error *error) {
    FILE *file = open_in_folder("question", "rb");
    bool whole = file && fread(question, sizeof *question, 1, file) == 1;
    return (file && fclose(file) == 0 && whole) || fail(error, "cannot read the question");
}

static bool write_answer(const FlowerAnswer *answer, Error *error) {
    FILE *file = open_in_folder("answer", "wb");
    bool whole = file && fwrite(answer, sizeof *answer, 1, file) == 1;
    return (file && fclose(file) == 0 && whole) || fail(error, "cannot write the answer");
}

static bool climb(char *ladder, FlowerRung *rung, Error *error) {
    for (const char *path = strtok(ladder, " "); path; path = strtok(NULL, " ")) {
        const RungCode *compiled = rung_code_of(path);
        if (!compiled)
            return fail(error, "%s is not built for the CPU runner", path);
        *rung = flower_gpu_rung(path, rung->code ? rung : NULL, compiled->code);
    }
    if (rung->candidates > 0)
        rung->candidates = FLOWER_PHOTOS;
    return true;
}

static std::vector<PhotoFeatures> photos_of(const FlowerQuestion *question) {
    std::vector<PhotoFeatures> photos(question->filler);
    uint32_t draw = 0;
    for (PhotoFeatures &photo : photos)
        for (FeatureSet &set : photo.set)
            for (set.count = 0; set.count < 3; set.count++)
                for (uint32_t &word : set.descriptors[set.count].word)
                    word = hash32(draw++);
    photos.insert(photos.end(), question->photos, question->photos + FLOWER_PHOTOS);
    return photos;
}

// Timing the stages makes a rung launch them one by one, and the runner has no graphs.
static bool classify(const FlowerQuestion *question, const FlowerRung *rung, FlowerAnswer *answer,
                     Error *error) {
    const FlowerBackend *gpu = flower_gpu_backend();
    std::vector<PhotoFeatures> photos = photos_of(question);
    void *index = gpu->index_create(photos.data(), (int)photos.size(), error);
    void *instance = index ? gpu->instance_create(index, 1, error) : NULL;
    RgbView picture = {question->rgb, FLOWER_WIDTH, question->height};
    float stage_ms[STAGES];
    Batch batch = {rung, 1, &picture, &answer->verdict, stage_ms, NULL, question->first_look_only};
    bool done = instance && gpu->classify(instance, &batch, error);
    answer->has_stages = done && gpu->inspect(instance, &answer->work, answer->matches[0], error);
    gpu->instance_destroy(instance);
    gpu->index_destroy(index);
    return done;
}

FIXTURE(flowers) {
    static FlowerQuestion question;
    static FlowerAnswer answer;
    static FlowerRung rung;
    Error error;
    bool done = read_question(&question, &error) && climb(question.ladder, &rung, &error) &&
                classify(&question, &rung, &answer, &error) && write_answer(&answer, &error);
    if (!done)
        fprintf(stderr, "%s\n", error.text);
    return done;
}
