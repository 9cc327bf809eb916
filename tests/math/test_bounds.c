/* The error bounds that correct rounding rests on, measured against MPFR. The estimates are
 * compiled here in their portable form, which is the less accurate. */
#define SR_FX_PORTABLE
#include "math/estimate.h"
#include "math/exp_estimate.h"
#include "math/exponential.h"
#include "math/sine_estimate.h"
#include "math/turns.h"

#include "math/tables/arctangent.h"
#include "math/tables/sine.h"
#include "math/tables/tangent.h"

#include "reference.h"
#include "test.h"

enum {
    SAMPLES = 4096,
    PRECISE_SAMPLES = 300,
    BITS = 384
};

static uint64_t seed = 3;
static mpfr_t exact, got, pi;

static void set_limbs(mpfr_t x, const uint64_t *limb, int count, int fraction_bits) {
    mpfr_set_sj(x, (int64_t)limb[count - 1], NEAREST);
    for (int i = count - 2; i >= 0; i--) {
        mpfr_mul_2ui(x, x, 64, NEAREST);
        mpfr_add_ui(x, x, limb[i], NEAREST);
    }
    mpfr_div_2si(x, x, fraction_bits, NEAREST);
}

/* |got - exact| in units of 2^-bits. */
static double error_in(int bits) {
    mpfr_sub(got, got, exact, NEAREST);
    mpfr_mul_2si(got, got, bits, NEAREST);
    return fabs(mpfr_get_d(got, NEAREST));
}

static double error_of(int64_t estimate, int fraction_bits) {
    mpfr_set_sj_2exp(got, estimate, -fraction_bits, NEAREST);
    return error_in(fraction_bits);
}

static void assert_within(const char *what, double worst, double bound) {
    print_message("%s: worst error %.2f, bound %.2f\n", what, worst, bound);
    assert_true(worst > 0 && worst <= bound);
}

static sr_fx random_exponent(void) {
    return EXP_LOWEST + (sr_fx)(random_bits(&seed) % (uint64_t)(EXP_HIGHEST - EXP_LOWEST));
}

static int quarter_sine(mpfr_ptr y, mpfr_srcptr x, mpfr_rnd_t rounding) {
    return mpfr_sinu(y, x, 4, rounding);
}

static int cotangent_gap(mpfr_ptr y, mpfr_srcptr x, mpfr_rnd_t rounding) {
    mpfr_mul(y, x, pi, rounding);
    mpfr_div_2ui(y, y, 1, rounding);
    mpfr_cot(got, y, rounding);
    mpfr_ui_div(y, 1, y, rounding);
    return mpfr_sub(y, y, got, rounding);
}

/* Both ends of each piece, where interpolation is worst, and seeded points between. */
static double worst_of_table(const piece *table, int (*curve)(mpfr_ptr, mpfr_srcptr, mpfr_rnd_t)) {
    double worst = 0;
    for (uint64_t i = 0; i < SAMPLES; i++) {
        uint64_t within[] = {1, UINT64_MAX, random_bits(&seed)};
        uint64_t x =
            i << (64 - PIECE_BITS) | within[i / PIECES < 2 ? i / PIECES : 2] >> PIECE_BITS | 1;
        mpfr_set_uj_2exp(exact, x, -64, NEAREST);
        curve(exact, exact, NEAREST);
        worst = fmax(worst, error_of(piece_value(table, x), 55));
    }
    return worst;
}

TEST(tables_keep_their_bounds) {
    assert_within("sine", worst_of_table(sine_pieces, quarter_sine), SINE_PIECES_ERROR);
    assert_within("cotangent", worst_of_table(cotangent_gap_pieces, cotangent_gap),
                  COTANGENT_GAP_PIECES_ERROR);
    assert_within("arctangent", worst_of_table(arctangent_pieces, mpfr_atan),
                  ARCTANGENT_PIECES_ERROR);
}

TEST(any_angle_becomes_turns_within_the_bound) {
    double worst = 0;
    for (int i = 0; i < SAMPLES; i++) {
        sr_fx angle = (sr_fx)random_bits(&seed);
        mpfr_set_sj_2exp(exact, angle, -33, NEAREST);
        mpfr_div(exact, exact, pi, NEAREST);
        mpfr_rint(got, exact, NEAREST);
        mpfr_sub(exact, exact, got, NEAREST);
        worst = fmax(worst, error_of((int64_t)turns_of(angle), 64));
    }
    assert_within("turns", worst, 3.25);
}

TEST(the_quick_sine_keeps_its_bound) {
    double worst = 0;
    for (uint64_t i = 0; i < 2 * SAMPLES; i++) {
        uint64_t within[] = {0, UINT64_MAX, random_bits(&seed)};
        uint64_t lap = i / (4 * PIECES);
        uint64_t turns = i << (62 - PIECE_BITS) | within[lap < 2 ? lap : 2] >> (2 + PIECE_BITS);
        mpfr_set_uj_2exp(exact, turns, -62, NEAREST);
        quarter_sine(exact, exact, NEAREST);
        worst = fmax(worst, error_of(quick_sine(turns), 46));
    }
    assert_within("quick sine", worst, QUICK_SINE_ERROR);
}

TEST(the_log_estimate_keeps_its_bound) {
    double worst = 0;
    for (int i = 0; i < 4 * SAMPLES; i++) {
        uint64_t x = random_bits(&seed) >> (1 + i % 63) | 1;
        mpfr_set_uj_2exp(exact, x, -32, NEAREST);
        mpfr_log(exact, exact, NEAREST);
        worst = fmax(worst, error_of(sr_log_estimate(x), 55));
    }
    assert_within("log estimate", worst, LOG_ESTIMATE_ERROR);
}

TEST(both_exp_estimates_keep_their_bounds) {
    double worst_quick = 0;
    double worst_wide = 0;
    for (int i = 0; i < SAMPLES; i++) {
        sr_fx t = random_exponent();
        mpfr_set_sj_2exp(exact, t, -32, NEAREST);
        mpfr_exp(exact, exact, NEAREST);
        int exponent;
        int64_t mantissa = quick_mantissa(t, (uint64_t)t << 43, &exponent);
        worst_quick = fmax(worst_quick, error_of(mantissa, 58 - exponent));

        u128 wide = sr_exp_wide((u128){(uint64_t)t << 24, 0}, &exponent);
        set_limbs(got, (uint64_t[]){wide.low, wide.high, 0}, 3, 126 - exponent);
        worst_wide = fmax(worst_wide, error_in(106) / mpfr_get_d(exact, NEAREST));
    }
    assert_within("quick exp", worst_quick, QUICK_ERROR);
    assert_within("wide exp, in parts in 2^106", worst_wide, 1);
}

static double precise_error(precise x, int bits) {
    set_limbs(got, x.limb, PRECISE_LIMBS, PRECISE_FRACTION_BITS);
    return error_in(bits);
}

static double precise_sine_error(sr_fx angle, unsigned quarter_turns, int bits) {
    mpfr_set_sj_2exp(exact, angle, -32, NEAREST);
    (quarter_turns == 0 ? mpfr_sin : mpfr_cos)(exact, exact, NEAREST);
    return precise_error(sr_precise_sin(precise_of(angle), quarter_turns), bits);
}

TEST(the_precise_functions_keep_their_bounds) {
    double worst_huge = 0;
    double worst_small = 0;
    double worst_exp = 0;
    for (unsigned i = 0; i < PRECISE_SAMPLES; i++) {
        sr_fx angle = (sr_fx)random_bits(&seed);
        worst_huge = fmax(worst_huge, precise_sine_error(angle, i % 2, 224));
        worst_small = fmax(worst_small, precise_sine_error(angle % SR_FX_PI, i % 2, 248));
        sr_fx t = random_exponent();
        mpfr_set_sj_2exp(exact, t, -32, NEAREST);
        mpfr_exp(exact, exact, NEAREST);
        double scale = fmax(1, mpfr_get_d(exact, NEAREST));
        worst_exp = fmax(worst_exp, precise_error(sr_precise_exp(precise_of(t)), 246) / scale);
    }
    assert_within("precise sine of any angle, in 2^-224", worst_huge, 1);
    assert_within("precise sine up to pi, in 2^-248", worst_small, 1);
    assert_within("precise exp, in 2^-246", worst_exp, 1);
}

/* The twin of test_functions: its near-ties are near enough to catch a bound that is only guessed.
 */
TEST(without_its_bound_the_sine_estimate_misrounds_near_ties) {
    const reference *sine = find_reference("sr_fx_sin");
    int misrounded = 0;
    for (int i = 0; i < 40; i++) {
        values in;
        values right = {0};
        near_tie_arguments(sine, &seed, &in);
        expect(sine, &in, &right);
        sr_fx naive;
        round_estimate(piece_value(sine_pieces, folded(turns_of(in.n[0]))), 55, 0, &naive);
        misrounded += (uint64_t)naive != magnitude_of(right.n[0]);
        assert_int_equal(sr_fx_sin(in.n[0]), right.n[0]);
    }
    assert_true(misrounded > 0);
}

/* Runs of ones and zeros reach the corrections that random digits seldom need. */
static uint64_t awkward_bits(void) {
    uint64_t run = UINT64_MAX << random_bits(&seed) % 64 >> random_bits(&seed) % 64;
    uint64_t noise = random_bits(&seed);
    return (noise & 1 ? run : ~run) ^ noise >> 1 >> random_bits(&seed) % 64;
}

TEST(long_division_agrees_with_the_compiler) {
    __extension__ typedef unsigned __int128 native;
    for (int i = 0; i < 100000; i++) {
        uint64_t divisor = awkward_bits() | UINT64_C(1) << i % 64;
        u128 n = {divisor - 1 - awkward_bits() % divisor, 0};
        n.low = awkward_bits();
        assert_int_equal(sr_u128_long_division(n, divisor),
                         ((native)n.high << 64 | n.low) / divisor);
    }
}

int main(void) {
    mpfr_inits2(BITS, exact, got, pi, (mpfr_ptr)NULL);
    mpfr_const_pi(pi, NEAREST);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tables_keep_their_bounds),
        cmocka_unit_test(any_angle_becomes_turns_within_the_bound),
        cmocka_unit_test(the_quick_sine_keeps_its_bound),
        cmocka_unit_test(the_log_estimate_keeps_its_bound),
        cmocka_unit_test(both_exp_estimates_keep_their_bounds),
        cmocka_unit_test(the_precise_functions_keep_their_bounds),
        cmocka_unit_test(without_its_bound_the_sine_estimate_misrounds_near_ties),
        cmocka_unit_test(long_division_agrees_with_the_compiler),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
