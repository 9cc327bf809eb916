/* Crowd separation's inner loops in plain C. */
#define KERNEL
#include "sim/crowd_loops.h"

enum {
    BATCH_PAIRS = 256,
    BATCH_ROOM = BATCH_PAIRS + 5 * SR_CROWD_CELL_LIMIT
};

typedef struct pair {
    uint32_t i, j;
} pair;

/* Appends the slots of [from, to) that overlap slot i to the `count` pairs, and returns the new
 * count. About half of the neighbours overlap, so a branch would often be mispredicted: every one
 * is written, and only those are counted. */
static inline size_t collect(const crowd_columns *at, uint32_t i, uint32_t from, uint32_t to,
                             pair *pairs, size_t count) {
    const int32_t x = at->x[i];
    const int32_t y = at->y[i];
    const int32_t radius = at->radius[i];
    for (uint32_t j = from; j < to; j++) {
        uint32_t dx = (uint32_t)(x - at->x[j]);
        uint32_t dy = (uint32_t)(y - at->y[j]);
        int32_t reach = radius + at->radius[j];
        pairs[count] = (pair){i, j};
        count += (dx * dx + dy * dy < (uint32_t)(reach * reach)) & (reach > 0);
    }
    return count;
}

static inline void push_apart(const crowd_slots *slots, uint32_t i, uint32_t j) {
    const int32_t dx = slots->at.x[i] - slots->at.x[j];
    const int32_t dy = slots->at.y[i] - slots->at.y[j];
    const int32_t first = slots->at.radius[i];
    const int32_t second = slots->at.radius[j];
    const int32_t length = crowd_root(dx * dx + dy * dy);
    if (SR_UNLIKELY(length == 0)) {
        slots->shares_centre[i] = slots->shares_centre[j] = 1;
        return;
    }
    const int32_t smaller = first < second ? first : second;
    const int32_t weight = CROWD_PAIR_GAIN * (first + second - length) * smaller / length;
    slots->sum_x[i] += dx * weight;
    slots->sum_y[i] += dy * weight;
    slots->sum_x[j] -= dx * weight;
    slots->sum_y[j] -= dy * weight;
}

/* Visits each pair once, from its earlier slot. Integer sums do not depend on that order. */
static void sum(const crowd_slots *shared) {
    const crowd_slots slots = *shared; /* a copy that no store can alias */
    pair pairs[BATCH_ROOM];
    uint32_t i = 0;
    while (i < slots.count) {
        size_t count = 0;
        for (; i < slots.count && count < BATCH_PAIRS; i++) {
            const uint32_t *here = slots.first + slots.at.cell[i];
            const uint32_t *below = here + slots.columns;
            count = collect(&slots.at, i, i + 1, here[2], pairs, count);
            count = collect(&slots.at, i, below[-1], below[2], pairs, count);
        }
        for (size_t k = 0; k < count; k++) {
            push_apart(&slots, pairs[k].i, pairs[k].j);
        }
    }
}

static void move(const crowd_slots *shared) {
    const crowd_slots slots = *shared;
    for (uint32_t i = 0; i < slots.count; i++) {
        int32_t radius = slots.at.radius[i];
        if (radius > 0) {
            int32_t divisor = CROWD_SUM_DIVISOR * radius;
            slots.at.x[i] += held_within_32(slots.sum_x[i] / divisor, -radius / 2, radius / 2);
            slots.at.y[i] += held_within_32(slots.sum_y[i] / divisor, -radius / 2, radius / 2);
        }
    }
}

const crowd_kernel sr_crowd_scalar = {"scalar", SR_CPU_PLAIN, locate, sum, move, finish};
