/* Verdicts on a one-tick wager whose true mean is known. */
#include "sweep/expect.h"
#include "test.h"

#include <math.h>
#include <string.h>

enum {
    ODDS,
    RETURN_PERCENT,
    CONSOLATION,
    CEILING
};
enum {
    STAKE = 100
};

SR_STRUCT(wager, (int, coin), (int, won));

static void play(void *state, sr_ctx *ctx) {
    wager *w = state;
    sr_rng dice = sr_ctx_stream(ctx, "wager");
    int64_t odds = sr_ctx_param(ctx, ODDS);
    sr_fx chance = SR_FX_RATIO(sr_ctx_param(ctx, RETURN_PERCENT), 100 * odds);
    w->won = sr_rng_chance(&dice, chance) && odds <= sr_ctx_param(ctx, CEILING);
    w->coin = (int)sr_rng_below(&dice, 2);
    sr_ctx_set_score(ctx, w->won ? STAKE * odds : sr_ctx_param(ctx, CONSOLATION));
    sr_ctx_end(ctx);
}

SR_GAME(wager_game, .name = "wager", .schema = SR_SCHEMA_OF(wager), .step = play, .stats = {"coin"},
        .params = {{"odds", SR_PARAM_INT, 1, 100000, 2},
                   {"return", SR_PARAM_INT, 0, 200, 97},
                   {"consolation", SR_PARAM_INT, 0, 100, 0},
                   {"ceiling", SR_PARAM_INT, 1, 100000, 100000}});

typedef struct trial {
    size_t runs;
    const char *params[4];
    const char *where;
    double tolerance, max;
    uint64_t seed;
} trial;

static expectation expected;

static expect_verdict judge(trial t) {
    sweep s = {.game = &wager_game,
               .first_seed = t.seed,
               .runs = t.runs,
               .threads = 1,
               .measure = "score",
               .max_value = t.max > 0 ? t.max : -INFINITY};
    sr_error error;
    if (!sweep_plan(&s, NULL, t.params, &error) ||
        (t.where && !sweep_add_filter(&s, t.where, &error)) || !sweep_run(&s, &error)) {
        fail_msg("%s", error.message);
    }
    expected = (expectation){.mean = 97, .tolerance = t.tolerance};
    expect_judge(&s, &expected);

    sweep_free(&s);
    return expected.verdict;
}

TEST(a_fair_game_holds_and_a_few_runs_cannot_tell) {
    assert_int_equal(judge((trial){4000, {"odds=2,10,100"}}), EXPECT_HOLDS);
    assert_int_equal(judge((trial){10, {"odds=2"}}), EXPECT_TOO_FEW_RUNS);
    assert_int_equal(judge((trial){300, {"odds=2"}}), EXPECT_TOO_FEW_RUNS);
    assert_non_null(strstr(expected.message, "try --runs "));
    assert_int_equal(judge((trial){4000, {"odds=2,2000"}}), EXPECT_TOO_FEW_RUNS);
    assert_int_equal(expected.rows[0], EXPECT_HOLDS);
}

/* With five prizes due, some seeds win one or two, and their intervals are narrow. */
TEST(a_row_that_won_too_little_does_not_pass_for_sharp) {
    for (uint64_t seed = 0; seed < 100000; seed += 5000) {
        judge((trial){5000, {"odds=1,1000"}, .seed = seed});
        assert_int_equal(expected.rows[1], EXPECT_TOO_FEW_RUNS);
    }
}

TEST(a_wrong_mean_is_off_target_and_an_uneven_one_depends_on_the_strategy) {
    assert_int_equal(judge((trial){4000, {"odds=2", "return=85"}}), EXPECT_OFF_TARGET);
    assert_int_equal(judge((trial){4000, {"odds=1,10", "consolation=30"}}),
                     EXPECT_DEPENDS_ON_STRATEGY);
}

TEST(a_prize_that_never_comes_is_a_fault_only_once_it_is_overdue) {
    assert_int_equal(judge((trial){2000, {"odds=100", "ceiling=81"}}), EXPECT_TOO_FEW_RUNS);
    assert_int_equal(judge((trial){8000, {"odds=100", "ceiling=81"}}), EXPECT_TOO_FEW_RUNS);
    assert_int_equal(judge((trial){2000, {"odds=100", "ceiling=81"}, .max = 10000}),
                     EXPECT_OFF_TARGET);
    assert_int_equal(judge((trial){12000, {"odds=100", "ceiling=81"}}), EXPECT_OFF_TARGET);
}

TEST(a_tolerance_must_be_shown_to_be_kept) {
    assert_int_equal(judge((trial){4000, {"odds=1", "return=94"}}), EXPECT_OFF_TARGET);
    assert_int_equal(judge((trial){4000, {"odds=1", "return=94"}, .tolerance = 0.05}),
                     EXPECT_HOLDS);
    assert_int_equal(judge((trial){4000, {"odds=2"}, .tolerance = 0.01}), EXPECT_TOO_FEW_RUNS);
    assert_int_equal(judge((trial){4000, {"odds=1", "return=80"}, .tolerance = 0.05}),
                     EXPECT_OFF_TARGET);
}

TEST(a_slice_has_no_corridor_for_each_row_but_a_ceiling_and_a_mean) {
    assert_int_equal(judge((trial){6000, {"return=82,108"}}), EXPECT_DEPENDS_ON_STRATEGY);
    assert_int_equal(judge((trial){6000, {"return=82,108"}, "coin=1"}), EXPECT_HOLDS);
    assert_int_equal(judge((trial){6000, {"return=70,124"}, "coin=1"}), EXPECT_OFF_TARGET);
    assert_int_equal(expected.rows[1], EXPECT_OFF_TARGET);
    assert_int_equal(judge((trial){6000, {"return=70,80"}, "coin=1"}), EXPECT_OFF_TARGET);
    assert_int_equal(judge((trial){100, {"odds=2"}, "coin>1"}), EXPECT_TOO_FEW_RUNS);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_fair_game_holds_and_a_few_runs_cannot_tell),
        cmocka_unit_test(a_row_that_won_too_little_does_not_pass_for_sharp),
        cmocka_unit_test(a_wrong_mean_is_off_target_and_an_uneven_one_depends_on_the_strategy),
        cmocka_unit_test(a_prize_that_never_comes_is_a_fault_only_once_it_is_overdue),
        cmocka_unit_test(a_tolerance_must_be_shown_to_be_kept),
        cmocka_unit_test(a_slice_has_no_corridor_for_each_row_but_a_ceiling_and_a_mean),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
