// The flag table: what each option means, and which commands take it.
#pragma once

#include "app/cli/options.h"

typedef struct {
    const char *name;
    const char *value; // how help writes it; NULL for a flag that takes none
    const char *help;
    unsigned verbs; // a bit for each Verb
    bool (*take)(Options *options, const char *text, Error *error);
    char letter;
    bool ends_parsing;
} Flag;

// Ends with a NULL name.
extern const Flag flags[];
