// The debugging lesson's screens.
#pragma once

#include "app/lessons/debug/debug.h"
#include "app/screen/scene.h"
#include "ui/widgets/code.h"

typedef enum { STEP_SYMPTOM, STEP_REPORT, STEP_FIX, DEBUG_STEPS } DebugStep;

// view.c
Steps debug_steps(const Scene *scene);
void debug_draw_steps(Canvas *canvas, Rect area, const Scene *scene);
void debug_draw_whole_report(Canvas *canvas, Rect area, const Scene *scene);

// What the screen says of a bug. For BUG_FIXED, only the sentences and the fix are there.
typedef struct {
    const char *symptom_sentence, *report_sentence; // the fix's is the rung's `why:`
    const char *task;                               // what its kernel should do
    const char *looked_for, *finding;               // by its tool, in general and here
    const char *cause, *fix_title, *fix, *fix_note;
} Story;

// words.c
const Story *debug_story(Bug bug);
void debug_title(const Scene *scene, char title[TITLE_SIZE]);
void debug_step_title(const Scene *scene, char title[TITLE_SIZE]);
void debug_step_sentence(const Scene *scene, char sentence[SENTENCE_SIZE]);
ShortText debug_ladder_words(const Record *record);

// A step in a few words. A `wide` tile has room for the tool's command.
Tile debug_step_tile(const Scene *scene, DebugStep step, bool wide);

// report.c. How many matches were wrong when the program ran on its own; -1 if it gave no answers.
int debug_wrong_matches(const Record *record);

// The lines of bugs.cu that the report names, as "line 34" or "lines 44 and 47"; or "".
ShortText debug_named_lines(const Record *record);

// The report as an array of CodeLine, with its telling words picked out. With `brief`, the kernels'
// parameters are left out, and notes say what those words tell.
GArray *debug_report_lines(const Record *record, bool brief);

// The mode's kernels with their fix in place, as an array of CodeLine. The lines that the record's report
// names are marked; `record` may be NULL.
GArray *debug_fixed_kernels(const Mode *mode, const Record *record);

// causes.c. A schematic of what goes wrong, or of what happens once it is fixed.
void debug_draw_cause(Canvas *canvas, Rect box, Bug bug, bool fixed);
