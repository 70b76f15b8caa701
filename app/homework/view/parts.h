// What the parts of the `try` screen share.
#pragma once

#include "app/homework/advice.h"
#include "app/homework/tries.h"
#include "app/screen/user_view.h"
#include "ui/widgets/widgets.h"

typedef enum { TRY_MAIN, TRY_CODE, TRY_COUNTS, TRY_OUTPUT, TRY_PANELS } TryPanel;

enum { AUTOMATIC = -1 };

typedef struct {
    UserView view;
    char *file_name;
    bool has_gpu;
    Tries *tries;
    unsigned version, announced_id;
    GArray *rungs; // of TryRung

    // What the user has chosen.
    int rung;
    int count;  // the LineCount in the picture, or AUTOMATIC for the advice's
    int rank;   // or AUTOMATIC
    int scroll; // in lines, from the one in the picture
    TryPanel panel;
} TryView;

static inline const TryRung *try_rung(const TryView *view, int index) {
    return &g_array_index(view->rungs, TryRung, index);
}

static inline const TryRung *chosen_rung(const TryView *view) {
    return try_rung(view, view->rung);
}

// try_view.c. The LineCount in the picture, or NULL; and the line that the source is scrolled to.
const LineCount *shown_count(const TryView *view);
int focus_line(const TryView *view);

// ladder.c
Rank shown_rank(const TryView *view);
void draw_try_ladder(Canvas *canvas, Rect box, const UserView *view);
void draw_counts_table(Canvas *canvas, Rect area, const TryView *view);

// source.c
void draw_try_source(Canvas *canvas, Rect box, const TryView *view);

// pictures.c
void draw_warp_picture(Canvas *canvas, Rect box, const LineCount *count);
void draw_mistake(Canvas *canvas, Rect box, const Verdict *verdict);
void draw_lines_of_text(Canvas *canvas, Rect box, const char *text, int first);
