// Every GPU rung, thread by thread on the CPU runner: it must be right, with no overrun, race or stuck
// barrier.
#include <stdlib.h>

#include "app/measure/cpu_run.h"
#include "tests/support/support.h"

// True if it ran; false for a rung that calls a library or needs tensor cores, which the runner lacks.
static bool is_right_at(const Lesson *lesson, int mode, const char *knobs) {
    const Mode *rung = &lesson->modes[mode];
    if (g_regex_match_simple("tensor-cores", mode_says(rung, "needs"), 0, 0))
        return false;
    Settings settings = lesson_defaults(lesson);
    Error error;
    assert_works(lesson_apply(lesson, knobs, &settings, &error));
    json_t *report = keep(cpu_run_check(lesson, mode, &settings, &error), (GDestroyNotify)json_delete);
    const json_t *problem = json_object_get(report, "problem");
    const char *kind = json_string_value(json_object_get(problem, "kind"));
    if (!report && error.refused && g_regex_match_simple("library", mode_says(rung, "needs"), 0, 0))
        return false;
    if (kind) {
        const json_t *place = json_object_get(problem, "place");
        flunk("%s:%d: %s at '%s': %s", json_string_value(json_object_get(place, "file")),
              (int)json_integer_value(json_object_get(place, "line")), kind, knobs,
              json_string_value(json_object_get(problem, "message")));
    }
    if (!json_is_true(json_object_get(report, "ok")))
        flunk("%s at '%s': %s", rung->source.path, knobs, report ? "the result is wrong" : error.text);
    // One element may need no kernel.
    assert_true(json_array_size(json_object_get(report, "launches")) > 0 || g_str_equal(knobs, "n=1"));
    return true;
}

TEST(every_gpu_rung_is_right_at_awkward_sizes) {
    static const char *const usual[] = {"n=1", "n=1009", "n=1023", "n=4097", NULL};
    skip_without_cpu_runner();
    int runs = 0;
    for (int l = 0; l < lesson_count(); l++) {
        const Lesson *lesson = lesson_at(l);
        for (int mode = 0; lesson->experiment && mode < lesson->mode_count; mode++) {
            if (lesson->modes[mode].gpus == 0 || *mode_says(&lesson->modes[mode], "program"))
                continue;
            for (const char *const *knobs = lesson->test_knobs ? lesson->test_knobs : usual; *knobs; knobs++)
                runs += is_right_at(lesson, mode, *knobs);
        }
    }
    print_message("%d runs\n", runs);
    assert_true(runs > 0);
}
