// A parallel loop whose threads sleep between loops. Both libraries took more CPU time when they were
// measured. OpenMP's threads spin between loops, which takes cores from the service's other workers and
// drains a laptop, and only the environment can stop that. GThreadPool switches threads far more often.
#pragma once

#include "base/portable.h"

C_API_BEGIN

typedef struct Team Team;
typedef void TeamTask(void *context, int item);

// The caller is one of the threads. A team that cannot start them all works with fewer.
Team *team_create(int threads);
void team_destroy(Team *team);

// Runs task(context, 0 .. items - 1) and returns when all are done. One caller at a time.
void team_run(Team *team, int items, TeamTask *task, void *context);

C_API_END
