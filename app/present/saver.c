#include "app/present/saver.h"

#include "base/log.h"
#include "ui/export.h"

enum { MAX_PENDING = 8 };

struct Saver {
    GThreadPool *pool;
    GAsyncQueue *saved, *failures;
    bool any_failed; // the pool's thread owns it until the pool is freed
};

typedef struct {
    cairo_surface_t *image;
    GBytes *pdf, *csv;
    char *folder, *stem;
} Task;

static void write_task(void *argument, void *context) {
    g_autofree Task *task = argument;
    Saver *saver = context;
    Error error;
    g_autoptr(GBytes) png = export_encode_png(task->image, &error);
    const FilePart parts[] = {{"png", png}, {"pdf", task->pdf}, {"csv", task->csv}};
    g_autofree char *path =
        png ? file_write_new(task->folder, task->stem, parts, task->pdf ? 3 : 1, &error) : NULL;
    if (path) {
        complain("saved %s", path);
        g_async_queue_push(saver->saved,
                           g_strdup_printf("Saved %s%s", path, task->pdf ? ", with its PDF and CSV" : ""));
    } else {
        complain("%s", error.text);
        g_async_queue_push(saver->failures, g_strdup(error.text));
        saver->any_failed = true;
    }
    cairo_surface_destroy(task->image);
    g_bytes_unref(task->pdf);
    g_bytes_unref(task->csv);
    g_free(task->folder);
    g_free(task->stem);
}

Saver *saver_create(void) {
    Saver *saver = g_new0(Saver, 1);
    saver->pool = g_thread_pool_new(write_task, saver, 1, false, NULL);
    saver->saved = g_async_queue_new_full(g_free);
    saver->failures = g_async_queue_new_full(g_free);
    return saver;
}

bool saver_destroy(Saver *saver) {
    g_thread_pool_free(saver->pool, false, true);
    g_async_queue_unref(saver->saved);
    g_async_queue_unref(saver->failures);
    bool all_saved = !saver->any_failed;
    g_free(saver);
    return all_saved;
}

bool saver_is_full(Saver *saver) {
    return g_thread_pool_unprocessed(saver->pool) >= MAX_PENDING;
}

void saver_save(Saver *saver, cairo_surface_t *image, GBytes *pdf, GBytes *csv, const char *folder,
                const char *stem) {
    Task *task = g_new(Task, 1);
    *task = (Task){image, pdf, csv, g_strdup(folder), g_strdup(stem)};
    if (!g_thread_pool_push(saver->pool, task, NULL))
        complain("warning: no thread is free yet to write the screenshot");
}

char *saver_news(Saver *saver, bool *failed) {
    char *news = g_async_queue_try_pop(saver->saved);
    *failed = !news;
    return news ? news : g_async_queue_try_pop(saver->failures);
}
