#include "test.h"

#include <samerun/odds.h>

#include <math.h>

#define STAKE 10000

static const sr_odds house = {.edge = SR_FX(0.03), .cap = SR_FX(1000)};

/* The exact share of all 2^32 draws that reach `multiplier`, since crash points rise with them. */
static double share_reaching(sr_odds odds, sr_fx multiplier) {
    sr_fx low = 0;
    sr_fx high = SR_FX_ONE;
    while (low < high) {
        sr_fx middle = (low + high) / 2;
        if (sr_odds_crash_point(odds, middle) >= multiplier) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    return sr_fx_to_double(SR_FX_ONE - low);
}

TEST(crash_point_is_the_returned_share_over_what_is_left) {
    assert_int_equal(sr_odds_crash_point(house, 0), SR_FX(0.97));
    assert_int_equal(sr_odds_crash_point(house, SR_FX(0.5)), 2 * SR_FX(0.97));
    assert_int_equal(sr_odds_crash_point(house, SR_FX(0.03)), SR_FX_ONE);
    assert_int_equal(sr_odds_crash_point(house, SR_FX(0.9999)), house.cap);
}

TEST(every_target_returns_the_same_over_all_draws) {
    for (sr_fx target = SR_FX_ONE; target < house.cap; target += target / 16) {
        double share = share_reaching(house, target);
        assert_true(fabs(share * sr_fx_to_double(target) - 0.97) < 1e-6);
        assert_true(fabs(share - sr_fx_to_double(sr_odds_chance(house, target))) < 1e-9);
    }
}

TEST(the_cap_is_priced_like_any_target) {
    for (sr_fx cap = SR_FX(2); cap <= SR_FX(2000); cap *= 10) {
        sr_odds odds = {SR_FX(0.03), cap};
        assert_true(fabs(share_reaching(odds, cap) * sr_fx_to_double(cap) - 0.97) < 1e-6);
        assert_int_equal(sr_odds_chance(odds, cap + 1), 0);
    }
}

TEST(a_payout_is_the_target_or_nothing) {
    assert_int_equal(sr_odds_payout(house, SR_FX(1.1), SR_FX(1.1), STAKE), 11000);
    assert_int_equal(sr_odds_payout(house, SR_FX(1.1) - 1, SR_FX(1.1), STAKE), 0);
    assert_int_equal(sr_odds_payout(house, SR_FX(50), SR_FX(2), STAKE), 20000);
}

TEST(no_target_escapes_the_edge) {
    assert_int_equal(sr_odds_payout(house, SR_FX(0.98), SR_FX(0.5), STAKE), 0);
    assert_int_equal(sr_odds_payout(house, SR_FX(1.2), SR_FX(0.5), STAKE), STAKE);
    assert_int_equal(sr_odds_payout(house, SR_FX(999), 0, STAKE), 0);
    assert_int_equal(sr_odds_payout(house, house.cap, 0, STAKE), 1000 * STAKE);
    assert_int_equal(sr_odds_payout(house, house.cap, SR_FX(5000), STAKE), 1000 * STAKE);
}

TEST(wild_odds_stay_defined) {
    const sr_fx wild[] = {SR_FX_MIN, -1, 0, 1, SR_FX_ONE - 1, SR_FX_ONE, SR_FX_MAX};
    const size_t count = COUNT_OF(wild);
    for (size_t i = 0; i < count * count * count; i++) {
        sr_odds odds = {wild[i % count], wild[i / count % count]};
        sr_fx value = wild[i / count / count];
        sr_fx crash_point = sr_odds_crash_point(odds, value);
        assert_in_range(crash_point, 0, sr_odds_goal(odds, 0));
        assert_in_range(sr_odds_chance(odds, value), 0, SR_FX_ONE);
        assert_true(sr_odds_payout(odds, crash_point, value, INT64_MAX) >= 0);
    }
}

TEST(a_crash_point_takes_one_draw) {
    sr_rng rng = sr_rng_stream(1, "crash");
    sr_odds_draw(house, &rng);
    assert_int_equal(rng.draws, 1);
}

TEST(a_chain_has_a_ceiling) {
    assert_int_equal(sr_odds_ceiling(5, SR_FX(3)), SR_FX(81));
    assert_int_equal(sr_odds_ceiling(7, SR_FX(2.5)), SR_FX(244.140625));
    assert_int_equal(sr_odds_ceiling(10, SR_FX(2)), SR_FX(512));
    assert_int_equal(sr_odds_ceiling(1, SR_FX(3)), SR_FX_ONE);
    assert_int_equal(sr_odds_ceiling(INT32_MAX, SR_FX(3)), SR_FX_MAX);
}

TEST(chain_length_is_the_fewest_steps_that_get_there) {
    assert_int_equal(sr_odds_chain_length(SR_FX(81), SR_FX(3)), 5);
    assert_int_equal(sr_odds_chain_length(SR_FX(81) + 1, SR_FX(3)), 6);
    assert_int_equal(sr_odds_chain_length(SR_FX(1000), SR_FX(2)), 11);
    assert_int_equal(sr_odds_chain_length(SR_FX_ONE, SR_FX(2)), 1);
    assert_int_equal(sr_odds_chain_length(SR_FX(2), SR_FX_ONE), 0);
    assert_int_equal(sr_odds_chain_length(SR_FX(1000), SR_FX_ONE + 1), 0);

    sr_rng rng = sr_rng_stream(2, "chains");
    for (int i = 0; i < 300; i++) {
        sr_fx step = SR_FX_ONE + (SR_FX(4) >> sr_rng_below(&rng, 26));
        sr_fx multiplier = sr_rng_fx_range(&rng, SR_FX(1.01), SR_FX(100000));
        int32_t steps = sr_odds_chain_length(multiplier, step);
        assert_true(sr_odds_ceiling(steps, step) >= multiplier);
        assert_true(sr_odds_ceiling(steps - 1, step) < multiplier);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(crash_point_is_the_returned_share_over_what_is_left),
        cmocka_unit_test(every_target_returns_the_same_over_all_draws),
        cmocka_unit_test(the_cap_is_priced_like_any_target),
        cmocka_unit_test(a_payout_is_the_target_or_nothing),
        cmocka_unit_test(no_target_escapes_the_edge),
        cmocka_unit_test(wild_odds_stay_defined),
        cmocka_unit_test(a_crash_point_takes_one_draw),
        cmocka_unit_test(a_chain_has_a_ceiling),
        cmocka_unit_test(chain_length_is_the_fewest_steps_that_get_there),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
