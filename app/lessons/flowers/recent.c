#include "app/lessons/flowers/recent.h"

#include <string.h>

#include "app/lessons/flowers/figures.h"
#include "base/log.h"
#include "kernels/device/device.h"

static void clear_shown(Shown *shown) {
    picture_unref(shown->sample.picture);
    picture_unref(shown->original);
    picture_unref(shown->match);
    g_free(shown->match_name);
    g_free(shown->arrival_name);
}

void recents_clear(Recents *recents) {
    while (recents->count > 0)
        clear_shown(&recents->shown[--recents->count]);
}

// A copy that CUDA can write to the screen. If the GPU has no room for it, it goes through the host.
static Picture *with_device_copy(Picture *picture) {
    if (!picture || picture->device_rgb)
        return picture;
    Picture *copy = picture_new(picture->width, picture->height);
    memcpy(copy->rgb, picture->rgb, picture_bytes(copy));
    picture_unref(picture);
    Error ignored;
    copy->device_rgb = device_block_take(picture_bytes(copy), &ignored);
    copy->free_device_rgb = device_block_give;
    if (copy->device_rgb && !device_upload(copy->device_rgb, copy->rgb, picture_bytes(copy), &ignored))
        device_block_give(g_steal_pointer(&copy->device_rgb));
    return copy;
}

void recents_add(Recents *recents, const Job *job, const Database *database, Sample sample,
                 const char *arrival_name) {
    Shown shown = {sample, picture_ref(sample.request.original),
                   .arrival_name = arrival_name ? printable(arrival_name) : NULL};
    int photo = sample.request.verdict.photo;
    if (photo != NO_PHOTO) {
        shown.match = database_picture(database, photo);
        shown.match_name = printable(database->names->pdata[photo]);
    }
    if (job->setup->machine.gpu_count > 0) {
        shown.sample.picture = with_device_copy(shown.sample.picture);
        shown.match = with_device_copy(shown.match);
    }
    if (recents->count == RECENT_KEPT)
        clear_shown(&recents->shown[--recents->count]);
    memmove(recents->shown + 1, recents->shown, (size_t)recents->count++ * sizeof shown);
    recents->shown[0] = shown;
}

const Shown *recents_find(const Recents *recents, long number) {
    for (int i = 0; i < recents->count; i++)
        if (recents->shown[i].sample.request.number == number)
            return &recents->shown[i];
    return NULL;
}

static void write_match(const Shown *shown, int row, Record *record) {
    const Verdict *verdict = &shown->sample.request.verdict;
    record_set_picture(record, picture_name("match", row).text, shown->match);
    record_set_text(record, NUMBERED(figure_match, row), shown->match_name);
    double links[MAX_LINKS][4];
    for (int k = 0; k < verdict->link_count; k++) {
        Link link = verdict->links[k];
        const uint16_t ends[4] = {link.query_x, link.query_y, link.photo_x, link.photo_y};
        for (int end = 0; end < 4; end++)
            links[k][end] = ends[end] / 65536.0;
    }
    record_set_series(record, NUMBERED(figure_links, row), links[0], verdict->link_count, 4);
}

void recents_write(const Recents *recents, Record *record) {
    double rows[RECENT_COUNT][RECENT_COLUMNS] = {{0}};
    int count = MIN(recents->count, RECENT_COUNT);
    for (int i = 0; i < count; i++) {
        const Shown *shown = &recents->shown[i];
        const Request *request = &shown->sample.request;
        rows[i][RECENT_NUMBER] = (double)request->number;
        rows[i][RECENT_OUTCOME] = request->outcome;
        rows[i][RECENT_STRANGER] = request->truth == NO_PHOTO;
        rows[i][RECENT_LATENCY_MS] = request->done_ms - request->ready_ms;
        rows[i][RECENT_SCORE] = request->verdict.score;
        record_set_picture(record, picture_name("query", i).text, shown->sample.picture);
        if (shown->arrival_name)
            record_set_text(record, NUMBERED(figure_guest, i), shown->arrival_name);
        if (shown->match_name)
            write_match(shown, i, record);
    }
    record_set_series(record, figure_recent, rows[0], count, RECENT_COLUMNS);
}
