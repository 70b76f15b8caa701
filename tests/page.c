// The lecture as a web page, and SVG files.
#include <string.h>

#include "tests/support/support.h"

// tests/page/browser.py counts on these slides.
static const char lecture[] = "title | </script><img src=x onerror=alert(1)> {{style}} & <!-- | Lecture 1\n"
                              "text | Aims | A point\n"
                              "note | Secret </script><img src=x onerror=alert(1)> {{style}} & <!--\n"
                              "memory copy\n"
                              "memory strided guess\n"
                              "picture <b>.png | A caption\n"
                              "debug code\n";

TEST(a_student_operates_it_in_a_browser) {
    skip_without_program("chromedriver");
    skip_under_address_sanitizer();
    scratch_picture("<b>.png", painted_flower(1, 400, 300));
    assert_status(
        petalscope("slides", scratch_text("t.txt", lecture), "--replay", "builtin", "-o", scratch("t.html")),
        0);
    Result result = run_command("/usr/bin/python3", "tests/page/browser.py", scratch("t.html"));
    assert_status(result, 0);
    assert_contains(result.err, "Ran 21 tests");
}

TEST(a_lecture_of_forty_slides_is_under_five_megabytes) {
    skip_under_address_sanitizer();
    assert_status(petalscope("slides", "patterns", "--replay", "builtin", "-o", scratch("t.HTML")), 0);
    size_t length;
    assert_contains(read_whole(scratch("t.HTML"), &length), "aria-label=\"Slide 40\"");
    assert_true(length < 5000000);
}

// The slides' service must have stopped before the recording's knobs load other photos.
TEST(the_flowers_change_their_photos_after_the_last_slide) {
    for (int photos = 1; photos <= 2; photos++)
        assert_status(petalscope("bench", "flowers", "--mode", "cpu", "--device", "cpu", "--set",
                                 text_of("photos=%d", photos), "--record", scratch("r.json")),
                      0);
    assert_status(petalscope("slides", scratch_text("t.txt", "flowers cpu photos=2"), "--replay",
                             scratch("r.json"), "--size", "640x360", "-o", scratch("t.html")),
                  0);
    const char *page = read_whole(scratch("t.html"), NULL);
    assert_contains(page, "data:image/webp;base64,UklGR");
    assert_contains(page, "id=\"pack-flowers\"");
}

static void add_text(G_GNUC_UNUSED GMarkupParseContext *xml, const char *text, gsize length, void *all,
                     G_GNUC_UNUSED GError **error) {
    g_string_append_len(all, text, (gssize)length);
}

static const char *text_of_svg(const char *path) {
    GString *all = keep_string(g_string_new(NULL));
    g_autoptr(GMarkupParseContext) xml =
        g_markup_parse_context_new(&(GMarkupParser){.text = add_text}, 0, all, NULL);
    assert_true(g_markup_parse_context_parse(xml, read_whole(path, NULL), -1, NULL) &&
                g_markup_parse_context_end_parse(xml, NULL));
    return all->str;
}

TEST(an_svg_has_real_text_and_whole_lines_of_code) {
    assert_status(petalscope("shot", "memory", "--mode", "strided", "--keys", "c", "--replay", "builtin",
                             "-o", scratch("s.svg")),
                  0);
    const char *text = text_of_svg(scratch("s.svg"));
    assert_contains(text, "\nuseful GB/s\n");
    assert_contains(text, "\n        if (i < n)\n");
    assert_contains(read_whole(scratch("s.svg"), NULL), "<text class=\"code\" xml:space=\"preserve\"");
}

TEST(an_svg_keeps_what_xml_cannot_hold_out) {
    const char *tour = scratch_text("t.txt", "text | <a> & \x01 \xef\xbf\xbf | `x<<<1, 2>>>()`");
    assert_status(petalscope("shot", "--tour", tour, "--keys", "Page_Down", "--replay", "builtin", "-o",
                             scratch("s.svg")),
                  0);
    assert_contains(text_of_svg(scratch("s.svg")), "<a> & ? ?\nx<<<1, 2>>>()\n");
}
