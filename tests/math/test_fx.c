/* Known answers, constants, literals and text. test_functions has the bulk of the arithmetic. */
#include "reference.h"
#include "test.h"

#include <fenv.h>
#include <inttypes.h>
#include <math.h>

static sr_fx parsed(const char *text) {
    sr_fx x = 0;
    assert_true(sr_fx_parse(text, &x));
    return x;
}

static void assert_digits(sr_fx x, const char *start) {
    char text[SR_FX_TEXT_SIZE];
    sr_fx_format(x, text);
    text[strlen(start)] = '\0';
    assert_string_equal(text, start);
}

TEST(roots) {
    assert_int_equal(sr_fx_sqrt(SR_FX(9)), SR_FX(3));
    assert_digits(sr_fx_sqrt(SR_FX(20480)), "143.10835");
    assert_digits(sr_fx_sqrt(SR_FX(25000)), "158.11388");
    assert_digits(sr_fx_sqrt(SR_FX(2e9)), "44721.359549");
    assert_digits(sr_fx_hypot(SR_FX(1e9), SR_FX(1e9)), "1414213562.373095");
    assert_digits(sr_vec_length(sr_vec_make(SR_FX(50000), SR_FX(50000))), "70710.678118");
}

TEST(angles_at_the_ends) {
    assert_int_equal(sr_fx_asin(SR_FX_ONE), SR_FX_HALF_PI);
    assert_int_equal(sr_fx_asin(-SR_FX_ONE), -SR_FX_HALF_PI);
    assert_int_equal(sr_fx_acos(SR_FX_ONE), 0);
    assert_int_equal(sr_fx_atan2(SR_FX(100), 1), SR_FX_HALF_PI);
    assert_int_equal(sr_fx_atan2(0, -SR_FX_ONE), SR_FX_PI);
}

TEST(huge_arguments) {
    assert_int_equal(sr_fx_exp(SR_FX(22)), SR_FX_MAX);
    assert_int_equal(sr_fx_exp(SR_FX(21.4876)), SR_FX_MAX);
    assert_true(sr_fx_exp(SR_FX(21.4875)) < SR_FX_MAX);
    assert_digits(sr_fx_sin(SR_FX(1e9)), "0.545843449");
}

TEST(a_hair_from_a_tie) {
    assert_int_equal(sr_fx_cos(SR_FX_ONE >> 16), SR_FX_ONE);
    assert_int_equal(sr_fx_atan2(3, SR_FX(2)), 1);

    const reference *angle = find_reference("sr_fx_atan2");
    values in = {.count = 2, .n = {3675723570816868527, 7313853974864246390}};
    MPFR_DECL_INIT(places, FULL_PRECISION);
    exact_places(angle, &in, places);
    assert_int_equal(sr_fx_atan2(in.n[0], in.n[1]), mpfr_get_sj(places, NEAREST));
    mpfr_frac(places, places, NEAREST);
    mpfr_sub_d(places, places, 0.5, NEAREST);
    assert_true(mpfr_get_exp(places) - 32 <= -144);
}

TEST(no_input_is_undefined) {
    assert_int_equal(sr_fx_div(1, 0), SR_FX_MAX);
    assert_int_equal(sr_fx_div(-1, 0), SR_FX_MIN);
    assert_int_equal(sr_fx_div(0, 0), 0);
    assert_int_equal(sr_fx_sqrt(-1), 0);
    assert_int_equal(sr_fx_log(0), SR_FX_MIN);
    assert_int_equal(sr_fx_log(-1), SR_FX_MIN);
    assert_int_equal(sr_fx_asin(SR_FX(2)), SR_FX_HALF_PI);
    assert_int_equal(sr_fx_acos(SR_FX(-2)), SR_FX_PI);
    assert_int_equal(sr_fx_atan2(0, 0), 0);
    assert_int_equal(sr_fx_mod(INT64_MIN, -1), 0);
    assert_int_equal(sr_fx_pow(0, 0), SR_FX_ONE);
    assert_int_equal(sr_fx_pow(0, -1), SR_FX_MAX);
    assert_int_equal(sr_fx_pow(SR_FX(-8), SR_FX_HALF), 0);
}

TEST(representable_powers_are_exact) {
    for (int64_t base = -50; base <= 50; base++) {
        int64_t power = base;
        for (int64_t n = 1; n < 32 && power <= INT32_MAX && power >= -INT32_MAX; n++) {
            assert_int_equal(sr_fx_pow(sr_fx_from_int(base), sr_fx_from_int(n)), power * SR_FX_ONE);
            power *= base;
        }
    }
    assert_int_equal(sr_fx_pow(SR_FX(2), SR_FX(-32)), 1);
    assert_int_equal(sr_fx_pow(SR_FX(6.25), SR_FX(1.5)), SR_FX(15.625));
    assert_int_equal(sr_fx_pow(SR_FX_MAX, SR_FX_ONE), SR_FX_MAX);
    assert_int_equal(sr_fx_pow(SR_FX_MAX - 1, SR_FX_ONE), SR_FX_MAX - 1);
    assert_int_equal(sr_fx_pow(-SR_FX_ONE, INT32_MAX * SR_FX_ONE), -SR_FX_ONE);
}

/* The twin: a product that is cut short, as most libraries' is, drifts to one side. */
TEST(left_mirrors_right) {
    const sr_fx drag = SR_FX(0.999);
    sr_fx right = SR_FX(0.25), left = -right, cut_right = right, cut_left = left;
    for (int tick = 0; tick < 1000; tick++) {
        right = sr_fx_mul(right, drag);
        left = sr_fx_mul(left, drag);
        cut_right = cut_right * drag >> 32;
        cut_left = cut_left * drag >> 32;
    }
    assert_int_equal(left, -right);
    assert_int_not_equal(cut_left, -cut_right);
}

TEST(constants_are_the_nearest_values) {
    MPFR_DECL_INIT(x, FULL_PRECISION);
    mpfr_const_pi(x, NEAREST);
    assert_int_equal(SR_FX_PI, round_to_fx(x));
    mpfr_div_ui(x, x, 2, NEAREST);
    assert_int_equal(SR_FX_HALF_PI, round_to_fx(x));
    mpfr_mul_ui(x, x, 4, NEAREST);
    assert_int_equal(SR_FX_TAU, round_to_fx(x));
    assert_int_equal(SR_FX_E, sr_fx_exp(SR_FX_ONE));
    assert_int_equal(SR_FX_LN2, sr_fx_log(SR_FX(2)));
    assert_int_equal(SR_FX_SQRT2, sr_fx_sqrt(SR_FX(2)));
}

#define LITERAL(x)                                                                                 \
    { #x, SR_FX(x) }

TEST(a_literal_has_the_bits_of_its_text) {
    static const struct {
        const char *text;
        sr_fx value;
    } literals[] = {LITERAL(0),
                    LITERAL(-0.1),
                    LITERAL(1e-9),
                    LITERAL(-9.81),
                    LITERAL(2.5e3),
                    LITERAL(999999.999999999),
                    LITERAL(-999999.999999999),
                    LITERAL(524288.000000001),
                    LITERAL(1000000),
                    LITERAL(-2147483647),
                    LITERAL(2e9)};
    for (size_t i = 0; i < COUNT_OF(literals); i++) {
        assert_int_equal(literals[i].value, parsed(literals[i].text));
    }
    assert_int_equal(SR_FX(-0.1), -429496730);
}

/* The macro's arithmetic on seeded digits, in each rounding mode that a compiler might fold in. The
 * twin is the usual x × 2^32, which a double cannot hold to the last place. */
TEST(any_nine_decimals_survive_the_literal) {
    const int modes[] = {FE_TONEAREST, FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO};
    uint64_t seed = 4;
    int naive_errors = 0;
    for (int i = 0; i < 20000; i++) {
        int64_t billionths =
            (int64_t)(random_bits(&seed) % UINT64_C(1999999999999999)) - 999999999999999;
        char text[MAX_TEXT];
        snprintf(text, sizeof text, "%" PRId64 "e-9", billionths);
        volatile double x = (double)billionths / 1e9;
        fesetround(modes[i % 4]);
        volatile int64_t recovered = SR_FX_BILLIONTHS_(x);
        fesetround(FE_TONEAREST);
        assert_int_equal(SR_FX_OF_BILLIONTHS_(recovered), parsed(text));
        naive_errors += llround(x * 4294967296.0) != parsed(text);
    }
    assert_true(naive_errors > 0);
}

TEST(a_ratio_is_the_rounded_quotient) {
    static const sr_fx ratios[] = {SR_FX_RATIO(1, 60), SR_FX_RATIO(-2, 3u),
                                   SR_FX_RATIO(31415926535898, 10000000000000)};
    assert_int_equal(ratios[0], 71582788);
    assert_int_equal(ratios[1], -2863311531);
    assert_int_equal(ratios[2], SR_FX_PI);
    assert_int_equal(SR_FX_RATIO(1, INT64_C(1) << 33), 0);
    assert_int_equal(SR_FX_RATIO(3, INT64_C(1) << 33), 2);

    const reference *division = find_reference("sr_fx_div");
    uint64_t seed = 5;
    values in;
    for (uint64_t i = 0; i < 40000; i++) {
        if (!edge_arguments(division, i, &in)) {
            sample_arguments(division, &seed, &in);
        }
        assert_int_equal(SR_FX_FOLDED_RATIO_(in.n[0], in.n[1]), sr_fx_div(in.n[0], in.n[1]));
    }

    sr_rng rng = {0, 0};
    assert_int_equal(SR_FX_RATIO(sr_rng_range(&rng, 1, 1), 2), SR_FX_HALF);
    assert_int_equal(rng.draws, 1);
}

TEST(the_largest_value_parses_and_one_more_does_not) {
    assert_int_equal(parsed("-0.1"), -429496730);
    assert_int_equal(parsed("2147483647.9999999998"), SR_FX_MAX);
    sr_fx untouched = 7;
    assert_false(sr_fx_parse("2147483648", &untouched));
    assert_false(sr_fx_parse("2147483647.9999999999", &untouched));
    assert_false(sr_fx_parse(NULL, &untouched));
    assert_int_equal(untouched, 7);
}

TEST(the_last_of_many_digits_breaks_a_tie) {
    static char text[100000] = "0.000000000116415321826934814453125";
    assert_int_equal(parsed(text), 0);
    memset(text + strlen(text), '0', sizeof text - 1 - strlen(text));
    assert_int_equal(parsed(text), 0);
    text[sizeof text - 2] = '1';
    assert_int_equal(parsed(text), 1);
}

TEST(printing_then_parsing_returns_any_value) {
    uint64_t seed = 6;
    for (int i = 0; i < 100000; i++) {
        sr_fx x = i == 0 ? INT64_MIN : (sr_fx)random_bits(&seed) >> i % 64;
        char text[SR_FX_TEXT_SIZE];
        size_t length = sr_fx_format(x, text);
        assert_int_equal(length, strlen(text));
        assert_int_equal(parsed(text), x);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(roots),
        cmocka_unit_test(angles_at_the_ends),
        cmocka_unit_test(huge_arguments),
        cmocka_unit_test(a_hair_from_a_tie),
        cmocka_unit_test(no_input_is_undefined),
        cmocka_unit_test(representable_powers_are_exact),
        cmocka_unit_test(left_mirrors_right),
        cmocka_unit_test(constants_are_the_nearest_values),
        cmocka_unit_test(a_literal_has_the_bits_of_its_text),
        cmocka_unit_test(any_nine_decimals_survive_the_literal),
        cmocka_unit_test(a_ratio_is_the_rounded_quotient),
        cmocka_unit_test(the_largest_value_parses_and_one_more_does_not),
        cmocka_unit_test(the_last_of_many_digits_breaks_a_tie),
        cmocka_unit_test(printing_then_parsing_returns_any_value),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
