// Draws every screen that a reader of the page can reach. A place is a slide of the tour, or a rung at some
// knobs. It has views, such as a panel or the code, and each view has a screen for every step or page.
// The types at the top of page.js say what a place's JSON holds.
#pragma once

#include "app/present/app.h"
#include "app/present/export/page/pack.h"

// What draws the screens, and where they go.
typedef struct {
    App *app;
    Canvas *canvas;
    Svg *svg;
    Pack *pack;
    GPtrArray *shown_runs; // of Record: those whose pictures the page holds
} Drawing;

// views.c. The app's slide, as SVG elements. Free it.
char *drawing_elements(const Drawing *drawing);

// These put `views`, and where among them the app is now, into `place`. They leave the app as it was.
void add_lesson_views(const Drawing *drawing, json_t *place);
void add_user_views(const Drawing *drawing, json_t *place);

// places.c. The flowers' pictures are made live, and differ each time. This gives the app an earlier run's
// wherever those are as true, which keeps the page small.
void reuse_pictures(const Drawing *drawing);

// The slide that the app is on, which is no card.
void add_slide_places(const Drawing *drawing, const char *address);

// Every rung of the lesson, at all the knobs that were recorded. The app must be replaying. False on Ctrl+C.
bool add_rung_places(const Drawing *drawing, int lesson);

// The knobs' values, as a tour spells them.
json_t *typed_values(const Lesson *lesson, const Settings *settings);
