// Arrivals are pictures from the inbox, and those that E has just added. Each is classified at the running
// rung and held on screen. Nobody knows their right answer, so they stay out of the service's figures.
#pragma once

#include "app/lessons/flowers/recent.h"

typedef struct {
    Classifier classifier;
    Request *request;
    long count;
    double held_ms, hold_ms; // for which the newest has been in view, and may stay
    Inbox *inbox;
    char *unfinished; // the name in the inbox of one that has not had its least time on screen
    int waiting;      // in the inbox
    Addition chosen;  // by E; it has a picture until it has been shown again
} Arrivals;

bool arrivals_holding(const Arrivals *arrivals);

// Ends the hold as soon as the arrival has had its least time.
void arrivals_shorten_hold(Arrivals *arrivals);

// Closes the classifier, so that the database may change.
void arrivals_close_classifier(Arrivals *arrivals);

// An arrival that is cut short goes back in the inbox.
void arrivals_clear(Arrivals *arrivals);

// Sets `chosen` and `can_add` if the picture can be recognised and is not yet; or else tells the class why
// not.
bool arrivals_choose(Arrivals *arrivals, const Job *job, Database *database, const RecentRequest *picked,
                     bool *can_add, Error *error);

// Moves the hold on by `elapsed_ms`, and puts the next arrival on show once it is its turn.
bool arrivals_poll(Arrivals *arrivals, const Job *job, Database *database, double elapsed_ms,
                   Recents *recents, Error *error);
