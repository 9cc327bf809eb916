/* Crowd separation's lanes in AVX2. */
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC optimize("vect-cost-model=dynamic") /* at -O2 gcc leaves loops with a tail scalar */
#endif
#include "sim/crowd_kernel.h"

#ifdef CROWD_AVX2
#include <immintrin.h>

#ifdef __AVX2__
#define KERNEL
#else
#define KERNEL __attribute__((target("avx2")))
#endif
#define LANES 8

typedef __m256i ints;
typedef __m256 floats;
typedef __m256 mask;

#define ints_load(from) _mm256_loadu_si256((const __m256i *)(from))
#define ints_store(to, a) _mm256_storeu_si256((__m256i *)(to), a)
#define ints_all _mm256_set1_epi32
#define ints_of _mm256_cvttps_epi32
#define ints_add _mm256_add_epi32
#define ints_sub _mm256_sub_epi32
#define ints_less(a, b) _mm256_castsi256_ps(_mm256_cmpgt_epi32(b, a))
#define ints_first(a) _mm_cvtsi128_si32(_mm256_castsi256_si128(a))
#define ints_slide(a) _mm256_alignr_epi8(_mm256_permute2x128_si256(a, a, 0x81), a, 4)
#define floats_all _mm256_set1_ps
#define floats_of _mm256_cvtepi32_ps
#define floats_add _mm256_add_ps
#define floats_sub _mm256_sub_ps
#define floats_mul _mm256_mul_ps
#define floats_div _mm256_div_ps
#define floats_root _mm256_sqrt_ps
#define floats_min _mm256_min_ps
#define floats_max _mm256_max_ps
#define floats_whole(a) _mm256_round_ps(a, _MM_FROUND_TO_ZERO | _MM_FROUND_NO_EXC)
#define floats_less(a, b) _mm256_cmp_ps(a, b, _CMP_LT_OQ)
#define floats_where _mm256_and_ps
#define mask_both _mm256_and_ps
#define mask_bits(m) ((unsigned)_mm256_movemask_ps(m))
#include "sim/crowd_lanes.h"

const crowd_kernel sr_crowd_avx2 = {"AVX2", SR_CPU_AVX2, locate, sum, move, finish};
#endif
