/* Arguments to try: edges, seeded samples and near-ties.
 *
 * The letters of reference.arguments. Fixed point, by everyday size: u ±1, s ±24, m ±1000,
 * p 0 to 30,000, a an angle, b a base and e an exponent. Others: K any 64 bits, U and I unsigned
 * and signed 32 bits, D the bits of a double, T any text, N the text of a number. */
#include "reference.h"

#include <math.h>

#define LENGTH(array) (sizeof(array) / sizeof((array)[0]))

/* The 32 bits of π/2 that follow SR_FX_HALF_PI. */
#define HALF_PI_REST 0x42d18469

__extension__ typedef unsigned __int128 fraction128;

/* SplitMix64. */
uint64_t random_bits(uint64_t *seed) {
    uint64_t bits = *seed += UINT64_C(0x9e3779b97f4a7c15);
    bits = (bits ^ bits >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94d049bb133111eb);
    return bits ^ bits >> 31;
}

static int64_t random_between(uint64_t *seed, int64_t low, int64_t high) {
    return low + (int64_t)(random_bits(seed) % (uint64_t)(high - low + 1));
}

static int64_t narrowed(char kind, int64_t number) {
    if (kind == 'U') {
        return (uint32_t)number;
    }
    return kind == 'I' ? (int32_t)number : number;
}

static void put_text(values *in, const char *text) {
    in->has_text = true;
    snprintf(in->text, sizeof in->text, "%s", text);
}

/* ---- Edges ---- */

/* Each comes with both signs and both neighbours. Functions of many arguments get only the first
 * few. The last three are where exp reaches its careful path, saturates and rounds to 0. */
static const uint64_t edges[] = {0,
                                 UINT64_C(1) << 63,
                                 SR_FX_ONE,
                                 SR_FX_HALF,
                                 2 * SR_FX_ONE,
                                 3,
                                 3 * SR_FX_HALF,
                                 1 << 16,
                                 SR_FX_HALF_PI,
                                 SR_FX_PI,
                                 SR_FX_TAU,
                                 UINT64_C(1) << 62,
                                 UINT64_C(1) << 51,
                                 UINT64_C(1) << 53,
                                 INT32_MAX *SR_FX_ONE,
                                 INT32_MAX *SR_FX_ONE + SR_FX_HALF,
                                 199032864766430,     /* sqrt(2^31) */
                                 6521908912666391106, /* the largest value over sqrt 2 */
                                 14 * SR_FX_ONE,
                                 92288378626,
                                 98242467570};

static const char *const edge_numbers[] = {"0",
                                           "-0",
                                           "-0.1",
                                           "+1.",
                                           ".5",
                                           "007",
                                           "1e3",
                                           "1E-3",
                                           "2.5e+2",
                                           "0e99999999999999999999",
                                           "1e-99999999999999999999",
                                           "1e99999999999999999999",
                                           "2147483647.9999999998",
                                           "2147483647.9999999999",
                                           "2147483648",
                                           "-2147483648",
                                           "-2147483648.0000000002",
                                           "18446744073709551616",
                                           "0.000000000116415321826934814453125",
                                           "0.0000000001164153218269348144531250000000000000000001",
                                           "0.000000000349245965480804443359375",
                                           "0.00000000000000000000000000000000001e35",
                                           "100000000000000000000000000000000000e-35",
                                           "",
                                           "-",
                                           ".",
                                           "e5",
                                           "1e",
                                           "1e+",
                                           "1.2.3",
                                           " 1",
                                           "1 ",
                                           "1,5",
                                           "--1",
                                           "0x10",
                                           "nan",
                                           "inf",
                                           "1f"};

static const char *const edge_texts[] = {
    "",         "a",         "crash",      "crash2",     "1234567",
    "12345678", "123456789", "2026-07-22", "d\xc3\xa9s", "sixteen bytes..."};

static int64_t edge_number(char kind, uint64_t index) {
    const double doubles[] = {0, INFINITY, 0x1p31, 0x1p-33, 0x3p-33, 1, 0x1p20, 0x1p-1022};
    uint64_t middle = edges[index / 6];
    if (kind == 'D') {
        memcpy(&middle, &doubles[index / 6 % LENGTH(doubles)], sizeof middle);
        return (int64_t)(middle + index % 3 - 1) ^ (index % 6 < 3 ? 0 : INT64_MIN);
    }
    uint64_t number = middle + index % 3 - 1;
    return narrowed(kind, (int64_t)(index % 6 < 3 ? number : 0 - number));
}

bool edge_arguments(const reference *function, uint64_t index, values *in) {
    const uint64_t choices_by_arity[] = {0, 6 * LENGTH(edges), 6 * LENGTH(edges), 24, 9, 6};
    uint64_t choices = choices_by_arity[strlen(function->arguments)];
    uint64_t left = index;
    *in = (values){0};
    for (const char *kind = function->arguments; *kind; kind++) {
        if (*kind == 'N' || *kind == 'T') {
            uint64_t count = *kind == 'N' ? LENGTH(edge_numbers) : LENGTH(edge_texts);
            put_text(in, (*kind == 'N' ? edge_numbers : edge_texts)[left % count]);
            left /= count;
        } else {
            /* With few choices, take a value or two of each edge rather than all of a few. */
            uint64_t choice = left % choices;
            put(in,
                edge_number(*kind, choices < 24 ? (choice % 4) * 6 + (choice + 1) % 6 : choice));
            left /= choices;
        }
    }
    return left == 0;
}

/* ---- Samples ---- */

static int64_t any_magnitude(uint64_t *seed) {
    int64_t number = (int64_t)random_bits(seed);
    return number >> random_between(seed, 0, 63);
}

static int64_t everyday(char kind, uint64_t *seed) {
    switch (kind) {
    case 'u':
        return random_between(seed, -SR_FX_ONE, SR_FX_ONE);
    case 's':
    case 'a':
        return random_between(seed, -24 * SR_FX_ONE, 24 * SR_FX_ONE);
    case 'm':
        return random_between(seed, -1000 * SR_FX_ONE, 1000 * SR_FX_ONE);
    case 'p':
        return random_between(seed, 0, 30000 * SR_FX_ONE);
    case 'b':
        return random_between(seed, 0, 16 * SR_FX_ONE);
    case 'e':
        return random_between(seed, -8 * SR_FX_ONE, 8 * SR_FX_ONE);
    case 'D': /* any sign and mantissa, from 2^-36 to 2^33 */
        return random_between(seed, INT64_C(987) << 52, INT64_C(1056) << 52) ^
               ((int64_t)random_bits(seed) & INT64_MIN);
    default:
        return (int64_t)random_bits(seed);
    }
}

static int64_t sample_number(char kind, int style, uint64_t *seed) {
    int64_t number =
        style == 0 || random_bits(seed) % 4 == 0 ? everyday(kind, seed) : any_magnitude(seed);
    if (style == 2) { /* few bits set */
        number = everyday(kind, seed);
        number &= (int64_t)(UINT64_MAX << random_between(seed, 8, 34));
    } else if (style == 3 && kind == 'b') { /* near 1, where huge exponents stay in range */
        number = SR_FX_ONE + (number >> 32);
    } else if (style == 3 && kind == 'a') { /* near a multiple of π/2: a peak, a zero or a pole */
        int64_t multiple = number >> 34;
        int64_t offset = random_between(seed, -SR_FX_ONE, SR_FX_ONE);
        number = multiple * SR_FX_HALF_PI + (multiple * HALF_PI_REST >> 32) +
                 (offset >> random_between(seed, 4, 32));
    }
    return narrowed(kind, number);
}

/* Up to 40 decimals of a multiple of 2^-34, so exact ties too; now and then with a flaw. */
static void sample_number_text(uint64_t *seed, values *in) {
    MPFR_DECL_INIT(x, 64);
    int64_t number = any_magnitude(seed);
    mpfr_set_sj_2exp(x, number, random_between(seed, -34, -31), NEAREST);
    int decimals = (int)random_between(seed, 0, 40);
    const char *format = random_bits(seed) % 4 == 0 ? "%.*Re" : "%.*Rf";
    int length = mpfr_snprintf(in->text, sizeof in->text, format, decimals, x);
    if (random_bits(seed) % 4 == 0) {
        int64_t place = random_between(seed, 0, length - 1);
        in->text[place] = "0159.-+e x"[random_bits(seed) % 10];
    }
}

static void sample_text(uint64_t *seed, values *in) {
    for (int64_t i = random_between(seed, 0, 24); i-- > 0;) {
        in->text[i] = (char)random_between(seed, 'a', 'z');
    }
}

void sample_arguments(const reference *function, uint64_t *seed, values *in) {
    *in = (values){0};
    int style = (int)(random_bits(seed) % 4);
    for (const char *kind = function->arguments; *kind; kind++) {
        if (*kind == 'N' || *kind == 'T') {
            in->has_text = true;
            (*kind == 'N' ? sample_number_text : sample_text)(seed, in);
        } else {
            put(in, sample_number(*kind, style, seed));
        }
    }
}

/* ---- Near-ties ---- */

enum {
    ORDER = 6,
    SCAN_STEPS = 1 << 19
};

/* The part of the result after its last place, or false if there is no such result. */
static bool spare_bits(const reference *function, const values *in, fraction128 *bits) {
    MPFR_DECL_INIT(places, 256);
    exact_places(function, in, places);
    if (!mpfr_regular_p(places) || mpfr_get_exp(places) > 62 || mpfr_get_exp(places) < 8) {
        return false;
    }
    mpfr_abs(places, places, NEAREST);
    *bits = 0;
    for (int half = 0; half < 2; half++) {
        mpfr_frac(places, places, NEAREST);
        mpfr_mul_2ui(places, places, 64, NEAREST);
        *bits = *bits << 64 | mpfr_get_uj(places, MPFR_RNDZ);
    }
    return true;
}

/* Forward differences of those bits, as the first argument grows by one place at a time. */
static bool start_differences(const reference *function, values in, fraction128 difference[ORDER]) {
    if (in.n[0] > INT64_MAX - SCAN_STEPS) {
        return false;
    }
    for (int i = 0; i < ORDER; i++, in.n[0]++) {
        if (!spare_bits(function, &in, &difference[i])) {
            return false;
        }
    }
    for (int order = 1; order < ORDER; order++) {
        for (int i = ORDER - 1; i >= order; i--) {
            difference[i] -= difference[i - 1];
        }
    }
    return true;
}

static uint64_t distance_to_tie(fraction128 bits) {
    uint64_t top = (uint64_t)(bits >> 64);
    return top >> 63 ? top - (UINT64_C(1) << 63) : (UINT64_C(1) << 63) - top;
}

/* Differences extrapolate the function at a few additions a step, where MPFR takes microseconds.
 * The scan ends at the first result that is near enough, and MPFR confirms it. */
__attribute__((no_sanitize("address", "undefined"))) static int64_t
scan_for_tie(const fraction128 start[ORDER], uint64_t near) {
    fraction128 d0 = start[0], d1 = start[1], d2 = start[2], d3 = start[3], d4 = start[4];
    int64_t step = 0;
    for (; step < SCAN_STEPS && (uint64_t)(d0 >> 64) - (UINT64_C(1) << 63) + near > 2 * near;
         step++) {
        d0 += d1;
        d1 += d2;
        d2 += d3;
        d3 += d4;
        d4 += start[5];
    }
    return step;
}

void near_tie_arguments(const reference *function, uint64_t *seed, values *in) {
    const uint64_t near = UINT64_C(1) << (64 - 20);
    for (;;) {
        fraction128 difference[ORDER];
        sample_arguments(function, seed, in);
        if (start_differences(function, *in, difference)) {
            in->n[0] += scan_for_tie(difference, near);
            fraction128 bits;
            if (spare_bits(function, in, &bits) && distance_to_tie(bits) <= near) {
                return;
            }
        }
    }
}

/* The best fraction for the tangent of a tie, from its continued fraction. */
static void atan2_tie(uint64_t *seed, values *in) {
    MPFR_DECL_INIT(slope, FULL_PRECISION);
    mpfr_set_sj_2exp(slope, 2 * random_between(seed, 0, SR_FX_PI - 1) + 1, -33, NEAREST);
    mpfr_tan(slope, slope, NEAREST);
    int64_t x_sign = mpfr_sgn(slope) < 0 ? -1 : 1;
    mpfr_abs(slope, slope, NEAREST);
    fraction128 y = 1, x = 0, earlier_y = 0, earlier_x = 1;
    for (;;) {
        uint64_t term = mpfr_get_uj(slope, MPFR_RNDZ);
        fraction128 next_y = term * y + earlier_y;
        fraction128 next_x = term * x + earlier_x;
        if (next_y > INT64_MAX || next_x > INT64_MAX) {
            break;
        }
        earlier_y = y;
        earlier_x = x;
        y = next_y;
        x = next_x;
        mpfr_frac(slope, slope, NEAREST);
        mpfr_ui_div(slope, 1, slope, NEAREST);
    }
    int64_t y_sign = random_bits(seed) % 2 ? -1 : 1;
    *in = (values){.count = 2, .n = {y_sign * (int64_t)y, x_sign * (int64_t)x}};
}

/* (odd / 2^k)^n is a tie when k × n = 33, and so is the square of that base to half the power. */
static void pow_tie(uint64_t *seed, values *in) {
    const struct {
        int shift, power, largest_odd;
    } ways[] = {{1, 33, 3}, {3, 11, 51}, {11, 3, 2000001}};
    int64_t way = random_between(seed, 0, 2);
    int64_t odd = random_between(seed, 0, ways[way].largest_odd) | 1;
    sr_fx base = odd << (32 - ways[way].shift);
    sr_fx power = ways[way].power * SR_FX_ONE;
    int64_t form = random_between(seed, 0, 2);
    if (form == 1) {
        base = -base;
    } else if (form == 2) {
        base = odd * odd << (32 - 2 * ways[way].shift);
        power /= 2;
    }
    *in = (values){.count = 2, .n = {base, power}};
}

/* An odd multiple of 2^-k times an odd multiple of 2^(k-33). */
static void mul_tie(uint64_t *seed, values *in) {
    int64_t shift = random_between(seed, 0, 31);
    int64_t first = random_between(seed, -1000000, 1000000) | 1;
    int64_t second = random_between(seed, -1000000, 1000000) | 1;
    *in =
        (values){.count = 2, .n = {first * (INT64_C(1) << shift), second * (SR_FX_HALF >> shift)}};
}

/* An odd multiple of k over 2k. */
static void div_tie(uint64_t *seed, values *in) {
    int64_t whole = random_between(seed, -1000, 1000) | 1;
    int64_t odd = any_magnitude(seed) >> 11 | 1;
    *in = (values){.count = 2, .n = {odd * whole, 2 * whole * SR_FX_ONE}};
}

bool exact_tie_arguments(const reference *function, uint64_t *seed, values *in) {
    const struct {
        const char *name;
        void (*make)(uint64_t *seed, values *in);
    } recipes[] = {{"sr_fx_mul", mul_tie},
                   {"sr_fx_div", div_tie},
                   {"sr_fx_atan2", atan2_tie},
                   {"sr_fx_pow", pow_tie}};
    for (size_t i = 0; i < LENGTH(recipes); i++) {
        if (strcmp(recipes[i].name, function->name) == 0) {
            recipes[i].make(seed, in);
            return true;
        }
    }
    return false;
}
