// The cache of what is worked out from each photo. Nothing here is timed: a hit shows as a blob that comes
// back, or as an entry that was not written again.
#include <fcntl.h>
#include <glib/gstdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "app/lessons/flowers/flowers.h"
#include "app/photos/cache/cache.h"
#include "app/photos/find.h"
#include "tests/support/support.h"

#define ENTRIES "xdg/petalscope/photos"

enum { BLOB_BYTES = 300000 }; // three fit in a megabyte

// Entries. A picture has two, and a photo in the sample has a picture beside its features.
enum { OF_PICTURE = 2, OF_PHOTO = 1 + OF_PICTURE, OF_STRANGERS = STRANGERS * OF_PICTURE };

// A photo is not cached until the file system's clock has moved on from its last change.
static PhotoStamp *settled_stamp(const char *path) {
    for (;; g_usleep(5000)) {
        PhotoStamp *stamp = keep(stamp_take(path), (GDestroyNotify)stamp_free);
        assert_non_null(stamp);
        if (stamp->settled)
            return stamp;
    }
}

static PhotoCache *open_cache(void) {
    set_variable("XDG_CACHE_HOME", scratch("xdg"));
    return keep(cache_open(scratch("db")), (GDestroyNotify)cache_close);
}

static const char *blob_for(const char *kind) {
    char *blob = keep(g_malloc0(BLOB_BYTES), g_free);
    g_strlcpy(blob, kind, BLOB_BYTES);
    return blob;
}

static void put(PhotoCache *cache, const char *kind, const char *path) {
    cache_put(cache, kind, settled_stamp(path), blob_for(kind), BLOB_BYTES);
}

static bool has(PhotoCache *cache, const char *kind, const char *path) {
    g_autoptr(PhotoStamp) stamp = stamp_take(path);
    char *blob = keep(g_malloc(BLOB_BYTES), g_free);
    bool found = cache_get(cache, kind, stamp, blob, BLOB_BYTES);
    if (found)
        assert_memory_equal(blob, blob_for(kind), BLOB_BYTES);
    return found;
}

// A line for each. An entry that is written again gets another inode.
static const char *entries(void) {
    return run_script("find " ENTRIES " -type f -printf '%f %i\\n' | sort").out;
}

// Writes in place, and puts the times back as `cp -p` does.
static void overwrite_quietly(const char *path, const void *bytes, size_t length) {
    struct stat before;
    assert_int_equal(stat(path, &before), 0);
    assert_int_equal(before.st_size, length);
    assert_true(g_file_set_contents_full(path, bytes, (gssize)length, G_FILE_SET_CONTENTS_NONE, 0666, NULL));
    assert_int_equal(utimensat(AT_FDCWD, path, (struct timespec[]){before.st_atim, before.st_mtim}, 0), 0);
}

TEST(a_blob_is_found_by_any_path_and_only_for_its_own_kind_and_photo) {
    const char *photo = scratch_text("db/a", "one"), *other = scratch_text("db/b", "one");
    assert_int_equal(symlink("db", scratch("link")), 0);
    PhotoCache *cache = open_cache();
    put(cache, "kind 1", photo);
    assert_true(has(cache, "kind 1", scratch("link/../db/./a")));
    assert_true(has(cache, "kind 1", scratch("link/a")));
    assert_false(has(cache, "kind 1", other));
    assert_false(has(cache, "kind 2", photo));
    put(cache, "kind 2", photo);
    assert_true(has(cache, "kind 1", photo) && has(cache, "kind 2", photo));

    overwrite_quietly(photo, "two", 3);
    assert_false(has(cache, "kind 1", photo));
    put(cache, "kind 1", photo);
    assert_int_equal(line_count(entries()), 2);
    assert_int_equal(g_unlink(photo), 0);
    assert_false(has(cache, "kind 1", photo));
}

TEST(a_photo_that_may_have_changed_as_it_was_read_is_not_cached) {
    const char *photo = scratch_text("db/a", "one");
    PhotoCache *cache = open_cache();
    PhotoStamp *before = settled_stamp(photo);
    overwrite_quietly(photo, "two", 3);
    cache_put(cache, "kind", before, blob_for("kind"), BLOB_BYTES);
    PhotoStamp *too_fresh = settled_stamp(photo);
    too_fresh->settled = false;
    cache_put(cache, "kind", too_fresh, blob_for("kind"), BLOB_BYTES);
    assert_string_equal(entries(), "");
}

TEST(damage_is_found_and_healed) {
    const char *photo = scratch_text("db/a", "one");
    PhotoCache *cache = open_cache();
    put(cache, "another kind", photo);
    assert_status(run_script("mv " ENTRIES "/* another; echo precious >precious"), 0);
    put(cache, "kind", photo);
    const char *harms[] = {"flip 0",
                           "flip 20",
                           "flip 87",
                           "flip 95",
                           "flip 200000",
                           "truncate -s -1 $e",
                           "truncate -s 50 $e",
                           "truncate -s 0 $e",
                           "truncate -s 1G $e",
                           "yes junk | head -c 300096 >$e",
                           "cp another $e",
                           "rm $e; mkfifo $e",
                           "rm $e; ln -s $PWD/precious $e",
                           "rm $e; mkdir $e",
                           "rm $e; mkdir $e; cp precious $e",
                           "rm $e"};
    for (size_t i = 0; i < G_N_ELEMENTS(harms); i++) {
        assert_status(run_script(text_of("set -e; e=$(echo " ENTRIES "/*.petalscope); "
                                         "flip() { printf X | dd of=$e bs=1 seek=$1 conv=notrunc; }; %s",
                                         harms[i])),
                      0);
        if (has(cache, "kind", photo))
            flunk("it missed: %s", harms[i]);
        put(cache, "kind", photo);
        if (!has(cache, "kind", photo))
            flunk("it did not heal: %s", harms[i]);
    }
    assert_string_equal(run_script("cat precious " ENTRIES "/*/precious").out, "precious\nprecious\n");
}

// Uses the cache as a start does, on the photos of those one-letter names. Gives those that it found.
static const char *start_on(const char *names) {
    PhotoCache *cache = open_cache();
    GString *found = keep_string(g_string_new(NULL));
    for (const char *name = names; *name; name++)
        if (has(cache, "kind", scratch(text_of("db/%c", *name))))
            g_string_append_c(found, *name);
    for (const char *name = names; *name; name++)
        if (!strchr(found->str, *name))
            put(cache, "kind", scratch(text_of("db/%c", *name)));
    release_early(cache);
    return found->str;
}

TEST(the_bound_holds_without_thrashing_and_spares_other_files) {
    assert_status(run_script("mkdir db; touch db/{a..f}"), 0);
    set_variable("PETALSCOPE_CACHE_MB", "1");
    const char *foreign[] = {scratch_text(ENTRIES "/notes.petalscope", "mine"),
                             scratch_text(text_of(ENTRIES "/%064d.jpg", 0), "mine"),
                             scratch_text(text_of(ENTRIES "/sub/%064d.petalscope", 0), "mine")};
    const char *half_written = scratch_text(text_of(ENTRIES "/%064d.petalscope.A1B2C3", 0), "left");
    const char *age_all = "find " ENTRIES " -type f -exec touch -d yesterday {} +";
    assert_status(run_script(age_all), 0);

    assert_string_equal(start_on("bcdef"), "");
    assert_string_equal(start_on("abcdef"), "bcd");
    assert_string_equal(start_on("abcdef"), "bcd");
    assert_status(run_script(age_all), 0);
    assert_string_equal(start_on("bd"), "bd");
    assert_string_equal(start_on("a"), ""); // c has gone unused the longest
    assert_string_equal(start_on("abcd"), "abd");

    assert_false(g_file_test(half_written, G_FILE_TEST_EXISTS));
    for (size_t i = 0; i < G_N_ELEMENTS(foreign); i++)
        assert_string_equal(read_whole(foreign[i], NULL), "mine");
}

TEST(two_programs_together_keep_to_the_bound) {
    const char *photo = scratch_text("db/a", "one");
    set_variable("PETALSCOPE_CACHE_MB", "1");
    PhotoCache *first = open_cache(), *second = open_cache();
    put(first, "1", photo);
    put(second, "2", photo);
    assert_true(has(second, "1", photo));
    put(first, "3", photo);
    put(second, "4", photo);
    release_early(first);
    assert_int_equal(line_count(entries()), 3);
}

static void make_photos(void) {
    scratch_picture("db/a.bmp", painted_flower(0, 200, 200));
    settled_stamp(scratch_picture("db/sub/b.bmp", painted_flower(1, 200, 200)));
    set_variable("XDG_CACHE_HOME", scratch("xdg"));
}

// The rows of `classify` without their times, after these settings of the shell.
static Result classify_after(const char *settings, const char *arguments) {
    Result result = run_script(text_of(
        "set -o pipefail; %s petalscope classify --format csv %s | cut -d, -f1-3", settings, arguments));
    assert_status(result, 0);
    return result;
}

TEST(a_second_start_reads_only_what_has_changed) {
    make_photos();
    scratch_file("db/broken.jpg", "\xff\xd8\xff\xe0", 4);
    assert_status(run_script("mkdir q; cp db/a.bmp db/sub/b.bmp q; ln -s db link"), 0);
    const char *listing = "find db -printf '%p %C@\\n'", *untouched = run_script(listing).out;
    Result uncached = classify_after("PETALSCOPE_CACHE_MB=0", "--db db q");
    assert_contains(uncached.out, "q/b.bmp,sub/b.bmp,");
    assert_false(g_file_test(scratch("xdg"), G_FILE_TEST_EXISTS));

    assert_string_equal(classify_after("", "--db db q").out, uncached.out);
    const char *written = entries();
    assert_int_equal(line_count(written), OF_STRANGERS + 2 * OF_PHOTO);
    Result second = classify_after("", "--db $PWD/link q");
    assert_string_equal(second.out, uncached.out);
    assert_contains(second.err, "broken.jpg: the JPEG is cut off");
    assert_int_equal(line_count(second.err), 1);
    assert_string_equal(entries(), written);
    assert_string_equal(run_script(listing).out, untouched);

    size_t length;
    const char *bytes = read_whole(scratch_picture("q/c.bmp", painted_flower(2, 200, 200)), &length);
    overwrite_quietly(scratch("db/a.bmp"), bytes, length);
    assert_status(run_script("rm db/sub/b.bmp; cp q/a.bmp db/new.bmp"), 0);
    const char *rows = classify_after("", "--db db q").out;
    assert_contains(rows, "q/a.bmp,new.bmp,");
    assert_contains(rows, "q/b.bmp,,");
    assert_contains(rows, "q/c.bmp,a.bmp,");
}

TEST(a_cache_that_cannot_be_written_costs_one_warning) {
    make_photos();
    scratch_text("file", "");
    const char *cases[][2] = {{"XDG_CACHE_HOME=$PWD/file", "Not a directory"},
                              {"ulimit -f 0;", "File too large"}, // as a full disk, it fails within a write
                              {"ln -s db link; XDG_CACHE_HOME=$PWD/link/cache", "lies inside db"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        Result result = classify_after(cases[i][0], "--db db db/a.bmp");
        assert_contains(result.out, "db/a.bmp,a.bmp,");
        assert_contains(result.err, cases[i][1]);
        assert_int_equal(line_count(result.err), 1);
    }
    assert_string_equal(entries(), "");
    assert_string_equal(run_script("ls -A db").out, "a.bmp\nsub\n");
}

TEST(a_home_may_be_the_database_and_no_entry_passes_for_a_photo) {
    make_photos();
    assert_string_equal(classify_after("HOME=$PWD/db XDG_CACHE_HOME=relative", "--db db db/a.bmp").err, "");
    assert_int_equal(line_count(run_script("ls db/.cache/petalscope/photos").out),
                     OF_STRANGERS + 2 * OF_PHOTO);
    Error error;
    assert_null(photos_find(scratch("db/.cache"), &error));
    assert_contains(error.text, "no picture");
}

TEST(two_programs_may_start_at_once) {
    make_photos();
    Result result = run_script("start() { petalscope classify --db db db/a.bmp; }; start >1 & start >2 && "
                               "wait $! && grep -c ' a.bmp ' 1 2");
    assert_status(result, 0);
    assert_string_equal(result.out, "1:1\n2:1\n");
    assert_string_equal(result.err, "");
    assert_int_equal(line_count(entries()), OF_STRANGERS + 2 * OF_PHOTO);
}

static void interrupt(void *cancel, const char *doing, double share) {
    if (share < 1 && g_str_has_prefix(doing, "Reading photo "))
        cancel_set(cancel, true);
}

// NULL where it was interrupted, which is after its first photo.
static const Database *load_database(bool interrupted) {
    Error error;
    PhotoLibrary *library = keep(library_open(scratch("db"), &error), (GDestroyNotify)library_close);
    assert_works(library);
    Cancel cancel = CANCEL_LOWERED;
    Job job = {.cancel = &cancel, .progress = interrupted ? interrupt : progress_on_terminal};
    job.listener = &cancel;
    return library_database(library, 0, &job, &error);
}

static void assert_same_original(Original a, Original b) {
    assert_int_equal(a.photo, b.photo);
    assert_true(a.picture->width == b.picture->width && a.picture->height == b.picture->height);
    assert_memory_equal(a.picture->rgb, b.picture->rgb, picture_bytes(b.picture));
}

TEST(an_interrupted_start_keeps_its_work_and_the_cache_gives_the_same_database) {
    make_photos();
    assert_null(load_database(true));
    const char *photo_sized = "find " ENTRIES " -size +100k -size -200k"; // 200 × 200 pixels
    assert_true(line_count(run_script(photo_sized).out) >= 1);
    assert_non_null(load_database(false));
    const char *written = entries();
    const Database *cached = load_database(false);
    assert_string_equal(entries(), written);

    set_variable("PETALSCOPE_CACHE_MB", "0");
    const Database *fresh = load_database(false);
    assert_int_equal(cached->count, 2);
    assert_memory_equal(cached->features, fresh->features, 2 * sizeof *fresh->features);
    assert_int_equal(cached->originals->len, 2);
    for (int i = 0; i < 2; i++)
        assert_same_original(g_array_index(cached->originals, Original, i),
                             g_array_index(fresh->originals, Original, i));
    for (int i = 0; i < STRANGERS; i++)
        assert_same_original(cached->strangers[i], fresh->strangers[i]);
}

// Only 100 photos have their pixels cached. Were they every other one, a new first photo would shift them
// all.
TEST(one_more_photo_does_not_change_whose_pixels_are_cached) {
    set_variable("XDG_CACHE_HOME", scratch("xdg"));
    for (int i = 1; i <= 110; i++)
        scratch_picture(text_of("db/%03d.bmp", i), noise_picture(i, 64, 4));
    settled_stamp(scratch("db/110.bmp"));
    assert_non_null(load_database(false));
    int before = line_count(entries());
    assert_int_equal(before, OF_STRANGERS + 110 + 100 * OF_PICTURE);
    settled_stamp(scratch_picture("db/000.bmp", noise_picture(0, 64, 4)));
    assert_non_null(load_database(false));
    assert_in_range(line_count(entries()), before + 1, before + OF_PHOTO);
}

TEST(a_terminal_shows_the_first_starts_progress) {
    skip_without_program("script");
    make_photos();
    Result result = run_script("script -qec \"'$0' classify --device cpu --db db db/a.bmp\" /dev/null");
    assert_status(result, 0);
    assert_contains(result.out, "Reading photo 1 of 2");
}
