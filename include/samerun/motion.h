/* Motion along one axis that is exact for constant acceleration, so a body takes the same path at
 * any tick rate. `position += velocity × dt` does not: at 30 Hz it falls 7% too far in half a
 * second. Use one sr_motion for each axis.
 *
 * A step rounds a few times, each by at most half a last place. Negating every argument but `dt`
 * negates the result exactly. */
#ifndef SAMERUN_MOTION_H
#define SAMERUN_MOTION_H

#include <samerun/schema.h>

SR_BEGIN_DECLS

typedef struct sr_motion {
    sr_fx position, velocity;
} sr_motion;

SR_SCHEMA(sr_motion, (sr_fx, position), (sr_fx, velocity));

/* The motion `dt` seconds later. A step may be of any length, so this also looks ahead. */
SR_API sr_motion sr_motion_step(sr_motion motion, sr_fx acceleration, sr_fx dt);

/* The same with the velocity held within [low, high]: the body accelerates until the moment at
 * which it reaches a bound, and coasts for the rest of the step. A velocity that starts outside is
 * cut first. If the bounds cross, low wins. `dt` must not be negative. */
SR_API sr_motion sr_motion_step_clamped(sr_motion motion, sr_fx acceleration, sr_fx low, sr_fx high,
                                        sr_fx dt);

/* The position at which the body turns round: the top of a jump, the end of braking. If the
 * acceleration does not oppose the velocity, this is the present position. */
SR_API sr_fx sr_motion_peak(sr_motion motion, sr_fx acceleration);

SR_END_DECLS

#if SR_DEV && !defined(SR_UNTRACED)
#include <samerun/detail/trace.h>

// clang-format off
SR_TRACED(sr_motion, sr_motion_step, (sr_motion m, sr_fx a, sr_fx dt), (m, a, dt))
SR_TRACED(sr_motion, sr_motion_step_clamped,
          (sr_motion m, sr_fx a, sr_fx low, sr_fx high, sr_fx dt), (m, a, low, high, dt))
SR_TRACED(sr_fx, sr_motion_peak, (sr_motion m, sr_fx a), (m, a))
// clang-format on

#define sr_motion_step(...) sr_motion_step_traced(SR_HERE, __VA_ARGS__)
#define sr_motion_step_clamped(...) sr_motion_step_clamped_traced(SR_HERE, __VA_ARGS__)
#define sr_motion_peak(...) sr_motion_peak_traced(SR_HERE, __VA_ARGS__)
#endif

#endif
