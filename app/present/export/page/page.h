// A lecture as one HTML file. Our own canvas draws all its screens, and page.js only picks the one to show.
#pragma once

#include "app/present/app.h"

typedef struct Page Page;

// `name` is its title, unless a slide is a title card.
Page *page_new(App *app, const char *name);
void page_free(Page *page);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Page, page_free)

// Adds the app's screen as the next slide, with every view of it.
void page_add_slide(Page *page);

// Adds the slides' lessons from the recording, and gives the file's bytes. The app measures no more
// afterwards.
GBytes *page_finish(Page *page, Error *error);
