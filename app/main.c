#include <stdio.h>

#include "app/cli/verbs.h"
#include "app/photos/database.h"

static int run(const Options *options) {
    static int (*const verbs[VERBS])(const Options *, const Setup *) = {[VERB_CLASSIFY] = run_classify,
                                                                        [VERB_BENCH] = run_bench,
                                                                        [VERB_SHOT] = run_shot,
                                                                        [VERB_LIST] = run_list};
    Fault fault;
    Setup setup = {.shelf = shelf_open(options->db, &fault)};
    int status = STATUS_FAILED;
    if (setup.shelf && options->verb == VERB_WINDOW)
        status = run_window(options, &setup);
    else if (setup.shelf && machine_open(&setup.machine, options->device, false, &fault))
        status = verbs[options->verb](options, &setup);
    else
        complain("%s", fault.text);
    shelf_close(setup.shelf);
    return status;
}

int main(int argc, char **argv) {
    Options options;
    Fault fault;
    if (!options_parse(argc, argv, &options, &fault)) {
        complain("%s", fault.text);
        return STATUS_USAGE;
    }
    int status = STATUS_OK;
    if (options.help) {
        g_autofree char *help = options_help();
        fputs(help, stdout);
    } else if (options.version) {
        puts("petalscope " PETALSCOPE_VERSION);
    } else {
        status = run(&options);
    }
    if (fflush(stdout) == 0 && !ferror(stdout))
        return status;
    complain("cannot write all of the output to standard output");
    return STATUS_FAILED;
}
