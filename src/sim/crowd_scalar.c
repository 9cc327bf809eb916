/* Crowd separation's inner loops in plain C. */
#define KERNEL
#include "sim/crowd_loops.h"

/* About half of the neighbours overlap, so a branch would often be mispredicted: every one is
 * written, and only those are counted. */
static inline size_t collect(const crowd_columns *at, uint32_t i, uint32_t from, uint32_t to,
                             batch *pairs, size_t count) {
    const int32_t x = at->x[i];
    const int32_t y = at->y[i];
    const int32_t radius = at->radius[i];
    for (uint32_t j = from; j < to; j++) {
        uint32_t dx = (uint32_t)(x - at->x[j]);
        uint32_t dy = (uint32_t)(y - at->y[j]);
        int32_t reach = radius + at->radius[j];
        pairs->i[count] = i;
        pairs->j[count] = j;
        pairs->offset[count] = dy << 16 | (dx & UINT16_MAX);
        pairs->radii[count] = (uint32_t)radius << 16 | (uint32_t)at->radius[j];
        count += (dx * dx + dy * dy < (uint32_t)(reach * reach)) & (reach > 0);
    }
    return count;
}

static inline void weigh(batch *pairs, size_t count) {
    for (size_t k = 0; k < count; k++) {
        int32_t dx = (int16_t)pairs->offset[k];
        int32_t dy = (int16_t)(pairs->offset[k] >> 16);
        int32_t first = (int32_t)(pairs->radii[k] >> 16);
        int32_t second = (int32_t)(pairs->radii[k] & UINT16_MAX);
        int32_t length = crowd_root(dx * dx + dy * dy);
        int32_t smaller = first < second ? first : second;
        int32_t weight =
            CROWD_PAIR_GAIN * (first + second - length) * smaller / (length + (length == 0));
        pairs->push[k] = (crowd_sum){dx * weight, dy * weight};
    }
}

static void move(const crowd_slots *shared) {
    const crowd_slots slots = *shared;
    for (uint32_t i = 0; i < slots.count; i++) {
        int32_t radius = slots.at.radius[i];
        if (radius > 0) {
            int32_t divisor = CROWD_SUM_DIVISOR * radius;
            slots.at.x[i] += held_within_32(slots.sum[i].x / divisor, -radius / 2, radius / 2);
            slots.at.y[i] += held_within_32(slots.sum[i].y / divisor, -radius / 2, radius / 2);
        }
    }
}

const crowd_kernel *sr_crowd_scalar_kernel(void) {
    static const crowd_kernel kernel = {"scalar", locate, sum, move, finish};
    return &kernel;
}

#if !defined(CROWD_AVX2) && !defined(CROWD_NEON)
const crowd_kernel *sr_crowd_vector_kernel(void) {
    return NULL;
}
#endif
