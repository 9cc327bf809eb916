/* Writes the headers of src/math/tables/ into the folder that it is given:
 *
 *     cmake --build build --target make_tables && build/tests/math/make_tables src/math/tables
 *
 * Results do not depend on these numbers, only on the error bounds that are derived here. */
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include <mpfr.h>

enum {
    BITS = 512,
    PIECES = 256,
    TERMS = 5,
    PIECE_FRACTION_BITS = 55,
    CUBIC_TERMS = 4,
    CUBIC_FRACTION_BITS = 46,
    LOG_STEPS = 1024,
    QUICK_STEPS = 2048,
    QUICK_WHOLES = 23,
    WIDE_STEPS = 64,
    WIDE_DEGREE = 11
};

#define NEAREST MPFR_RNDN

/* What piece_value and quick_sine lose, in last places: see estimate.h and sine_estimate.h. */
#define EVALUATION_ERROR 7.4
#define CUBIC_EVALUATION_ERROR 5.1

static mpfr_t pi, ln2;

/* ---- Functions on [0, 1], each computed in place ---- */

static void quarter_sine(mpfr_t x) {
    mpfr_div_2ui(x, x, 1, NEAREST);
    mpfr_sinpi(x, x, NEAREST);
}

/* 1/z - cot z at z = x × π/2: the cotangent without its pole. */
static void cotangent_gap(mpfr_t x) {
    MPFR_DECL_INIT(cotangent, BITS);
    mpfr_mul(x, x, pi, NEAREST);
    mpfr_div_2ui(x, x, 1, NEAREST);
    mpfr_cot(cotangent, x, NEAREST);
    mpfr_ui_div(x, 1, x, NEAREST);
    mpfr_sub(x, x, cotangent, NEAREST);
}

static void arctangent(mpfr_t x) {
    mpfr_atan(x, x, NEAREST);
}

typedef struct curve {
    const char *name, *macro, *formula;
    void (*function)(mpfr_t x);
    double fifth_derivative; /* a bound on its magnitude over [0, 1] */
} curve;

/* (π/2)^5. */
static const curve sine_curve = {"sine", "SINE", "sin(x pi/2)", quarter_sine, 9.57};
/* 2/π × 5! × the sum of (x - pole)⁻⁶ over the poles ±2, ±4 and so on: 76.7 at x = 1, less before.
 */
static const curve cotangent_curve = {"cotangent_gap", "COTANGENT_GAP", "1/z - cot z, z = x pi/2",
                                      cotangent_gap, 77};
/* 4! at x = 0, and less beyond. */
static const curve arctangent_curve = {"arctangent", "ARCTANGENT", "atan x", arctangent, 24};

/* ---- Numbers as text ---- */

/* Limb `index` of value × 2^fraction_bits, rounded, in two's complement. */
static uint64_t limb_of(const mpfr_t value, int fraction_bits, unsigned index) {
    MPFR_DECL_INIT(scaled, BITS);
    mpz_t whole;
    mpz_init(whole);
    mpfr_mul_2si(scaled, value, fraction_bits, NEAREST);
    mpfr_get_z(whole, scaled, NEAREST);
    mpz_fdiv_q_2exp(whole, whole, 64 * index);
    mpz_fdiv_r_2exp(whole, whole, 64);
    uint64_t limb = 0;
    mpz_export(&limb, NULL, 1, sizeof limb, 0, 0, whole);
    mpz_clear(whole);
    return limb;
}

static void define(FILE *file, const char *name, const mpfr_t value, int fraction_bits) {
    int64_t scaled = (int64_t)limb_of(value, fraction_bits, 0);
    fprintf(file, "#define %s_Q%d INT64_C(%" PRId64 ")\n", name, fraction_bits, scaled);
}

static void write_u128(FILE *file, const char *before, const mpfr_t value, int fraction_bits,
                       const char *after) {
    fprintf(file, "%s{0x%016" PRIx64 ", 0x%016" PRIx64 "}%s\n", before,
            limb_of(value, fraction_bits, 1), limb_of(value, fraction_bits, 0), after);
}

static void write_entry(FILE *file, unsigned index, const mpfr_t value, int fraction_bits) {
    fprintf(file, "%s%" PRIu64 ",", index % 4 == 0 ? "\n    " : " ",
            limb_of(value, fraction_bits, 0));
}

static void write_precise(FILE *file, const char *name, const mpfr_t value) {
    fprintf(file, "static const precise precise_%s = {\n    {", name);
    for (unsigned i = 0; i < 4; i++) {
        fprintf(file, "0x%016" PRIx64 ", ", limb_of(value, 256, i));
    }
    fprintf(file, "%" PRIu64 "}};\n", limb_of(value, 256, 4));
}

/* ---- Piecewise polynomials ---- */

/* The polynomial in t, on [-1/2, 1/2] across the piece, that meets the curve at Chebyshev's nodes:
 * Newton's divided differences, multiplied out. */
static void interpolate(const curve *shape, unsigned piece, int terms, mpfr_t term[TERMS]) {
    mpfr_t node[TERMS];
    MPFR_DECL_INIT(scratch, BITS);
    for (int i = 0; i < terms; i++) {
        mpfr_init_set_si(node[i], 2 * i + 1, NEAREST);
        mpfr_cosu(node[i], node[i], 4 * (unsigned long)terms, NEAREST);
        mpfr_div_2ui(node[i], node[i], 1, NEAREST);
        mpfr_add_d(term[i], node[i], piece + 0.5, NEAREST);
        mpfr_div_ui(term[i], term[i], PIECES, NEAREST);
        shape->function(term[i]);
    }
    for (int order = 1; order < terms; order++) {
        for (int i = terms - 1; i >= order; i--) {
            mpfr_sub(term[i], term[i], term[i - 1], NEAREST);
            mpfr_sub(scratch, node[i], node[i - order], NEAREST);
            mpfr_div(term[i], term[i], scratch, NEAREST);
        }
    }
    for (int factor = terms - 2; factor >= 0; factor--) {
        for (int i = factor; i < terms - 1; i++) {
            mpfr_mul(scratch, node[factor], term[i + 1], NEAREST);
            mpfr_sub(term[i], term[i], scratch, NEAREST);
        }
    }
    for (int i = 0; i < terms; i++) {
        mpfr_clear(node[i]);
    }
}

/* At Chebyshev's nodes the polynomial is within max|f⁽⁵⁾| × r⁵ / (2⁴ × 5!), r being half a piece.
 */
static int error_bound(const curve *shape) {
    double interpolation = shape->fifth_derivative * pow(0.5 / PIECES, TERMS) / (16 * 120);
    return (int)ceil(ldexp(interpolation, PIECE_FRACTION_BITS) + EVALUATION_ERROR);
}

static void write_rows(FILE *file, const curve *shape, unsigned pieces, int terms,
                       int fraction_bits) {
    mpfr_t term[TERMS];
    mpfr_inits(term[0], term[1], term[2], term[3], term[4], (mpfr_ptr)NULL);
    for (unsigned piece = 0; piece < pieces; piece++) {
        interpolate(shape, piece, terms, term);
        for (int i = 0; i < terms; i++) {
            fprintf(file, "%s%" PRId64, i == 0 ? "    {" : ", ",
                    (int64_t)limb_of(term[i], fraction_bits, 0));
        }
        fputs("},\n", file);
    }
    mpfr_clears(term[0], term[1], term[2], term[3], term[4], (mpfr_ptr)NULL);
    fputs("};\n", file);
}

static void write_pieces(FILE *file, const curve *shape) {
    fprintf(file, "\n/* %s in Q%d, and the most that piece_value is off by. */\n", shape->formula,
            PIECE_FRACTION_BITS);
    fprintf(file, "#define %s_PIECES_ERROR %d\n", shape->macro, error_bound(shape));
    fprintf(file, "PIECES_ALIGNED static const piece %s_pieces[PIECES] = {\n", shape->name);
    write_rows(file, shape, PIECES, TERMS, PIECE_FRACTION_BITS);
}

/* ---- The files ---- */

static void write_turns(FILE *file) {
    MPFR_DECL_INIT(value, BITS);
    MPFR_DECL_INIT(whole, BITS);
    mpfr_ui_div(value, UINT32_C(1) << 31, pi, NEAREST);
    mpfr_round(whole, value);
    mpfr_sub(value, value, whole, NEAREST);
    fputs("/* 2^32 / 2pi, as a whole number and a signed rest. */\n", file);
    define(file, "TURNS_WHOLE", whole, 0);
    define(file, "TURNS_REST", value, 64);
}

static void write_sine(FILE *file) {
    write_pieces(file, &sine_curve);
}

/* A cubic is within max|f⁽⁴⁾| × r⁴ / (2³ × 4!), and (π/2)^4 is under 6.09. */
static void write_sine_estimate(FILE *file) {
    double interpolation = 6.09 * pow(0.5 / PIECES, CUBIC_TERMS) / (8 * 24);
    fprintf(file,
            "/* A whole turn of the sine in Q%d, and the most that quick_sine is off by. */\n",
            CUBIC_FRACTION_BITS);
    fprintf(file, "#define QUICK_SINE_ERROR %d\n",
            (int)ceil(ldexp(interpolation, CUBIC_FRACTION_BITS) + CUBIC_EVALUATION_ERROR));
    fputs("static const cubic sine_cubics[4 * PIECES] = {\n", file);
    write_rows(file, &sine_curve, 4 * PIECES, CUBIC_TERMS, CUBIC_FRACTION_BITS);
}

static void write_tangent(FILE *file) {
    MPFR_DECL_INIT(value, BITS);
    mpfr_ui_div(value, 2, pi, NEAREST);
    write_u128(file, "static const u128 two_over_pi_q114 = ", value, 114, ";");
    write_pieces(file, &cotangent_curve);
}

static void write_arctangent(FILE *file) {
    MPFR_DECL_INIT(value, BITS);
    mpfr_div_2ui(value, pi, 1, NEAREST);
    define(file, "HALF_PI", value, 55);
    define(file, "PI", pi, 55);
    write_pieces(file, &arctangent_curve);
}

static void write_log(FILE *file) {
    define(file, "LN2", ln2, 58);
    unsigned inverses[LOG_STEPS];
    fprintf(file, "\n/* Near 1 / (1 + (i + 1/2) / %d). */\n", LOG_STEPS);
    fprintf(file, "static const uint16_t log_inverses_q16[%d] = {", LOG_STEPS);
    for (unsigned i = 0; i < LOG_STEPS; i++) {
        inverses[i] = (unsigned)lround(65536 / (1 + (i + 0.5) / LOG_STEPS));
        fprintf(file, "%s%u,", i % 12 == 0 ? "\n    " : " ", inverses[i]);
    }
    fputs("\n};\n\n/* -log of each of those. */\n", file);
    fprintf(file, "static const int64_t log_steps_q58[%d] = {", LOG_STEPS);
    MPFR_DECL_INIT(value, BITS);
    for (unsigned i = 0; i < LOG_STEPS; i++) {
        mpfr_set_ui_2exp(value, inverses[i], -16, NEAREST);
        mpfr_log(value, value, NEAREST);
        mpfr_neg(value, value, NEAREST);
        write_entry(file, i, value, 58);
    }
    fputs("\n};\n", file);
}

static void write_exp_estimate(FILE *file) {
    MPFR_DECL_INIT(value, BITS);
    fprintf(file,
            "/* e^n from n = -%d on, as a mantissa in [1/2, 1) and Q62, and a power of 2. */\n",
            QUICK_WHOLES);
    fprintf(file, "static const whole_power quick_wholes[%d] = {\n", 2 * QUICK_WHOLES);
    for (int n = -QUICK_WHOLES; n < QUICK_WHOLES; n++) {
        mpfr_set_si(value, n, NEAREST);
        mpfr_exp(value, value, NEAREST);
        int exponent = (int)mpfr_get_exp(value);
        fprintf(file, "    {%" PRIu64 ", %d},\n", limb_of(value, 62 - exponent, 0), exponent);
    }
    fprintf(file, "};\n\n/* e^((i + 1/2) / %d). */\n", QUICK_STEPS);
    fprintf(file, "static const int64_t quick_powers_q60[%d] = {", QUICK_STEPS);
    for (unsigned i = 0; i < QUICK_STEPS; i++) {
        mpfr_set_d(value, (i + 0.5) / QUICK_STEPS, NEAREST);
        mpfr_exp(value, value, NEAREST);
        write_entry(file, i, value, 60);
    }
    fputs("\n};\n", file);
}

static void write_exp(FILE *file) {
    MPFR_DECL_INIT(value, BITS);
    mpfr_ui_div(value, 1, ln2, NEAREST);
    define(file, "LOG2_E", value, 62);

    mpfr_div_ui(value, ln2, WIDE_STEPS, NEAREST);
    fprintf(file, "\n/* ln 2 / %d. */\n", WIDE_STEPS);
    write_u128(file, "static const u128 step_q128 = ", value, 128, ";");
    fprintf(file, "\n/* 2^(i/%d). */\n", WIDE_STEPS);
    fprintf(file, "static const u128 step_powers_q127[%d] = {\n", WIDE_STEPS);
    for (int i = 0; i < WIDE_STEPS; i++) {
        mpfr_set_d(value, (double)i / WIDE_STEPS, NEAREST);
        mpfr_exp2(value, value, NEAREST);
        write_u128(file, "    ", value, 127, ",");
    }
    fprintf(file, "};\n\n/* 1 / i!. */\nstatic const u128 taylor_q127[%d] = {\n", WIDE_DEGREE + 1);
    for (unsigned i = 0; i <= WIDE_DEGREE; i++) {
        mpfr_fac_ui(value, i, NEAREST);
        mpfr_ui_div(value, 1, value, NEAREST);
        write_u128(file, "    ", value, 127, ",");
    }
    fputs("};\n", file);
}

static void write_precise_constants(FILE *file) {
    MPFR_DECL_INIT(value, BITS);
    mpfr_div_2ui(value, pi, 1, NEAREST);
    write_precise(file, "half_pi", value);
    mpfr_ui_div(value, 2, pi, NEAREST);
    write_precise(file, "two_over_pi", value);
    write_precise(file, "ln2", ln2);
    mpfr_ui_div(value, 1, ln2, NEAREST);
    write_precise(file, "one_over_ln2", value);
}

static void write_header(const char *folder, const char *name, void (*write)(FILE *file)) {
    char path[FILENAME_MAX];
    snprintf(path, sizeof path, "%s/%s.h", folder, name);
    FILE *file = fopen(path, "w");
    if (file) {
        fputs("/* Generated by scripts/tables/make_tables.c. Do not edit. */\n", file);
        fputs("// clang-format off\n", file);
        write(file);
    }
    if (!file || fclose(file) != 0) {
        perror(path);
        exit(1);
    }
}

int main(int count, char **arguments) {
    if (count != 2) {
        fputs("usage: make_tables FOLDER\n", stderr);
        return 2;
    }
    mpfr_set_default_prec(BITS);
    mpfr_inits(pi, ln2, (mpfr_ptr)NULL);
    mpfr_const_pi(pi, NEAREST);
    mpfr_const_log2(ln2, NEAREST);
    write_header(arguments[1], "turns", write_turns);
    write_header(arguments[1], "sine", write_sine);
    write_header(arguments[1], "sine_estimate", write_sine_estimate);
    write_header(arguments[1], "tangent", write_tangent);
    write_header(arguments[1], "arctangent", write_arctangent);
    write_header(arguments[1], "log", write_log);
    write_header(arguments[1], "exp_estimate", write_exp_estimate);
    write_header(arguments[1], "exp", write_exp);
    write_header(arguments[1], "precise", write_precise_constants);
    return 0;
}
