/* Crowd separation's inner loops in AVX2. */
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC optimize("vect-cost-model=dynamic") /* at -O2 gcc leaves loops with a tail scalar */
#endif
#include "sim/crowd_kernel.h"

#ifdef CROWD_AVX2
#include <immintrin.h>

#ifdef __AVX2__
#define KERNEL
#define HAS_AVX2() true
#else
#define KERNEL __attribute__((target("avx2,popcnt")))
#define HAS_AVX2() __builtin_cpu_supports("avx2")
#endif
#include "sim/crowd_loops.h"

/* For each mask, the numbers of its set bits from the lowest up, a byte each. */
#define BIT(mask, n) ((uint64_t)(mask) >> (n)&1)
#define PUT(mask, n, rest) ((rest) << 8 * BIT(mask, n) | (n)*BIT(mask, n))
#define HIGH_BITS(mask) PUT(mask, 4, PUT(mask, 5, PUT(mask, 6, 7 * BIT(mask, 7))))
#define BITS(mask) PUT(mask, 0, PUT(mask, 1, PUT(mask, 2, PUT(mask, 3, HIGH_BITS(mask)))))
#define BITS_4(mask) BITS(mask), BITS((mask) + 1), BITS((mask) + 2), BITS((mask) + 3)
#define BITS_16(mask) BITS_4(mask), BITS_4((mask) + 4), BITS_4((mask) + 8), BITS_4((mask) + 12)
#define BITS_64(m) BITS_16(m), BITS_16((m) + 16), BITS_16((m) + 32), BITS_16((m) + 48)
static const uint64_t set_bits[256] = {BITS_64(0), BITS_64(64), BITS_64(128), BITS_64(192)};

/* By the number of slots left in three cells, the lanes that hold one. */
#define ALL_8 255, 255, 255, 255, 255, 255, 255, 255
static const uint8_t live_lanes[3 * SR_CROWD_CELL_LIMIT + 1] = {
    0, 1, 3, 7, 15, 31, 63, 127, 255, ALL_8, ALL_8, ALL_8, ALL_8, ALL_8};

KERNEL static inline __m256i load(const void *from) {
    return _mm256_loadu_si256((const __m256i *)from);
}

KERNEL static inline void store(void *to, __m256i lanes) {
    _mm256_storeu_si256((__m256i *)to, lanes);
}

/* The low 16 bits of each lane of `low`, under those of `high`. */
KERNEL static inline __m256i join(__m256i low, __m256i high) {
    return _mm256_blend_epi16(low, _mm256_slli_epi32(high, 16), 0xAA);
}

KERNEL static inline __m256i quotient(__m256i numerator, __m256i divisor) {
    divisor = _mm256_max_epi32(divisor, _mm256_set1_epi32(1));
    return _mm256_cvttps_epi32(
        _mm256_div_ps(_mm256_cvtepi32_ps(numerator), _mm256_cvtepi32_ps(divisor)));
}

/* One round nearly always covers the run. */
KERNEL static inline size_t collect(const crowd_columns *at, uint32_t i, uint32_t from, uint32_t to,
                                    batch *pairs, size_t count) {
    const __m256i x = _mm256_set1_epi32(at->x[i]);
    const __m256i y = _mm256_set1_epi32(at->y[i]);
    const __m256i radius = _mm256_set1_epi32(at->radius[i]);
    do {
        __m256i offset =
            join(_mm256_sub_epi32(x, load(at->x + from)), _mm256_sub_epi32(y, load(at->y + from)));
        __m256i others = load(at->radius + from);
        __m256i reach = _mm256_max_epi32(_mm256_add_epi32(radius, others), _mm256_setzero_si256());
        /* Only a large body's offset can square to 2^31, and `reach` then clears the sign. */
        __m256i spare =
            _mm256_sub_epi32(_mm256_madd_epi16(offset, offset), _mm256_madd_epi16(reach, reach));
        spare = _mm256_sign_epi32(spare, reach);
        uint32_t mask = (uint32_t)_mm256_movemask_ps(_mm256_castsi256_ps(spare));
        mask &= live_lanes[to - from];

        __m256i order = _mm256_cvtepu8_epi32(_mm_loadl_epi64((const __m128i *)&set_bits[mask]));
        store(pairs->i + count, _mm256_set1_epi32((int32_t)i));
        store(pairs->j + count, _mm256_add_epi32(_mm256_set1_epi32((int32_t)from), order));
        store(pairs->offset + count, _mm256_permutevar8x32_epi32(offset, order));
        store(pairs->radii + count, _mm256_permutevar8x32_epi32(join(others, radius), order));
        count += (size_t)_mm_popcnt_u32(mask);
        from += CROWD_LANES;
    } while (from < to);
    return count;
}

KERNEL static inline void weigh(batch *pairs, size_t count) {
    store(pairs->offset + count, _mm256_setzero_si256());
    store(pairs->radii + count, _mm256_setzero_si256());
    for (size_t k = 0; k < count; k += CROWD_LANES) {
        __m256i offset = load(pairs->offset + k);
        __m256 squared = _mm256_cvtepi32_ps(_mm256_madd_epi16(offset, offset));
        __m256i length = _mm256_cvttps_epi32(_mm256_sqrt_ps(squared));
        __m256i radii = load(pairs->radii + k);
        __m256i overlap = _mm256_sub_epi32(_mm256_madd_epi16(radii, _mm256_set1_epi16(1)), length);
        __m256i smaller = _mm256_min_epi16(radii, _mm256_srli_epi32(radii, 16));
        __m256i weight =
            quotient(_mm256_madd_epi16(overlap, _mm256_slli_epi32(smaller, 2)), length);

        __m256i dx = _mm256_srai_epi32(_mm256_slli_epi32(offset, 16), 16);
        __m256i x = _mm256_mullo_epi32(dx, weight);
        __m256i y = _mm256_mullo_epi32(_mm256_srai_epi32(offset, 16), weight);
        __m256i low = _mm256_unpacklo_epi32(x, y);
        __m256i high = _mm256_unpackhi_epi32(x, y);
        store(pairs->push + k, _mm256_permute2x128_si256(low, high, 0x20));
        store(pairs->push + k + 4, _mm256_permute2x128_si256(low, high, 0x31));
    }
}

/* Dividing by 16 first, and holding that within radius^2 / 2, keeps the numerator exact. */
KERNEL static inline void move_axis(int32_t *at, __m256 shuffled_sums, __m256i radius) {
    __m256i sums = _mm256_permute4x64_epi64(_mm256_castps_si256(shuffled_sums), 0xD8);
    __m256i small = _mm256_max_epi32(radius, _mm256_setzero_si256());
    __m256i size = _mm256_min_epi32(_mm256_srli_epi32(_mm256_abs_epi32(sums), 4),
                                    _mm256_srli_epi32(_mm256_madd_epi16(small, small), 1));
    store(at, _mm256_add_epi32(load(at), _mm256_sign_epi32(quotient(size, radius), sums)));
}

KERNEL static void move(const crowd_slots *shared) {
    const crowd_slots slots = *shared;
    for (uint32_t i = 0; i < slots.count; i += CROWD_LANES) {
        __m256 low = _mm256_castsi256_ps(load(slots.sum + i));
        __m256 high = _mm256_castsi256_ps(load(slots.sum + i + 4));
        move_axis(slots.at.x + i, _mm256_shuffle_ps(low, high, 0x88), load(slots.at.radius + i));
        move_axis(slots.at.y + i, _mm256_shuffle_ps(low, high, 0xDD), load(slots.at.radius + i));
    }
}

const crowd_kernel *sr_crowd_vector_kernel(void) {
    static const crowd_kernel kernel = {"AVX2", locate, sum, move, finish};
    return HAS_AVX2() ? &kernel : NULL;
}
#endif
