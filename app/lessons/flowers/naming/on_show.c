#include "app/lessons/flowers/naming/on_show.h"

#include "app/lessons/flowers/figures.h"
#include "base/log.h"
#include "kernels/network/pixels.h"

static const char *why_off(const NamedRequest *named, const Namer *namer, const Job *job) {
    return *named->failure.text ? named->failure.text : namer_why_off(namer, &job->setup->machine);
}

// The matching goes on without it.
static void give_up(NamedRequest *named, const Job *job, const Error *error) {
    named->failure = *error;
    job_tell(job, true, "No species can be named: %s", error->text);
}

void naming_learn(NamedRequest *named, Namer *namer, const Job *job, double until_ms) {
    Error error;
    if (!why_off(named, namer, job) && !namer_learn(namer, job, until_ms, &error))
        give_up(named, job, &error);
}

// The vote is taken again and again, since more photos may have been learnt.
static void update_vote(NamedRequest *named, const Namer *namer) {
    Vote vote = namer_vote(namer, &named->embedding);
    for (int i = 0; i < MIN(vote.nearest.count, NEAREST_SHOWN); i++)
        if (i >= named->vote.nearest.count || vote.nearest.photos[i] != named->vote.nearest.photos[i]) {
            picture_unref(named->nearest[i]);
            named->nearest[i] = namer_thumbnail(namer, vote.nearest.photos[i]);
        }
    named->vote = vote;
}

void naming_follow(NamedRequest *named, Namer *namer, const Job *job, const Recents *recents) {
    const RecentRequest *newest = &recents->requests[0];
    if (why_off(named, namer, job) || recents->count == 0)
        return;
    bool is_new = !named->square || newest->sample.request.number != named->request;
    if (is_new && (newest->arrival_name || job->on_costly_panel)) {
        picture_unref(named->square);
        named->square = network_square(newest->sample.picture);
        named->request = newest->sample.request.number;
        Error error;
        if (!namer_embed(namer, &job->setup->machine, named->square, &named->embedding, named->looked,
                         &error)) {
            give_up(named, job, &error);
            return;
        }
    }
    if (named->square)
        update_vote(named, namer);
}

static void set_name(Record *record, const Figure *figure, const char *name) {
    g_autofree char *shown = printable(name ? name : "");
    record_set_text(record, figure, shown);
}

void naming_write(const NamedRequest *named, const Namer *namer, const Job *job, Record *record) {
    if (why_off(named, namer, job)) {
        record_set_text(record, figure_species_off, why_off(named, namer, job));
        return;
    }
    record_set_figure(record, figure_species_photos, namer_photo_count(namer));
    record_set_figure(record, figure_species_photos_left, namer_photos_left(namer));
    if (!named->square)
        return;
    double similarities[NEAREST_SHOWN];
    int count = MIN(named->vote.nearest.count, NEAREST_SHOWN);
    for (int i = 0; i < count; i++) {
        similarities[i] = named->vote.nearest.similarities[i];
        record_set_picture(record, picture_name("nearest", i).text, named->nearest[i]);
        set_name(record, NUMBERED(figure_nearest_species, i),
                 namer_species_of_photo(namer, named->vote.nearest.photos[i]));
    }
    record_set_figure(record, figure_named_request, (double)named->request);
    record_set_picture(record, "square", named->square);
    record_set_series(record, figure_looked, named->looked, PATCH_GRID, PATCH_GRID);
    record_set_series(record, figure_similarities, similarities, count, 1);
    set_name(record, figure_species, namer_species(namer, named->vote.species));
}

void naming_clear(NamedRequest *named) {
    picture_unref(named->square);
    for (int i = 0; i < NEAREST_SHOWN; i++)
        picture_unref(named->nearest[i]);
}
