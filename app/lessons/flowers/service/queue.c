#include "app/lessons/flowers/service/queue.h"

#include <glib.h>
#include <pthread.h>

struct Queue {
    pthread_mutex_t lock;
    pthread_cond_t has_item, has_room;
    int capacity, first, count;
    bool closed;
    void *items[];
};

Queue *queue_create(int capacity) {
    Queue *queue = g_malloc(sizeof *queue + (size_t)capacity * sizeof(void *));
    *queue = (Queue){.lock = PTHREAD_MUTEX_INITIALIZER,
                     .has_item = PTHREAD_COND_INITIALIZER,
                     .has_room = PTHREAD_COND_INITIALIZER,
                     .capacity = capacity};
    return queue;
}

void queue_destroy(Queue *queue) {
    g_free(queue);
}

bool queue_push(Queue *queue, void *item) {
    pthread_mutex_lock(&queue->lock);
    while (!queue->closed && queue->count == queue->capacity)
        pthread_cond_wait(&queue->has_room, &queue->lock);
    bool open = !queue->closed;
    if (open) {
        queue->items[(queue->first + queue->count++) % queue->capacity] = item;
        pthread_cond_signal(&queue->has_item);
    }
    pthread_mutex_unlock(&queue->lock);
    return open;
}

int queue_pop(Queue *queue, void **items, int most, int *left) {
    pthread_mutex_lock(&queue->lock);
    while (!queue->closed && queue->count == 0)
        pthread_cond_wait(&queue->has_item, &queue->lock);
    int taken = 0;
    for (; taken < most && queue->count > 0; queue->count--) {
        items[taken++] = queue->items[queue->first];
        queue->first = (queue->first + 1) % queue->capacity;
        pthread_cond_signal(&queue->has_room);
    }
    if (left)
        *left = queue->count;
    pthread_mutex_unlock(&queue->lock);
    return taken;
}

void queue_close(Queue *queue) {
    pthread_mutex_lock(&queue->lock);
    queue->closed = true;
    pthread_cond_broadcast(&queue->has_item);
    pthread_cond_broadcast(&queue->has_room);
    pthread_mutex_unlock(&queue->lock);
}
