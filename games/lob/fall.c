/* Flights that must end at a set point. After a hit the ball keeps most of its speed, and the time
 * and the vertical speed give way instead: a ball that lost half would seem to have met a wall. */
#include "lob.h"

#define KEPT_SHARE SR_FX(0.75)
#define LEAST_KEPT_SPEED SR_FX(200)
#define MOST_KEPT_SPEED SR_FX(1400)

enum {
    LEAST_FALL_TICKS = LOB_RATE / 2,
    MOST_FALL_TICKS = LOB_RATE * 2
};

lob_arc lob_arc_to(sr_vec from, sr_vec to, int32_t ticks) {
    sr_fx seconds = SR_FX_RATIO(ticks, LOB_RATE);
    sr_motion dropped = sr_motion_step((sr_motion){from.y, 0}, LOB_GRAVITY, seconds);
    sr_vec way = sr_vec_sub(to, sr_vec_make(from.x, dropped.position));
    return (lob_arc){{sr_fx_div(way.x, seconds), sr_fx_div(way.y, seconds)}, ticks};
}

sr_fx lob_speed_after_hit(sr_fx speed) {
    return sr_fx_clamp(sr_fx_mul(speed, KEPT_SHARE), LEAST_KEPT_SPEED, MOST_KEPT_SPEED);
}

/* A point behind the ball gives a backward fall, and one right under it a straight drop. */
lob_arc lob_plan_fall(sr_vec from, sr_fx speed, sr_vec to) {
    sr_fx distance = sr_fx_abs(sr_fx_sub(to.x, from.x));
    sr_fx ticks = sr_fx_muldiv(distance, SR_FX(LOB_RATE), lob_speed_after_hit(speed));
    ticks = sr_fx_clamp(ticks, SR_FX(LEAST_FALL_TICKS), SR_FX(MOST_FALL_TICKS));
    return lob_arc_to(from, to, sr_fx_to_int(ticks));
}
