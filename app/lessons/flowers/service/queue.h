// A bounded queue of pointers whose callers sleep while it is full or empty. GAsyncQueue handed requests over
// more slowly when it was measured. It also allocates for each item, and cannot be closed.
#pragma once

#include <stdbool.h>

typedef struct Queue Queue;

Queue *queue_create(int capacity);
void queue_destroy(Queue *queue);

// False once the queue is closed.
bool queue_push(Queue *queue, void *item);

// Waits for one item, and takes up to `most`. It returns 0 once the queue is closed and empty. `left` may be
// NULL, or gets how many are still waiting.
int queue_pop(Queue *queue, void **items, int most, int *left);

// Wakes everyone who waits on it, for good.
void queue_close(Queue *queue);
