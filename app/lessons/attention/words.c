// What attention's main screen says: its finding, its reason, and the meaning of its terms.
#include "app/lessons/attention/view.h"
#include "app/screen/plain_view.h"

void attention_title(const Scene *scene, char title[TITLE_SIZE]) {
    if (scene->record && lesson_rival(scene->lesson, scene->mode) < 0)
        g_snprintf(title, TITLE_SIZE, "Plain attention writes out %s of scores, and reads them back",
                   format_bytes(all_score_bytes(length_shown(scene))).text);
    else
        plain_title(scene, title);
}

void attention_sentence(const Scene *scene, char sentence[SENTENCE_SIZE]) {
    // With all the heads' scores under this, a GPU's L2 cache holds many of them.
    const double cached_bytes = 0x1p25;
    bool on_tensor_cores = mode_has(scene_mode(scene), "needs", "tensor-cores");
    if (!on_tensor_cores && all_score_bytes(length_shown(scene)) < cached_bytes)
        g_strlcpy(sentence,
                  "At this length the scores can stay in the L2 cache, where the counter does not see their "
                  "trips. Try a larger n.",
                  SENTENCE_SIZE);
    else if (scene_gain(scene, lesson_rival(scene->lesson, scene->mode)) <= 1)
        g_strlcpy(sentence, "Here memory was not the limit, and there is as much arithmetic to do as before.",
                  SENTENCE_SIZE);
    else if (used_mma_sync(scene->record))
        g_strlcpy(
            sentence,
            "Both products go to the tensor cores. While one warp works out its softmax, another has them.",
            SENTENCE_SIZE);
}

const Word attention_words[] = {
    {"attention",
     "Each token takes a weighted mean of all the tokens' values. Those that suit it weigh most."},
    {"token", "One item of a sequence, such as a word or a patch of a picture."},
    {"query", "A token's row of Q: 64 numbers that say what it looks for.", "query|queries"},
    {"key", "A token's row of K: 64 numbers that a query is compared with."},
    {"value", "A token's row of V: 64 numbers that it passes on."},
    {"score", "How well a key suits a query: their dot product, over the root of 64."},
    {"softmax", "Turns scores into weights: the exp of each, over the total of those."},
    {"weight", "How much a value counts in a query's output."},
    {"head", "One attention with its own Q, K and V. Here 4 sequences have 16 heads each."},
    {"online", "Working as the data comes, without seeing all of it first."},
    {"fused", "Several steps in one kernel, so that what passes between them needs no memory.", "(un)?fused"},
    {"flash", "Attention in one kernel that never stores its scores, after the paper FlashAttention."},
    {"tensor core",
     "A unit that multiplies two small matrices in one instruction, with fewer bits than a float."},
    {"warpgroup", "Four warps that give the tensor cores an instruction together."},
    {"TFLOP/s", "A million million operations a second. Only those of the two matrix products are counted."},
    {0},
};
