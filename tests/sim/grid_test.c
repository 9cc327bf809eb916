#include "scenes.h"
#include "test.h"

#include <stdlib.h>

enum {
    OVERLAP,
    SWEEP,
    STEP,
    NEAREST,
    QUERIES
};

typedef struct query {
    int kind;
    sr_collider shape;
    sr_vec motion;
    sr_fx range;
} query;

static sr_coord x[SCENE_BODIES], y[SCENE_BODIES], radius[SCENE_BODIES];

static int by_value_then_index(const void *first, const void *second) {
    const sr_found *a = first;
    const sr_found *b = second;
    return a->value != b->value ? (a->value > b->value ? 1 : -1) : (int)a->index - (int)b->index;
}

/* For NEAREST the value is the squared distance in coords. */
static bool matches(const query *q, uint32_t i, sr_fx *value) {
    const sr_collider body =
        sr_collider_circle(sr_coord_to_vec(x[i], y[i]), sr_coord_to_fx(radius[i]));
    const int64_t dx = x[i] - sr_coord_from_fx(q->shape.a.x);
    const int64_t dy = y[i] - sr_coord_from_fx(q->shape.a.y);
    const int64_t range = sr_coord_from_fx(q->range);
    sr_hit hit = {.time = q->kind == NEAREST ? dx * dx + dy * dy : 0};
    bool is_match = q->kind == OVERLAP ? sr_collide_overlap(&q->shape, &body, NULL)
                    : q->kind == SWEEP ? sr_collide_sweep(&q->shape, q->motion, &body, &hit)
                    : q->kind == STEP  ? sr_collide_step(&q->shape, q->motion, &body, &hit)
                                       : hit.time <= range * range;
    *value = hit.time;
    return is_match;
}

static uint32_t ask_every_body(const query *q, uint32_t count, sr_found *found) {
    uint32_t total = 0;
    for (uint32_t i = 0; i < count; i++) {
        found[total].index = i;
        total += matches(q, i, &found[total].value);
    }
    qsort(found, total, sizeof *found, by_value_then_index);
    return total;
}

static uint32_t ask_grid(const query *q, const sr_grid *grid, sr_found *found, uint32_t capacity) {
    return q->kind == OVERLAP ? sr_grid_overlap(grid, &q->shape, found, capacity)
           : q->kind == SWEEP ? sr_grid_sweep(grid, &q->shape, q->motion, found, capacity)
           : q->kind == STEP  ? sr_grid_step(grid, &q->shape, q->motion, found, capacity)
                              : sr_grid_nearest(grid, q->shape.a, q->range, found, capacity);
}

static uint32_t compare_one_query(sr_rng *rng, int kind, const sr_grid *grid, uint32_t count) {
    query q = {.kind = kind, .shape = any_collider(rng, SR_FX(25), SR_FX(10))};
    q.motion = any_point(rng, sr_rng_below(rng, 2) ? SR_FX(40) : SR_FX(1));
    q.range = any_number(rng, 0, SR_FX(30));
    const uint32_t capacity = sr_rng_below(rng, 2) ? SCENE_BODIES : sr_rng_below(rng, 6);
    sr_found expected[SCENE_BODIES], actual[SCENE_BODIES];
    const uint32_t total = ask_every_body(&q, count, expected);
    const uint32_t kept = ask_grid(&q, grid, actual, capacity);
    assert_int_equal(kept, total < capacity ? total : capacity);
    for (uint32_t i = 0; i < kept; i++) {
        assert_int_equal(actual[i].index, expected[i].index);
        if (kind == NEAREST) {
            sr_vec at = sr_coord_to_vec(x[actual[i].index], y[actual[i].index]);
            assert_true(llabs(actual[i].value - sr_vec_distance(at, q.shape.a)) < SR_FX_PER_COORD);
        } else {
            assert_int_equal(actual[i].value, expected[i].value);
        }
    }
    return kept;
}

/* The area is any box: too small, too large, beside the bodies or empty. */
TEST(every_query_gives_what_testing_every_body_gives_whatever_the_area) {
    sr_rng rng = sr_rng_stream(1, "grid");
    uint32_t found[QUERIES] = {0};
    for (int scene = 0; scene < 150; scene++) {
        const sr_bodies bodies = {scene == 0 ? 0 : sr_rng_below(&rng, SCENE_BODIES), x, y, radius};
        for (uint32_t i = 0; i < bodies.count; i++) {
            x[i] = sr_coord_from_fx(any_number(&rng, SR_FX(-20), SR_FX(20)));
            y[i] = sr_coord_from_fx(any_number(&rng, SR_FX(-20), SR_FX(20)));
            radius[i] = sr_rng_range(&rng, 0, i % 100 == 99 ? SR_COORD(6) : SR_COORD(1));
        }
        const sr_vec centre = any_point(&rng, SR_FX(12));
        const sr_box area =
            sr_box_grow((sr_box){centre, centre}, any_number(&rng, SR_FX(-2), SR_FX(40)));
        sr_arena scratch = scratch_of(SR_GRID_SCRATCH_BYTES(bodies.count));
        const sr_grid *grid = sr_grid_build(&bodies, area, &scratch);
        assert_non_null(grid);
        for (int n = 0; n < 10 * QUERIES; n++) {
            found[n % QUERIES] += compare_one_query(&rng, n % QUERIES, grid, bodies.count);
        }
    }
    for (int kind = 0; kind < QUERIES; kind++) {
        assert_true(found[kind] > 2000);
    }
}

TEST(ties_go_to_the_lower_index_and_a_ray_meets_the_nearest_first) {
    const sr_coord xs[] = {SR_COORD(6), SR_COORD(3), SR_COORD(-3), SR_COORD(499000)};
    const sr_coord ys[] = {0, 0, 0, 0};
    const sr_coord radii[] = {SR_COORD(1), SR_COORD(1), SR_COORD(1), SR_COORD(1)};
    const sr_vec origin = {0, 0};
    sr_arena scratch = scratch_of(SR_GRID_SCRATCH_BYTES(4));
    const sr_grid *grid = sr_grid_build(&(sr_bodies){4, xs, ys, radii},
                                        sr_box_grow((sr_box){origin, origin}, SR_FX(8)), &scratch);
    sr_found found[4];
    assert_int_equal(sr_grid_nearest(grid, origin, SR_FX_MAX, found, 4), 3);
    assert_true(found[0].index == 1 && found[1].index == 2 && found[0].value == SR_FX(3));
    assert_int_equal(sr_grid_ray(grid, origin, sr_vec_make(SR_FX(8), 0), found, 4), 2);
    assert_true(found[0].index == 1 && found[0].value == SR_FX(0.25) && found[1].index == 0);
    assert_int_equal(sr_grid_nearest(grid, sr_vec_make(SR_FX(498000), 0), SR_FX(1000), found, 4),
                     1);
}

TEST(without_scratch_there_is_no_grid_and_nothing_is_found) {
    const sr_collider all = sr_collider_circle(sr_vec_make(0, 0), SR_FX(99));
    sr_arena scratch = scratch_of(512);
    const sr_bodies bodies = {SCENE_BODIES, x, y, radius};
    const sr_grid *grid = sr_grid_build(&bodies, sr_collider_bounds(&all), &scratch);
    sr_found found;
    assert_true(grid == NULL && scratch.wanted > 512);
    assert_int_equal(sr_grid_overlap(grid, &all, &found, 1), 0);
    assert_int_equal(sr_grid_nearest(grid, all.a, all.radius, &found, 1), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_query_gives_what_testing_every_body_gives_whatever_the_area),
        cmocka_unit_test(ties_go_to_the_lower_index_and_a_ray_meets_the_nearest_first),
        cmocka_unit_test(without_scratch_there_is_no_grid_and_nothing_is_found),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
