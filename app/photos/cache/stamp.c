#include "app/photos/cache/stamp.h"

#include <stdint.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

// The clock of a file system moves in ticks: of up to 10 ms, or of up to 2 s where it keeps whole seconds.
enum { FINE_TICK_MS = 10, COARSE_TICK_MS = 2000 };

// `cp -p` and `touch` can put back the time of the last write, but nothing can put back that of the last
// change. The device is left out, since its number may differ after a restart.
static char *state_of(const struct stat *status) {
    return g_strdup_printf("inode %ju, %jd bytes, written %jd.%09ld, changed %jd.%09ld",
                           (uintmax_t)status->st_ino, (intmax_t)status->st_size,
                           (intmax_t)status->st_mtim.tv_sec, status->st_mtim.tv_nsec,
                           (intmax_t)status->st_ctim.tv_sec, status->st_ctim.tv_nsec);
}

// Two changes within one tick get the same time. A time far ahead comes from a clock that was wrong.
static bool is_settled(struct timespec changed, int64_t now_us) {
    int64_t changed_ms = (int64_t)changed.tv_sec * 1000 + changed.tv_nsec / 1000000;
    int tick_ms = changed.tv_nsec == 0 ? COARSE_TICK_MS : FINE_TICK_MS;
    return llabs(now_us / 1000 - changed_ms) > 2 * tick_ms;
}

PhotoStamp *stamp_take(const char *path) {
    int64_t now_us = g_get_real_time();
    g_autofree char *real_path = realpath(path, NULL);
    struct stat status;
    if (!real_path || stat(real_path, &status) != 0 || access(real_path, R_OK) != 0)
        return NULL;
    PhotoStamp *stamp = g_new(PhotoStamp, 1);
    *stamp = (PhotoStamp){g_steal_pointer(&real_path), state_of(&status), is_settled(status.st_ctim, now_us)};
    return stamp;
}

void stamp_free(PhotoStamp *stamp) {
    g_free(stamp->path);
    g_free(stamp->state);
    g_free(stamp);
}

bool stamp_still_holds(const PhotoStamp *stamp) {
    g_autoptr(PhotoStamp) now = stamp_take(stamp->path);
    return stamp->settled && now && g_str_equal(now->state, stamp->state);
}
