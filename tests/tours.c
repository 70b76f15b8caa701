// Tours: reading them, walking them, adding to them, and the shipped course.
#include <string.h>

#include "app/present/export/still.h"
#include "app/present/tour/tour.h"
#include "app/present/touring.h"
#include "tests/support/display.h"
#include "tests/support/homework.h"

static GArray *parsed(const char *bytes, size_t length) {
    Error error;
    GArray *steps;
    assert_works(steps = keep(tour_parse(bytes, length, NULL, &error), (GDestroyNotify)g_array_unref));
    return steps;
}

// The first release's format, in full. Every later release must open it.
static const char every_feature[] = "\xef\xbb\xbf# a comment\r\n\r\n\tVecAdd  Streams\tN = 2^20 CODE timing "
                                    "baseline=one-stream | Caf\xc3\xa9 #1\r\n"
                                    "flowers service guess whole-code kind=Gaussian # why\rdebug";

TEST(tours_open_as_any_editor_saves_them) {
    size_t length;
    char *wide = keep(g_convert(every_feature + 3, -1, "UTF-16", "UTF-8", NULL, &length, NULL), g_free);
    char *latin = keep(g_convert(every_feature + 3, -1, "CP1252", "UTF-8", NULL, NULL, NULL), g_free);
    GArray *forms[] = {parsed(every_feature, strlen(every_feature)), parsed(wide, length),
                       parsed(latin, strlen(latin))};
    for (size_t i = 0; i < G_N_ELEMENTS(forms); i++) {
        const TourStep *steps = (const TourStep *)forms[i]->data;
        assert_int_equal(forms[i]->len, 3);
        assert_true(steps[0].mode == 4 && steps[0].settings.value[0] == 0x1p20 && steps[0].timing &&
                    steps[0].baseline == 3);
        assert_string_equal(steps[0].title, "Café #1");
        assert_true(g_strcmp0(steps[1].panel, "service") == 0 && steps[1].guess &&
                    steps[1].code == CODE_PANE_WHOLE && steps[1].settings.value[1] == 1);
    }
}

TEST(a_mistake_in_a_tour_is_named_with_its_line) {
    const char *cases[][2] = {{"vecadd\n\nvecad\n", "t.txt: line 3: 'vecad' is no lesson"},
                              {"vecadd fast", "line 1: 'fast' is no mode"},
                              {"\nvecadd n=0", "line 2: n must be"},
                              {"note | early", "line 1: a note needs a step above it"},
                              {"debug\ntext", "line 2: it is written `text |"},
                              {"\n\npicture absent.png", "line 3: "},
                              {"memory baseline=strided:stride=0", "line 1: stride must be"},
                              {"# nothing", "no steps"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        Result result = petalscope("slides", scratch_file("t.txt", cases[i][0], strlen(cases[i][0])), "-o",
                                   scratch("t.pdf"));
        assert_status(result, 1);
        assert_contains(result.err, cases[i][1]);
    }
}

TEST(a_adds_the_screen_and_page_down_brings_it_back) {
    App *app = start_app(cpu_setup(), "vecadd");
    press_keys(app, "a b Down Left c a");
    Error error;
    assert_works(app->tour = tour_open(scratch("shots/petalscope-tour.txt"), &error));
    press_keys(app, "c c");
    const char *before = text_of("%s", format_ms(record_figure(app_record(app), figure_median_ms)).text);
    press_keys(app, "r 6 Page_Down Page_Down Page_Down");
    assert_int_equal(app->tour_step, 1);
    assert_true(app->state.code == CODE_PANE_CHANGES && app->baselines[app->state.lesson]);
    assert_string_equal(format_ms(record_figure(app_record(app), figure_median_ms)).text, before);
}

static GArray *opened(const char *name) {
    Error error;
    GArray *steps;
    assert_works(steps = tour_open(name, &error));
    return keep(steps, (GDestroyNotify)g_array_unref);
}

TEST(the_first_releases_tours_open_whole) {
    assert_int_equal(opened("tests/tours/released-flowers.txt")->len, 13);
    assert_int_equal(opened("tests/tours/released-kernels.txt")->len, 21);
    assert_int_equal(opened("tests/tours/released-moving-data.txt")->len, 15);
}

static App *app_on_tour(const char *text) {
    App *app = start_app(replay_setup(), "memory");
    app->tour_path = scratch_text("tour/t.txt", text);
    app->tour = g_array_ref(opened(app->tour_path));
    return app;
}

TEST(cards_show_their_text_and_never_a_note) {
    scratch_picture("tour/My Board.PNG", painted_flower(1, 400, 300));
    App *app = app_on_tour(
        "Title | Moving data | Lecture 4\nnote | Secret\ntext | Remember | C# 32x32 | `a->b || c`\n"
        "picture My Board.PNG | A caption\nmemory copy\nnote | Secret");
    const char *expected[] = {"Moving data\nLecture 4\n", "Remember\nC# 32x32\na->b || c\n", "A caption\n",
                              "coalesced"};
    for (size_t i = 0; i < G_N_ELEMENTS(expected); i++) {
        press_keys(app, "Page_Down");
        assert_contains(screen_text(app), expected[i]);
        assert_null(strstr(screen_text(app), "Secret"));
    }
}

TEST(a_long_title_wraps_whole) {
    const char *title =
        "When neighbouring threads read floats that lie far apart, the memory still fetches whole "
        "sectors, and most of what it fetches is thrown away";
    App *app = app_on_tour(text_of("memory copy | %s\ntitle | %s", title, title));
    for (int step = 0; step < 2; step++) {
        press_keys(app, "Page_Down");
        assert_contains(screen_text(app), title);
        int count;
        const TextNote *notes = screen_notes(app, 1024, 768, &count);
        for (int n = 0; n < count; n++)
            assert_true(!g_str_equal(notes[n].text, title) || notes[n].size >= 36);
        assert_null(layout_fault((Rect){0, 0, 1600, 1200}, notes, count));
    }
}

TEST(a_baseline_may_be_at_other_knobs) {
    App *app = app_on_tour("memory strided stride=4 baseline=strided:stride=32");
    press_keys(app, "Page_Down");
    assert_near(record_figure(app->baselines[app->state.lesson], figure_gb_per_s),
                record_figure(shipped_record("memory", "strided", "stride=32"), figure_gb_per_s), 0);
    assert_contains(screen_text(app), "baseline");
}

TEST(a_saves_all_that_is_on_screen) {
    const char *screens[] = {"Down Tab Right Right b Left Left",
                             "Down Down Down Down space ] ]",
                             "Down z g",
                             "c c ]",
                             "k w",
                             "g Down"};
    for (size_t i = 0; i < G_N_ELEMENTS(screens); i++) {
        App *saving = app_on_tour("debug");
        press_keys(saving, text_of("%s a", screens[i]));
        App *opening = app_on_tour(read_whole(saving->tour_path, NULL));
        press_keys(opening, "Page_Down Page_Down");
        g_autoptr(GBytes) saved = still_of(saving, "svg", &(Error){0}),
                          again = still_of(opening, "svg", &(Error){0});
        if (!g_bytes_equal(saved, again))
            flunk("the screen after '%s' comes back otherwise from: %s", screens[i],
                  read_whole(opening->tour_path, NULL));
    }
}

TEST(a_saved_tour_is_reloaded_and_the_last_good_one_stays) {
    App *app = app_on_tour("text | One\ntext | Two");
    press_keys(app, "Page_Down Page_Down");
    scratch_text("tour/t.txt", "text | New\ntext | One\ntext | Two");
    touring_reload(app);
    assert_int_equal(app->tour_step, 2);
    scratch_text("tour/t.txt", "text | New\nmemory fast");
    touring_reload(app);
    assert_contains(screen_text(app), "line 2: 'fast' is no mode");
    assert_contains(screen_text(app), "Two\n");
    press_keys(app, "Page_Up");
    assert_contains(screen_text(app), "One\n");
}

TEST(editing_one_of_two_equal_lines_stays_on_it) {
    App *app = app_on_tour("memory copy\ntext | One\nmemory copy");
    press_keys(app, "Page_Down");
    scratch_text("tour/t.txt", "memory copy code\ntext | One\nmemory copy");
    touring_reload(app);
    assert_true(app->tour_step == 0 && app->state.code == CODE_PANE_CHANGES);
}

TEST(an_edited_step_is_followed_when_lines_are_added_above_it) {
    App *app = app_on_tour("title | First\nmemory copy\nmemory strided | Old\nscan");
    press_keys(app, "Page_Down Page_Down Page_Down");
    scratch_text("tour/t.txt", "title | First\ntext | More\nmemory copy\nmemory strided | New\nscan");
    touring_reload(app);
    assert_string_equal(app->state.title, "New");
}

TEST(a_says_that_it_added_to_a_tour_with_a_mistake) {
    App *app = app_on_tour("memory copy");
    const char *path = scratch_text("tour/t.txt", "memory absent\n");
    press_keys(app, "Page_Down a");
    assert_contains(screen_text(app), "Added, but");
    assert_contains(read_whole(path, NULL), "memory copy");
}

TEST(g_answers_a_tours_question_and_not_those_after_it) {
    App *app = app_on_tour("scan brent-kung guess\nscan brent-kung guess=three-pass");
    press_keys(app, "Page_Down g");
    assert_null(strstr(screen_text(app), "?\nbrent-kung"));
    assert_contains(screen_text(app), "?\nthree-pass");
    press_keys(app, "g");
    assert_false(app->state.guess.on);
}

TEST(slides_warn_of_a_knob_that_was_not_recorded) {
    Result result = petalscope("slides", scratch_text("t.txt", "text | One\nmemory strided stride=7"),
                               "--replay", "builtin", "-o", scratch("t.pdf"));
    assert_contains(result.err, "slide 2: the nearest recorded run has stride at 8, not 7");
}

TEST(a_trace_comes_back_at_its_row_and_its_zoom) {
    scratch_text(
        "tour/run.json",
        "{\"format\": \"petalscope trace\", \"version\": 1, \"command\": \"./a.out\", \"traceEvents\": ["
        "{\"ph\": \"M\", \"name\": \"thread_name\", \"tid\": 1, \"args\": {\"name\": \"stream 7\"}},"
        "{\"ph\": \"X\", \"cat\": \"kernel\", \"name\": \"add\", \"tid\": 1, \"ts\": 0, \"dur\": 100},"
        "{\"ph\": \"X\", \"cat\": \"kernel\", \"name\": \"add\", \"tid\": 1, \"ts\": 9000, \"dur\": 100}]}");
    App *app = app_on_tour("replay run.json | step=1");
    press_keys(app, "Page_Down");
    const char *whole = screen_text(app);
    assert_contains(whole, "The GPU is busy for");
    press_keys(app, "Down ] ] Right a");
    const char *zoomed = text_of("%s", strstr(screen_text(app), "a faint bar"));
    press_keys(app, "Page_Down");
    assert_int_equal(app->tour_step, 1);
    assert_int_equal(app->user_view->place(app->user_view).row, 2);
    assert_near(app->user_view->place(app->user_view).hidden, 0.64, 0.01);
    assert_string_equal(strstr(screen_text(app), "a faint bar"), zoomed);
}

TEST(a_clicker_walks_and_blanks_while_the_terminal_has_the_notes) {
    const char *tour = scratch_text("t.txt", "title | Welcome\nnote | Say hello\nmemory copy\n");
    Desktop *desktop = open_window("--tour", tour, "--clicker", "--replay", "builtin", "--size", "640x360");
    xdotool(desktop, "key Right Right");
    await_title(desktop, "petalscope: memory / copy");
    scratch_text("t.txt", "title | Welcome\nnote | Say hello\nmemory strided\n");
    await_title(desktop, "petalscope: memory / strided");
    xdotool(desktop, "key period");
    Picture *black = kept_picture(640, 360);
    memset(black->rgb, 0, picture_bytes(black));
    await_screen(desktop, black);
    xdotool(desktop, "key period");
    await_drawing(desktop);
    xdotool(desktop, "key period");
    await_screen(desktop, black);
    xdotool(desktop, "key F5"); // clickers send it, and it has no command
    await_drawing(desktop);
    xdotool(desktop, "key q");
    assert_contains(await_exit(desktop).err, "1 of 2: Welcome\nSay hello\n");
}

TEST(help_gives_the_keys_as_a_clicker_changes_them) {
    App *app = app_on_tour("memory copy");
    press_keys(app, "Page_Down question");
    assert_contains(screen_text(app), "\n←  →\nturn the knob\n");
    app->state.clicker = true;
    assert_contains(screen_text(app), "\nShift+←  →\nturn the knob\n");
}

TEST(a_tour_shows_a_students_kernel) {
    skip_without_homework();
    scratch_text("tour/My add.cu", vecadd_with("", ""));
    App *app = app_on_tour("try My add.cu | Is it right?\nmemory copy");
    press_keys(app, "Page_Down");
    app_settled(app, true);
    assert_contains(screen_text(app), "Is it right?");
    press_keys(app, "question");
    assert_null(strstr(screen_text(app), "scroll, as the wheel does")); // those keys walk the tour here
    press_keys(app, "question");
    assert_contains(screen_text(app), "My add.cu");
    press_keys(app, "Up c a Page_Down");
    assert_contains(screen_text(app), "coalesced");
    press_keys(app, "Page_Down");
    app_settled(app, true);
    assert_contains(screen_text(app), "Our rung: ");
    assert_string_equal(app->user_view->place(app->user_view).panel, "code");
}

static char **course(void) {
    return keep(g_strsplit(keep(shipped_tour_names(), g_free), ", ", -1), (GDestroyNotify)g_strfreev);
}

static bool has_heading(const GArray *steps, const char *start) {
    for (int i = 0; i < (int)steps->len; i++)
        if (tour_step_at(steps, i)->kind == STEP_TEXT &&
            g_str_has_prefix(tour_step_at(steps, i)->title, start))
            return true;
    return false;
}

TEST(the_course_covers_every_lesson_from_the_recording) {
    unsigned covered = 0;
    for (char **name = course(); *name; name++) {
        const GArray *steps = opened(*name);
        assert_in_range(steps->len, 25, 40);
        assert_true(has_heading(steps, "Aims") && has_heading(steps, "Summary") &&
                    has_heading(steps, "Exercise"));
        for (int i = 0; i < (int)steps->len; i++) {
            const TourStep *step = tour_step_at(steps, i);
            if (!step->note)
                flunk("%s: line %d has no note", *name, step->line);
            if (step->kind != STEP_LESSON)
                continue;
            const Record *record = recording_nearest(replay_setup()->recording, lesson_at(step->lesson),
                                                     step->mode, &step->settings);
            if (!record || !record_is_at(record, &step->settings))
                flunk("%s: line %d is not in the recording", *name, step->line);
            covered |= 1U << step->lesson;
        }
    }
    assert_int_equal(covered, (1U << lesson_count()) - 1);
}

TEST(no_text_of_the_course_is_cut_short) {
    App *app = start_app(replay_setup(), "memory");
    for (char **name = course(); *name; name++) {
        g_clear_pointer(&app->tour, g_array_unref);
        app->tour = g_array_ref(opened(*name));
        for (int i = 0; i < (int)app->tour->len; i++) {
            const TourStep *step = tour_step_at(app->tour, i);
            if (step->kind == STEP_LESSON && lesson_at(step->lesson)->streams)
                continue; // its pictures take seconds to come
            touring_go(app, i);
            int count;
            const TextNote *notes = screen_notes(app, 1024, 768, &count);
            for (int n = 0; n < count; n++)
                if (notes[n].elided)
                    flunk("%s: line %d loses a part of '%s'", *name, step->line, notes[n].text);
        }
    }
}

TEST(a_lecture_becomes_a_pdf_with_real_text_and_no_notes) {
    skip_without_program("pdftotext");
    assert_status(petalscope("slides", "moving-data", "--replay", "builtin", "-o", scratch("t.pdf")), 0);
    const char *text = run_command("pdftotext", scratch("t.pdf"), "-").out;
    const GArray *steps = opened("moving-data");
    assert_contains(text, "Aims");
    assert_contains(text, "RECORDED · NVIDIA");
    assert_null(strstr(text, "screenshot"));
    assert_null(strstr(text, text_of("%.30s", tour_step_at(steps, 0)->note)));
    assert_contains(run_command("pdfinfo", scratch("t.pdf")).out, text_of(" %u\n", steps->len));
}
