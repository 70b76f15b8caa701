// petalscope-debug: runs one planted bug in a process of its own, for the lesson or under any tool.
#include <stdio.h>

#include "app/record/knob.h"
#include "base/log.h"
#include "kernels/debug/bugs.h"

int main(int argc, char **argv) {
    Error error = {"usage: petalscope-debug bad-address|uninitialised|race|fixed [GPU]"};
    double bug, gpu = 0;
    if (argc < 2 || argc > 3 ||
        !knob_parse(&(Knob){"the bug", KNOB_CHOICES(BUG_NAMES)}, argv[1], &bug, &error) ||
        (argc == 3 && !knob_parse(&(Knob){"the GPU", .max = 999}, argv[2], &gpu, &error))) {
        complain("%s", error.text);
        return STATUS_USAGE;
    }
    int wrong;
    bool ran = bugs_run((Bug)bug, (int)gpu, &wrong, &error);
    if (wrong < 0) {
        complain("%s", error.text);
        return STATUS_FAILED;
    }
    if (ran)
        printf("symptom: %d of %d matches are wrong\n", wrong, BUG_FEATURES);
    else
        printf("symptom: %s\n", error.text);
    return fflush(stdout) == 0 && ran && wrong == 0 ? STATUS_OK : STATUS_FAILED;
}
