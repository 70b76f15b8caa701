// What the screen says at each step of each bug.

#include "app/lessons/debug/view.h"

static const Story stories[BUGS] = {
    [BUG_BAD_ADDRESS] =
        {.symptom_sentence = "A launch returns before its kernel runs, so the error comes from a "
                             "later call, and names no line.",
         .report_sentence = "memcheck tests the address of every load and store. The pointer "
                            "best was never set, and is still NULL.",
         .task = "The kernel keeps a pointer, best, to the number at the least distance from its own.",
         .looked_for = "bad addresses",
         .finding = "a read of address 0",
         .cause = "the cause: no distance is less than 0, so the pointer is never set",
         .fix_title = "A null pointer: starting the search at INT_MAX cures the crash",
         .fix = "start at INT_MAX",
         .fix_note = "which any distance beats"},
    [BUG_UNINITIALISED] = {.symptom_sentence =
                               "cudaMalloc does not clear memory, and to the GPU a read of what "
                               "nobody wrote is no error.",
                           .report_sentence =
                               "initcheck notes every cell that is written. It names the read, "
                               "so look for the write that is missing.",
                           .task = "Kernel 1 should write every cell of photo. Kernel 2 then reads them all.",
                           .looked_for = "reads of memory that nothing wrote",
                           .finding = "reads of cells that nothing wrote",
                           .cause = "the cause: every block writes the same first quarter of the array",
                           .fix_title = "Unwritten memory: the index must count the blocks too",
                           .fix = "add the block's start",
                           .fix_note = "so each writes its own part"},
    [BUG_RACE] = {.symptom_sentence = "A race depends on which warp runs first, so a test can pass today and "
                                      "fail on another GPU.",
                  .report_sentence =
                      "racecheck reports a write and a read of one shared cell with no barrier "
                      "between, even if they did no harm.",
                  .task = "Thread t writes one cell of a shared tile, and then reads all the others.",
                  .looked_for = "races in shared memory",
                  .finding = "a read that races with a write",
                  .cause = "the cause: the read does not wait (all its hazards count as one error)",
                  .fix_title = "A race: a barrier makes the read wait for the write",
                  .fix = "add a barrier",
                  .fix_note = "between write and read"},
    [BUG_FIXED] = {.symptom_sentence = "Right answers alone prove little, since a race can give them too.",
                   .report_sentence = "Each tool looks for one kind of bug, so the program runs three times.",
                   .fix_title = "After three fixes of one line each, all three tools find nothing",
                   .fix = "three lines",
                   .fix_note = "one for each bug"},
};

const Story *debug_story(Bug bug) {
    return &stories[bug];
}

// NULL where the record is missing, or does not bear the story out.
static const Story *story_of(const Scene *scene) {
    Bug bug = debug_bug_of(scene_mode(scene));
    return bug < BUGS && scene->record && scene->record->ok ? &stories[bug] : NULL;
}

void debug_title(const Scene *scene, char title[TITLE_SIZE]) {
    const Mode *mode = scene_mode(scene);
    if (!scene->record || !*mode_says(mode, "tool"))
        g_strlcpy(title, "What does compute-sanitizer see?", TITLE_SIZE);
    else
        g_snprintf(title, TITLE_SIZE, "%s %s",
                   debug_bug_of(mode) == BUG_FIXED ? "All three tools" : mode_says(mode, "tool"),
                   scene->record->ok ? mode_says(mode, "finds") : "did not report what was expected");
}

static void symptom_title(const Scene *scene, char title[TITLE_SIZE]) {
    int wrong = debug_wrong_matches(scene->record);
    if (wrong < 0)
        g_strlcpy(title, "Without a tool, the program crashes and cannot say where", TITLE_SIZE);
    else if (wrong > 0)
        g_strlcpy(title, "Without a tool, the program gives wrong answers and no error", TITLE_SIZE);
    else if (debug_bug_of(scene_mode(scene)) == BUG_FIXED)
        g_strlcpy(title, "With all three bugs fixed, every match is right", TITLE_SIZE);
    else
        g_strlcpy(title, "Without a tool, the program gets every match right, by luck", TITLE_SIZE);
}

void debug_step_title(const Scene *scene, char title[TITLE_SIZE]) {
    const Story *story = story_of(scene);
    if (story && scene_step(scene) == STEP_SYMPTOM)
        symptom_title(scene, title);
    else if (story && scene_step(scene) == STEP_FIX)
        g_strlcpy(title, story->fix_title, TITLE_SIZE);
    else if (story && story->finding)
        g_snprintf(title, TITLE_SIZE, "The tool %s finds %s", mode_says(scene_mode(scene), "tool"),
                   story->finding);
    else
        debug_title(scene, title);
}

void debug_step_sentence(const Scene *scene, char sentence[SENTENCE_SIZE]) {
    const Story *story = story_of(scene);
    g_strlcpy(sentence,
              !story || scene_step(scene) == STEP_FIX ? scene_mode(scene)->why
              : scene_step(scene) == STEP_SYMPTOM     ? story->symptom_sentence
                                                      : story->report_sentence,
              SENTENCE_SIZE);
}

ShortText debug_ladder_words(const Record *record) {
    int wrong = debug_wrong_matches(record);
    bool fixed = debug_bug_of(&record->lesson->modes[record->mode]) == BUG_FIXED;
    ShortText words;
    g_strlcpy(words.text,
              wrong < 0   ? "crashes"
              : wrong > 0 ? "wrong"
              : fixed     ? "right"
                          : "right by luck",
              sizeof words.text);
    return words;
}

static Tile symptom_tile(const Scene *scene, Bug bug) {
    int wrong = debug_wrong_matches(scene->record);
    if (wrong < 0)
        return (Tile){"1  the symptom", "a crash", "and no answers", INK_BAD};
    Tile tile = {"1  the symptom", .ink = wrong > 0 ? INK_BAD : bug == BUG_FIXED ? INK_GOOD : INK_WARNING};
    TILE_PRINT(tile.value, "%d of %d wrong", wrong, BUG_FEATURES);
    TILE_PRINT(tile.note, "%s",
               wrong > 0          ? "and no error from CUDA"
               : bug == BUG_FIXED ? "every match is right"
                                  : "this time, by luck");
    return tile;
}

static Tile report_tile(const Scene *scene, Bug bug, bool wide) {
    if (!scene->record->ok)
        return (Tile){"2  the report", "not as expected", "", INK_WARNING};
    if (bug == BUG_FIXED)
        return (Tile){"2  the report", "no errors", "from any of the three tools", INK_GOOD};
    Tile tile = {"2  the report"};
    TILE_PRINT(tile.value, "%s", debug_named_lines(scene->record).text);
    TILE_PRINT(tile.note, "%s %s", wide ? "compute-sanitizer --tool" : "from the tool",
               mode_says(scene_mode(scene), "tool"));
    return tile;
}

Tile debug_step_tile(const Scene *scene, DebugStep step, bool wide) {
    Bug bug = debug_bug_of(scene_mode(scene));
    if (step == STEP_SYMPTOM)
        return symptom_tile(scene, bug);
    if (step == STEP_REPORT)
        return report_tile(scene, bug, wide);
    Tile tile = {"3  the fix", .ink = INK_GOOD};
    TILE_PRINT(tile.value, "%s", stories[bug].fix);
    TILE_PRINT(tile.note, "%s", stories[bug].fix_note);
    return tile;
}
