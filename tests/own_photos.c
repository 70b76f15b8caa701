// People's own photos: folders, odd names, the inbox, E, and fetching a set.
#include <fcntl.h>
#include <glib/gstdio.h>
#include <signal.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "app/lessons/flowers/arrivals.h"
#include "app/lessons/flowers/flowers.h"
#include "app/lessons/flowers/service/distort.h"
#include "app/photos/inbox.h"
#include "tests/support/flowers.h"
#include "tests/support/snapshots.h"
#include "tests/support/support.h"

static Picture *blank_picture(int side) {
    Picture *picture = noise_picture(0, side, side);
    memset(picture->rgb, 200, picture_bytes(picture));
    return picture;
}

TEST(a_folder_may_hold_anything) {
    const char *photo = scratch_picture("db/real.jpg", painted_flower(0, 300, 300));
    const char *hidden = scratch_picture("db/.hidden/a.jpg", painted_flower(1, 300, 300));
    const char *beside = scratch_picture("beside.jpg", painted_flower(2, 300, 300));
    const char *dot = scratch_picture("db/dot.png", blank_picture(1)),
               *blank = scratch_picture("db/sub/blank.png", blank_picture(300));
    scratch_file("db/._real.jpg", "\0\5\26\7", 4);
    scratch_file("db/BMW.txt", "BMW service notes", 17);
    scratch_file("db/broken.jpg", "\xff\xd8\xff\xe0", 4);
    assert_int_equal(symlink("..", scratch("db/sub/loop")), 0);
    assert_int_equal(symlink("..", scratch("db/up")), 0);
    assert_int_equal(symlink("itself", scratch("db/itself")), 0);
    assert_int_equal(mkfifo(scratch("db/pipe"), 0600), 0);

    Result result =
        petalscope("classify", "--db", scratch("db"), "--format", "json", photo, hidden, beside, dot, blank);
    assert_status(result, 0);
    assert_contains(result.err, "warning: ");
    assert_contains(result.err, "db/broken.jpg: the JPEG is cut off");
    assert_int_equal(line_count(result.err), 1);
    json_t *rows = json_lines(result.out);
    assert_string_equal(text_field(rows, 0, "match"), "real.jpg");
    for (size_t row = 1; row < 5; row++)
        assert_true(json_is_null(field(rows, row, "match")));
}

TEST(any_name_stays_text) {
    const char *photo = scratch_picture("db/=<b>&%s\xe9\n\x1b.jpg", painted_flower(0, 300, 300)),
               *db = scratch("db");
    json_t *rows = json_lines(petalscope("classify", "--db", db, "--format", "json", photo).out);
    assert_string_equal(text_field(rows, 0, "match"), "=<b>&%s\uFFFD\n\x1b.jpg");
    assert_contains(petalscope("classify", "--db", db, "--format", "csv", photo).out, ",\"'=<b>&%s\uFFFD\n");
    assert_contains(petalscope("classify", "--db", db, photo).out, " =<b>&%s\uFFFD??.jpg ");

    App *app = start_app(setup_with(cpu_setup(), db, NULL), "flowers");
    await_text(app, "=<b>&%s\uFFFD??.jpg\n");
    assert_status(petalscope("shot", "--db", db, "-o", scratch("slide.svg"), "--record", scratch("r.json")),
                  0);
    g_autoptr(GMarkupParseContext) xml = g_markup_parse_context_new(&(GMarkupParser){0}, 0, NULL, NULL);
    const char *svg = read_whole(scratch("slide.svg"), NULL);
    assert_true(g_markup_parse_context_parse(xml, svg, -1, NULL) &&
                g_markup_parse_context_end_parse(xml, NULL));
    assert_null(strstr(svg, "<b>"));
    assert_status(petalscope("bench", "--replay", scratch("r.json")), 0);
}

// What has arrived by then, as "name " or "name:broken ".
static const char *arrivals(Inbox *inbox, double now_ms) {
    GString *names = keep_string(g_string_new(NULL));
    Error error;
    assert_works(inbox_look(inbox, now_ms, &error));
    for (Arrival arrival; inbox_take(inbox, &arrival); picture_unref(arrival.picture))
        g_string_append_printf(names, "%s%s ", arrival.name, arrival.picture ? "" : ":broken");
    return names->str;
}

TEST(the_inbox_gives_each_picture_once_it_is_fully_written) {
    size_t length;
    const char *bytes = read_whole(scratch_picture("in/old.bmp", noise_picture(1, 64, 64)), &length);
    Inbox *inbox = setup_with(cpu_setup(), NULL, scratch("in"))->inbox;
    scratch_file("in/z.bmp", bytes, length);
    scratch_file("in/notes.txt", "notes", 5);
    scratch_file("in/later.bmp.part", bytes, length);
    scratch_file("in/stalled.bmp", bytes, length / 2);
    scratch_file("in/broken.bmp", bytes, length / 2);
    int writer = open(scratch_file("in/presized.bmp", bytes, length / 2), O_WRONLY); // as Windows copies
    assert_int_equal(ftruncate(writer, (off_t)length), 0);
    assert_string_equal(arrivals(inbox, 1000), "");
    scratch_file("in/sub/a.bmp", bytes, length);
    assert_string_equal(arrivals(inbox, 1100), "");
    assert_string_equal(arrivals(inbox, 2000), "z.bmp sub/a.bmp ");

    assert_int_equal(write(writer, bytes, length), length);
    assert_int_equal(close(writer), 0);
    scratch_file("in/stalled.bmp", bytes, length);
    assert_int_equal(g_rename(scratch("in/later.bmp.part"), scratch("in/later.bmp")), 0);
    assert_string_equal(arrivals(inbox, 3000), "");
    assert_string_equal(arrivals(inbox, 4000), "later.bmp presized.bmp stalled.bmp ");
    assert_string_equal(arrivals(inbox, 9000), "broken.bmp:broken ");

    Error error;
    assert_int_equal(g_rename(scratch("in"), scratch("away")), 0);
    assert_false(inbox_look(inbox, 10000, &error));
    assert_contains(error.text, "--inbox");
    assert_string_equal(arrivals(inbox, 11000), "");
    assert_int_equal(g_rename(scratch("away"), scratch("in")), 0);
    assert_string_equal(arrivals(inbox, 12000), "");
    assert_string_equal(arrivals(inbox, 99000), "");
}

TEST(classify_follows_an_inbox_until_it_is_interrupted) {
    Result absent = petalscope("classify", "--inbox", scratch("in"));
    assert_status(absent, 1);
    assert_contains(absent.err, text_of("--inbox %s: No such file", scratch("in")));
    const char *script =
        "cd \"$1\"; mkdir in; \"$0\" classify --db db --inbox in --format json >out 2>err & "
        "until grep -q watching err; do kill -0 $! || exit; sleep 0.1; done; cp db/a.png in/sent.png; "
        "until test -s out; do kill -0 $! || exit; sleep 0.1; done; kill $!; wait $! && cat out";
    scratch_picture("db/a.png", painted_flower(0, 300, 300));
    Result result = run_command("timeout", "120", "sh", "-c", script, program_path(), scratch("."));
    assert_status(result, 0);
    assert_int_equal(line_count(result.out), 1);
    assert_string_equal(text_field(json_lines(result.out), 0, "query"), "in/sent.png");
    assert_string_equal(text_field(json_lines(result.out), 0, "match"), "a.png");
}

static void a_class_sends_its_own(const Setup *base) {
    scratch_file("in/README", "", 0);
    App *app = start_app(setup_with(base, NULL, scratch("in")), "flowers");
    Picture *first = painted_flower(77, 1200, 900), *second = noise_picture(0, 1200, 900);
    distort(first, (Distortion){NOISE_GAUSSIAN, 3, 20}, 1, second->rgb);
    press_keys(app, "v");
    scratch_picture("in/first.jpg", first);
    await_text(app, "it waits until the pictures are in view");
    press_keys(app, "e");
    await_text(app, "No picture is on screen");
    press_keys(app, "v");
    await_text(app, "first.jpg\n? ");
    press_keys(app, "2");
    app_settled(app, true);
    press_keys(app, "1"); // it was cut short, so it comes again
    await_text(app, "first.jpg\n? unknown: E adds it");
    assert_tidy_layout(app, 1024, 768);
    press_keys(app, "e");
    await_text(app, "first.jpg\n✓ first.jpg");
    assert_near(record_figure(app->results.latest, figure_database_photos), 5, 0);
    press_keys(app, "e");
    await_text(app, "in the database already, as first.jpg");

    press_keys(app, "2 1 shift+Tab Left"); // a new service, on a database of one painted flower
    scratch_picture("in/second.jpg", second);
    scratch_picture("in/third.png", blank_picture(200));
    await_text(app, "second.jpg\n✓ first.jpg\n1 more to come");
    assert_near(record_figure(app->results.latest, figure_database_photos), 2, 0);
    press_keys(app, "Tab Right"); // a knob does not sweep it away
    await_text(app, "third.png\n? ");
    assert_string_equal(record_text(app->results.latest, NUMBERED(figure_guest, 1)),
                        "second.jpg"); // nothing came between
    press_keys(app, "e");
    await_text(app, "too little detail");
    assert_near(record_figure(app->results.latest, figure_wrong), 0, 0);
}

TEST(a_class_sends_its_own_and_e_adds_one) {
    a_class_sends_its_own(cpu_setup());
}

TEST(gpu_class_sends_its_own_and_e_adds_one) {
    a_class_sends_its_own(gpu_setup());
}

TEST(a_mirrored_arrival_says_so_on_screen_and_in_classify) {
    scratch_file("in/README", "", 0);
    scratch_picture("db/a.png", painted_flower(0, 500, 400));
    App *app = start_app(setup_with(cpu_setup(), scratch("db"), scratch("in")), "flowers");
    const char *query = scratch_picture("in/webcam.png", mirror_image(painted_flower(0, 500, 400)));
    await_text(app, "webcam.png\n✓ mirrored · a.png");
    assert_tidy_layout(app, 1024, 768);
    assert_tidy_layout(app, 1920, 1080);
    Result result = petalscope("classify", "--db", scratch("db"), "--format", "json", query);
    assert_true(json_is_true(field(json_lines(result.out), 0, "mirrored")));
}

TEST(a_knob_cuts_a_hold_short_but_not_to_nothing) {
    Arrivals arrivals = {.held_ms = 1000, .hold_ms = 30000};
    arrivals_shorten_hold(&arrivals);
    assert_true(arrivals_holding(&arrivals));
    arrivals.held_ms = 6000;
    assert_false(arrivals_holding(&arrivals));
}

TEST(an_added_stranger_is_one_no_more) {
    PhotoLibrary *library = setup_data_of(setup_with(cpu_setup(), NULL, NULL), &flowers_lesson);
    Cancel never = CANCEL_LOWERED;
    Job job = job_on_terminal(cpu_setup(), &flowers_lesson, &(Settings){{0}}, &never);
    Error error;
    Database *database;
    assert_works(database = library_database(library, 1, &job, &error));
    assert_works(library_add(library, &(Addition){"friend", database->strangers[2].picture, 2}, &error));
    Classifier classifier = {database, 2};
    Request *request = requests_create(1, false, &error);
    for (long number = 0; number == 0 || request->stranger != 2; number++)
        request_make(request, database, (Distortion){NOISE_SPECKS, 5, 0}, rung_named("cpu"), number);
    RgbView view = request_view(request);
    assert_works(
        classifier_prepare(&classifier, rung_named("cpu"), &error) &&
        classifier_run(&classifier, &(Batch){rung_named("cpu"), 1, &view, &request->verdict}, &error));
    assert_int_equal(request->truth, 1);
    assert_int_equal(request->verdict.photo, 1);
    classifier_close(&classifier);
    requests_destroy(request, 1);
}

static Result fetch_photos(const char *archive) {
    return run_command(text_of("XDG_DATA_HOME=%s", scratch("my data")),
                       text_of("PETALSCOPE_PHOTOS_URL=file://%s", archive), "make", "-s", "photos");
}

TEST(make_photos_unpacks_an_archive_whole_or_not_at_all) {
    const char *rose = scratch_picture("flower_photos/roses/1.jpg", painted_flower(0, 300, 300));
    const char *folder = scratch("my data/petalscope/flower_photos"), *archive = scratch("set.tgz");
    scratch_picture("flower_photos/tulips/2.jpg", painted_flower(1, 300, 300));
    scratch_file("flower_photos/LICENSE.txt", "credits", 7);
    assert_status(run_command("tar", "-C", scratch("."), "-czf", archive, "flower_photos"), 0);
    size_t length;
    const char *bytes = read_whole(archive, &length);
    const char *failures[][2] = {{scratch("absent.tgz"), "cannot fetch"},
                                 {scratch_file("half.tgz", bytes, length / 2), "cut off"}};
    for (size_t i = 0; i < G_N_ELEMENTS(failures); i++) {
        Result failed = fetch_photos(failures[i][0]);
        assert_int_not_equal(failed.status, 0);
        assert_contains(failed.err, failures[i][1]);
        assert_string_equal(run_command("ls", "-A", scratch("my data/petalscope")).out, "");
    }
    Result fetched = fetch_photos(archive);
    assert_status(fetched, 0);
    assert_contains(fetched.out, "2 photos");
    assert_contains(fetched.out, "LICENSE.txt");
    assert_contains(fetched.out, "my\\ data/petalscope/flower_photos");
    assert_contains(petalscope("classify", "--db", folder, rose).out, " roses/1.jpg ");
    assert_contains(fetch_photos(scratch("absent.tgz")).out, "2 photos"); // it is there already
}
