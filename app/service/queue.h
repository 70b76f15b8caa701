// A bounded queue of pointers whose callers sleep while it is full or empty. GLib's has no bound.
#pragma once

#include <stdbool.h>

typedef struct Queue Queue;

Queue *queue_create(int capacity);
void queue_destroy(Queue *queue);

// False once the queue is closed.
bool queue_push(Queue *queue, void *item);

// NULL once the queue is closed.
void *queue_pop(Queue *queue);

// Wakes everyone who waits on it, for good.
void queue_close(Queue *queue);
