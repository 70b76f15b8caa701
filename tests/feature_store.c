// A large database keeps its features in a mapped file.
#include <string.h>

#include "app/lessons/flowers/feature_store.h"
#include "tests/support/support.h"

enum { PHOTOS = 200 };

static FeatureStore *open_store(bool wants_file) {
    Error error;
    FeatureStore *store;
    assert_works(store = feature_store_open(PHOTOS, wants_file, NULL, &error));
    return keep(store, (GDestroyNotify)feature_store_close);
}

// Each photo is let go as soon as it is written, while its neighbours share its first and last page.
static void fill(FeatureStore *store) {
    PhotoFeatures *photos = feature_store_array(store);
    for (int i = 0; i < PHOTOS; i++) {
        memset(&photos[i], i + 1, sizeof *photos);
        if (feature_store_releaser(store))
            feature_store_releaser(store)(&photos[i], 1);
    }
}

static void assert_all_bytes_are(const PhotoFeatures *photo, int value) {
    static PhotoFeatures expected;
    memset(&expected, value, sizeof expected);
    assert_memory_equal(photo, &expected, sizeof expected);
}

static double resident_bytes(void) {
    const char *line = strstr(read_whole("/proc/self/status", NULL), "VmRSS:");
    assert_non_null(line);
    return 1024 * g_ascii_strtod(line + strlen("VmRSS:"), NULL);
}

TEST(features_outlast_being_released_and_growing) {
    for (int wants_file = 0; wants_file < 2; wants_file++) {
        Error error;
        FeatureStore *store = open_store(wants_file);
        assert_int_equal(feature_store_releaser(store) != NULL, wants_file);
        fill(store);
        assert_works(feature_store_grow(store, PHOTOS + 1, &error));
        for (int i = 0; i <= PHOTOS; i++)
            assert_all_bytes_are(&feature_store_array(store)[i], i < PHOTOS ? i + 1 : 0);
    }
}

TEST(features_in_a_file_take_little_memory) {
    skip_under_address_sanitizer();
    double before = resident_bytes();
    fill(open_store(true));
    assert_true(resident_bytes() - before < 0.25 * PHOTOS * sizeof(PhotoFeatures));
}

TEST(the_file_of_features_has_no_name) {
    set_variable("XDG_CACHE_HOME", scratch("xdg"));
    assert_non_null(feature_store_releaser(open_store(true)));
    GDir *folder = keep(g_dir_open(scratch("xdg/petalscope/photos"), 0, NULL), (GDestroyNotify)g_dir_close);
    assert_null(g_dir_read_name(folder));
}

TEST(features_go_into_memory_where_no_file_can_be_made) {
    set_variable("XDG_CACHE_HOME", scratch_text("not-a-folder", ""));
    FeatureStore *store = open_store(true);
    assert_null(feature_store_releaser(store));
    fill(store);
    assert_all_bytes_are(&feature_store_array(store)[7], 8);
}

TEST(features_that_fit_nowhere_are_refused) {
    set_variable("XDG_CACHE_HOME", scratch_text("not-a-folder", ""));
    Error error;
    assert_null(feature_store_open(1000000000, true, NULL, &error));
    assert_contains(error.text, "fit neither in memory nor on disk");
    assert_contains(error.text, "Not a directory");
}
