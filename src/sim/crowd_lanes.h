/* The vector kernel of crowd separation, for any number of lanes. A file that includes it first
 * defines KERNEL, LANES, the types `ints`, `floats` and `mask`, and their operations.
 *
 * Each lane holds one of LANES consecutive slots. Slots are sorted by cell, so the neighbours of
 * consecutive slots are nearly consecutive too. The kernel therefore pairs its block with the
 * blocks that start at slot j, j + 1 and so on, and never gathers or scatters. A lane whose two
 * cells are not neighbours adds nothing. As the neighbours only ever move forward, a pass takes at
 * most about one such step for each slot, however the crowd is spread. */
#ifndef SAMERUN_SIM_CROWD_LANES_H
#define SAMERUN_SIM_CROWD_LANES_H

#include "sim/crowd_loops.h"

/* A call would put every vector in memory. */
#ifdef __GNUC__
#define MERGED KERNEL __attribute__((always_inline)) static inline
#else
#define MERGED KERNEL static inline
#endif

typedef struct block {
    uint32_t slot; /* of the first lane */
    ints x, y, cell;
    floats radius;
} block;

typedef struct pushes {
    ints x, y;
} pushes;

MERGED void mark_shared_centres(uint8_t *marks, uint32_t i, uint32_t j, unsigned lanes) {
    for (unsigned lane = 0; lane < LANES; lane++) {
        if (lanes >> lane & 1) {
            marks[i + lane] = marks[j + lane] = 1;
        }
    }
}

/* What the slots from j on do to the block. A large body's negated radius leaves no overlap. */
MERGED pushes weigh(const crowd_slots *slots, const block *own, uint32_t j, mask are_neighbours) {
    const floats one = floats_all(1);
    const floats dx = floats_of(ints_sub(own->x, ints_load(slots->at.x + j)));
    const floats dy = floats_of(ints_sub(own->y, ints_load(slots->at.y + j)));
    const floats radius = floats_of(ints_load(slots->at.radius + j));
    const floats length =
        floats_whole(floats_root(floats_add(floats_mul(dx, dx), floats_mul(dy, dy))));
    const floats reach = floats_where(are_neighbours, floats_add(own->radius, radius));
    const floats overlap = floats_max(floats_sub(reach, length), floats_all(0));
    const unsigned shared = mask_bits(floats_less(length, floats_min(reach, one)));
    if (SR_UNLIKELY(shared != 0)) {
        mark_shared_centres(slots->shares_centre, own->slot, j, shared);
    }
    const floats gain = floats_mul(floats_min(own->radius, radius), floats_all(CROWD_PAIR_GAIN));
    const floats weight =
        floats_whole(floats_div(floats_mul(overlap, gain), floats_max(length, one)));
    return (pushes){ints_of(floats_mul(dx, weight)), ints_of(floats_mul(dy, weight))};
}

KERNEL static inline void add_to_sums(const crowd_slots *slots, uint32_t slot, pushes more) {
    ints_store(slots->sum_x + slot, ints_add(ints_load(slots->sum_x + slot), more.x));
    ints_store(slots->sum_y + slot, ints_add(ints_load(slots->sum_y + slot), more.y));
}

/* Pairs the block with the slots from j on that are `nearest` to `farthest` cells after its own,
 * and adds their pushes to `sum`. The pushes back on those slots slide down a lane with each step,
 * since vector stores that overlap would stall the loads that follow them. */
MERGED pushes sweep(const crowd_slots *slots, const block *own, uint32_t j, int32_t nearest,
                    int32_t farthest, pushes sum) {
    /* For a lane past the last slot, `after` wraps round to below every cell. */
    const ints before = ints_add(own->cell, ints_all(nearest - 1));
    const ints after = ints_add(own->cell, ints_all(farthest + 1));
    pushes back = {ints_all(0), ints_all(0)};
    for (;; j++) {
        const ints cell = ints_load((const int32_t *)slots->at.cell + j);
        const mask is_in_time = ints_less(cell, after);
        if (mask_bits(is_in_time) == 0) {
            break;
        }
        const pushes push = weigh(slots, own, j, mask_both(is_in_time, ints_less(before, cell)));
        sum = (pushes){ints_add(sum.x, push.x), ints_add(sum.y, push.y)};
        back = (pushes){ints_sub(back.x, push.x), ints_sub(back.y, push.y)};
        slots->sum_x[j] += ints_first(back.x);
        slots->sum_y[j] += ints_first(back.y);
        back = (pushes){ints_slide(back.x), ints_slide(back.y)};
    }
    add_to_sums(slots, j, back);
    return sum;
}

/* The first j at which a lane has come to its cell's neighbours in the row below. */
KERNEL static inline uint32_t start_below(const crowd_slots *slots, const block *own) {
    const ints short_of_them = ints_all((int32_t)slots->columns - 2);
    const int32_t *cell = (const int32_t *)slots->at.cell;
    uint32_t j = slots->first[slots->at.cell[own->slot] + slots->columns - 1];
    while (mask_bits(ints_less(short_of_them, ints_sub(ints_load(cell + j - 1), own->cell)))) {
        j--;
    }
    return j;
}

/* Visits each pair once, from its earlier slot. Integer sums do not depend on that order. */
KERNEL static void sum(const crowd_slots *shared) {
    const crowd_slots slots = *shared; /* a copy that no store can alias */
    const int32_t row = (int32_t)slots.columns;
    for (uint32_t i = 0; i < slots.count; i += LANES) {
        const block own = {.slot = i,
                           .x = ints_load(slots.at.x + i),
                           .y = ints_load(slots.at.y + i),
                           .cell = ints_load((const int32_t *)slots.at.cell + i),
                           .radius = floats_of(ints_load(slots.at.radius + i))};
        pushes total = {ints_all(0), ints_all(0)};
        total = sweep(&slots, &own, i + 1, 0, 1, total);
        total = sweep(&slots, &own, start_below(&slots, &own), row - 1, row + 1, total);
        add_to_sums(&slots, i, total);
    }
}

/* The sum is held to what gives a step of half the radius, which keeps the numerator exact. */
KERNEL static inline void move_axis(int32_t *at, const int32_t *sums, floats radius) {
    const floats divisor = floats_mul(radius, floats_all(CROWD_SUM_DIVISOR));
    const floats most = floats_mul(divisor, floats_mul(radius, floats_all(0.5f)));
    const floats least = floats_sub(floats_all(0), most);
    const floats held = floats_max(floats_min(floats_of(ints_load(sums)), most), least);
    const ints step = ints_of(floats_div(held, floats_max(divisor, floats_all(1))));
    ints_store(at, ints_add(ints_load(at), step));
}

KERNEL static void move(const crowd_slots *shared) {
    const crowd_slots slots = *shared;
    for (uint32_t i = 0; i < slots.count; i += LANES) {
        const floats radius = floats_max(floats_of(ints_load(slots.at.radius + i)), floats_all(0));
        move_axis(slots.at.x + i, slots.sum_x + i, radius);
        move_axis(slots.at.y + i, slots.sum_y + i, radius);
    }
}

#endif
