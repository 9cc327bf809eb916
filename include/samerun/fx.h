/* Q32.32 fixed point: 32 bits either side of the point, so ±2,147,483,648 in steps of 2.3e-10.
 *
 * Unless it says otherwise, a function is correctly rounded: it returns the true result, rounded
 * to nearest with ties to even, and saturated to ±SR_FX_MAX. No input is undefined. Development
 * builds report each saturation and each argument outside a function's domain (see dev.h).
 *
 * Values compare, add, subtract and multiply by an integer with C's own operators, which are exact
 * but must not overflow. Angles are in radians. */
#ifndef SAMERUN_FX_H
#define SAMERUN_FX_H

#include <samerun/base.h>
#include <samerun/dev.h>

/* Marks a function that is defined in a header for speed. The library exports it as well. */
#ifndef SR_INLINE
#define SR_INLINE static inline
#endif

SR_BEGIN_DECLS

/* A number times 2^32. */
typedef int64_t sr_fx;

/* Constants, each the nearest value. SR_FX_MIN mirrors SR_FX_MAX. */
#define SR_FX_ONE INT64_C(4294967296)
#define SR_FX_HALF INT64_C(2147483648)
#define SR_FX_EPSILON INT64_C(1)
#define SR_FX_MAX INT64_MAX
#define SR_FX_MIN (-INT64_MAX)
#define SR_FX_PI INT64_C(13493037705)
#define SR_FX_HALF_PI INT64_C(6746518852)
#define SR_FX_TAU INT64_C(26986075409)
#define SR_FX_E INT64_C(11674931555)
#define SR_FX_LN2 INT64_C(2977044472)
#define SR_FX_SQRT2 INT64_C(6074001000)

/* A literal, such as SR_FX(-9.81): the bits that sr_fx_parse gives for the same digits, on every
 * compiler, and valid in a static initialiser. It takes a constant that is whole, or below 10^6
 * with at most nine decimals. Anything else stops the build. */
#define SR_FX(x) SR_FX_LITERAL_(x)

/* The quotient of two integers, such as SR_FX_RATIO(1, 60). Valid in a static initialiser if
 * |b| < 2^48. It takes variables too, which MSVC evaluates many times: sr_fx_div(a, b) does not. */
#define SR_FX_RATIO(a, b) SR_FX_RATIO_(SR_FX_INTEGER_(a), SR_FX_INTEGER_(b))

/* ---- Conversion ---- */

/* The whole number n. */
SR_INLINE sr_fx sr_fx_from_int(int64_t n);

/* The greatest integer that is not above x. */
SR_INLINE int32_t sr_fx_to_int(sr_fx x);

/* The value nearest to x; 0 for a NaN. For tools and bindings: the result is only as portable as
 * the arithmetic that made x. */
SR_API sr_fx sr_fx_from_double(double x);

/* The double nearest to x, which is x itself below 2^21. */
SR_API double sr_fx_to_double(sr_fx x);

/* Room for any value as text, with the final NUL. */
#define SR_FX_TEXT_SIZE 24

/* Reads a decimal number with any count of digits, such as "-0.1" or "2.5e-3", whatever the locale.
 * Returns false and leaves *out alone unless all of `text` is a number that is in range. */
SR_API bool sr_fx_parse(const char *text, sr_fx *out);

/* Writes the shortest decimal that parses back to x, and returns its length. */
SR_API size_t sr_fx_format(sr_fx x, char text[SR_FX_TEXT_SIZE]);

/* ---- Arithmetic ---- */

/* a + b, a - b, -x and |x|, saturating. */
SR_INLINE sr_fx sr_fx_add(sr_fx a, sr_fx b);
SR_INLINE sr_fx sr_fx_sub(sr_fx a, sr_fx b);
SR_INLINE sr_fx sr_fx_neg(sr_fx x);
SR_INLINE sr_fx sr_fx_abs(sr_fx x);

/* a × b. */
SR_INLINE sr_fx sr_fx_mul(sr_fx a, sr_fx b);

/* a / b. Division by zero saturates by the sign of a, and 0 / 0 is 0. */
SR_API sr_fx sr_fx_div(sr_fx a, sr_fx b);

/* a × b / c with one rounding and no overflow on the way. The scale of b and c cancels, so both may
 * be plain integers. A zero c is treated as in sr_fx_div. */
SR_API sr_fx sr_fx_muldiv(sr_fx a, sr_fx b, sr_fx c);

/* a - b × floor(a / b), which has the sign of b: mod(-1, 3) is 2. It is 0 if b is. */
SR_API sr_fx sr_fx_mod(sr_fx a, sr_fx b);

/* The next whole number down, up, and nearest. Halves round away from zero, as in C. */
SR_INLINE sr_fx sr_fx_floor(sr_fx x);
SR_API sr_fx sr_fx_ceil(sr_fx x);
SR_API sr_fx sr_fx_round(sr_fx x);

/* The lesser and the greater. `samerun trace` takes x for the value and `bound` for its limit. */
SR_INLINE sr_fx sr_fx_min(sr_fx x, sr_fx bound);
SR_INLINE sr_fx sr_fx_max(sr_fx x, sr_fx bound);

/* x held within [low, high]. If the bounds cross, low wins. */
SR_INLINE sr_fx sr_fx_clamp(sr_fx x, sr_fx low, sr_fx high);

/* a + (b - a) × t: exactly a at 0 and b at 1. t is not clamped. */
SR_API sr_fx sr_fx_lerp(sr_fx a, sr_fx b, sr_fx t);

/* Eases from 0 at x = from to 1 at x = to, in either order: 3t² - 2t³, where t is
 * (x - from) / (to - from), rounded and held within [0, 1]. Equal edges give 1 from there on. */
SR_API sr_fx sr_fx_smoothstep(sr_fx from, sr_fx to, sr_fx x);

/* ---- Roots, angles and powers ---- */

/* The square root; 0 for a negative x. */
SR_API sr_fx sr_fx_sqrt(sr_fx x);

/* sqrt(x² + y²), with no overflow on the way. */
SR_API sr_fx sr_fx_hypot(sr_fx x, sr_fx y);

/* Sine, cosine and tangent, of an angle of any size. */
SR_API sr_fx sr_fx_sin(sr_fx angle);
SR_API sr_fx sr_fx_cos(sr_fx angle);
SR_API sr_fx sr_fx_tan(sr_fx angle);

/* The bits of sr_fx_sin and sr_fx_cos, in less time than the two take. */
SR_API void sr_fx_sincos(sr_fx angle, sr_fx *sine, sr_fx *cosine);

/* Arcsine in [-π/2, π/2] and arccosine in [0, π], of x held within [-1, 1]. */
SR_API sr_fx sr_fx_asin(sr_fx x);
SR_API sr_fx sr_fx_acos(sr_fx x);

/* The angle of the point (x, y), in [-π, π]: +π on the negative x axis, 0 at the origin. */
SR_API sr_fx sr_fx_atan2(sr_fx y, sr_fx x);

/* e to the power x. It saturates from 21.4876 on. */
SR_API sr_fx sr_fx_exp(sr_fx x);

/* The natural logarithm; SR_FX_MIN for x <= 0. */
SR_API sr_fx sr_fx_log(sr_fx x);

/* x to the power y. Correctly rounded, but that a result within 2^-100 of a last place from a tie
 * counts as that tie; so whatever is representable is exact. x^0 is 1, 0 to a negative power
 * saturates, and a negative x gives 0 unless y is whole. */
SR_API sr_fx sr_fx_pow(sr_fx x, sr_fx y);

#include <samerun/detail/fx_inline.h>
#include <samerun/detail/fx_literal.h>

SR_END_DECLS

#if SR_DEV && !defined(SR_UNTRACED)
#include <samerun/detail/fx_trace.h>
#endif

#endif
