// `petalscope new`
#include <string.h>

#include "app/cli/verbs.h"
#include "app/homework/examples.h"
#include "base/file.h"

int run_new(const Options *options) {
    const Exercise *exercise = exercise_named(options->paths[0]);
    g_autofree char *path =
        options->output ? g_strdup(options->output) : g_strconcat(exercise->name, ".cu", NULL);
    g_autofree char *text = exercise_starter(exercise), *quoted = g_shell_quote(path);
    g_autoptr(GBytes) bytes = g_bytes_new(text, strlen(text));
    Error error;
    if (!file_create(path, bytes, &error)) {
        complain("%s", error.text);
        return STATUS_FAILED;
    }
    if (!file_is_stream(path))
        complain("wrote %s; open it in your editor, and run: petalscope try %s", path, quoted);
    return STATUS_OK;
}
