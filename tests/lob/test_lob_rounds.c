/* Whole rounds, held against the odds function and against what a player would have seen. */
#include "lob/round.h"

#include <math.h>

#define MOST_ROUND_TICKS (60 * LOB_RATE)
#define RADIUS SR_FX(LOB_BALL_RADIUS)

static const sr_odds house = {DEFAULT_EDGE, LOB_CAP};

static sr_fx crash_point_of(uint64_t seed, sr_odds odds) {
    sr_rng rng = sr_rng_stream(seed, "crash");
    return sr_odds_draw(odds, &rng);
}

static int64_t paid_by_game(uint64_t seed, sr_fx edge, sr_fx target) {
    sr_run *run = start_round(seed, edge, target);
    while (sr_run_step(run)) {
        assert_true(sr_run_tick(run) < MOST_ROUND_TICKS);
    }
    assert_null(sr_run_error(run));
    int64_t paid = sr_run_score(run);
    sr_run_destroy(run);
    return paid;
}

TEST(the_game_pays_exactly_what_the_function_says) {
    const sr_fx targets[] = {SR_FX(1.1), SR_FX(2), SR_FX(10), SR_FX(100), SR_FX(1000)};
    int wins[COUNT_OF(targets)] = {0};
    for (uint64_t seed = 0; seed < ROUNDS; seed++) {
        size_t which = seed % COUNT_OF(targets);
        int64_t due = sr_odds_payout(house, crash_point_of(seed, house), targets[which], LOB_STAKE);
        assert_int_equal(paid_by_game(seed, house.edge, targets[which]), due);
        wins[which] += due > 0;
    }
    for (size_t i = 0; i < COUNT_OF(targets); i++) {
        assert_true(wins[i] > 0);
    }
}

TEST(a_target_at_the_crash_point_pays_and_one_a_hair_above_does_not) {
    for (uint64_t seed = 0; seed < 2000; seed++) {
        sr_odds odds = {SR_FX_RATIO((int64_t)seed % 4, 10), LOB_CAP};
        sr_fx crash_point = crash_point_of(seed, odds);
        const sr_fx targets[] = {crash_point, sr_fx_min(crash_point + 1, LOB_CAP)};
        for (size_t i = 0; i < COUNT_OF(targets); i++) {
            assert_int_equal(paid_by_game(seed, odds.edge, targets[i]),
                             sr_odds_payout(odds, crash_point, targets[i], LOB_STAKE));
        }
    }
}

/* What someone who saw only positions, the multiplier and their own presses could tell. */
typedef struct witness {
    bool hit, sank;
    int bounces;
    sr_fx speed;
} witness;

static double worst_speed_drop;

static void watch_speed(witness *seen, const lob_state *was, const lob_state *now) {
    sr_fx speed = now->x.position - was->x.position;
    if (seen->speed > 0) {
        worst_speed_drop = fmax(worst_speed_drop, 1 - (double)speed / (double)seen->speed);
    }
    seen->speed = speed;
}

static void watch_contacts(witness *seen, const lob_state *was, const lob_state *now) {
    const lob_plan *plan = &now->plan;
    sr_surface below = sr_terrain_surface(&lob_hills, plan->pits, plan->pit_count, now->x.position);
    assert_true(now->y.position + RADIUS <= below.y);
    bool touches = now->y.position + RADIUS == below.y;
    bool rebounds = touches && now->y.velocity < 0;
    /* The ball meets nothing but rim lines, and a pad only while nothing has hit it. */
    assert_true(!touches || below.pit == (seen->hit ? LOB_PADS : seen->bounces));
    assert_false(rebounds && seen->hit);
    seen->bounces += rebounds;
    seen->sank = touches && !rebounds;
    seen->hit = seen->hit || sr_vec_length(now->hawk) < LOB_HAWK_REACH;
    if (now->multiplier != was->multiplier) {
        assert_true(now->multiplier > was->multiplier && !seen->hit && !seen->sank);
        assert_true(rebounds || seen->bounces == LOB_PADS);
    }
}

enum {
    SANK,
    STRUCK,
    CASHED_OUT,
    CAPPED,
    ENDINGS
};

/* Plays by hand, pressing at random moments, a third of the time never. Returns the ending. */
static int witness_round(uint64_t seed) {
    sr_run *run = start_round(seed, house.edge, 0);
    const lob_state *now = sr_run_state(run);
    sr_rng hand = sr_rng_stream(seed, "hand");
    uint32_t press_every = seed % 3 == 0 ? UINT32_MAX : 20 + sr_rng_below(&hand, 500);
    witness seen = {0};
    bool cashed_out = false;
    while (!sr_run_is_over(run)) {
        assert_true(sr_run_tick(run) < MOST_ROUND_TICKS && !cashed_out && !seen.sank);
        const lob_state was = *now;
        if (sr_run_tick(run) % press_every == 0) {
            tap(run);
            cashed_out = seen.bounces > 0 && !seen.hit;
        }
        sr_run_step(run);
        if (!cashed_out) {
            watch_contacts(&seen, &was, now);
            watch_speed(&seen, &was, now);
        }
    }
    bool capped = now->multiplier == LOB_CAP;
    assert_int_equal(seen.sank + cashed_out + capped, 1);
    int64_t shown_hundredths = llround(sr_fx_to_double(now->multiplier) * 100);
    assert_int_equal(sr_run_score(run), seen.sank ? 0 : shown_hundredths * LOB_STAKE / 100);
    assert_true(seen.sank || now->multiplier <= crash_point_of(seed, house));
    sr_run_destroy(run);
    return seen.hit ? STRUCK : seen.sank ? SANK : capped ? CAPPED : CASHED_OUT;
}

TEST(payouts_follow_what_is_seen_and_the_ball_never_seems_to_meet_a_wall) {
    int endings[ENDINGS] = {0};
    for (uint64_t seed = 0; seed < ROUNDS; seed++) {
        endings[witness_round(seed)]++;
    }
    print_message("%d sank, %d struck, %d cashed out, %d capped; speed drops by %.1f%% at most\n",
                  endings[SANK], endings[STRUCK], endings[CASHED_OUT], endings[CAPPED],
                  worst_speed_drop * 100);
    for (int ending = 0; ending < ENDINGS; ending++) {
        assert_true(endings[ending] > 0);
    }
    assert_true(worst_speed_drop > 0.2 && worst_speed_drop <= 0.3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_game_pays_exactly_what_the_function_says),
        cmocka_unit_test(a_target_at_the_crash_point_pays_and_one_a_hair_above_does_not),
        cmocka_unit_test(payouts_follow_what_is_seen_and_the_ball_never_seems_to_meet_a_wall),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
