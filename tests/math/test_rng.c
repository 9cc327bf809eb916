/* The generator's published vectors, and how streams behave. test_functions checks each mapping. */
#include "math/philox.h"
#include "test.h"

#include <samerun/rng.h>

#include <stdlib.h>

static void assert_block(uint64_t key, u128 counter, uint64_t high, uint64_t low) {
    u128 block = philox(key, counter);
    assert_int_equal(block.high, high);
    assert_int_equal(block.low, low);
}

/* Random123's three known answers for philox4x32 with ten rounds, last word first. */
TEST(the_generator_gives_its_published_vectors) {
    assert_block(0, (u128){0, 0}, 0x9b00dbd8bc57ac4c, 0xe169c58d6627e8d5);
    assert_block(UINT64_MAX, (u128){UINT64_MAX, UINT64_MAX}, 0x6d5451fda20bc7c6,
                 0x41c83b0e408f276d);
    assert_block(0x299f31d0a4093822, (u128){0x0370734413198a2e, 0x85a308d3243f6a88},
                 0x24126ea15001e420, 0x94fdccebd16cfe09);
    assert_int_equal(sr_rng_next(&(sr_rng){0, 0}), 0xe169c58d6627e8d5);
}

typedef bool (*first_flip)(uint64_t seed, const char *name);

static bool flip_of_stream(uint64_t seed, const char *name) {
    sr_rng rng = sr_rng_stream(seed, name);
    return sr_rng_chance(&rng, SR_FX_HALF);
}

/* The naive way: the name's hash added to the seed of a linear generator. */
static bool flip_of_offset_seed(uint64_t seed, const char *name) {
    uint32_t hash = 0;
    for (; *name; name++) {
        hash = hash * 31 + (uint32_t)*name;
    }
    return (((uint32_t)seed + hash) * 1664525 + 1013904223) >> 31;
}

static long worst_pair_imbalance(first_flip flip, const char *first, const char *second) {
    long pairs[4] = {0};
    for (uint64_t seed = 0; seed < 100000; seed++) {
        pairs[2 * flip(seed, first) + flip(seed, second)]++;
    }
    long worst = 0;
    for (int i = 0; i < 4; i++) {
        worst = labs(pairs[i] - 25000) > worst ? labs(pairs[i] - 25000) : worst;
    }
    return worst;
}

TEST(streams_with_near_names_and_seeds_are_independent) {
    assert_true(worst_pair_imbalance(flip_of_stream, "crash", "crash2") <= 600);
    assert_true(worst_pair_imbalance(flip_of_stream, "crash", "steps") <= 600);
    assert_true(worst_pair_imbalance(flip_of_stream, "enemies_a", "enemies_b") <= 600);
    assert_true(worst_pair_imbalance(flip_of_offset_seed, "enemies_a", "enemies_b") > 600);
}

TEST(a_large_bound_is_not_biased_as_a_remainder_is) {
    const uint32_t bound = 3221225472;
    sr_rng rng = sr_rng_stream(1, "bias");
    long low = 0;
    long low_remainders = 0;
    for (int i = 0; i < 1000000; i++) {
        sr_rng same = rng;
        low += sr_rng_below(&rng, bound) < 1u << 30;
        low_remainders += (uint32_t)sr_rng_next(&same) % bound < 1u << 30;
    }
    assert_near(low, 333333, 2000);
    assert_near(low_remainders, 500000, 2000);
}

static uint64_t play(int cosmetic_draws_a_frame, bool shares_the_stream) {
    sr_rng gameplay = sr_rng_stream(7, "spawns");
    sr_rng sparks = sr_rng_stream(7, "sparks");
    uint64_t digest = 0;
    for (int frame = 0; frame < 100; frame++) {
        digest = digest * 31 + sr_rng_next(&gameplay);
        for (int i = 0; i < cosmetic_draws_a_frame; i++) {
            sr_rng_next(shares_the_stream ? &gameplay : &sparks);
        }
    }
    return digest;
}

TEST(cosmetic_draws_change_nothing_unless_they_share_the_stream) {
    assert_int_equal(play(0, false), play(5, false));
    assert_int_not_equal(play(0, true), play(5, true));
}

TEST(skipping_is_drawing) {
    sr_rng drawn = sr_rng_stream(1, "skip");
    sr_rng skipped = drawn;
    for (int i = 0; i < 1000; i++) {
        sr_rng_next(&drawn);
    }
    sr_rng_skip(&skipped, 1000);
    assert_int_equal(sr_rng_next(&skipped), sr_rng_next(&drawn));
}

TEST(keyed_streams_need_no_order) {
    sr_rng world = sr_rng_stream(1, "world");
    sr_rng before = sr_rng_keyed_xy(&world, 3, -4);
    assert_int_equal(world.draws, 0);
    sr_rng_next(&world);
    assert_int_equal(sr_rng_keyed_xy(&world, 3, -4).key, before.key);
    assert_int_not_equal(sr_rng_keyed_xy(&world, -4, 3).key, before.key);

    long neighbours_agree = 0;
    for (int64_t x = 0; x < 10000; x++) {
        sr_rng here = sr_rng_keyed_xy(&world, x, 0);
        sr_rng below = sr_rng_keyed_xy(&world, x, 1);
        neighbours_agree += sr_rng_chance(&here, SR_FX_HALF) == sr_rng_chance(&below, SR_FX_HALF);
    }
    assert_near(neighbours_agree, 5000, 200);
}

/* Stops at the first good attempt, which is the later the more obstacles there are. */
static sr_fx place(sr_rng *dice, sr_fx obstacles) {
    for (int attempt = 0; attempt < 10; attempt++) {
        sr_fx x = sr_rng_fx(dice);
        if (x >= obstacles) {
            return x;
        }
    }
    return 0;
}

static sr_fx place_on_a_budget(sr_rng *rng, sr_fx obstacles) {
    SR_RNG_BUDGET(dice, rng, 10) {
        return place(dice, obstacles);
    }
    return -1;
}

TEST(a_budget_keeps_later_draws_in_step) {
    sr_rng open = sr_rng_stream(1, "spawns");
    sr_rng crowded = open, naive_open = open, naive_crowded = open;
    for (uint64_t spawn = 1; spawn <= 100; spawn++) {
        sr_rng unbudgeted = crowded;
        assert_int_equal(place_on_a_budget(&crowded, SR_FX(0.8)), place(&unbudgeted, SR_FX(0.8)));
        place_on_a_budget(&open, 0);
        assert_int_equal(open.draws, 10 * spawn);
        assert_int_equal(crowded.draws, 10 * spawn);
        place(&naive_open, 0);
        place(&naive_crowded, SR_FX(0.8));
    }
    assert_int_not_equal(naive_open.draws, naive_crowded.draws);
}

TEST(a_budget_block_runs_once_and_nests) {
    sr_rng rng = sr_rng_stream(1, "nest");
    int runs = 0;
    SR_RNG_BUDGET(outer, &rng, 10) {
        SR_RNG_BUDGET(inner, outer, 4) {
            runs++;
            sr_rng_next(inner);
            break;
        }
        assert_int_equal(outer->draws, 4);
        runs++;
    }
    assert_int_equal(runs, 2);
    assert_int_equal(rng.draws, 10);
}

TEST(going_over_a_budget_is_told_and_shifts_nothing) {
    sr_rng rng = sr_rng_stream(1, "over");
    sr_rng_budget budget = sr_rng_budget_begin(&rng, 2);
    sr_rng_fx_range(&budget.rng, 0, SR_FX_ONE);
    assert_true(sr_rng_budget_end(&budget));
    sr_rng_next(&budget.rng);
    assert_false(sr_rng_budget_end(&budget));
    assert_int_equal(rng.draws, 2);
}

TEST(a_range_includes_both_ends_evenly) {
    sr_rng rng = sr_rng_stream(1, "die");
    long faces[6] = {0};
    for (int i = 0; i < 60000; i++) {
        faces[sr_rng_range(&rng, 1, 6) - 1]++;
    }
    for (int face = 0; face < 6; face++) {
        assert_near(faces[face], 10000, 400);
    }
}

TEST(picks_follow_their_weights) {
    const uint32_t weights[] = {0, UINT32_MAX / 3, 0, UINT32_MAX, 0};
    sr_rng rng = sr_rng_stream(1, "loot");
    long picked[COUNT_OF(weights)] = {0};
    for (int i = 0; i < 40000; i++) {
        picked[sr_rng_pick(&rng, weights, COUNT_OF(weights))]++;
    }
    assert_int_equal(picked[1] + picked[3], 40000);
    assert_near(picked[1], 10000, 400);
    assert_int_equal(sr_rng_pick(&rng, NULL, 0), 0);
    assert_int_equal(rng.draws, 2 * 40001);
}

TEST(every_order_of_a_shuffle_is_as_likely) {
    sr_rng rng = sr_rng_stream(1, "deck");
    sr_rng_shuffle(&rng, NULL, 0, 1);
    long orders[3][3] = {{0}};
    for (int i = 0; i < 60000; i++) {
        uint16_t cards[] = {0, 1, 2};
        sr_rng_shuffle(&rng, cards, 3, sizeof *cards);
        orders[cards[0]][cards[1]]++;
    }
    for (int first = 0; first < 3; first++) {
        assert_near(orders[first][(first + 1) % 3], 10000, 400);
        assert_near(orders[first][(first + 2) % 3], 10000, 400);
    }
    assert_int_equal(rng.draws, 2 * 60000);
}

TEST(points_fill_a_circle_evenly) {
    sr_rng rng = sr_rng_stream(1, "circle");
    long quadrants[4] = {0};
    long inner = 0;
    for (int i = 0; i < 40000; i++) {
        assert_near(sr_vec_length(sr_rng_unit_vec(&rng)), SR_FX_ONE, 1);
        sr_vec point = sr_rng_in_circle(&rng, SR_FX(100));
        assert_true(sr_vec_length(point) <= SR_FX(100));
        quadrants[2 * (point.x < 0) + (point.y < 0)]++;
        inner += sr_vec_length(point) < SR_FX(50);
    }
    assert_near(inner, 10000, 400);
    for (int i = 0; i < 4; i++) {
        assert_near(quadrants[i], 10000, 400);
    }
}

TEST(a_daily_seed_turns_over_at_midnight_utc) {
    assert_int_equal(sr_rng_seed_from_time(1784764799), sr_rng_seed_from_text("2026-07-22"));
    assert_int_equal(sr_rng_seed_from_time(1784764800), sr_rng_seed_from_date(2026, 7, 23));
    assert_int_not_equal(sr_rng_seed_from_time(1784764799), sr_rng_seed_from_time(1784764800));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_generator_gives_its_published_vectors),
        cmocka_unit_test(streams_with_near_names_and_seeds_are_independent),
        cmocka_unit_test(a_large_bound_is_not_biased_as_a_remainder_is),
        cmocka_unit_test(cosmetic_draws_change_nothing_unless_they_share_the_stream),
        cmocka_unit_test(skipping_is_drawing),
        cmocka_unit_test(keyed_streams_need_no_order),
        cmocka_unit_test(a_budget_keeps_later_draws_in_step),
        cmocka_unit_test(a_budget_block_runs_once_and_nests),
        cmocka_unit_test(going_over_a_budget_is_told_and_shifts_nothing),
        cmocka_unit_test(a_range_includes_both_ends_evenly),
        cmocka_unit_test(picks_follow_their_weights),
        cmocka_unit_test(every_order_of_a_shuffle_is_as_likely),
        cmocka_unit_test(points_fill_a_circle_evenly),
        cmocka_unit_test(a_daily_seed_turns_over_at_midnight_utc),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
