// The window follows its tour's file, so that a lecture can be written while it is on screen.
#include <stdlib.h>
#include <string.h>

#include "app/present/tour/tour.h"
#include "app/present/touring.h"
#include "base/file.h"
#include "base/host.h"
#include "base/log.h"

enum { LOOK_EVERY_MS = 250 };

static char *line_of(const TourStep *step) {
    GString *line = g_string_new(NULL);
    tour_write_step(line, step);
    return g_string_free(line, false);
}

static bool steps_are_alike(const TourStep *a, const TourStep *b) {
    g_autofree char *first = line_of(a), *second = line_of(b);
    return strcmp(first, second) == 0;
}

// Where the step at `index` has gone, or -1 if it was edited or removed. Two steps may read the same, so it
// is looked for only between the first and the last line that changed.
static int same_step_in(const GArray *tour, const GArray *earlier, int index) {
    int first = 0, end = (int)tour->len, earlier_end = (int)earlier->len;
    while (first < MIN(end, earlier_end) &&
           steps_are_alike(tour_step_at(tour, first), tour_step_at(earlier, first)))
        first++;
    while (first < MIN(end, earlier_end) &&
           steps_are_alike(tour_step_at(tour, end - 1), tour_step_at(earlier, earlier_end - 1))) {
        end--;
        earlier_end--;
    }
    if (index < first || index >= earlier_end)
        return index < first ? index : index + end - earlier_end;
    int found = -1;
    for (int i = first; i < end; i++)
        if ((found < 0 || abs(i - index) < abs(found - index)) &&
            steps_are_alike(tour_step_at(tour, i), tour_step_at(earlier, index)))
            found = i;
    return found;
}

// How much of the rung, the title and the note two steps have in common.
static int likeness(const TourStep *a, const TourStep *b) {
    if (a->kind != b->kind)
        return 0;
    bool same_rung = a->kind == STEP_LESSON && a->lesson == b->lesson && a->mode == b->mode;
    bool same_lines = a->lines && *a->lines && b->lines &&
                      g_strv_equal((const char *const *)a->lines, (const char *const *)b->lines);
    bool same_file = a->path && g_strcmp0(a->path, b->path) == 0;
    return 1 + (same_rung || same_lines || same_file) + (a->title && g_strcmp0(a->title, b->title) == 0) +
           (a->note && g_strcmp0(a->note, b->note) == 0);
}

// What an edited step has become: the one most like it, no further off than lines were added or removed.
static int edited_step_in(const GArray *tour, const GArray *earlier, int index) {
    int last = (int)tour->len - 1, shifted = int_clamp(index + (int)tour->len - (int)earlier->len, 0, last);
    const TourStep *step = tour_step_at(earlier, index);
    int best = MIN(index, last), direction = shifted < best ? -1 : 1;
    for (int i = best; i != shifted + direction; i += direction)
        if (likeness(tour_step_at(tour, i), step) > likeness(tour_step_at(tour, best), step))
            best = i;
    return best;
}

// The screen changes only if its own step has.
static void take_tour(App *app, GArray *tour) {
    g_autoptr(GArray) earlier = app->tour;
    app->tour = tour;
    if (app->tour_step < 0)
        return;
    const TourStep *before = tour_step_at(earlier, app->tour_step);
    int same = same_step_in(tour, earlier, app->tour_step);
    if (same < 0 || (app->state.on_card && before->picture)) { // a picture's file may be new too
        touring_go(app, same >= 0 ? same : edited_step_in(tour, earlier, app->tour_step));
        return;
    }
    app->tour_step = same;
    if (g_strcmp0(before->note, tour_step_at(tour, same)->note) != 0)
        touring_print_note(app);
}

bool touring_reload(App *app) {
    app->tour_file.opened = file_status(app->tour_path);
    Error error;
    GArray *tour = NULL;
    if (S_ISREG(app->tour_file.opened.st_mode))
        tour = tour_open(app->tour_path, &error);
    else
        fail(&error, "%s is gone", app->tour_path);
    if (tour) {
        take_tour(app, tour);
        app_toast(app, false, "The tour is reloaded: %u steps", tour->len);
        return true;
    }
    complain("%s. The last good tour stays", error.text);
    // The footer is short, and the line's number must show.
    const char *cause =
        g_str_has_prefix(error.text, app->tour_path) ? error.text + strlen(app->tour_path) : error.text;
    app_toast(app, true, "The tour%.110s", cause);
    return false;
}

void touring_follow_file(App *app) {
    double now = host_now_ms();
    if (!app->tour_path || now - app->tour_file.looked_ms < LOOK_EVERY_MS)
        return;
    struct stat status = file_status(app->tour_path);
    bool stood_still = file_is_same_save(&status, &app->tour_file.seen);
    app->tour_file.seen = status;
    app->tour_file.looked_ms = now;
    if (stood_still && !file_is_same_save(&status, &app->tour_file.opened))
        touring_reload(app);
}
