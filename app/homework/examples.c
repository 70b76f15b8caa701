#include "app/homework/examples.h"

#include <glib.h>
#include <string.h>

#include "base/embed.h"

// Each file starts with a form feed and its path, on a line of their own. A rung's name is NUMBER-NAME.cu.
EMBED_FILE(exercise_files, "exercise-files.txt");

// The rest of the path of the file whose name starts so, or NULL.
static const char *find_file(const Exercise *exercise, const char *start) {
    g_autofree char *heading = g_strconcat("\fassets/exercises/", exercise->name, "/", start, NULL);
    const char *found = strstr(exercise_files, heading);
    return found ? found + strlen(heading) : NULL;
}

static char *text_of_file(const char *in_path) {
    const char *text = strchr(in_path, '\n') + 1;
    return g_strndup(text, strcspn(text, "\f"));
}

char *exercise_starter(const Exercise *exercise) {
    return text_of_file(find_file(exercise, "starter"));
}

char *exercise_rung(const Exercise *exercise, int number, char **name) {
    g_autofree char *start = g_strdup_printf("%d-", number + 1);
    const char *rest = find_file(exercise, start);
    if (!rest)
        return NULL;
    *name = g_strndup(rest, strcspn(rest, "."));
    return text_of_file(rest);
}
