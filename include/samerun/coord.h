/* Narrow coordinates, for things that come in thousands. Keep them in columns of your own state:
 *
 *     SR_STRUCT(swarm, (u32, count), (sr_coord, x, 9000, count), (sr_coord, y, 9000, count),
 *               (sr_coord, radius, 9000, count));
 */
#ifndef SAMERUN_COORD_H
#define SAMERUN_COORD_H

#include <samerun/schema.h>

SR_BEGIN_DECLS

/* Q20.12: the units of sr_fx, times 4096. Keep positions within ±500,000 units. */
SR_SCALAR_(sr_coord, int32_t, SR_TYPE_I32);
typedef int32_t sr_coord;

#define SR_COORD_ONE 4096
#define SR_FX_PER_COORD (SR_FX_ONE / SR_COORD_ONE)

/* A literal, as sr_coord_from_fx(SR_FX(x)) gives it. Valid in a static initialiser. */
#define SR_COORD(x)                                                                                \
    ((sr_coord)((SR_FX(x) + (SR_FX(x) < 0 ? -1 : 1) * SR_FX_PER_COORD / 2) / SR_FX_PER_COORD))

/* The nearest coordinate, halves away from zero, saturated to ±INT32_MAX. */
static inline sr_coord sr_coord_from_fx(sr_fx x) {
    const sr_fx most = (sr_fx)INT32_MAX * SR_FX_PER_COORD;
    sr_fx held = x > most ? most : (x < -most ? -most : x);
    sr_fx half = held < 0 ? -SR_FX_PER_COORD / 2 : SR_FX_PER_COORD / 2;
    return (sr_coord)((held + half) / SR_FX_PER_COORD);
}

/* The same number, and the same point, exactly. */
static inline sr_fx sr_coord_to_fx(sr_coord x) {
    return (sr_fx)x * SR_FX_PER_COORD;
}

static inline sr_vec sr_coord_to_vec(sr_coord x, sr_coord y) {
    return sr_vec_make(sr_coord_to_fx(x), sr_coord_to_fx(y));
}

SR_END_DECLS

#endif
