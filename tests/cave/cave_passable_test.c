/* Every cave can be flown: a search finds inputs that the real rules let through, and the bounds
 * that world.c argues from hold. */
#include "flight.h"

#include <math.h>

enum {
    SEEDS = 100,
    FLIGHT_TICKS = 1800,
    LOOK_BACK_TICKS = 24,
    MOST_DEAD_ENDS = 2000
};

/* A person crashes long before the third; the last is as hard as the cave gets. */
static const int64_t STARTS_METRES[] = {0, 2000, 20000, 100000};

static bool is_below_lane(const cave_state *s) {
    const sr_fx ahead_s = SR_FX(0.06);
    sr_fx x = s->x + sr_fx_mul(cave_speed_at(s->x), ahead_s);
    return sr_motion_step(s->y, 0, ahead_s).position > cave_lane_at(&s->world, x);
}

/* Goes back to the latest tick with a move that is still untried. */
static bool back_up(sr_run *run, bool *second_try) {
    while (sr_run_rollback(run, 1, NULL)) {
        bool *tried = &second_try[sr_run_tick(run)];
        *tried = !*tried;
        if (*tried) {
            return true;
        }
    }
    return false;
}

/* Depth first, trying the move towards the lane before the other. */
static bool find_way(const sr_game *game, uint64_t seed, int64_t start_metres) {
    sr_run_desc desc = {.game = game, .seed = seed, .rollback_ticks = LOOK_BACK_TICKS};
    sr_run *run = start_flight(desc, start_metres);
    bool second_try[FLIGHT_TICKS] = {false};
    bool stuck = false;
    for (int dead_ends = 0; !stuck && sr_run_tick(run) < FLIGHT_TICKS;) {
        bool thrust = is_below_lane(state_of(run)) != second_try[sr_run_tick(run)];
        sr_run_input(run, SR_NOW, INPUT_THRUST, thrust);
        assert_true(sr_run_step(run));
        if (state_of(run)->crashed) {
            stuck = ++dead_ends > MOST_DEAD_ENDS || !back_up(run, second_try);
        }
    }
    sr_run_destroy(run);
    return !stuck;
}

TEST(a_search_gets_through_every_cave_at_every_depth) {
    for (size_t i = 0; i < COUNT_OF(STARTS_METRES); i++) {
        for (uint64_t seed = i * SEEDS; seed < (i + 1) * SEEDS; seed++) {
            if (!find_way(&cave_game, seed, STARTS_METRES[i])) {
                fail_msg("no way through seed %d from %d m", (int)seed, (int)STARTS_METRES[i]);
            }
        }
    }
}

static void step_sluggishly(void *state, sr_ctx *ctx) {
    cave_state *s = state;
    s->y.velocity = sr_fx_clamp(s->y.velocity, SR_FX(-30), SR_FX(30));
    cave_game.step(state, ctx);
}

TEST(the_search_fails_for_a_ship_that_breaks_the_bounds) {
    sr_game sluggish = cave_game;
    sluggish.step = step_sluggishly;
    assert_false(find_way(&sluggish, 1, 100000));
}

static double lane_px(const cave_world *world, double x) {
    return sr_fx_to_double(cave_lane_at(world, sr_fx_from_double(x)));
}

static void check_bounds_near_rock(const cave_world *world, int32_t index) {
    const double top_speed = 420;
    cave_rock rock = cave_rock_at(world, index);
    for (int offset = -48; offset <= 48; offset += 8) {
        double x = sr_fx_to_double(rock.at.x) + offset;
        double before = lane_px(world, x - 1);
        double here = lane_px(world, x);
        double after = lane_px(world, x + 1);
        assert_true(sr_fx_to_double(cave_speed_at(sr_fx_from_double(x))) <= top_speed);
        assert_true(fabs(after - before) / 2 * top_speed <= 247);
        assert_true(fabs(after - 2 * here + before) * top_speed * top_speed <= 808);
        double distance = hypot(offset, here - sr_fx_to_double(rock.at.y));
        assert_true(distance - sr_fx_to_double(rock.radius) >= 18);

        int32_t column = (int32_t)(x / CAVE_COLUMN_PX);
        cave_column walls = cave_column_at(world, column);
        sr_fx lane = cave_lane_at(world, column * SR_FX(CAVE_COLUMN_PX));
        assert_true(lane - walls.top >= SR_FX(22) && walls.bottom - lane >= SR_FX(22));
        assert_true(walls.top > 0 && walls.bottom < SR_FX(CAVE_HEIGHT));
    }
}

TEST(the_bounds_hold_from_the_mouth_to_the_longest_run) {
    const int32_t last_rock = cave_rock_after(SR_FX(75000000));
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        sr_run *run = start_flight((sr_run_desc){.seed = seed}, 0);
        for (int32_t index = 0; index < last_rock; index += 1 + index / 8) {
            check_bounds_near_rock(&state_of(run)->world, index);
        }
        sr_run_destroy(run);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_search_gets_through_every_cave_at_every_depth),
        cmocka_unit_test(the_search_fails_for_a_ship_that_breaks_the_bounds),
        cmocka_unit_test(the_bounds_hold_from_the_mouth_to_the_longest_run),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
