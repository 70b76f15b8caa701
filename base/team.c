#include "base/team.h"

#include <glib.h>
#include <pthread.h>

struct Team {
    pthread_mutex_t lock;
    pthread_cond_t work_ready, work_done;
    TeamTask *task;
    void *context;
    int items, taken, finished;
    bool closing;
    int helper_count;
    pthread_t helpers[];
};

// Called and returns with the lock held.
static void take_items(Team *team) {
    while (team->taken < team->items) {
        int item = team->taken++;
        pthread_mutex_unlock(&team->lock);
        team->task(team->context, item);
        pthread_mutex_lock(&team->lock);
        if (++team->finished == team->items)
            pthread_cond_signal(&team->work_done);
    }
}

static void *help(void *argument) {
    Team *team = argument;
    pthread_mutex_lock(&team->lock);
    for (take_items(team); !team->closing; take_items(team))
        pthread_cond_wait(&team->work_ready, &team->lock);
    pthread_mutex_unlock(&team->lock);
    return NULL;
}

Team *team_create(int threads) {
    Team *team = g_malloc0(sizeof *team + (size_t)threads * sizeof(pthread_t));
    *team = (Team){.lock = PTHREAD_MUTEX_INITIALIZER,
                   .work_ready = PTHREAD_COND_INITIALIZER,
                   .work_done = PTHREAD_COND_INITIALIZER};
    while (team->helper_count < threads - 1 &&
           pthread_create(&team->helpers[team->helper_count], NULL, help, team) == 0)
        team->helper_count++;
    return team;
}

void team_destroy(Team *team) {
    if (!team)
        return;
    pthread_mutex_lock(&team->lock);
    team->closing = true;
    pthread_cond_broadcast(&team->work_ready);
    pthread_mutex_unlock(&team->lock);
    for (int i = 0; i < team->helper_count; i++)
        pthread_join(team->helpers[i], NULL);
    g_free(team);
}

void team_run(Team *team, int items, TeamTask *task, void *context) {
    pthread_mutex_lock(&team->lock);
    team->task = task;
    team->context = context;
    team->items = items;
    team->taken = team->finished = 0;
    pthread_cond_broadcast(&team->work_ready);
    take_items(team);
    while (team->finished < items)
        pthread_cond_wait(&team->work_done, &team->lock);
    pthread_mutex_unlock(&team->lock);
}
