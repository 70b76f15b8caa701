#include <signal.h>
#include <stdio.h>
#include <string.h>

#include "app/cli/collisions.h"
#include "app/cli/record_files.h"
#include "app/cli/verbs.h"
#include "app/lessons/flowers/database.h"
#include "app/photos/inbox.h"
#include "app/present/tour.h"
#include "app/record/recording_file.h"
#include "base/interrupt.h"

static bool open_recording(const Options *options, Setup *setup, Error *error) {
    setup->replaying = options->replay != NULL;
    if (options->verb == VERB_CLASSIFY || options->verb == VERB_LIST || options->verb == VERB_DOCTOR)
        return true; // they show no figures
    Error cause;
    bool builtin = !options->replay || strcmp(options->replay, "builtin") == 0;
    setup->recording = builtin ? recording_builtin(&cause) : recording_read(options->replay, &cause);
    if (!setup->recording)
        return fail(error, "--replay %s: %s", builtin ? "builtin" : options->replay, cause.text);
    for (int i = 0; setup->replaying && i < lesson_count(); i++) {
        g_autofree char *machines = recording_mixed_machines(setup->recording, lesson_at(i));
        if (machines)
            complain("warning: %s was recorded on several machines (%s). Each mode shows its latest record, "
                     "and names that machine",
                     lesson_at(i)->name, machines);
    }
    return true;
}

static bool open_tour(Options *options, Error *error) {
    options->steps = options->tour                  ? tour_open(options->tour, error)
                     : options->verb == VERB_SLIDES ? tour_of_every_mode()
                                                    : NULL;
    return options->steps || !options->tour;
}

static int run(Options *options) {
    static int (*const verbs[VERBS])(const Options *, const Setup *) = {
        [VERB_CLASSIFY] = run_classify, [VERB_BENCH] = run_bench,   [VERB_SHOT] = run_export,
        [VERB_SLIDES] = run_export,     [VERB_DOCTOR] = run_doctor, [VERB_LIST] = run_list};
    Error error;
    Setup setup = {.library = library_open(options->db, &error)};
    int status = STATUS_FAILED;
    bool ready = setup.library && open_tour(options, &error) && outputs_are_apart(options, &error) &&
                 open_recording(options, &setup, &error) && record_files_are_writable(options, &error) &&
                 (!options->inbox || (setup.inbox = inbox_open(options->inbox, &error)));
    if (ready && options->verb == VERB_WINDOW)
        status = run_window(options, &setup);
    else if (ready && machine_open(&setup.machine, options->device, false, &error))
        status = verbs[options->verb](options, &setup);
    else
        complain("%s", error.text);
    inbox_close(setup.inbox);
    library_close(setup.library);
    recording_free(setup.recording);
    g_clear_pointer(&options->steps, g_array_unref);
    return status;
}

int main(int argc, char **argv) {
    signal(SIGXFSZ, SIG_IGN); // a quota is then a failed write, which is reported
    Options options;
    Error error;
    if (!options_parse(argc, argv, &options, &error)) {
        complain("%s", error.text);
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
    bool printed = fflush(stdout) == 0 && !ferror(stdout);
    if (options.verb != VERB_WINDOW && options.verb != VERB_CLASSIFY) // for those, a signal is a normal end
        interrupt_pass_on();
    if (printed)
        return status;
    complain("cannot write all of the output to standard output");
    return STATUS_FAILED;
}
