/* Intervals against closed forms, and how often they miss where prizes are rare. */
#include "sweep/sample.h"
#include "test.h"

#include <samerun/rng.h>

#include <math.h>

static const interval ONLY_WHAT_CAME_UP = {INFINITY, -INFINITY};
static sample summary;

static void make_lottery(size_t runs, size_t wins) {
    double share = (double)wins / (double)runs;
    summary =
        (sample){.count = runs, .mean = share, .max = wins > 0, .group_count = 1 + (wins > 0)};
    summary.groups[0].weight = (double)(runs - wins);
    summary.groups[1].weight = (double)wins;
    summary.groups[1].value = 1;
}

static double binomial_ratio(double runs, double wins, double chance) {
    return 2 * (wins * log(wins / runs / chance) +
                (runs - wins) * log((1 - wins / runs) / (1 - chance)));
}

TEST(all_or_nothing_gives_the_binomial_ratio) {
    make_lottery(100000, 12);
    interval found = sample_interval(&summary, 0.05, ONLY_WHAT_CAME_UP);
    const double chi_square_95 = 3.841459;
    assert_true(fabs(binomial_ratio(100000, 12, found.low) - chi_square_95) < 1e-3);
    assert_true(fabs(binomial_ratio(100000, 12, found.high) - chi_square_95) < 1e-3);
}

TEST(no_prize_leaves_room_for_one_that_is_possible) {
    make_lottery(1000, 0);
    assert_true(sample_interval(&summary, 0.05, ONLY_WHAT_CAME_UP).high == 0);
    assert_true(fabs(sample_interval(&summary, 0.05, (interval){0, 1}).high - 0.00192) < 1e-5);
}

/* The exact chance, over every likely count of wins, that an interval at 0.1% misses. */
TEST(rare_prizes_raise_few_false_alarms_where_standard_errors_raise_many) {
    const double runs = 10000;
    const double chance = 0.001;
    double missed = 0;
    double missed_naively = 0;
    double probability = pow(1 - chance, runs);
    for (size_t wins = 0; wins < 50; wins++) {
        make_lottery((size_t)runs, wins);
        interval found = sample_interval(&summary, 0.001, (interval){0, 1});
        double standard_error = sqrt(summary.mean * (1 - summary.mean) / runs);
        missed += probability * (chance < found.low || chance > found.high);
        missed_naively += probability * (fabs(summary.mean - chance) > 3.2905 * standard_error);
        probability *= (runs - (double)wins) / (double)(wins + 1) * chance / (1 - chance);
    }
    assert_true(missed < 0.0015);
    assert_true(missed_naively > 0.01);
}

TEST(an_even_spread_gives_the_usual_interval) {
    static double values[20000];
    sr_rng dice = sr_rng_stream(1, "values");
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        values[i] = 1e9 + sr_fx_to_double(sr_rng_fx(&dice));
    }
    sample_of(values, COUNT_OF(values), &summary);
    interval found = sample_interval(&summary, 0.05, ONLY_WHAT_CAME_UP);
    double usual = 1.96 * sqrt(1.0 / 12 / 20000);
    assert_true(fabs((summary.mean - found.low) / usual - 1) < 0.02);
    assert_true(fabs((found.high - summary.mean) / usual - 1) < 0.02);
}

TEST(quantiles_and_shares_are_of_values_that_came_up) {
    double values[] = {50, 10, 40, 20, 20};
    sample_of(values, COUNT_OF(values), &summary);
    assert_true(summary.mean == 28 && summary.min == 10 && summary.max == 50);
    assert_true(sample_quantile(values, 5, 0) == 10 && sample_quantile(values, 5, 0.2) == 10);
    assert_true(sample_quantile(values, 5, 0.5) == 20 && sample_quantile(values, 5, 1) == 50);
    assert_true(sample_share_reaching(values, 5, 20) == 0.8);
    assert_true(sample_share_reaching(values, 5, 51) == 0);

    interval wilson = share_interval(0.5, 100);
    assert_true(fabs(wilson.low - 0.40383) < 1e-5 && fabs(wilson.high - 0.59617) < 1e-5);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(all_or_nothing_gives_the_binomial_ratio),
        cmocka_unit_test(no_prize_leaves_room_for_one_that_is_possible),
        cmocka_unit_test(rare_prizes_raise_few_false_alarms_where_standard_errors_raise_many),
        cmocka_unit_test(an_even_spread_gives_the_usual_interval),
        cmocka_unit_test(quantiles_and_shares_are_of_values_that_came_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
