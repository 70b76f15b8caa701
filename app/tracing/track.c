#include "app/tracing/track.h"

// A lone short event must still show.
static const double MOST_FAINTNESS = 0.6;

typedef struct {
    double start_ms, end_ms;
    double latest_end_ms, total_ms; // of this one and all before it
    const char *name;
} Entry;

static const Entry *entry_at(const Track *track, unsigned index) {
    return &g_array_index(track->entries, Entry, index);
}

Track track_new(int lane, Ink ink) {
    return (Track){lane, ink, g_array_new(false, false, sizeof(Entry))};
}

void track_clear(Track *track) {
    g_array_unref(track->entries);
}

void track_add(Track *track, double start_ms, double end_ms, const char *name) {
    Entry before = track->entries->len > 0 ? *entry_at(track, track->entries->len - 1) : (Entry){0};
    Entry entry = {start_ms, end_ms, fmax(before.latest_end_ms, end_ms), before.total_ms + end_ms - start_ms,
                   name};
    g_array_append_val(track->entries, entry);
}

// The first entry from `low` on whose start, or whose latest end, has reached that time.
static unsigned first_reaching(const Track *track, unsigned low, double ms, bool by_end) {
    for (unsigned high = track->entries->len; low < high;) {
        unsigned middle = low + (high - low) / 2;
        if ((by_end ? entry_at(track, middle)->latest_end_ms : entry_at(track, middle)->start_ms) < ms)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

void track_bars(const Track *track, double from_ms, double to_ms, double grain_ms, GArray *bars) {
    unsigned next = first_reaching(track, 0, from_ms, true);
    while (next < track->entries->len && entry_at(track, next)->start_ms <= to_ms) {
        const Entry *first = entry_at(track, next);
        unsigned end = first_reaching(track, next + 1, fmax(first->start_ms, from_ms) + grain_ms, false);
        const Entry *last = entry_at(track, end - 1);
        if (last > first &&
            last->end_ms - last->start_ms > grain_ms) { // it is wide enough to be a bar of its own
            last--;
            end--;
        }
        double end_ms = last > first ? last->latest_end_ms : first->end_ms;
        double filled_ms = last->total_ms - first->total_ms + first->end_ms - first->start_ms;
        double share = fmin(1, filled_ms / fmax(grain_ms, end_ms - first->start_ms));
        bool is_mostly_the_first = first->end_ms >= end_ms - grain_ms &&
                                   (last == first || first->end_ms - first->start_ms > grain_ms);
        TimelineBar bar = {.lane = track->lane,
                           .start_ms = first->start_ms,
                           .end_ms = end_ms,
                           .ink = track->ink,
                           .label = is_mostly_the_first ? first->name : "several",
                           .faintness = MOST_FAINTNESS * (1 - share)};
        g_array_append_val(bars, bar);
        next = end;
    }
}
