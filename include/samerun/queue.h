/* A queue of things to spawn: wave schedules fill it, and `step` drains a few a tick. Keep both the
 * queue and its orders in the state, where all zeros is an empty queue:
 *
 *     (sr_queue, queue), (sr_order, orders, 32)
 *
 *     sr_queue_schedule(&s->queue, s->orders, 32, waves, wave_count, tick);
 *     for (int n = 0; n < 8 && sr_queue_pop(&s->queue, s->orders, 32, &kind); n++) { ... }
 */
#ifndef SAMERUN_QUEUE_H
#define SAMERUN_QUEUE_H

#include <samerun/schema.h>

SR_BEGIN_DECLS

/* So many things of one kind, which is the game's own number. */
SR_STRUCT(sr_order, (u32, kind), (u32, count));

/* A ring of `count` orders from `head`. `dropped` counts the things that found it full. */
SR_STRUCT(sr_queue, (u32, head), (u32, count), (u64, dropped));

/* A line of a schedule. It orders at start_tick, and then every `every_ticks` before end_tick. */
typedef struct sr_queue_wave {
    uint32_t start_tick;
    uint32_t end_tick;    /* 0: never ends */
    uint32_t every_ticks; /* 0: orders once */
    uint32_t kind, count;
} sr_queue_wave;

/* Adds an order at the back; one for nothing takes no room. If the queue is full, adds `count` to
 * `dropped` and returns false. */
SR_API bool sr_queue_push(sr_queue *queue, sr_order *orders, uint32_t capacity, uint32_t kind,
                          uint32_t count);

/* Takes one thing from the order at the front. Returns false if there is none. */
SR_API bool sr_queue_pop(sr_queue *queue, sr_order *orders, uint32_t capacity, uint32_t *kind);

/* Pushes the orders of the waves that are due in this tick, in the table's order. */
SR_API void sr_queue_schedule(sr_queue *queue, sr_order *orders, uint32_t capacity,
                              const sr_queue_wave *waves, uint32_t wave_count, uint32_t tick);

SR_END_DECLS

#endif
