/* Vectors from angles. They have a file of their own so that the rest of vec.h and rng.h can be
 * linked without the sine table. */
#include "wide.h"

#include <samerun/rng.h>

sr_vec sr_vec_from_angle(sr_fx angle) {
    sr_vec direction;
    sr_fx_sincos(angle, &direction.y, &direction.x);
    return direction;
}

sr_vec sr_vec_rotate(sr_vec v, sr_fx angle) {
    return sr_vec_rotate_by(v, sr_vec_from_angle(angle));
}

sr_vec sr_rng_unit_vec(sr_rng *rng) {
    return sr_vec_from_angle(sr_fx_mul(sr_rng_fx(rng), SR_FX_TAU));
}

sr_vec sr_rng_in_circle(sr_rng *rng, sr_fx radius) {
    sr_vec direction = sr_rng_unit_vec(rng);
    return sr_vec_scale(direction, sr_fx_mul(radius, sr_fx_sqrt(sr_rng_fx(rng))));
}
