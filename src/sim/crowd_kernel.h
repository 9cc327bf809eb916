/* The inner loops of crowd separation, one set for each kind of CPU.
 *
 * Vector code uses floats only where the result is the exact integer in every rounding mode. Small
 * bodies that overlap have |d|^2 < 2^22, and such a root is two last places or more below the next
 * integer. Numerators stay under 2^23, so a quotient is over one last place below it. */
#ifndef SAMERUN_SIM_CROWD_KERNEL_H
#define SAMERUN_SIM_CROWD_KERNEL_H

#include "base/cpu.h"

#include <math.h>
#include <samerun/crowd.h>

/* -ffast-math lets a compiler swap roots and quotients for estimates. */
#if defined(SR_FX_PORTABLE) || defined(__FAST_MATH__)
#elif defined(__GNUC__) && (defined(__x86_64__) || defined(__i386__))
#define CROWD_AVX2 1
/* For Windows, gcc does not align the stack for the vectors that it spills. */
#if defined(__x86_64__) && (defined(__clang__) || !defined(_WIN32))
#define CROWD_AVX512 1
#endif
#elif defined(__AVX2__)
#define CROWD_AVX2 1
#elif defined(__AARCH64EL__) || defined(_M_ARM64)
#define CROWD_NEON 1
#endif

enum {
    CROWD_PADDING = 16, /* slots after the last, which a kernel may read and add 0 to */
    CROWD_PAIR_GAIN = 4,
    CROWD_SUM_DIVISOR = 16,
    CROWD_OUTSIDE = 0 /* the cell of a body that takes no part: a corner of the border */
};

/* The area in grains. Cells run row by row, and have an empty border. */
typedef struct crowd_area {
    int shift; /* from coords to grains */
    int32_t cell, most_radius;
    uint32_t left, top, width, height; /* left and top modulo 2^32 */
    uint32_t columns, rows;            /* with the border */
    uint32_t reciprocal;               /* of the cell, times 2^reciprocal_shift */
    int reciprocal_shift;
} crowd_area;

/* Bodies in grains, counted from the area's corner. */
typedef struct crowd_columns {
    int32_t *x, *y, *radius;
    uint32_t *cell;
} crowd_columns;

/* The residents sorted by cell, so the neighbours of a slot are runs of slots. The padding has
 * no radius, and INT32_MAX for a cell. A radius of over half a cell is negated, which keeps that
 * body out of the kernels' pairs. Neighbours that are small stay within 2^15 grains of each other.
 */
typedef struct crowd_slots {
    uint32_t count, columns;
    crowd_columns at;
    uint32_t *first;        /* by cell: its first slot */
    int32_t *sum_x, *sum_y; /* under 9 × 16 small neighbours each add under 2^23 */
    uint8_t *shares_centre;
} crowd_slots;

typedef struct crowd_kernel {
    const char *name;
    sr_cpu_level needs;
    /* Moves the bodies by their carry, and finds their grains and cells. */
    void (*locate)(const sr_crowd *crowd, const crowd_area *area, const crowd_columns *bodies);
    /* Adds the pairs of small bodies to the sums and `shares_centre`. */
    void (*sum)(const crowd_slots *slots);
    /* Moves the small bodies by their sums. */
    void (*move)(const crowd_slots *slots);
    /* Moves the bodies by the x and y of `steps`, and holds their next carry within its radius. */
    void (*finish)(const sr_crowd *crowd, const crowd_area *area, const crowd_columns *steps);
} crowd_kernel;

extern const crowd_kernel sr_crowd_scalar, sr_crowd_avx2, sr_crowd_avx512, sr_crowd_neon;

/* The kernels that this CPU can run: the fastest first, then down to the scalar one, then NULL. */
const crowd_kernel *const *sr_crowd_kernels(void);

bool sr_crowd_separate_with(const sr_crowd *crowd, sr_arena *scratch, const crowd_kernel *kernel);

/* floor(sqrt(n)) for n up to 2^30. Integers correct the float, so any compiler flags will do. */
static inline int32_t crowd_root(int32_t n) {
    int32_t root = (int32_t)sqrtf((float)n);
    root -= root * root > n;
    return root + ((root + 1) * (root + 1) <= n);
}

#endif
