/* In the cruise the ball no longer flies: it hangs in the view while the scenery scrolls. Scenery
 * that began at its idle speed would look like a wall, so it takes over the speed of the flight
 * and eases down from there. */
#include "lob.h"

#define IDLE_SPEED SR_FX(280)
#define MAX_SPEED SR_FX(1800) /* any faster and the scenery strobes */
#define EASE_SECONDS SR_FX(3)

#define WEAVE_HEIGHT SR_FX(26) /* much more looks like a ball that still flies by itself */
#define WEAVE_RADIANS_A_SECOND SR_FX(2.4)
#define WEAVE_FADE_IN_SECONDS SR_FX(0.5)

sr_fx lob_scroll_speed(sr_fx flight_speed, sr_fx seconds) {
    sr_fx first_speed = sr_fx_clamp(flight_speed, 0, MAX_SPEED);
    return sr_fx_lerp(first_speed, IDLE_SPEED, sr_fx_smoothstep(0, EASE_SECONDS, seconds));
}

sr_fx lob_weave(sr_fx seconds) {
    sr_fx height = sr_fx_mul(WEAVE_HEIGHT, sr_fx_smoothstep(0, WEAVE_FADE_IN_SECONDS, seconds));
    return sr_fx_mul(height, sr_fx_sin(sr_fx_mul(WEAVE_RADIANS_A_SECOND, seconds)));
}
