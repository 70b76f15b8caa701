#include <signal.h>
#include <stdio.h>
#include <string.h>

#include "app/cli/collisions.h"
#include "app/cli/record_files.h"
#include "app/cli/verbs.h"
#include "app/photos/inbox.h"
#include "app/present/tour.h"
#include "app/record/recording_file.h"
#include "base/interrupt.h"

static bool open_recording(const Options *options, Setup *setup, Error *error) {
    setup->replaying = options->replay != NULL;
    if (options->verb == VERB_OF_LESSON || options->verb == VERB_LIST || options->verb == VERB_DOCTOR)
        return true; // they show no figures
    Error cause;
    bool builtin = !options->replay || strcmp(options->replay, "builtin") == 0;
    setup->recording =
        builtin ? recording_builtin(&cause) : recording_read_with_its_modes(options->replay, &cause);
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

static int run_lesson_command(const Options *options, const Setup *setup) {
    g_auto(State) state = options_state(options, setup);
    const Choice *choice = &state.choices[state.lesson];
    return state_lesson(&state)->command->run(setup, choice->mode, &choice->settings, options->paths,
                                              options->format);
}

static int failure(int status, const Error *error) {
    complain("%s", error->text);
    return status;
}

// The recording comes first, since it can add modes that --mode and the tour name.
static int open_and_run(Options *options, Setup *setup) {
    static int (*const verbs[VERBS])(const Options *, const Setup *) = {[VERB_OF_LESSON] = run_lesson_command,
                                                                        [VERB_BENCH] = run_bench,
                                                                        [VERB_SHOT] = run_export,
                                                                        [VERB_SLIDES] = run_export,
                                                                        [VERB_DOCTOR] = run_doctor,
                                                                        [VERB_LIST] = run_list};
    Error error;
    if (!open_recording(options, setup, &error))
        return failure(STATUS_FAILED, &error);
    if (!options_find_mode(options, &error))
        return failure(STATUS_USAGE, &error);
    if (!setup_open_lessons(setup, &error) || !open_tour(options, &error) ||
        !outputs_are_apart(options, &error) || !record_files_are_writable(options, &error) ||
        (options->inbox && !(setup->inbox = inbox_open(options->inbox, &error))))
        return failure(STATUS_FAILED, &error);
    if (options->verb == VERB_WINDOW)
        return run_window(options, setup);
    if (!machine_open(&setup->machine, options->device, false, &error))
        return failure(STATUS_FAILED, &error);
    return verbs[options->verb](options, setup);
}

static int run(Options *options) {
    Setup setup = {.photo_folder = options->db, .inbox_folder = options->inbox};
    int status = open_and_run(options, &setup);
    inbox_close(setup.inbox);
    setup_close_lessons(&setup);
    recording_free(setup.recording);
    return status;
}

int main(int argc, char **argv) {
    signal(SIGXFSZ, SIG_IGN); // a quota is then a failed write, which is reported
    g_auto(Options) options = {0};
    Error error;
    if (!options_parse(argc, argv, &options, &error))
        return failure(STATUS_USAGE, &error);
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
    if (options.verb != VERB_WINDOW && options.verb != VERB_OF_LESSON) // for those, a signal is a normal end
        interrupt_pass_on();
    if (printed)
        return status;
    complain("cannot write all of the output to standard output");
    return STATUS_FAILED;
}
