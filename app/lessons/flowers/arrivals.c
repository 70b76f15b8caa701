#include "app/lessons/flowers/arrivals.h"

#include "app/lessons/flowers/rungs.h"
#include "app/photos/inbox.h"
#include "base/host.h"

// An arrival stays for the first while others wait, and for the second when none does.
enum { LEAST_HOLD_MS = 5000, LONGEST_HOLD_MS = 30000 };

static void put_back(Arrivals *arrivals) {
    if (arrivals->unfinished)
        inbox_put_back(arrivals->inbox, arrivals->unfinished);
    g_clear_pointer(&arrivals->unfinished, g_free);
}

bool arrivals_holding(const Arrivals *arrivals) {
    return arrivals->held_ms < arrivals->hold_ms;
}

void arrivals_shorten_hold(Arrivals *arrivals) {
    arrivals->hold_ms = MIN(arrivals->hold_ms, LEAST_HOLD_MS);
}

void arrivals_close_classifier(Arrivals *arrivals) {
    classifier_close(&arrivals->classifier);
}

void arrivals_clear(Arrivals *arrivals) {
    arrivals_close_classifier(arrivals);
    addition_clear(&arrivals->chosen);
    put_back(arrivals);
    requests_destroy(g_steal_pointer(&arrivals->request), 1);
}

// The verdict goes in the arrivals' request.
static bool classify(Arrivals *arrivals, const Job *job, Database *database, Picture *picture, Error *error) {
    const FlowerRung *rung = flowers_rung(job->mode);
    arrivals->classifier.database = database;
    arrivals->classifier.cpu_threads = classifier_cpu_threads();
    if (!arrivals->request)
        arrivals->request = requests_create(1, job->setup->machine.gpu_count > 0, error);
    Request *request = arrivals->request;
    if (!request || !classifier_prepare(&arrivals->classifier, rung, error))
        return false;
    request_fill(request, picture, rung);
    RgbView view = request_view(request);
    request->ready_ms = host_now_ms();
    if (!classifier_run(&arrivals->classifier, &(Batch){rung, 1, &view, &request->verdict}, error))
        return false;
    request->done_ms = host_now_ms();
    request->outcome = request->verdict.photo == NO_PHOTO ? OUTCOME_UNKNOWN : OUTCOME_RIGHT;
    return true;
}

static bool show(Arrivals *arrivals, const Job *job, Database *database, Picture *picture, const char *name,
                 Recents *recents, Error *error) {
    g_autoptr(Picture) fitting = picture_within(picture, PAINTED_SIDE);
    if (!classify(arrivals, job, database, fitting, error))
        return false;
    arrivals->request->number = -++arrivals->count; // apart from the service's numbers
    recents_add(recents, job, database, (Sample){picture_ref(fitting), *arrivals->request}, name);
    arrivals->hold_ms = LONGEST_HOLD_MS;
    arrivals->held_ms = 0;
    return true;
}

// A second entry for one photo would make the service's right answers count as wrong.
bool arrivals_choose(Arrivals *arrivals, const Job *job, Database *database, const RecentRequest *picked,
                     bool *can_add, Error *error) {
    *can_add = false;
    if (!classify(arrivals, job, database, picked->original, error))
        return false;
    int known = arrivals->request->verdict.photo, stranger = picked->sample.request.stranger;
    if (known != NO_PHOTO) {
        job_tell(job, false, "It is in the database already, as %s", (char *)database->names->pdata[known]);
    } else if (!database_could_recognise(picked->original)) {
        job_tell(job, true, "Not added: this picture has too little detail to be recognised");
    } else {
        addition_clear(&arrivals->chosen);
        arrivals->chosen = (Addition){picked->arrival_name ? g_strdup(picked->arrival_name)
                                                           : g_strdup_printf("stranger %d", stranger + 1),
                                      picture_ref(picked->original), stranger};
        *can_add = true;
    }
    return true;
}

static bool admit_from_inbox(Arrivals *arrivals, const Job *job, Database *database, Recents *recents,
                             Error *error) {
    Inbox *inbox = job->setup->inbox;
    Arrival arrival;
    if (!inbox_look(inbox, host_now_ms(), &arrival.error))
        job_tell(job, true, "%s", arrival.error.text);
    if (job->unwatched && inbox_waiting(inbox) > arrivals->waiting)
        job_tell(job, false, "The inbox has a picture: it waits until the pictures are in view");
    bool has_room = !job->unwatched && arrivals->held_ms >= MIN(arrivals->hold_ms, LEAST_HOLD_MS);
    bool came = has_room && inbox_take(inbox, &arrival);
    arrivals->waiting = inbox_waiting(inbox);
    g_autoptr(Picture) picture = came ? arrival.picture : NULL;
    if (came && !picture)
        job_tell(job, true, "%s in the inbox: %s", arrival.name, arrival.error.text);
    if (!picture)
        return true;
    arrivals->inbox = inbox;
    arrivals->unfinished = g_strdup(arrival.name);
    bool shown = show(arrivals, job, database, picture, arrival.name, recents, error);
    if (!shown)
        put_back(arrivals);
    return shown;
}

bool arrivals_poll(Arrivals *arrivals, const Job *job, Database *database, double elapsed_ms,
                   Recents *recents, Error *error) {
    arrivals->held_ms += job->unwatched ? 0 : elapsed_ms;
    if (arrivals->held_ms >= LEAST_HOLD_MS || arrivals->chosen.picture)
        g_clear_pointer(&arrivals->unfinished, g_free);
    bool shown = !arrivals->chosen.picture || show(arrivals, job, database, arrivals->chosen.picture,
                                                   arrivals->chosen.name, recents, error);
    addition_clear(&arrivals->chosen);
    return shown && (!job->setup->inbox || admit_from_inbox(arrivals, job, database, recents, error));
}
