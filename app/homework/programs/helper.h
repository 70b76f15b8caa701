// What the two homework helpers share. Each is run in a scratch folder, as
//
//     HELPER STEP confine|trust EXERCISE BLOCK_X BLOCK_Y TILE_X TILE_Y SHARED_BYTES [GPU]
//
// and adds lines of JSON to the file `report` there as it goes. So a helper that dies has said how far it
// came.
#pragma once

#include <jansson.h>
#include <stdio.h>

#include "app/homework/sandbox.h"
#include "kernels/exercises/exercise.h"

typedef struct {
    const char *step;
    bool trust;
    const Exercise *exercise;
    LaunchShape launch;
    int gpu;
    FILE *report;
} Helper;

// These end the process if they fail.
Helper helper_start(int argc, char **argv);
void helper_report(const Helper *helper, json_t *line);

// For what is no fault of the kernel's.
_Noreturn void helper_give_up(const Helper *helper, const Error *error);

// Such as "n = 31" or "rows = 33, cols = 65".
json_t *size_json(const Trial *trial);

// NULL if the output is right. Else a problem, with a map of the wrong elements where that is not too large.
json_t *wrong_output_json(const Trial *trial, const void *output);
