#define SR_UNTRACED
#include <samerun/motion.h>

static sr_fx half_of(sr_fx x) {
    return sr_fx_mul(x, SR_FX_HALF);
}

/* How far a body at rest goes until it has gained `speed`: speed² / 2a. */
static sr_fx run_up(sr_fx speed, sr_fx acceleration) {
    return half_of(sr_fx_muldiv(speed, speed, acceleration));
}

sr_motion sr_motion_step(sr_motion motion, sr_fx acceleration, sr_fx dt) {
    sr_fx gain = sr_fx_mul(acceleration, dt);
    sr_fx mean_velocity = sr_fx_add(motion.velocity, half_of(gain));
    return (sr_motion){sr_fx_add(motion.position, sr_fx_mul(mean_velocity, dt)),
                       sr_fx_add(motion.velocity, gain)};
}

sr_motion sr_motion_step_clamped(sr_motion motion, sr_fx acceleration, sr_fx low, sr_fx high,
                                 sr_fx dt) {
    if (motion.velocity < low || motion.velocity > high) {
        motion.velocity = sr_fx_clamp(motion.velocity, low, high);
    }
    sr_motion unbounded = sr_motion_step(motion, acceleration, dt);
    sr_fx terminal = sr_fx_clamp(unbounded.velocity, low, high);
    if (terminal == unbounded.velocity) {
        return unbounded;
    }
    /* A whole step at the terminal speed, less what is lost while getting up to it. */
    sr_fx lost = run_up(sr_fx_sub(terminal, motion.velocity), acceleration);
    sr_fx distance = sr_fx_sub(sr_fx_mul(terminal, dt), lost);
    return (sr_motion){sr_fx_add(motion.position, distance), terminal};
}

sr_fx sr_motion_peak(sr_motion motion, sr_fx acceleration) {
    bool opposed = motion.velocity > 0 ? acceleration < 0 : acceleration > 0;
    return opposed ? sr_fx_sub(motion.position, run_up(motion.velocity, acceleration))
                   : motion.position;
}
