/* Every public function of fx.h, vec.h and rng.h behind one signature, so that tests can call them
 * by name. Plain C11. vectors.txt says how arguments and results are laid out. */
#ifndef TESTS_MATH_FUNCTIONS_H
#define TESTS_MATH_FUNCTIONS_H

#include "values.h"

#define NUMBER(i) in->n[i]
#define VECTOR(i) sr_vec_make(in->n[i], in->n[(i) + 1])
#define STREAM ((sr_rng){(uint64_t)in->n[0], (uint64_t)in->n[1]})

/* X(name, how to put its result, its arguments). */
#define PLAIN_FUNCTIONS(X)                                                                         \
    X(sr_fx_from_int, put, NUMBER(0))                                                              \
    X(sr_fx_to_int, put, NUMBER(0))                                                                \
    X(sr_fx_from_double, put, double_of(NUMBER(0)))                                                \
    X(sr_fx_to_double, put_double, NUMBER(0))                                                      \
    X(sr_fx_add, put, NUMBER(0), NUMBER(1))                                                        \
    X(sr_fx_sub, put, NUMBER(0), NUMBER(1))                                                        \
    X(sr_fx_neg, put, NUMBER(0))                                                                   \
    X(sr_fx_abs, put, NUMBER(0))                                                                   \
    X(sr_fx_mul, put, NUMBER(0), NUMBER(1))                                                        \
    X(sr_fx_div, put, NUMBER(0), NUMBER(1))                                                        \
    X(sr_fx_muldiv, put, NUMBER(0), NUMBER(1), NUMBER(2))                                          \
    X(sr_fx_mod, put, NUMBER(0), NUMBER(1))                                                        \
    X(sr_fx_floor, put, NUMBER(0))                                                                 \
    X(sr_fx_ceil, put, NUMBER(0))                                                                  \
    X(sr_fx_round, put, NUMBER(0))                                                                 \
    X(sr_fx_min, put, NUMBER(0), NUMBER(1))                                                        \
    X(sr_fx_max, put, NUMBER(0), NUMBER(1))                                                        \
    X(sr_fx_clamp, put, NUMBER(0), NUMBER(1), NUMBER(2))                                           \
    X(sr_fx_lerp, put, NUMBER(0), NUMBER(1), NUMBER(2))                                            \
    X(sr_fx_smoothstep, put, NUMBER(0), NUMBER(1), NUMBER(2))                                      \
    X(sr_fx_sqrt, put, NUMBER(0))                                                                  \
    X(sr_fx_hypot, put, NUMBER(0), NUMBER(1))                                                      \
    X(sr_fx_sin, put, NUMBER(0))                                                                   \
    X(sr_fx_cos, put, NUMBER(0))                                                                   \
    X(sr_fx_tan, put, NUMBER(0))                                                                   \
    X(sr_fx_asin, put, NUMBER(0))                                                                  \
    X(sr_fx_acos, put, NUMBER(0))                                                                  \
    X(sr_fx_atan2, put, NUMBER(0), NUMBER(1))                                                      \
    X(sr_fx_exp, put, NUMBER(0))                                                                   \
    X(sr_fx_log, put, NUMBER(0))                                                                   \
    X(sr_fx_pow, put, NUMBER(0), NUMBER(1))                                                        \
    X(sr_vec_add, put_vec, VECTOR(0), VECTOR(2))                                                   \
    X(sr_vec_sub, put_vec, VECTOR(0), VECTOR(2))                                                   \
    X(sr_vec_neg, put_vec, VECTOR(0))                                                              \
    X(sr_vec_scale, put_vec, VECTOR(0), NUMBER(2))                                                 \
    X(sr_vec_perp, put_vec, VECTOR(0))                                                             \
    X(sr_vec_lerp, put_vec, VECTOR(0), VECTOR(2), NUMBER(4))                                       \
    X(sr_vec_dot, put, VECTOR(0), VECTOR(2))                                                       \
    X(sr_vec_cross, put, VECTOR(0), VECTOR(2))                                                     \
    X(sr_vec_length, put, VECTOR(0))                                                               \
    X(sr_vec_distance, put, VECTOR(0), VECTOR(2))                                                  \
    X(sr_vec_normalize, put_vec, VECTOR(0))                                                        \
    X(sr_vec_limit, put_vec, VECTOR(0), NUMBER(2))                                                 \
    X(sr_vec_from_angle, put_vec, NUMBER(0))                                                       \
    X(sr_vec_angle, put, VECTOR(0))                                                                \
    X(sr_vec_rotate_by, put_vec, VECTOR(0), VECTOR(2))                                             \
    X(sr_vec_rotate, put_vec, VECTOR(0), NUMBER(2))                                                \
    X(sr_rng_stream, put_key, (uint64_t)NUMBER(0), in->text)                                       \
    X(sr_rng_keyed, put_key, &STREAM, (uint64_t)NUMBER(2))                                         \
    X(sr_rng_keyed_xy, put_key, &STREAM, NUMBER(2), NUMBER(3))                                     \
    X(sr_rng_seed_from_text, put_bits, in->text)                                                   \
    X(sr_rng_seed_from_date, put_bits, (uint32_t)NUMBER(0), (uint32_t)NUMBER(1),                   \
      (uint32_t)NUMBER(2))                                                                         \
    X(sr_rng_seed_from_time, put_bits, NUMBER(0))

/* The same for functions that draw from `rng`. */
#define DRAWING_FUNCTIONS(X)                                                                       \
    X(sr_rng_next, put_bits, &rng)                                                                 \
    X(sr_rng_below, put, &rng, (uint32_t)NUMBER(2))                                                \
    X(sr_rng_range, put, &rng, (int32_t)NUMBER(2), (int32_t)NUMBER(3))                             \
    X(sr_rng_range64, put, &rng, NUMBER(2), NUMBER(3))                                             \
    X(sr_rng_fx, put, &rng)                                                                        \
    X(sr_rng_fx_range, put, &rng, NUMBER(2), NUMBER(3))                                            \
    X(sr_rng_chance, put, &rng, NUMBER(2))                                                         \
    X(sr_rng_unit_vec, put_vec, &rng)                                                              \
    X(sr_rng_in_circle, put_vec, &rng, NUMBER(2))                                                  \
    X(sr_rng_pick, put_bits, &rng,                                                                 \
      ((uint32_t[]){(uint32_t)NUMBER(2), (uint32_t)NUMBER(3), (uint32_t)NUMBER(4)}), 3)

#define DEFINE_PLAIN(name, put_result, ...)                                                        \
    static void call_##name(const values *in, values *out) {                                       \
        put_result(out, name(__VA_ARGS__));                                                        \
    }

#define DEFINE_DRAWING(name, put_result, ...)                                                      \
    static void call_##name(const values *in, values *out) {                                       \
        sr_rng rng = STREAM;                                                                       \
        put_result(out, name(__VA_ARGS__));                                                        \
        put_bits(out, rng.draws);                                                                  \
    }

PLAIN_FUNCTIONS(DEFINE_PLAIN)
DRAWING_FUNCTIONS(DEFINE_DRAWING)

static void call_sincos(const values *in, values *out) {
    sr_fx_sincos(NUMBER(0), &out->n[0], &out->n[1]);
    out->count = 2;
}

static void call_parse(const values *in, values *out) {
    sr_fx x = 0;
    put(out, sr_fx_parse(in->text, &x));
    put(out, x);
}

static void call_format(const values *in, values *out) {
    sr_fx_format(NUMBER(0), out->text);
    out->has_text = true;
}

static void call_shuffle(const values *in, values *out) {
    sr_rng rng = STREAM;
    for (int i = 0; i < SHUFFLED_ITEMS; i++) {
        put(out, i);
    }
    sr_rng_shuffle(&rng, out->n, SHUFFLED_ITEMS, sizeof out->n[0]);
    put_bits(out, rng.draws);
}

#define LIST_FUNCTION(name, ...) {#name, call_##name},

/* Ends with a NULL name. */
// clang-format off
static const function functions[] = {
    PLAIN_FUNCTIONS(LIST_FUNCTION)
    DRAWING_FUNCTIONS(LIST_FUNCTION)
    {"sr_fx_sincos", call_sincos},
    {"sr_fx_parse", call_parse},
    {"sr_fx_format", call_format},
    {"sr_rng_shuffle", call_shuffle},
    {NULL, NULL}};
// clang-format on

#endif
