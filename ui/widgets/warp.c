// A warp's threads, and the counts of one access.
#include "ui/widgets/warp.h"

static const double LARGEST_DOT = 19, LINK_WIDTH = 2;

int warp_active_lanes(const WarpAccess *access) {
    int active = 0;
    for (int lane = 0; lane < WARP_LANES; lane++)
        active += access->address[lane] >= 0;
    return active;
}

// The different pieces of `bytes` that the lanes start in, rising.
static int pieces_touched(const WarpAccess *access, int bytes, int64_t pieces[WARP_LANES]) {
    int count = 0;
    for (int lane = 0; lane < WARP_LANES; lane++) {
        int64_t piece = access->address[lane] / bytes;
        int at = 0;
        while (at < count && pieces[at] < piece)
            at++;
        if (access->address[lane] < 0 || (at < count && pieces[at] == piece))
            continue;
        for (int i = count++; i > at; i--)
            pieces[i] = pieces[i - 1];
        pieces[at] = piece;
    }
    return count;
}

int warp_sectors(const WarpAccess *access, int64_t sectors[WARP_LANES]) {
    int64_t unwanted[WARP_LANES];
    return pieces_touched(access, SECTOR_BYTES, sectors ? sectors : unwanted);
}

double warp_share_used(const WarpAccess *access) {
    int64_t addresses[WARP_LANES];
    double used = pieces_touched(access, 1, addresses) * access->width;
    return used / (warp_sectors(access, NULL) * SECTOR_BYTES);
}

Rect warp_thread_box(Rect row, int lane) {
    Rect column = column_of(row, lane, WARP_LANES, 0);
    double radius = fmin(LARGEST_DOT, fmin(0.44 * column.w, row.h / 2));
    return centred(column, 2 * radius, 2 * radius);
}

void draw_warp_threads(Canvas *canvas, Rect row, const WarpAccess *access) {
    for (int lane = 0; lane < WARP_LANES; lane++) {
        Rect dot = warp_thread_box(row, lane);
        if (access->address[lane] < 0) {
            canvas_outline(canvas, inset(dot, 1, 1), dot.w, 2, INK_BAR);
            continue;
        }
        canvas_fill(canvas, dot, dot.w, INK_KERNEL);
        if (canvas_is_pointed_at(canvas, dot))
            canvas_hint(canvas, "thread %d: byte %" G_GINT64_FORMAT, lane, (gint64)access->address[lane]);
    }
}

void draw_warp_link(Canvas *canvas, Rect thread, Rect touched, Ink ink) {
    bool downwards = touched.y > thread.y;
    canvas_line(canvas, (Point){thread.x + thread.w / 2, downwards ? thread.y + thread.h : thread.y},
                (Point){touched.x + touched.w / 2, downwards ? touched.y : touched.y + touched.h}, LINK_WIDTH,
                ink);
}
