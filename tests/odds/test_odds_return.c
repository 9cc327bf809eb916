#include "test.h"

#include <samerun/odds.h>

#include <math.h>

#define STAKE 10000
#define RETURN 0.97

TEST(each_target_returns_the_same_within_four_standard_errors) {
    const sr_odds odds = {.edge = SR_FX(0.03), .cap = SR_FX(1000)};
    const sr_fx targets[] = {SR_FX(1.1), SR_FX(2), SR_FX(10), SR_FX(100), SR_FX(1000)};
    int64_t paid[COUNT_OF(targets)] = {0};
    sr_rng rng = sr_rng_stream(1, "crash");
    for (int draw = 0; draw < DRAWS; draw++) {
        sr_fx crash_point = sr_odds_draw(odds, &rng);
        for (size_t i = 0; i < COUNT_OF(targets); i++) {
            paid[i] += sr_odds_payout(odds, crash_point, targets[i], STAKE);
        }
    }
    for (size_t i = 0; i < COUNT_OF(targets); i++) {
        double target = sr_fx_to_double(targets[i]);
        double returned = (double)paid[i] / STAKE / DRAWS;
        double errors = (returned - RETURN) / sqrt(RETURN * (target - RETURN) / DRAWS);
        print_message("target %6.1f returns %.5f, %+.2f standard errors\n", target, returned,
                      errors);
        assert_true(fabs(errors) < 4);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_target_returns_the_same_within_four_standard_errors),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
