#include "loops.h"

#include <math.h>

sr_fx fx_a[ARGUMENTS], fx_b[ARGUMENTS];
double double_a[ARGUMENTS], double_b[ARGUMENTS];

static volatile sr_fx fx_results[ARGUMENTS];
static volatile double double_results[ARGUMENTS];
static sr_rng stream;

#define FIXED(name, expression) TIMED_LOOP(fixed_##name, sr_fx, fx_a, fx_b, fx_results, expression)
#define BOTH(name, fixed, floating)                                                                \
    FIXED(name, fixed)                                                                             \
    TIMED_LOOP(floating_##name, double, double_a, double_b, double_results, floating)

static sr_fx sum_of(sr_vec v) {
    return v.x + v.y;
}

BOTH(mul, sr_fx_mul(a, b), (a * b))
BOTH(div, sr_fx_div(a, b), a / b)
BOTH(sqrt, sr_fx_sqrt(a), sqrt(a))
BOTH(sin, sr_fx_sin(a), sin(a))
BOTH(cos, sr_fx_cos(a), cos(a))
BOTH(atan2, sr_fx_atan2(a, b), atan2(a, b))
BOTH(exp, sr_fx_exp(a), exp(a))
BOTH(log, sr_fx_log(a), log(a))
BOTH(sincos, sum_of(sr_vec_from_angle(a)), sin(a) + cos(a))
BOTH(tan, sr_fx_tan(a), tan(a))
BOTH(asin, sr_fx_asin(a), asin(a))
BOTH(acos, sr_fx_acos(a), acos(a))
BOTH(pow, sr_fx_pow(a, b), pow(a, b))
BOTH(hypot, sr_fx_hypot(a, b), hypot(a, b))
BOTH(muldiv, sr_fx_muldiv(a, a, b), (a * a / b))
BOTH(lerp, sr_fx_lerp(a, -a, b), a + (-a - a) * b)
BOTH(dot, sr_vec_dot(sr_vec_make(a, b), sr_vec_make(b, b)), (a * b + b * b))
BOTH(normalize, sum_of(sr_vec_normalize(sr_vec_make(a, b))), (a + b) / sqrt(a * a + b * b))
FIXED(draw, (sr_fx)sr_rng_next(&stream))

#define LOOPS(name) fixed_##name, floating_##name
#define TURN 6.283185307179586

static const workload workloads[] = {
    {"mul", LOOPS(mul), -100, 100, -100, 100, false, 3.5},
    {"div", LOOPS(div), -1000, 1000, 0.1, 100, true, 2.5},
    {"sqrt", LOOPS(sqrt), 0, 30000, 0, 0, false, 1.5},
    {"sin", LOOPS(sin), -TURN, TURN, 0, 0, false, 0.27},
    {"cos", LOOPS(cos), -TURN, TURN, 0, 0, false, 0.27},
    {"atan2", LOOPS(atan2), -100, 100, -100, 100, false, 0.7},
    {"exp", LOOPS(exp), -10, 10, 0, 0, false, 1.1},
    {"log", LOOPS(log), 0.001, 30000, 0, 0, false, 1.4},
    {"sincos", LOOPS(sincos), -TURN, TURN, 0, 0, false, 0},
    {"tan", LOOPS(tan), -TURN, TURN, 0, 0, false, 0},
    {"asin", LOOPS(asin), -1, 1, 0, 0, false, 0},
    {"acos", LOOPS(acos), -1, 1, 0, 0, false, 0},
    {"pow", LOOPS(pow), 0.1, 10, -4, 4, false, 0},
    {"hypot", LOOPS(hypot), -1000, 1000, -1000, 1000, false, 0},
    {"muldiv", LOOPS(muldiv), -1000, 1000, 0.1, 100, true, 0},
    {"lerp", LOOPS(lerp), -1000, 1000, 0, 1, false, 0},
    {"dot", LOOPS(dot), -1000, 1000, -1000, 1000, false, 0},
    {"normalize", LOOPS(normalize), -1000, 1000, -1000, 1000, false, 0},
    {"huge sin", LOOPS(sin), -2e9, 2e9, 0, 0, false, 0},
    {"huge exp", LOOPS(exp), 14, 21, 0, 0, false, 0},
    {"draw", fixed_draw, NULL, 0, 0, 0, 0, false, 0}};

const workload *prepare_workload(int index) {
    if (index >= (int)(sizeof workloads / sizeof *workloads)) {
        return NULL;
    }
    const workload *work = &workloads[index];
    sr_rng rng = sr_rng_stream(1, work->name);
    for (int i = 0; i < ARGUMENTS; i++) {
        fx_a[i] =
            sr_rng_fx_range(&rng, sr_fx_from_double(work->a_low), sr_fx_from_double(work->a_high));
        fx_b[i] =
            sr_rng_fx_range(&rng, sr_fx_from_double(work->b_low), sr_fx_from_double(work->b_high));
        if (work->b_has_either_sign && sr_rng_chance(&rng, SR_FX_HALF)) {
            fx_b[i] = -fx_b[i];
        }
        double_a[i] = sr_fx_to_double(fx_a[i]);
        double_b[i] = sr_fx_to_double(fx_b[i]);
    }
    return work;
}
