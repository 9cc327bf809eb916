/* The loops over columns, which every crowd kernel has alike. Each kernel's file compiles them for
 * its own CPU, which it selects by defining KERNEL as an attribute. They have no branches, so
 * compilers vectorise them. */
#ifndef SAMERUN_SIM_CROWD_LOOPS_H
#define SAMERUN_SIM_CROWD_LOOPS_H

#include "sim/crowd_kernel.h"
#include "sim/integer.h"

#ifdef _MSC_VER
#define restrict __restrict
#endif

enum {
    CARRY_EIGHTHS = 7
};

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
