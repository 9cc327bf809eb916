/* The functions of fx.h and vec.h as their documentation defines them, in MPFR. */
#include "reference.h"

/* Rounds any result that is not within 2^-54 places of a tie, and is much quicker. */
enum {
    QUICK_PRECISION = 192,
    MAX_RESULTS = 2
};

#define EXACT(name) static int exact_##name(mpfr_t *r, mpfr_t *x)

#define UNARY(name, operation)                                                                     \
    EXACT(name) {                                                                                  \
        operation(r[0], x[0], NEAREST);                                                            \
        return 1;                                                                                  \
    }

#define BINARY(name, operation)                                                                    \
    EXACT(name) {                                                                                  \
        operation(r[0], x[0], x[1], NEAREST);                                                      \
        return 1;                                                                                  \
    }

/* MPFR's infinities saturate and its NaNs become 0, which is how fx.h defines most such cases. */
UNARY(neg, mpfr_neg)
UNARY(abs, mpfr_abs)
UNARY(floor, mpfr_rint_floor)
UNARY(ceil, mpfr_rint_ceil)
UNARY(round, mpfr_rint_round)
UNARY(sqrt, mpfr_sqrt)
UNARY(sin, mpfr_sin)
UNARY(cos, mpfr_cos)
UNARY(tan, mpfr_tan)
BINARY(add, mpfr_add)
BINARY(sub, mpfr_sub)
BINARY(mul, mpfr_mul)
BINARY(div, mpfr_div)
BINARY(hypot, mpfr_hypot)
BINARY(atan2, mpfr_atan2)
BINARY(pow, mpfr_pow)
UNARY(exp, mpfr_exp)

/* A rounding that is part of a definition. Unlike a result, it does not saturate. */
static void round_in_place(mpfr_t x) {
    mpfr_mul_2ui(x, x, 32, NEAREST);
    mpfr_roundeven(x, x);
    mpfr_div_2ui(x, x, 32, NEAREST);
}

static void clamp_in_place(mpfr_t x, long low, long high) {
    if (mpfr_cmp_si(x, low) < 0) {
        mpfr_set_si(x, low, NEAREST);
    } else if (mpfr_cmp_si(x, high) > 0) {
        mpfr_set_si(x, high, NEAREST);
    }
}

static void raise_to_zero(mpfr_t x) {
    if (mpfr_sgn(x) < 0) {
        mpfr_set_zero(x, 1);
    }
}

static void set_lerp(mpfr_t result, mpfr_t a, mpfr_t b, mpfr_t t) {
    mpfr_sub(result, b, a, NEAREST);
    mpfr_fma(result, result, t, a, NEAREST);
}

EXACT(from_int) {
    mpfr_mul_2ui(r[0], x[0], 32, NEAREST);
    return 1;
}

EXACT(to_int) {
    mpfr_floor(r[0], x[0]);
    mpfr_div_2ui(r[0], r[0], 32, NEAREST);
    return 1;
}

EXACT(muldiv) {
    mpfr_mul(r[0], x[0], x[1], NEAREST);
    mpfr_div(r[0], r[0], x[2], NEAREST);
    return 1;
}

EXACT(mod) {
    mpfr_div(r[0], x[0], x[1], NEAREST);
    mpfr_floor(r[0], r[0]);
    mpfr_mul(r[0], r[0], x[1], NEAREST);
    mpfr_sub(r[0], x[0], r[0], NEAREST);
    return 1;
}

EXACT(lerp) {
    set_lerp(r[0], x[0], x[1], x[2]);
    return 1;
}

EXACT(smoothstep) {
    mpfr_ptr t = r[1];
    mpfr_sub(t, x[2], x[0], NEAREST);
    mpfr_sub(r[0], x[1], x[0], NEAREST);
    mpfr_div(t, t, r[0], NEAREST);
    if (mpfr_nan_p(t)) {
        mpfr_set_ui(t, 1, NEAREST);
    }
    clamp_in_place(t, 0, 1);
    round_in_place(t);
    mpfr_mul_si(r[0], t, -2, NEAREST);
    mpfr_add_ui(r[0], r[0], 3, NEAREST);
    mpfr_sqr(t, t, NEAREST);
    mpfr_mul(r[0], r[0], t, NEAREST);
    return 1;
}

EXACT(sincos) {
    mpfr_sin_cos(r[0], r[1], x[0], NEAREST);
    return 2;
}

EXACT(asin) {
    clamp_in_place(x[0], -1, 1);
    mpfr_asin(r[0], x[0], NEAREST);
    return 1;
}

EXACT(acos) {
    clamp_in_place(x[0], -1, 1);
    mpfr_acos(r[0], x[0], NEAREST);
    return 1;
}

EXACT(log) {
    raise_to_zero(x[0]);
    mpfr_log(r[0], x[0], NEAREST);
    return 1;
}

EXACT(vec_add) {
    mpfr_add(r[0], x[0], x[2], NEAREST);
    mpfr_add(r[1], x[1], x[3], NEAREST);
    return 2;
}

EXACT(vec_sub) {
    mpfr_sub(r[0], x[0], x[2], NEAREST);
    mpfr_sub(r[1], x[1], x[3], NEAREST);
    return 2;
}

EXACT(vec_neg) {
    return exact_neg(r, x) + exact_neg(r + 1, x + 1);
}

EXACT(scale) {
    mpfr_mul(r[0], x[0], x[2], NEAREST);
    mpfr_mul(r[1], x[1], x[2], NEAREST);
    return 2;
}

EXACT(vec_lerp) {
    set_lerp(r[0], x[0], x[2], x[4]);
    set_lerp(r[1], x[1], x[3], x[4]);
    return 2;
}

EXACT(dot) {
    mpfr_fmma(r[0], x[0], x[2], x[1], x[3], NEAREST);
    return 1;
}

EXACT(cross) {
    mpfr_fmms(r[0], x[0], x[3], x[1], x[2], NEAREST);
    return 1;
}

EXACT(distance) {
    exact_vec_sub(r, x);
    return exact_hypot(r, r);
}

EXACT(normalize) {
    exact_hypot(r + 1, x);
    mpfr_div(r[0], x[0], r[1], NEAREST);
    mpfr_div(r[1], x[1], r[1], NEAREST);
    return 2;
}

EXACT(limit) {
    mpfr_ptr length = x[3];
    mpfr_hypot(length, x[0], x[1], NEAREST);
    round_in_place(length);
    raise_to_zero(x[2]);
    mpfr_min(x[2], x[2], length, NEAREST);
    exact_scale(r, x);
    mpfr_div(r[0], r[0], length, NEAREST);
    mpfr_div(r[1], r[1], length, NEAREST);
    return 2;
}

EXACT(from_angle) {
    mpfr_sin_cos(r[1], r[0], x[0], NEAREST);
    return 2;
}

EXACT(angle) {
    mpfr_atan2(r[0], x[1], x[0], NEAREST);
    return 1;
}

EXACT(rotate_by) {
    mpfr_fmms(r[0], x[0], x[2], x[1], x[3], NEAREST);
    mpfr_fmma(r[1], x[0], x[3], x[1], x[2], NEAREST);
    return 2;
}

EXACT(rotate) {
    exact_from_angle(r, x + 2);
    for (int i = 0; i < 2; i++) {
        round_in_place(r[i]);
        mpfr_set(x[2 + i], r[i], NEAREST);
    }
    return exact_rotate_by(r, x);
}

const reference real_references[] = {{"sr_fx_from_int", "u", exact_from_int, false, NULL},
                                     {"sr_fx_to_int", "m", exact_to_int, false, NULL},
                                     {"sr_fx_add", "mm", exact_add, false, NULL},
                                     {"sr_fx_sub", "mm", exact_sub, false, NULL},
                                     {"sr_fx_neg", "m", exact_neg, false, NULL},
                                     {"sr_fx_abs", "m", exact_abs, false, NULL},
                                     {"sr_fx_mul", "mm", exact_mul, true, NULL},
                                     {"sr_fx_div", "ms", exact_div, true, NULL},
                                     {"sr_fx_muldiv", "mmm", exact_muldiv, true, NULL},
                                     {"sr_fx_mod", "ms", exact_mod, false, NULL},
                                     {"sr_fx_floor", "m", exact_floor, false, NULL},
                                     {"sr_fx_ceil", "m", exact_ceil, false, NULL},
                                     {"sr_fx_round", "m", exact_round, false, NULL},
                                     {"sr_fx_lerp", "mmu", exact_lerp, true, NULL},
                                     {"sr_fx_smoothstep", "mms", exact_smoothstep, false, NULL},
                                     {"sr_fx_sqrt", "p", exact_sqrt, true, NULL},
                                     {"sr_fx_hypot", "mm", exact_hypot, true, NULL},
                                     {"sr_fx_sin", "a", exact_sin, true, NULL},
                                     {"sr_fx_cos", "a", exact_cos, true, NULL},
                                     {"sr_fx_tan", "a", exact_tan, true, NULL},
                                     {"sr_fx_sincos", "a", exact_sincos, true, NULL},
                                     {"sr_fx_asin", "u", exact_asin, true, NULL},
                                     {"sr_fx_acos", "u", exact_acos, true, NULL},
                                     {"sr_fx_atan2", "mm", exact_atan2, true, NULL},
                                     {"sr_fx_exp", "s", exact_exp, true, NULL},
                                     {"sr_fx_log", "p", exact_log, true, NULL},
                                     {"sr_fx_pow", "be", exact_pow, true, NULL},
                                     {"sr_vec_add", "mmmm", exact_vec_add, false, NULL},
                                     {"sr_vec_sub", "mmmm", exact_vec_sub, false, NULL},
                                     {"sr_vec_neg", "mm", exact_vec_neg, false, NULL},
                                     {"sr_vec_scale", "mms", exact_scale, false, NULL},
                                     {"sr_vec_lerp", "mmmmu", exact_vec_lerp, false, NULL},
                                     {"sr_vec_dot", "mmmm", exact_dot, true, NULL},
                                     {"sr_vec_cross", "mmmm", exact_cross, true, NULL},
                                     {"sr_vec_length", "mm", exact_hypot, false, NULL},
                                     {"sr_vec_distance", "mmmm", exact_distance, false, NULL},
                                     {"sr_vec_normalize", "mm", exact_normalize, true, NULL},
                                     {"sr_vec_limit", "mmm", exact_limit, false, NULL},
                                     {"sr_vec_from_angle", "s", exact_from_angle, false, NULL},
                                     {"sr_vec_angle", "mm", exact_angle, false, NULL},
                                     {"sr_vec_rotate_by", "mmuu", exact_rotate_by, false, NULL},
                                     {"sr_vec_rotate", "mms", exact_rotate, false, NULL},
                                     {NULL, NULL, NULL, false, NULL}};

sr_fx round_to_fx(const mpfr_t x) {
    MPFR_DECL_INIT(places, FULL_PRECISION);
    mpfr_mul_2ui(places, x, 32, NEAREST);
    intmax_t rounded = mpfr_get_sj(places, NEAREST); /* saturates, and gives 0 for a NaN */
    return rounded == INT64_MIN ? SR_FX_MIN : rounded;
}

/* The results last until the next call. */
static mpfr_t *evaluate(const reference *function, const values *in, mpfr_prec_t precision,
                        int *count) {
    static mpfr_t numbers[MAX_RESULTS + MAX_NUMBERS];
    static bool is_ready;
    for (int i = 0; i < MAX_RESULTS + MAX_NUMBERS; i++) {
        if (!is_ready) {
            mpfr_init2(numbers[i], FULL_PRECISION);
        }
        mpfr_set_prec(numbers[i], precision);
    }
    is_ready = true;
    mpfr_t *x = numbers + MAX_RESULTS;
    for (int i = 0; i < in->count; i++) {
        mpfr_set_sj_2exp(x[i], in->n[i], -32, NEAREST);
    }
    *count = function->exact(numbers, x);
    return numbers;
}

void exact_places(const reference *function, const values *in, mpfr_t places) {
    int count;
    mpfr_mul_2ui(places, evaluate(function, in, mpfr_get_prec(places), &count)[0], 32, NEAREST);
}

static bool is_near_tie(const mpfr_t x) {
    MPFR_DECL_INIT(rest, QUICK_PRECISION);
    mpfr_mul_2ui(rest, x, 32, NEAREST);
    mpfr_frac(rest, rest, NEAREST);
    double fraction = mpfr_get_d(rest, NEAREST);
    return fraction == 0.5 || fraction == -0.5;
}

void expect(const reference *function, const values *in, values *out) {
    if (function->expect) {
        function->expect(in, out);
        return;
    }
    int count;
    mpfr_t *result = evaluate(function, in, QUICK_PRECISION, &count);
    if (is_near_tie(result[0]) || is_near_tie(result[count - 1])) {
        result = evaluate(function, in, FULL_PRECISION, &count);
    }
    for (int i = 0; i < count; i++) {
        put(out, round_to_fx(result[i]));
    }
}

const reference *find_reference(const char *name) {
    const reference *lists[] = {real_references, other_references};
    for (int i = 0; i < 2; i++) {
        for (const reference *function = lists[i]; function->name; function++) {
            if (strcmp(function->name, name) == 0) {
                return function;
            }
        }
    }
    return NULL;
}
