#include "app/lessons/flowers/guests.h"

#include "app/photos/inbox.h"
#include "kernels/host/host.h"

// A guest stays for the first while others wait, and for the second when none does.
enum { LEAST_HOLD_MS = 5000, LONGEST_HOLD_MS = 30000 };

static void put_back(Guests *guests) {
    if (guests->owed)
        inbox_put_back(guests->inbox, guests->owed);
    g_clear_pointer(&guests->owed, g_free);
}

bool guests_holding(const Guests *guests) {
    return guests->held_ms < guests->hold_ms;
}

void guests_hurry(Guests *guests) {
    guests->hold_ms = MIN(guests->hold_ms, LEAST_HOLD_MS);
}

void guests_let_go(Guests *guests) {
    classifier_close(&guests->classifier);
}

void guests_clear(Guests *guests) {
    guests_let_go(guests);
    addition_clear(&guests->chosen);
    put_back(guests);
    requests_destroy(g_steal_pointer(&guests->request), 1);
}

// The verdict goes in the guests' request.
static bool classify(Guests *guests, const Job *job, Database *database, Picture *picture, Fault *fault) {
    Rung rung = (Rung)job->mode;
    guests->classifier.database = database;
    guests->classifier.cpu_threads = classifier_cpu_threads();
    if (!guests->request)
        guests->request = requests_create(1, job->setup->machine.gpu_count > 0, fault);
    Request *request = guests->request;
    if (!request || !classifier_prepare(&guests->classifier, rung, fault))
        return false;
    request_fill(request, picture, rung);
    RgbView view = request_view(request);
    request->ready_ms = host_now_ms();
    if (!classifier_run(&guests->classifier, &(Batch){rung, 1, &view, &request->verdict}, fault))
        return false;
    request->done_ms = host_now_ms();
    request->outcome = request->verdict.photo == NO_PHOTO ? OUTCOME_UNKNOWN : OUTCOME_RIGHT;
    return true;
}

static bool show(Guests *guests, const Job *job, Database *database, Picture *picture, const char *name,
                 Recents *recents, Fault *fault) {
    g_autoptr(Picture) fitting = picture_within(picture, PAINTED_SIDE);
    if (!classify(guests, job, database, fitting, fault))
        return false;
    guests->request->number = -++guests->count; // apart from the service's numbers
    recents_add(recents, job, database, (Sample){picture_ref(fitting), *guests->request}, name);
    guests->hold_ms = LONGEST_HOLD_MS;
    guests->held_ms = 0;
    return true;
}

// A second entry for one photo would make the service's right answers count as wrong.
bool guests_choose(Guests *guests, const Job *job, Database *database, const Shown *shown, bool *worthy,
                   Fault *fault) {
    *worthy = false;
    if (!classify(guests, job, database, shown->original, fault))
        return false;
    int known = guests->request->verdict.photo, stranger = shown->sample.request.stranger;
    if (known != NO_PHOTO) {
        job_tell(job, false, "It is in the database already, as %s", (char *)database->names->pdata[known]);
    } else if (!database_could_recognise(shown->original)) {
        job_tell(job, true, "Not added: this picture has too little detail to be recognised");
    } else {
        addition_clear(&guests->chosen);
        guests->chosen = (Addition){shown->guest_name ? g_strdup(shown->guest_name)
                                                      : g_strdup_printf("stranger %d", stranger + 1),
                                    picture_ref(shown->original), stranger};
        *worthy = true;
    }
    return true;
}

static bool admit_from_inbox(Guests *guests, const Job *job, Database *database, Recents *recents,
                             Fault *fault) {
    Inbox *inbox = job->setup->inbox;
    Arrival arrival;
    if (!inbox_look(inbox, host_now_ms(), &arrival.fault))
        job_tell(job, true, "%s", arrival.fault.text);
    if (job->unwatched && inbox_waiting(inbox) > guests->waiting)
        job_tell(job, false, "The inbox has a picture: it waits until the pictures are in view");
    bool has_room = !job->unwatched && guests->held_ms >= MIN(guests->hold_ms, LEAST_HOLD_MS);
    bool came = has_room && inbox_take(inbox, &arrival);
    guests->waiting = inbox_waiting(inbox);
    g_autoptr(Picture) picture = came ? arrival.picture : NULL;
    if (came && !picture)
        job_tell(job, true, "%s in the inbox: %s", arrival.name, arrival.fault.text);
    if (!picture)
        return true;
    guests->inbox = inbox;
    guests->owed = g_strdup(arrival.name);
    bool shown = show(guests, job, database, picture, arrival.name, recents, fault);
    if (!shown)
        put_back(guests);
    return shown;
}

bool guests_poll(Guests *guests, const Job *job, Database *database, double elapsed_ms, Recents *recents,
                 Fault *fault) {
    guests->held_ms += job->unwatched ? 0 : elapsed_ms;
    if (guests->held_ms >= LEAST_HOLD_MS || guests->chosen.picture)
        g_clear_pointer(&guests->owed, g_free);
    bool shown = !guests->chosen.picture ||
                 show(guests, job, database, guests->chosen.picture, guests->chosen.name, recents, fault);
    addition_clear(&guests->chosen);
    return shown && (!job->setup->inbox || admit_from_inbox(guests, job, database, recents, fault));
}
