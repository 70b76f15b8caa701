// Classifies one picture with the GPU's kernels.
#include "kernels/trace/step.cuh"
#include "tests/cpu_runner/fixture.cuh"
#include "tests/cpu_runner/flowers.h"

// Nothing is traced here.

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

static bool classify(const FlowerQuestion *question, FlowerAnswer *answer, Error *error) {
    const FlowerBackend *gpu = flower_gpu_backend();
    void *gallery = gpu->gallery_create(question->photos, FLOWER_PHOTOS, error);
    void *pipeline = gallery ? gpu->pipeline_create(gallery, 1, error) : NULL;
    RgbView picture = {question->rgb, FLOWER_WIDTH, question->height};
    Batch batch = {question->rung, 1, &picture, &answer->verdict};
    bool done = pipeline && gpu->classify(pipeline, &batch, error) &&
                gpu->inspect(pipeline, &answer->work, answer->matches[0], error);
    gpu->pipeline_destroy(pipeline);
    gpu->gallery_destroy(gallery);
    return done;
}

FIXTURE(flowers) {
    static FlowerQuestion question;
    static FlowerAnswer answer;
    Error error;
    bool done = read_question(&question, &error) && classify(&question, &answer, &error) &&
                write_answer(&answer, &error);
    if (!done)
        fprintf(stderr, "%s\n", error.text);
    return done;
}
