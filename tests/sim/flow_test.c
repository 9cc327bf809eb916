#include "scenes.h"
#include "test.h"

#include <stdlib.h>

enum {
    HALF_X = 9,
    HALF_Y = 6,
    COLUMNS = 2 * HALF_X + 1,
    ROWS = 2 * HALF_Y + 1,
    CELLS = COLUMNS * ROWS,
    FAR = 1000000
};

static const int way_x[] = {1, 0, -1, 0, 1, -1, -1, 1};
static const int way_y[] = {0, 1, 0, -1, 1, 1, -1, -1};
static const sr_vec target = {SR_FX_HALF, SR_FX_HALF};

static sr_flow flow;
static uint8_t cells[CELLS];

/* Cells are counted from the target's. */
static int index_of(int x, int y) {
    return (y + HALF_Y) * COLUMNS + x + HALF_X;
}

static bool is_inside(int x, int y) {
    return abs(x) <= HALF_X && abs(y) <= HALF_Y;
}

static bool is_open(int x, int y) {
    return is_inside(x, y) && !(cells[index_of(x, y)] & SR_FLOW_WALL);
}

static bool can_step(int x, int y, int dx, int dy) {
    return is_open(x, y) && is_open(x + dx, y + dy) && is_open(x + dx, y) && is_open(x, y + dy);
}

static sr_vec centre_of(int x, int y) {
    return sr_vec_add(target, sr_vec_make(x * SR_FX_ONE, y * SR_FX_ONE));
}

static void start_field(void) {
    sr_vec half_size = {SR_FX(8.5), HALF_Y * SR_FX_ONE};
    assert_int_equal(sr_flow_init(&flow, half_size, SR_FX_ONE, CELLS), CELLS);
    assert_true(sr_flow_follow(&flow, cells, target));
}

static void solve(void) {
    sr_arena scratch = scratch_of(SR_FLOW_SCRATCH_BYTES(COLUMNS, ROWS));
    assert_true(sr_flow_solve(&flow, cells, &scratch));
    assert_int_equal(scratch.used, 0);
}

/* ---- The definition in flow.h, by relaxing until nothing changes ---- */

/* What the step costs: along paths, or through walls for the way out. FAR if it is forbidden. */
static int step_cost(bool through_walls, int x, int y, int way) {
    if (through_walls) {
        return way < 4 && is_inside(x + way_x[way], y + way_y[way]) ? 1 : FAR;
    }
    return can_step(x, y, way_x[way], way_y[way]) ? (way < 4 ? 5 : 7) : FAR;
}

static int cost_by(const int *cost, bool through_walls, int x, int y, int way) {
    const int step = step_cost(through_walls, x, y, way);
    return step == FAR ? 2 * FAR : step + cost[index_of(x + way_x[way], y + way_y[way])];
}

static void relax(int *cost, bool through_walls) {
    for (bool changed = true; changed;) {
        changed = false;
        for (int n = 0; n < 8 * CELLS; n++) {
            int by = cost_by(cost, through_walls, n / 8 % COLUMNS - HALF_X,
                             n / 8 / COLUMNS - HALF_Y, n % 8);
            changed |= by < cost[n / 8];
            cost[n / 8] = by < cost[n / 8] ? by : cost[n / 8];
        }
    }
}

static int defined_way(const int *cost, bool through_walls, int x, int y) {
    int best = 0;
    int best_distance = FAR;
    for (int way = 0; way < 8; way++) {
        int distance = (x + way_x[way]) * (x + way_x[way]) + (y + way_y[way]) * (y + way_y[way]);
        if (cost_by(cost, through_walls, x, y, way) == cost[index_of(x, y)] &&
            distance < best_distance) {
            best = way;
            best_distance = distance;
        }
    }
    return best;
}

static bool steps_to_clear(int x, int y, int dx, int dy) {
    return can_step(x, y, dx, dy) && (cells[index_of(x + dx, y + dy)] & SR_FLOW_CLEAR);
}

static bool defined_clear(int x, int y) {
    const int dx = x > 0 ? -1 : x < 0;
    const int dy = y > 0 ? -1 : y < 0;
    return (abs(x) == abs(y) ||
            (abs(x) > abs(y) ? steps_to_clear(x, y, dx, 0) : steps_to_clear(x, y, 0, dy))) &&
           (x == 0 || y == 0 || steps_to_clear(x, y, dx, dy));
}

static void fill_with_walls(sr_rng *rng, uint32_t percent) {
    start_field();
    for (int i = 0; i < CELLS; i++) {
        cells[i] = sr_rng_below(rng, 100) < percent ? SR_FLOW_WALL : 0;
    }
    solve();
}

TEST(every_cell_follows_the_definition) {
    sr_rng rng = sr_rng_stream(1, "flow");
    for (uint32_t maze = 0; maze < 100; maze++) {
        fill_with_walls(&rng, maze % 50);
        int cost[CELLS], depth[CELLS];
        for (int i = 0; i < CELLS; i++) {
            cost[i] = i == index_of(0, 0) ? 0 : FAR;
        }
        relax(cost, false);
        for (int i = 0; i < CELLS; i++) {
            depth[i] = cost[i] < FAR ? 0 : FAR;
        }
        relax(depth, true);
        for (int i = 0; i < CELLS; i++) {
            const int x = i % COLUMNS - HALF_X;
            const int y = i / COLUMNS - HALF_Y;
            const bool is_shut = cost[i] == FAR;
            assert_int_equal(sr_flow_cell(&flow, cells, centre_of(x, y)) & ~SR_FLOW_WALL,
                             defined_way(is_shut ? depth : cost, is_shut, x, y) |
                                 (is_shut ? SR_FLOW_WALLED_IN : 0) |
                                 (defined_clear(x, y) ? SR_FLOW_CLEAR : 0));
        }
    }
}

/* Walks in small steps; returns how many of them ended in a wall after it had been out of them. */
static int walls_met_on_the_way(sr_vec at, bool goes_straight) {
    int walls = 0;
    bool is_out = false;
    for (int step = 0; sr_vec_distance(at, target) > SR_FX(0.2); step++) {
        assert_true(step < 10 * CELLS);
        sr_vec way = goes_straight ? sr_vec_normalize(sr_vec_sub(target, at))
                                   : sr_flow_direction(&flow, cells, at, target);
        at = sr_vec_add(at, sr_vec_scale(way, SR_FX(0.13)));
        uint8_t cell = sr_flow_cell(&flow, cells, at);
        walls += is_out && (cell & SR_FLOW_WALL);
        is_out |= !(cell & SR_FLOW_WALLED_IN);
    }
    return walls;
}

TEST(a_walker_arrives_from_anywhere_and_cuts_no_corner) {
    sr_rng rng = sr_rng_stream(1, "walk");
    int straight_walls = 0;
    for (uint32_t maze = 0; maze < 40; maze++) {
        fill_with_walls(&rng, maze);
        for (int walker = 0; walker < 40; walker++) {
            sr_vec at = sr_vec_add(target, sr_rng_in_circle(&rng, HALF_Y * SR_FX_ONE));
            assert_int_equal(walls_met_on_the_way(at, false), 0);
            straight_walls += walls_met_on_the_way(at, true);
        }
    }
    assert_true(straight_walls > 0);
}

TEST(walls_that_meet_at_a_corner_shut_a_cell_in) {
    start_field();
    for (int way = 0; way < 4; way++) {
        cells[index_of(4 + way_x[way], way_y[way])] = SR_FLOW_WALL;
    }
    solve();
    assert_int_equal(cells[index_of(4, 0)], SR_FLOW_WALLED_IN | SR_FLOW_MINUS_X);
    assert_int_equal(cells[index_of(6, 0)], SR_FLOW_PLUS_Y); /* a tie with MINUS_Y */
}

TEST(shapes_block_the_cells_that_they_overlap_however_thin) {
    const sr_collider box = sr_collider_box((sr_box){{SR_FX(-3), SR_FX(-2)}, {SR_FX(-2), 0}});
    const sr_collider fence =
        sr_collider_segment(sr_vec_make(SR_FX(4), SR_FX(-99)), sr_vec_make(SR_FX(4), SR_FX(99)), 0);
    start_field();
    sr_flow_block(&flow, cells, &box);
    sr_flow_block(&flow, cells, &fence);
    solve();
    for (int i = 0; i < CELLS; i++) {
        const int x = i % COLUMNS - HALF_X;
        const int y = i / COLUMNS - HALF_Y;
        assert_int_equal(!is_open(x, y), x == 3 || x == 4 || (x == -3 && (y == -2 || y == -1)));
        assert_true(x < 3 || (cells[i] & SR_FLOW_WALLED_IN));
    }
}

TEST(the_field_is_solved_again_only_when_the_target_changes_cell) {
    start_field();
    solve();
    assert_false(sr_flow_follow(&flow, cells, sr_vec_make(0, SR_FX(0.99))));
    assert_true(sr_flow_follow(&flow, cells, sr_vec_make(-1, 0)));
    assert_true(flow.left == -HALF_X - 1 && flow.top == -HALF_Y);
}

TEST(outside_the_field_or_without_one_the_way_is_straight) {
    const sr_vec far = {SR_FX(-29.5), SR_FX(-39.5)};
    start_field();
    sr_arena none = scratch_of(0);
    assert_false(sr_flow_solve(&flow, cells, &none));
    assert_int_equal(sr_flow_cell(&flow, cells, centre_of(1, 1)), SR_FLOW_CLEAR);
    solve();
    assert_int_equal(sr_flow_direction(&flow, cells, far, target).x, SR_FX(0.6));

    assert_int_equal(sr_flow_init(&flow, sr_vec_make(SR_FX(9), SR_FX(7)), SR_FX_ONE, CELLS), 0);
    assert_false(sr_flow_follow(&flow, NULL, target));
    assert_int_equal(sr_flow_direction(&flow, NULL, far, target).y, SR_FX(0.8));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_cell_follows_the_definition),
        cmocka_unit_test(a_walker_arrives_from_anywhere_and_cuts_no_corner),
        cmocka_unit_test(walls_that_meet_at_a_corner_shut_a_cell_in),
        cmocka_unit_test(shapes_block_the_cells_that_they_overlap_however_thin),
        cmocka_unit_test(the_field_is_solved_again_only_when_the_target_changes_cell),
        cmocka_unit_test(outside_the_field_or_without_one_the_way_is_straight),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
