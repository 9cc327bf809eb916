/* Crowd separation's inner loops in NEON. */
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC optimize("vect-cost-model=dynamic") /* at -O2 gcc leaves loops with a tail scalar */
#endif
#include "sim/crowd_kernel.h"

#ifdef CROWD_NEON
#include <arm_neon.h>

#define KERNEL
#include "sim/crowd_loops.h"

enum {
    LANES = 4
};

/* For each mask, the bytes of its set lanes from the lowest up. */
#define A 0, 1, 2, 3
#define B 4, 5, 6, 7
#define C 8, 9, 10, 11
#define D 12, 13, 14, 15
static const uint8_t set_lanes[16][16] = {
    {0}, {A},    {B},    {A, B},    {C},    {A, C},    {B, C},    {A, B, C},
    {D}, {A, D}, {B, D}, {A, B, D}, {C, D}, {A, C, D}, {B, C, D}, {A, B, C, D}};

/* The low 16 bits of each lane of `low`, under those of `high`. */
static inline uint32x4_t join(int32x4_t low, int32x4_t high) {
    return vreinterpretq_u32_s32(vsliq_n_s32(low, high, 16));
}

static inline void store_lanes(uint32_t *to, uint32x4_t lanes, uint8x16_t order) {
    vst1q_u32(to, vreinterpretq_u32_u8(vqtbl1q_u8(vreinterpretq_u8_u32(lanes), order)));
}

static inline int32x4_t quotient(int32x4_t numerator, int32x4_t divisor) {
    divisor = vmaxq_s32(divisor, vdupq_n_s32(1));
    return vcvtq_s32_f32(vdivq_f32(vcvtq_f32_s32(numerator), vcvtq_f32_s32(divisor)));
}

static inline uint32x4_t squared_length(int32x4_t dx, int32x4_t dy) {
    uint32x4_t across = vreinterpretq_u32_s32(dx);
    uint32x4_t down = vreinterpretq_u32_s32(dy);
    return vmlaq_u32(vmulq_u32(across, across), down, down);
}

static inline size_t collect(const crowd_columns *at, uint32_t i, uint32_t from, uint32_t to,
                             batch *pairs, size_t count) {
    static const uint32_t lane_numbers[LANES] = {0, 1, 2, 3};
    /* Summed over the lanes that overlap, these give their mask and, above it, their number. */
    static const uint32_t lane_marks[LANES] = {16 + 1, 16 + 2, 16 + 4, 16 + 8};
    const int32x4_t x = vdupq_n_s32(at->x[i]);
    const int32x4_t y = vdupq_n_s32(at->y[i]);
    const int32x4_t radius = vdupq_n_s32(at->radius[i]);
    do {
        uint32x4_t j = vaddq_u32(vdupq_n_u32(from), vld1q_u32(lane_numbers));
        int32x4_t dx = vsubq_s32(x, vld1q_s32(at->x + from));
        int32x4_t dy = vsubq_s32(y, vld1q_s32(at->y + from));
        int32x4_t others = vld1q_s32(at->radius + from);
        int32x4_t reach = vmaxq_s32(vaddq_s32(radius, others), vdupq_n_s32(0));
        uint32x4_t overlaps =
            vcltq_u32(squared_length(dx, dy), vreinterpretq_u32_s32(vmulq_s32(reach, reach)));
        overlaps = vandq_u32(overlaps, vcltq_u32(j, vdupq_n_u32(to)));
        uint32_t marks = vaddvq_u32(vandq_u32(overlaps, vld1q_u32(lane_marks)));

        uint8x16_t order = vld1q_u8(set_lanes[marks % 16]);
        vst1q_u32(pairs->i + count, vdupq_n_u32(i));
        store_lanes(pairs->j + count, j, order);
        store_lanes(pairs->offset + count, join(dx, dy), order);
        store_lanes(pairs->radii + count, join(others, radius), order);
        count += marks / 16;
        from += LANES;
    } while (from < to);
    return count;
}

static inline int32x4_t low_half(const uint32_t *joined) {
    return vshrq_n_s32(vreinterpretq_s32_u32(vshlq_n_u32(vld1q_u32(joined), 16)), 16);
}

static inline int32x4_t high_half(const uint32_t *joined) {
    return vshrq_n_s32(vreinterpretq_s32_u32(vld1q_u32(joined)), 16);
}

static inline void weigh(batch *pairs, size_t count) {
    vst1q_u32(pairs->offset + count, vdupq_n_u32(0));
    vst1q_u32(pairs->radii + count, vdupq_n_u32(0));
    for (size_t k = 0; k < count; k += LANES) {
        int32x4_t dx = low_half(pairs->offset + k);
        int32x4_t dy = high_half(pairs->offset + k);
        int32x4_t first = high_half(pairs->radii + k);
        int32x4_t second = low_half(pairs->radii + k);
        int32x4_t length = vcvtq_s32_f32(vsqrtq_f32(vcvtq_f32_u32(squared_length(dx, dy))));
        int32x4_t overlap = vsubq_s32(vaddq_s32(first, second), length);
        int32x4_t smaller = vmulq_n_s32(vminq_s32(first, second), CROWD_PAIR_GAIN);
        int32x4_t weight = quotient(vmulq_s32(overlap, smaller), length);
        int32x4x2_t push = {{vmulq_s32(dx, weight), vmulq_s32(dy, weight)}};
        vst2q_s32(&pairs->push[k].x, push);
    }
}

/* Dividing by 16 first, and holding that within radius^2 / 2, keeps the numerator exact. */
static inline void move_axis(int32_t *at, int32x4_t sums, int32x4_t radius) {
    int32x4_t small = vmaxq_s32(radius, vdupq_n_s32(0));
    uint32x4_t sixteenth = vshrq_n_u32(vreinterpretq_u32_s32(vabsq_s32(sums)), 4);
    int32x4_t size =
        vminq_s32(vreinterpretq_s32_u32(sixteenth), vshrq_n_s32(vmulq_s32(small, small), 1));
    int32x4_t step = quotient(size, radius);
    vst1q_s32(at, vaddq_s32(vld1q_s32(at), vbslq_s32(vcltzq_s32(sums), vnegq_s32(step), step)));
}

static void move(const crowd_slots *shared) {
    const crowd_slots slots = *shared;
    for (uint32_t i = 0; i < slots.count; i += LANES) {
        int32x4x2_t sums = vld2q_s32(&slots.sum[i].x);
        move_axis(slots.at.x + i, sums.val[0], vld1q_s32(slots.at.radius + i));
        move_axis(slots.at.y + i, sums.val[1], vld1q_s32(slots.at.radius + i));
    }
}

const crowd_kernel *sr_crowd_vector_kernel(void) {
    static const crowd_kernel kernel = {"NEON", locate, sum, move, finish};
    return &kernel;
}
#endif
