/* The loops that every crowd kernel has alike. Each kernel's file compiles them for its own CPU: it
 * defines KERNEL as the attribute that selects that CPU, then includes this file, then defines
 * collect and weigh. The loops over columns have no branches, so compilers vectorise them. */
#ifndef SAMERUN_SIM_CROWD_LOOPS_H
#define SAMERUN_SIM_CROWD_LOOPS_H

#include "sim/crowd_kernel.h"
#include "sim/integer.h"

#ifdef _MSC_VER
#define restrict __restrict
#endif

enum {
    CARRY_EIGHTHS = 7,
    BATCH_PAIRS = 256,
    BATCH_ROOM = BATCH_PAIRS + 5 * SR_CROWD_CELL_LIMIT + CROWD_LANES
};

/* Pairs that overlap. Only a few of a body's neighbours do, so gathering them first fills every
 * lane of the roots and quotients, and keeps the chains of dependent instructions short. */
typedef struct batch {
    uint32_t i[BATCH_ROOM], j[BATCH_ROOM];
    uint32_t offset[BATCH_ROOM]; /* from j to i: x in the low 16 bits, y in the high */
    uint32_t radii[BATCH_ROOM];  /* of j in the low 16 bits, of i in the high */
    crowd_sum push[BATCH_ROOM];  /* on i */
} batch;

/* Appends the slots of [from, to) that overlap slot i to the `count` pairs. Returns the new count.
 */
KERNEL static inline size_t collect(const crowd_columns *at, uint32_t i, uint32_t from, uint32_t to,
                                    batch *pairs, size_t count);

/* Sets the push of each pair. */
KERNEL static inline void weigh(batch *pairs, size_t count);

KERNEL static inline void apply(const crowd_slots *slots, const batch *pairs, size_t count) {
    for (size_t k = 0; k < count; k++) {
        const crowd_sum push = pairs->push[k];
        crowd_sum *first = &slots->sum[pairs->i[k]];
        crowd_sum *second = &slots->sum[pairs->j[k]];
        *first = (crowd_sum){first->x + push.x, first->y + push.y};
        *second = (crowd_sum){second->x - push.x, second->y - push.y};
        if (pairs->offset[k] == 0) {
            slots->shares_centre[pairs->i[k]] = slots->shares_centre[pairs->j[k]] = 1;
        }
    }
}

/* Visits each pair once, from its earlier slot. Integer sums do not depend on that order. */
KERNEL static void sum(const crowd_slots *shared) {
    const crowd_slots slots = *shared; /* a copy that no store can alias */
    batch pairs;
    uint32_t i = 0;
    while (i < slots.count) {
        size_t count = 0;
        for (; i < slots.count && count < BATCH_PAIRS; i++) {
            const uint32_t *here = slots.first + slots.at.cell[i];
            const uint32_t *below = here + slots.columns;
            count = collect(&slots.at, i, i + 1, here[2], &pairs, count);
            count = collect(&slots.at, i, below[-1], below[2], &pairs, count);
        }
        weigh(&pairs, count);
        apply(&slots, &pairs, count);
    }
}

static inline int32_t held_within_32(int32_t x, int32_t low, int32_t high) {
    int32_t capped = x < high ? x : high;
    return capped > low ? capped : low;
}

KERNEL static inline void add_column(size_t count, sr_coord *restrict at,
                                     const int32_t *restrict steps, int shift) {
    for (size_t i = 0; i < count; i++) {
        at[i] = (sr_coord)((uint32_t)at[i] + ((uint32_t)steps[i] << shift));
    }
}

KERNEL static inline void to_grains(size_t count, int32_t *restrict grains,
                                    const sr_coord *restrict at, int shift, uint32_t origin) {
    for (size_t i = 0; i < count; i++) {
        grains[i] = (int32_t)((uint32_t)(at[i] >> shift) - origin);
    }
}

KERNEL static inline void find_cells(size_t count, uint32_t *restrict cell,
                                     int32_t *restrict grains, const int32_t *x, const int32_t *y,
                                     const sr_coord *radius, crowd_area area) {
    for (size_t i = 0; i < count; i++) {
        uint32_t across = (uint32_t)x[i];
        uint32_t down = (uint32_t)y[i];
        uint32_t column = (uint32_t)((uint64_t)across * area.reciprocal >> area.reciprocal_shift);
        uint32_t row = (uint32_t)((uint64_t)down * area.reciprocal >> area.reciprocal_shift);
        bool takes_part = (across < area.width) & (down < area.height) & (radius[i] > 0);
        cell[i] = takes_part ? (row + 1) * area.columns + column + 1 : CROWD_OUTSIDE;
        grains[i] = held_within_32(radius[i] >> area.shift, 1, area.most_radius);
    }
}

KERNEL static void locate(const sr_crowd *crowd, const crowd_area *area,
                          const crowd_columns *bodies) {
    if (crowd->carry_x != NULL) {
        add_column(crowd->count, crowd->x, crowd->carry_x, 0);
        add_column(crowd->count, crowd->y, crowd->carry_y, 0);
    }
    to_grains(crowd->count, bodies->x, crowd->x, area->shift, area->left);
    to_grains(crowd->count, bodies->y, crowd->y, area->shift, area->top);
    find_cells(crowd->count, bodies->cell, bodies->radius, bodies->x, bodies->y, crowd->radius,
               *area);
}

KERNEL static inline void renew_carry(size_t count, sr_coord *restrict carry, const int32_t *steps,
                                      const int32_t *radius, int shift) {
    for (size_t i = 0; i < count; i++) {
        int32_t moved = (int32_t)((uint32_t)carry[i] + ((uint32_t)steps[i] << shift));
        int32_t most = radius[i] << shift;
        carry[i] = CARRY_EIGHTHS * held_within_32(moved, -most, most) / 8;
    }
}

KERNEL static void finish(const sr_crowd *crowd, const crowd_area *area,
                          const crowd_columns *steps) {
    add_column(crowd->count, crowd->x, steps->x, area->shift);
    add_column(crowd->count, crowd->y, steps->y, area->shift);
    if (crowd->carry_x != NULL) {
        renew_carry(crowd->count, crowd->carry_x, steps->x, steps->radius, area->shift);
        renew_carry(crowd->count, crowd->carry_y, steps->y, steps->radius, area->shift);
    }
}

#endif
