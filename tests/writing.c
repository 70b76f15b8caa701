// No output harms another file, and a write keeps what the user set up.
#include <signal.h>
#include <string.h>

#include "tests/support/support.h"

#define SHOT "petalscope shot vecadd --replay builtin --size 320x240 "
#define BENCH "petalscope bench vecadd --replay builtin "

TEST(no_output_overwrites_an_input_or_another_output) {
    scratch_picture("db/001-vecadd-streams.png", painted_flower(1, 200, 200));
    scratch_text("tour", "vecadd streams\n");
    scratch_text("petalscope-tour.txt", "vecadd streams\n");
    assert_status(
        run_script(BENCH "--record v; ln -s v link; ln v hard; ln -s absent dangling; cp tour t.pdf"), 0);
    const char *listing = "find . -type f | sort | xargs cksum", *before = run_script(listing).out;
    const char *commands[] = {"petalscope bench --replay v --trace v",
                              "petalscope bench --replay v --trace link",
                              "petalscope bench --replay hard --record ./v",
                              BENCH "--record s --trace db/../s",
                              BENCH "--record absent --trace dangling",
                              BENCH "--record v >>v",
                              SHOT "-o s.png --trace s.png",
                              SHOT "-o s.png --tour tour --trace tour",
                              SHOT "-o s.png --trace petalscope-tour.txt",
                              SHOT "--db db -o db/001-vecadd-streams.png",
                              "petalscope --inbox db --trace db/001-vecadd-streams.png",
                              "petalscope slides t.pdf -o t.pdf",
                              "petalscope slides tour --db db -o db",
                              "petalscope slides tour -o out --trace out/001-vecadd-streams.png"};
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        Result result = run_script(commands[i]);
        if (result.status != 1 || !strstr(result.err, "would overwrite"))
            flunk("%s gives status %d: %s", commands[i], result.status, result.err);
        assert_string_equal(run_script(listing).out, before);
    }
    assert_status(run_script(SHOT "--db db -o db/new.png --record /dev/null --trace /dev/null"), 0);
}

TEST(a_write_follows_links_and_keeps_permissions) {
    Result result =
        run_script("mkdir real; echo old >real/a.png; chmod 666 real/a.png; umask 077; "
                   "ln -s real/a.png a.png; ln -s real/new.png b.png; " SHOT "-o a.png; " SHOT "-o b.png; "
                   "stat -c %F a.png b.png; stat -c %a real/*");
    assert_string_equal(result.out, "symbolic link\nsymbolic link\n666\n600\n");
    assert_int_equal(read_picture(scratch("real/a.png"))->width, 320);
}

TEST(a_read_only_file_is_respected) {
    const char *commands[] = {SHOT "-o kept.png", BENCH "--trace kept.png", BENCH "--record kept.png"};
    assert_status(run_script(": >kept.png; chmod 444 kept.png"), 0);
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        Result result = run_script(commands[i]);
        assert_status(result, 1);
        assert_contains(result.err, "kept.png: it is read-only");
        assert_string_equal(read_whole(scratch("kept.png"), NULL), "");
    }
}

TEST(a_pipe_or_a_device_is_written_to) {
    Result result = run_script("mkfifo pipe; cat pipe >copy.json & " BENCH
                               "--record pipe >/dev/null; wait; stat -c %F pipe");
    assert_string_equal(result.out, "fifo\n");
    assert_status(run_script("petalscope bench --replay copy.json"), 0);
    assert_contains(run_script(SHOT "-o s.png --trace /dev/stdout").out, "traceEvents");
    result = run_script("echo earlier >log; " SHOT "-o s.png --trace /dev/stdout >>log; cat log");
    assert_true(g_str_has_prefix(result.out, "earlier\n{"));
    assert_contains(run_script(BENCH "--trace /dev/full").err, "No space left on device");
}

TEST(slides_of_an_earlier_export_are_named_and_kept) {
    scratch_text("long", "vecadd streams\nvecadd prefetch\nmemory copy\n");
    scratch_text("short", "vecadd streams\n");
    scratch_text("out/my-notes.png", "");
    assert_string_equal(run_script("for i in 1 2; do petalscope slides long --size 320x240 -o out; done").err,
                        "");
    Result result = run_script("petalscope slides short --size 320x240 -o out && ls out");
    assert_contains(result.err, "2 slides of an earlier export: 002-vecadd-prefetch.png");
    assert_int_equal(line_count(result.out), 4);
}

TEST(a_video_that_cannot_be_written_whole_leaves_the_earlier_one) {
    skip_without_program("ffmpeg");
    const char *names[] = {"v.mp4", "v.gif"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        const char *path = scratch_text(names[i], "earlier");
        Result result = run_script(text_of("ulimit -f 4; " SHOT "-o %s", names[i]));
        assert_status(result, 1);
        assert_contains(result.err, "File too large");
        assert_string_equal(read_whole(path, NULL), "earlier");
    }
}

// The script in ffmpeg's place sends the signal, so that it comes in the middle of the export.
TEST(an_interrupted_video_leaves_nothing_behind) {
    scratch_text("bin/ffmpeg", "#!/bin/sh\nkill -TERM $PPID\nexec cat >/dev/null\n");
    const char *listing = "ls -A . bin; ls -d /dev/shm/petalscope-*", *before = run_script(listing).out;
    assert_status(run_script("chmod +x bin/ffmpeg; PATH=$PWD/bin:$PATH TMPDIR=$PWD " SHOT "-o v.mp4"),
                  128 + SIGTERM);
    assert_string_equal(run_script(listing).out, before);
}

TEST(a_video_states_its_colours_and_has_the_slides) {
    skip_without_program("ffprobe");
    // The still falls between two frames, so the mode is one where nothing moves but the playhead.
    Result result = run_script(SHOT "--panel timeline --mode streams -o v.mp4; " SHOT
                                    "--panel timeline --mode streams -o still.png; "
                                    "ffmpeg -v error -i v.mp4 -vf 'select=eq(n\\,87)' -frames:v 1 frame.png; "
                                    "ffprobe -v error -of csv=p=0 -show_entries "
                                    "stream=color_range,color_space,color_transfer,color_primaries v.mp4");
    assert_contains(result.out, "tv,bt709,iec61966-2-1,bt709");
    assert_true(
        worst_block_difference(read_picture(scratch("frame.png")), read_picture(scratch("still.png"))) < 8);
}
