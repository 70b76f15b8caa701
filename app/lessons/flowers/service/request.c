#include "app/lessons/flowers/service/request.h"
#include "kernels/device/device.h"

#include <string.h>

enum { STRANGER_EVERY = 12 };

Request *requests_create(int count, bool pinned, Error *error) {
    Request *requests = g_new0(Request, count);
    for (int i = 0; i < count; i++) {
        requests[i].pageable = g_malloc(ORIGINAL_BYTES);
        requests[i].pinned = pinned ? device_pinned_alloc(ORIGINAL_BYTES, error) : NULL;
        if (pinned && !requests[i].pinned) {
            requests_destroy(requests, i + 1);
            return NULL;
        }
    }
    return requests;
}

void requests_destroy(Request *requests, int count) {
    for (int i = 0; requests && i < count; i++) {
        g_free(requests[i].pageable);
        device_pinned_free(requests[i].pinned);
    }
    g_free(requests);
}

static uint8_t *pixels_of(const Request *request) {
    return request->rung->pinned_pictures ? request->pinned : request->pageable;
}

bool request_is_stranger(long number) {
    return hash32(~(uint32_t)number) % STRANGER_EVERY == 0;
}

long request_number_in_pool(int place) {
    bool wants_stranger = place % POOL_ROUND == POOL_ROUND - 1;
    int earlier = wants_stranger ? place / POOL_ROUND : place - place / POOL_ROUND; // of the same kind
    for (long number = 0;; number++)
        if (request_is_stranger(number) == wants_stranger && earlier-- == 0)
            return number;
}

void request_make(Request *request, const Database *database, Distortion how, const FlowerRung *rung,
                  long number) {
    // Each round takes the photos in order from a random start, so that all come up and few come twice
    // running.
    uint32_t count = database->originals->len, turn = (uint32_t)number;
    request->stranger = request_is_stranger(number) ? (int)(hash32(turn) % STRANGERS) : NO_STRANGER;
    const Original *original =
        request->stranger != NO_STRANGER
            ? &database->strangers[request->stranger]
            : &g_array_index(database->originals, Original, (turn + hash32(turn / count) % count) % count);
    request->rung = rung;
    request->times_sent = 0;
    distort(original->picture, how, turn, pixels_of(request));
    request->width = original->picture->width;
    request->height = original->picture->height;
    request->original = original->picture;
    request->truth = original->photo;
    request->number = number;
}

void request_fill(Request *request, Picture *picture, const FlowerRung *rung) {
    *request = (Request){request->pageable, request->pinned, rung,     picture->width,
                         picture->height,   picture,         NO_PHOTO, NO_STRANGER};
    memcpy(pixels_of(request), picture->rgb, picture_bytes(picture));
}

RgbView request_view(const Request *request) {
    return (RgbView){pixels_of(request), request->width, request->height};
}

Outcome outcome_of(int truth, int answer) {
    return answer == truth ? OUTCOME_RIGHT : answer == NO_PHOTO ? OUTCOME_UNKNOWN : OUTCOME_WRONG;
}

bool verdicts_pass(long total, long right, long wrong) {
    return total > 0 && wrong == 0 && right * 100 >= total * 99;
}
