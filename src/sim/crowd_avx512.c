/* Crowd separation's lanes in AVX-512. */
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC optimize("vect-cost-model=dynamic") /* at -O2 gcc leaves loops with a tail scalar */
#endif
#include "sim/crowd_kernel.h"

#ifdef CROWD_AVX512
#include <immintrin.h>

/* These versions of clang keep 512 bits apart, and turn them off under zig or -march=native. */
#if defined(__clang__) && __clang_major__ >= 18 && __clang_major__ < 22
#define KERNEL __attribute__((target("avx512f,evex512")))
#else
#define KERNEL __attribute__((target("avx512f")))
#endif
#define LANES 16

typedef __m512i ints;
typedef __m512 floats;
typedef __mmask16 mask;

#define ints_load _mm512_loadu_si512
#define ints_store _mm512_storeu_si512
#define ints_all _mm512_set1_epi32
#define ints_of _mm512_cvttps_epi32
#define ints_add _mm512_add_epi32
#define ints_sub _mm512_sub_epi32
#define ints_less _mm512_cmplt_epi32_mask
#define ints_first(a) _mm_cvtsi128_si32(_mm512_castsi512_si128(a))
#define ints_slide(a) _mm512_alignr_epi32(_mm512_setzero_si512(), a, 1)
#define floats_all _mm512_set1_ps
#define floats_of _mm512_cvtepi32_ps
#define floats_add _mm512_add_ps
#define floats_sub _mm512_sub_ps
#define floats_mul _mm512_mul_ps
#define floats_div _mm512_div_ps
#define floats_root _mm512_sqrt_ps
#define floats_min _mm512_min_ps
#define floats_max _mm512_max_ps
#define floats_whole(a) _mm512_maskz_roundscale_ps(0xFFFF, a, _MM_FROUND_TO_ZERO)
#define floats_less _mm512_cmplt_ps_mask
#define floats_where _mm512_maskz_mov_ps
#define mask_both _mm512_kand
#define mask_bits(m) ((unsigned)(m))
#include "sim/crowd_lanes.h"

const crowd_kernel sr_crowd_avx512 = {"AVX-512", SR_CPU_AVX512, locate, sum, move, finish};
#endif
