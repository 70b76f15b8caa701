// The kind of work in each launch of a forward pass. A trace gives the launches' times, in the same order.
#pragma once

typedef enum {
    WORK_LINEAR,
    WORK_ATTENTION,
    WORK_NORMALISING,
    WORK_SMALL_STEPS, // a bias, GELU, adding, and the first and the last step
    WORK_KINDS
} WorkKind;

enum { MOST_LAUNCHES = 200 };

typedef struct {
    int count;
    unsigned char kinds[MOST_LAUNCHES];
} LaunchLog;
