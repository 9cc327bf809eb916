/* What a player of cave can count on. */
#include "flight.h"

TEST(an_idle_ship_gives_time_to_react_and_then_crashes) {
    for (uint64_t seed = 0; seed < 200; seed++) {
        sr_run *run = start_flight((sr_run_desc){.seed = seed}, 0);
        while (sr_run_step(run)) {
        }
        assert_true(state_of(run)->crashed);
        assert_in_range(sr_run_tick(run), 2 * 60 + 15, 3 * 60);
        sr_run_destroy(run);
    }
}

TEST(the_score_is_the_metres_and_what_the_cues_announce) {
    sr_run *run = start_flight((sr_run_desc){.seed = 3, .pilot = "expert"}, 0);
    int64_t announced = 0;
    int counts[SR_MAX_CUES] = {0};
    int32_t best_multiplier = 0;
    while (sr_run_step(run)) {
        for (sr_cue cue; sr_run_take_cue(run, &cue);) {
            counts[cue.kind]++;
            announced += cue.kind == CUE_GEM || cue.kind == CUE_GRAZE ? cue.value : 0;
        }
        int32_t multiplier = state_of(run)->multiplier;
        assert_in_range(multiplier, 1, CAVE_MAX_MULTIPLIER);
        best_multiplier = multiplier > best_multiplier ? multiplier : best_multiplier;
    }
    const cave_state *s = state_of(run);
    assert_int_equal(sr_run_score(run), s->metres + announced);
    assert_int_equal(counts[CUE_GEM], s->gems);
    assert_int_equal(counts[CUE_GEM] + counts[CUE_MISS], s->next_gem);
    assert_int_equal(counts[CUE_GRAZE], s->near_misses);
    assert_int_equal(counts[CUE_ZONE], s->metres / CAVE_ZONE_METRES);
    assert_int_equal(counts[CUE_CRASH], 1);
    assert_true(s->gems > 0 && s->near_misses > 0 && best_multiplier > 1);
    sr_run_destroy(run);
}

/* One ship has flown there, and the other was put there. */
TEST(a_place_is_as_hard_however_the_ship_came_to_it) {
    sr_run *flown = start_flight((sr_run_desc){.seed = 3, .pilot = "expert"}, 0);
    sr_run *placed = start_flight((sr_run_desc){.seed = 3}, 1000);
    const cave_state *there = state_of(placed);
    while (state_of(flown)->column < there->column) {
        assert_true(sr_run_step(flown));
    }
    assert_memory_equal(&state_of(flown)->ahead, &there->ahead, sizeof there->ahead);
    while (state_of(flown)->next_rock < there->next_rock) {
        assert_true(sr_run_step(flown));
    }
    assert_memory_equal(&state_of(flown)->rock, &there->rock, sizeof there->rock);
    sr_run_destroy(flown);
    sr_run_destroy(placed);
}

TEST(rocks_and_gems_each_have_their_own_stream) {
    sr_run *run = start_flight((sr_run_desc){.seed = 3}, 0);
    const cave_world *world = &state_of(run)->world;
    cave_world other_rocks = *world;
    cave_world other_gems = *world;
    other_rocks.rocks.key++;
    other_gems.gems.key++;
    assert_int_not_equal(cave_rock_at(&other_rocks, 9).radius, cave_rock_at(world, 9).radius);
    assert_int_equal(cave_gem_at(&other_rocks, 9).y, cave_gem_at(world, 9).y);
    assert_int_not_equal(cave_gem_at(&other_gems, 9).y, cave_gem_at(world, 9).y);
    assert_int_equal(cave_rock_at(&other_gems, 9).at.y, cave_rock_at(world, 9).at.y);
    sr_run_destroy(run);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_idle_ship_gives_time_to_react_and_then_crashes),
        cmocka_unit_test(the_score_is_the_metres_and_what_the_cues_announce),
        cmocka_unit_test(a_place_is_as_hard_however_the_ship_came_to_it),
        cmocka_unit_test(rocks_and_gems_each_have_their_own_stream),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
