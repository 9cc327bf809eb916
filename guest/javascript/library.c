#ifdef __wasm__

#include "library.h"

#include <samerun/samerun.h>

#include <stdlib.h>

#define MAX_ARGUMENTS 4

static int64_t get_big(JSContext *context, JSValueConst value) {
    int64_t big = 0;
    JS_ToInt64Ext(context, &big, value);
    return big;
}

static double get_real(JSContext *context, JSValueConst value) {
    double real = 0;
    JS_ToFloat64(context, &real, value);
    return real;
}

#define BIG(i) get_big(context, argv[i])
#define U64(i) ((uint64_t)BIG(i))
#define I32(i) ((int32_t)BIG(i))
#define U32(i) ((uint32_t)BIG(i))
#define REAL(i) get_real(context, argv[i])
#define AT(i) ((void *)(uintptr_t)U32(i))
#define VEC(i) (*(sr_vec *)AT(i))
#define RNG(i) (*(sr_rng *)AT(i))

#define TO_BIG(call) JS_NewBigInt64(context, (int64_t)(call))
#define TO_INT(call) JS_NewInt32(context, (int32_t)(intptr_t)(call))
#define TO_NOTHING(call) ((void)(call), JS_UNDEFINED)

#define FX1(X, name) X(sr_fx_##name, TO_BIG(sr_fx_##name(BIG(0))))
#define FX2(X, name) X(sr_fx_##name, TO_BIG(sr_fx_##name(BIG(0), BIG(1))))
#define FX3(X, name) X(sr_fx_##name, TO_BIG(sr_fx_##name(BIG(0), BIG(1), BIG(2))))

/* clang-format off */
#define FUNCTIONS(X)                                                                               \
    FX1(X, abs) FX1(X, acos) FX1(X, asin) FX1(X, ceil) FX1(X, cos) FX1(X, exp) FX1(X, floor)       \
    FX1(X, from_int) FX1(X, log) FX1(X, neg) FX1(X, round) FX1(X, sin) FX1(X, sqrt) FX1(X, tan)    \
    FX2(X, add) FX2(X, atan2) FX2(X, div) FX2(X, hypot) FX2(X, max) FX2(X, min) FX2(X, mod)        \
    FX2(X, mul) FX2(X, pow) FX2(X, sub)                                                            \
    FX3(X, clamp) FX3(X, lerp) FX3(X, muldiv) FX3(X, smoothstep)                                   \
    X(view, JS_NewArrayBuffer(context, AT(0), U32(1), NULL, NULL, false))                          \
    X(malloc, TO_INT(malloc(U32(0))))                                                              \
    X(free, TO_NOTHING(free(AT(0))))                                                               \
    X(sr_fx_from_double, TO_BIG(sr_fx_from_double(REAL(0))))                                       \
    X(sr_fx_to_double, JS_NewFloat64(context, sr_fx_to_double(BIG(0))))                            \
    X(sr_fx_to_int, TO_INT(sr_fx_to_int(BIG(0))))                                                  \
    X(sr_fx_parse, TO_INT(sr_fx_parse(AT(0), AT(1))))                                              \
    X(sr_fx_format, TO_INT(sr_fx_format(BIG(0), AT(1))))                                           \
    X(sr_fx_sincos, TO_NOTHING(sr_fx_sincos(BIG(0), AT(1), AT(2))))                                \
    X(sr_param_parse_value, TO_INT(sr_param_parse_value(AT(0), (sr_param_kind)U32(1), AT(2))))     \
    X(sr_vec_dot, TO_BIG(sr_vec_dot(VEC(0), VEC(1))))                                              \
    X(sr_vec_cross, TO_BIG(sr_vec_cross(VEC(0), VEC(1))))                                          \
    X(sr_vec_normalize, TO_NOTHING(VEC(0) = sr_vec_normalize(VEC(1))))                             \
    X(sr_vec_limit, TO_NOTHING(VEC(0) = sr_vec_limit(VEC(1), BIG(2))))                             \
    X(sr_vec_rotate_by, TO_NOTHING(VEC(0) = sr_vec_rotate_by(VEC(1), VEC(2))))                     \
    X(sr_rng_stream, TO_NOTHING(RNG(0) = sr_rng_stream(U64(1), AT(2))))                            \
    X(sr_rng_keyed, TO_NOTHING(RNG(0) = sr_rng_keyed(AT(1), U64(2))))                              \
    X(sr_rng_keyed_xy, TO_NOTHING(RNG(0) = sr_rng_keyed_xy(AT(1), BIG(2), BIG(3))))                \
    X(sr_rng_next, TO_BIG(sr_rng_next(AT(0))))                                                     \
    X(sr_rng_fx, TO_BIG(sr_rng_fx(AT(0))))                                                         \
    X(sr_rng_below, TO_INT(sr_rng_below(AT(0), U32(1))))                                           \
    X(sr_rng_range, TO_INT(sr_rng_range(AT(0), I32(1), I32(2))))                                   \
    X(sr_rng_range64, TO_BIG(sr_rng_range64(AT(0), BIG(1), BIG(2))))                               \
    X(sr_rng_fx_range, TO_BIG(sr_rng_fx_range(AT(0), BIG(1), BIG(2))))                             \
    X(sr_rng_chance, TO_INT(sr_rng_chance(AT(0), BIG(1))))                                         \
    X(sr_rng_pick, TO_INT(sr_rng_pick(AT(0), AT(1), U32(2))))                                      \
    X(sr_rng_unit_vec, TO_NOTHING(VEC(0) = sr_rng_unit_vec(AT(1))))                                \
    X(sr_rng_in_circle, TO_NOTHING(VEC(0) = sr_rng_in_circle(AT(1), BIG(2))))                      \
    X(sr_rng_seed_from_text, TO_BIG(sr_rng_seed_from_text(AT(0))))                                 \
    X(sr_rng_seed_from_date, TO_BIG(sr_rng_seed_from_date(U32(0), U32(1), U32(2))))                \
    X(sr_rng_seed_from_time, TO_BIG(sr_rng_seed_from_time(BIG(0))))                                \
    X(sr_digest_create, TO_INT(sr_digest_create()))                                                \
    X(sr_digest_destroy, TO_NOTHING(sr_digest_destroy(AT(0))))                                     \
    X(sr_digest_i32, TO_NOTHING(sr_digest_i32(AT(0), AT(1), I32(2))))                              \
    X(sr_digest_i64, TO_NOTHING(sr_digest_i64(AT(0), AT(1), BIG(2))))                              \
    X(sr_digest_f32, TO_NOTHING(sr_digest_f32(AT(0), AT(1), (float)REAL(2))))                      \
    X(sr_digest_f64, TO_NOTHING(sr_digest_f64(AT(0), AT(1), REAL(2))))                             \
    X(sr_digest_value, TO_NOTHING(sr_digest_value(AT(0), AT(1), (sr_type)U32(2), AT(3))))          \
    X(sr_digest_finish, TO_BIG(sr_digest_finish(AT(0), BIG(1), U32(2) != 0)))
/* clang-format on */

#define DEFINE(name, result)                                                                       \
    static JSValue call_##name(JSContext *context, JSValueConst self, int argc,                    \
                               JSValueConst *argv) {                                               \
        (void)self, (void)argc, (void)argv;                                                        \
        return result;                                                                             \
    }
FUNCTIONS(DEFINE)

JSValue library_create(JSContext *context) {
#define LIST(name, result) JS_CFUNC_DEF(#name, MAX_ARGUMENTS, call_##name),
    static const JSCFunctionListEntry functions[] = {FUNCTIONS(LIST)};
    JSValue library = JS_NewObject(context);
    JS_SetPropertyFunctionList(context, library, functions, sizeof functions / sizeof *functions);
    return library;
}

#endif
