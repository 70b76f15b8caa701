// A mode is one rung of a lesson's ladder. All of this comes from the rung's own file,
// kernels/LESSON/RUNG.cu.
#pragma once

#include "base/error.h"

C_API_BEGIN

// A rung's lines, as the code pane shows them.
typedef struct {
    const char *path, *text; // interned
    const char *hash;        // of that text, and of the files that the lesson's rungs share
    int first_line;
} Source;

typedef struct Mode {
    const char *name;
    const char *label;     // on the ladder
    const char *summary;   // what it changes
    const char *why;       // why that helps: the sentence under the title
    const char *change;    // the start of a title, such as "Removing the bank conflicts"; may be NULL
    const char *group;     // rungs of one group are timed alike; may be NULL
    int place;             // the ladder is sorted by it
    int gpus;              // how many it needs
    unsigned unused_knobs; // a bit for each knob that changes nothing in it
    bool restless;         // while it runs, the window redraws without pause
    bool faults;           // it makes a real illegal access, so it runs only when the user allows that
    bool only_recorded;    // this build lacks it, and a recording has described it

    struct json_t *head; // every `key: value` at the head of its file
    Source source;
} Mode;

// The value of a key at the head of its file, or "".
const char *mode_says(const Mode *mode, const char *key);
bool mode_has(const Mode *mode, const char *key, const char *value);

static inline bool mode_uses_knob(const Mode *mode, int knob) {
    return !(mode->unused_knobs & 1u << knob);
}

C_API_END
