#include "app/lessons/flowers/recent.h"

#include <string.h>

#include "app/lessons/flowers/figures.h"
#include "base/log.h"
#include "kernels/device/device.h"

static void clear_recent(RecentRequest *recent) {
    picture_unref(recent->sample.picture);
    picture_unref(recent->original);
    picture_unref(recent->match);
    g_free(recent->match_name);
    g_free(recent->arrival_name);
}

void recents_clear(Recents *recents) {
    while (recents->count > 0)
        clear_recent(&recents->requests[--recents->count]);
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
    RecentRequest recent = {sample, picture_ref(sample.request.original),
                            .arrival_name = arrival_name ? printable(arrival_name) : NULL};
    int photo = sample.request.verdict.photo;
    if (photo != NO_PHOTO) {
        recent.match = database_picture(database, photo);
        recent.match_name = printable(database->names->pdata[photo]);
    }
    if (job->setup->machine.gpu_count > 0) {
        recent.sample.picture = with_device_copy(recent.sample.picture);
        recent.match = with_device_copy(recent.match);
    }
    if (recents->count == RECENT_KEPT)
        clear_recent(&recents->requests[--recents->count]);
    memmove(recents->requests + 1, recents->requests, (size_t)recents->count++ * sizeof recent);
    recents->requests[0] = recent;
}

const RecentRequest *recents_find(const Recents *recents, long number) {
    for (int i = 0; i < recents->count; i++)
        if (recents->requests[i].sample.request.number == number)
            return &recents->requests[i];
    return NULL;
}

void record_set_links(Record *record, const Figure *figure, const Verdict *verdict) {
    double links[MAX_LINKS][4];
    for (int k = 0; k < verdict->link_count; k++) {
        Link link = verdict->links[k];
        const uint16_t ends[4] = {link.query_x, link.query_y, link.photo_x, link.photo_y};
        for (int end = 0; end < 4; end++)
            links[k][end] = ends[end] / 65536.0;
    }
    record_set_series(record, figure, links[0], verdict->link_count, 4);
}

static void write_match(const RecentRequest *recent, int row, Record *record) {
    record_set_picture(record, picture_name("match", row).text, recent->match);
    record_set_text(record, NUMBERED(figure_match, row), recent->match_name);
    record_set_links(record, NUMBERED(figure_links, row), &recent->sample.request.verdict);
}

void recents_write(const Recents *recents, Record *record) {
    double rows[RECENT_COUNT][RECENT_COLUMNS] = {{0}};
    int count = MIN(recents->count, RECENT_COUNT);
    for (int i = 0; i < count; i++) {
        const RecentRequest *recent = &recents->requests[i];
        const Request *request = &recent->sample.request;
        rows[i][RECENT_NUMBER] = (double)request->number;
        rows[i][RECENT_OUTCOME] = request->outcome;
        rows[i][RECENT_STRANGER] = request->truth == NO_PHOTO;
        rows[i][RECENT_LATENCY_MS] = request->done_ms - request->ready_ms;
        rows[i][RECENT_SCORE] = request->verdict.score;
        rows[i][RECENT_MIRRORED] = request->verdict.mirrored;
        rows[i][RECENT_VERDICT] = request->outcome == OUTCOME_LATE
                                      ? outcome_of(request->truth, request->verdict.photo)
                                      : request->outcome;
        record_set_picture(record, picture_name("query", i).text, recent->sample.picture);
        if (recent->arrival_name)
            record_set_text(record, NUMBERED(figure_guest, i), recent->arrival_name);
        if (recent->match_name)
            write_match(recent, i, record);
    }
    record_set_series(record, figure_recent, rows[0], count, RECENT_COLUMNS);
}
