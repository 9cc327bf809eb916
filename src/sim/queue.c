#include <samerun/queue.h>

bool sr_queue_push(sr_queue *queue, sr_order *orders, uint32_t capacity, uint32_t kind,
                   uint32_t count) {
    if (count == 0) {
        return true;
    }
    if (queue->count >= capacity) {
        SR_DEV_NOTE(SR_DEV_FULL, queue, capacity, 0, 0);
        queue->dropped += count;
        return false;
    }
    orders[((uint64_t)queue->head + queue->count++) % capacity] = (sr_order){kind, count};
    return true;
}

bool sr_queue_pop(sr_queue *queue, sr_order *orders, uint32_t capacity, uint32_t *kind) {
    if (queue->count == 0) {
        return false;
    }
    sr_order *front = &orders[queue->head];
    *kind = front->kind;
    if (--front->count == 0) {
        front->kind = 0;
        queue->head = (queue->head + 1) % capacity;
        queue->count--;
    }
    return true;
}

static bool is_due(const sr_queue_wave *wave, uint32_t tick) {
    if (tick < wave->start_tick || (wave->end_tick != 0 && tick >= wave->end_tick)) {
        return false;
    }
    const uint32_t age_ticks = tick - wave->start_tick;
    return wave->every_ticks == 0 ? age_ticks == 0 : age_ticks % wave->every_ticks == 0;
}

void sr_queue_schedule(sr_queue *queue, sr_order *orders, uint32_t capacity,
                       const sr_queue_wave *waves, uint32_t wave_count, uint32_t tick) {
    for (uint32_t i = 0; i < wave_count; i++) {
        if (is_due(&waves[i], tick)) {
            sr_queue_push(queue, orders, capacity, waves[i].kind, waves[i].count);
        }
    }
}
