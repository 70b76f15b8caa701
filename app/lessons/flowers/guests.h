// Guests are pictures from the inbox, and those that E has just added. Each is classified at the running
// rung and held on screen. Nobody knows their right answer, so they stay out of the service's figures.
#pragma once

#include "app/lessons/flowers/recent.h"

typedef struct {
    Classifier classifier;
    Request *request;
    long count;
    double held_ms, hold_ms; // for which the newest has been in view, and may stay
    Inbox *inbox;
    char *owed;      // the name in the inbox of one that has not had its least time on screen
    int waiting;     // in the inbox
    Addition chosen; // by E; it has a picture until it has been shown again
} Guests;

bool guests_holding(const Guests *guests);

// Ends the hold as soon as the guest has had its least time.
void guests_hurry(Guests *guests);

// Closes what leans on the database, which may then change.
void guests_let_go(Guests *guests);

// A guest that is cut short goes back in the inbox.
void guests_clear(Guests *guests);

// Sets `chosen` and `worthy` if the picture can be recognised and is not yet; or else tells the class why
// not.
bool guests_choose(Guests *guests, const Job *job, Database *database, const Shown *shown, bool *worthy,
                   Fault *fault);

// Moves the hold on by `elapsed_ms`, and puts the next guest on show once it is its turn.
bool guests_poll(Guests *guests, const Job *job, Database *database, double elapsed_ms, Recents *recents,
                 Fault *fault);
