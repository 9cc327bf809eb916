/* Crowd separation's lanes in NEON. */
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC optimize("vect-cost-model=dynamic") /* at -O2 gcc leaves loops with a tail scalar */
#endif
#include "sim/crowd_kernel.h"

#ifdef CROWD_NEON
#include <arm_neon.h>

#define KERNEL
#define LANES 4

typedef int32x4_t ints;
typedef float32x4_t floats;
typedef uint32x4_t mask;

static const uint32_t lane_bits[LANES] = {1, 2, 4, 8};

#define ints_load vld1q_s32
#define ints_store vst1q_s32
#define ints_all vdupq_n_s32
#define ints_of vcvtq_s32_f32
#define ints_add(a, b) vreinterpretq_s32_u32(vaddq_u32(AS_UNSIGNED(a), AS_UNSIGNED(b)))
#define ints_sub vsubq_s32
#define ints_less vcltq_s32
#define ints_first(a) vgetq_lane_s32(a, 0)
#define ints_slide(a) vextq_s32(a, vdupq_n_s32(0), 1)
#define floats_all vdupq_n_f32
#define floats_of vcvtq_f32_s32
#define floats_add vaddq_f32
#define floats_sub vsubq_f32
#define floats_mul vmulq_f32
#define floats_div vdivq_f32
#define floats_root vsqrtq_f32
#define floats_min vminq_f32
#define floats_max vmaxq_f32
#define floats_whole vrndq_f32
#define floats_less vcltq_f32
#define floats_where(m, a) vbslq_f32(m, a, vdupq_n_f32(0))
#define mask_both vandq_u32
#define mask_bits(m) vaddvq_u32(vandq_u32(m, vld1q_u32(lane_bits)))
#define AS_UNSIGNED vreinterpretq_u32_s32 /* to gcc, a signed sum may not wrap */
#include "sim/crowd_lanes.h"

const crowd_kernel sr_crowd_neon = {"NEON", SR_CPU_PLAIN, locate, sum, move, finish};
#endif
