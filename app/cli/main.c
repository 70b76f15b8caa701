#include <signal.h>
#include <stdio.h>
#include <string.h>

#include "app/cli/collisions.h"
#include "app/cli/record_files.h"
#include "app/cli/verbs.h"
#include "app/homework/check.h"
#include "app/homework/submission.h"
#include "app/photos/inbox.h"
#include "app/present/tour/tour.h"
#include "app/record/recording_file.h"
#include "base/interrupt.h"
#include "kernels/network/model.h"

// What would be wrong with the user's own file is found before a window opens.
static bool open_user_file(Options *options, Error *error) {
    Error cause;
    if (options->kernel_file) {
        g_autofree char *text = submission_read(options->kernel_file, &cause);
        return text ? homework_can_be_checked(options->trust, error)
                    : fail(error, "%s: %s", options->kernel_file, cause.text);
    }
    if (!options->replay || g_str_equal(options->replay, "builtin") ||
        !file_is_program_trace(options->replay))
        return true;
    if (options->verb == VERB_BENCH || options->tour || options->record || options->trace || options->mode ||
        options->lesson_named || options->state.panel || options->against)
        return fail(error,
                    "--replay %s is a program's trace, which has no lessons. The window, shot and slides "
                    "show it alone",
                    options->replay);
    options->program_trace = program_trace_read(options->replay, &cause);
    return options->program_trace || fail(error, "--replay %s: %s", options->replay, cause.text);
}

static bool open_recording(const Options *options, Setup *setup, Error *error) {
    setup->replaying = options->replay != NULL;
    if (options->verb == VERB_CHECK || options->verb == VERB_OF_LESSON || options->verb == VERB_LIST ||
        options->verb == VERB_DOCTOR)
        return true; // they show no figures
    Error cause;
    bool builtin = !options->replay || options->program_trace || strcmp(options->replay, "builtin") == 0;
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

// It comes after the first recording, which may add modes.
static bool open_against(const Options *options, Setup *setup, Error *error) {
    Error cause;
    if (!options->against)
        return true;
    setup->against = g_str_equal(options->against, "builtin") ? recording_builtin(&cause)
                                                              : recording_read(options->against, &cause);
    return setup->against || fail(error, "--against %s: %s", options->against, cause.text);
}

static bool open_tour(Options *options, Error *error) {
    options->steps = options->tour ? tour_open(options->tour, error)
                     : options->verb == VERB_SLIDES && !options->program_trace ? tour_of_every_mode()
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
                                                                        [VERB_LIST] = run_list,
                                                                        [VERB_CHECK] = run_check};
    Error error;
    if (!model_choose(options->model, &error) || !open_user_file(options, &error) ||
        !open_recording(options, setup, &error) || !open_against(options, setup, &error))
        return failure(STATUS_FAILED, &error);
    if (!options_find_mode(options, &error))
        return failure(STATUS_USAGE, &error);
    if (!setup_open_lessons(setup, &error) || !open_tour(options, &error) ||
        !outputs_are_apart(options, &error) || !record_files_are_writable(options, &error) ||
        (options->inbox && !(setup->inbox = inbox_open(options->inbox, &error))))
        return failure(STATUS_FAILED, &error);
    if (options->verb == VERB_WINDOW || options->verb == VERB_TRY)
        return run_window(options, setup);
    if (!machine_open(&setup->machine, options->device, false, &error))
        return failure(STATUS_FAILED, &error);
    return verbs[options->verb](options, setup);
}

static int run(Options *options) {
    if (options->verb == VERB_NEW || options->verb == VERB_TRACE)
        return options->verb == VERB_NEW ? run_new(options) : run_trace(options);
    Setup setup = {.photo_folder = options->db, .inbox_folder = options->inbox};
    int status = open_and_run(options, &setup);
    inbox_close(setup.inbox);
    setup_close_lessons(&setup);
    recording_free(setup.recording);
    recording_free(setup.against);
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
    bool ends_by_a_signal =
        options.verb == VERB_WINDOW || options.verb == VERB_TRY || options.verb == VERB_OF_LESSON;
    if (!ends_by_a_signal)
        interrupt_pass_on();
    if (printed)
        return status;
    complain("cannot write all of the output to standard output");
    return STATUS_FAILED;
}
