#include "scenes.h"
#include "sim/crowd_kernel.h"
#include "sim/integer.h"
#include "test.h"

#include <fenv.h>
#include <stdlib.h>

/* ---- The definition in crowd.h, word for word, over every pair ---- */

typedef struct defined_body {
    int64_t at[2], start[2], cell[2], sum[2], radius;
    bool takes_part, is_resident, shares_centre;
} defined_body;

static int64_t root_of(int64_t n) {
    int64_t root = 0;
    for (int64_t bit = INT64_C(1) << 30; bit > 0; bit /= 2) {
        root += (root + bit) * (root + bit) <= n ? bit : 0;
    }
    return root;
}

static void scatter(defined_body *body, uint32_t i) {
    body->at[0] += body->radius * ((int64_t)((i + 1) * 0xC13FA9A9u >> 16) - 32768) / 32768;
    body->at[1] += body->radius * ((int64_t)((i + 1) * 0x91E10DA5u >> 16) - 32768) / 32768;
}

static void add_pair(defined_body *body, const defined_body *other, int64_t cell) {
    const int64_t reach = body->radius + other->radius;
    const int64_t cells = (reach + cell - 1) / cell;
    if (llabs(body->cell[0] - other->cell[0]) > cells ||
        llabs(body->cell[1] - other->cell[1]) > cells) {
        return;
    }
    const int64_t d[] = {body->at[0] - other->at[0], body->at[1] - other->at[1]};
    const int64_t length = root_of(d[0] * d[0] + d[1] * d[1]);
    body->shares_centre |= length == 0;
    for (int axis = 0; axis < 2 && length > 0 && length < reach; axis++) {
        body->sum[axis] +=
            d[axis] * (4 * (reach - length) * lesser(body->radius, other->radius) / length);
        body->sum[axis] = 2 * body->radius <= cell ? (int32_t)body->sum[axis] : body->sum[axis];
    }
}

static void defined_pass(defined_body *bodies, uint32_t count, int64_t cell) {
    for (uint32_t i = 0; i < count; i++) {
        bodies[i].sum[0] = bodies[i].sum[1] = bodies[i].shares_centre = 0;
        for (uint32_t j = 0; j < count && bodies[i].is_resident; j++) {
            if (j != i && bodies[j].is_resident) {
                add_pair(&bodies[i], &bodies[j], cell);
            }
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        defined_body *b = &bodies[i];
        for (int axis = 0; axis < 2; axis++) {
            b->at[axis] +=
                held_within(b->sum[axis] / (16 * b->radius), -b->radius / 2, b->radius / 2);
        }
        if (b->shares_centre) {
            scatter(b, i);
        }
    }
}

static void defined_start(crowd_scene *s, defined_body *bodies, int64_t grain, int64_t cell) {
    sr_coord *at[] = {s->x, s->y};
    const sr_coord *carry[] = {s->carry_x, s->carry_y};
    const sr_fx edges[][2] = {{s->area.min.x, s->area.max.x}, {s->area.min.y, s->area.max.y}};
    for (uint32_t i = 0; i < s->count; i++) {
        defined_body *b = &bodies[i];
        *b = (defined_body){.radius = held_within(floor_div(s->radius[i], grain), 1, 8 * cell),
                            .takes_part = s->radius[i] > 0};
        for (int axis = 0; axis < 2; axis++) {
            at[axis][i] += carry[axis][i];
            b->start[axis] = b->at[axis] = floor_div(at[axis][i], grain);
            b->cell[axis] = floor_div(b->at[axis], cell);
            b->takes_part &=
                b->cell[axis] >= floor_div(edges[axis][0], cell * grain * SR_FX_PER_COORD) &&
                b->cell[axis] <= floor_div(edges[axis][1], cell * grain * SR_FX_PER_COORD);
        }
        int earlier = 0;
        for (uint32_t j = 0; j < i; j++) {
            earlier += bodies[j].takes_part && memcmp(bodies[j].cell, b->cell, sizeof b->cell) == 0;
        }
        b->is_resident = b->takes_part && earlier < SR_CROWD_CELL_LIMIT;
        if (b->takes_part && !b->is_resident) {
            scatter(b, i);
        }
    }
}

static void separate_by_definition(crowd_scene *s) {
    defined_body bodies[SCENE_BODIES];
    int64_t grain = 1;
    while (s->cell > 2048 * grain) {
        grain *= 2;
    }
    defined_start(s, bodies, grain, s->cell / grain);
    for (uint32_t pass = 0; pass < (s->passes == 0 ? 2 : s->passes); pass++) {
        defined_pass(bodies, s->count, s->cell / grain);
    }
    sr_coord *at[] = {s->x, s->y};
    sr_coord *carry[] = {s->carry_x, s->carry_y};
    for (uint32_t i = 0; i < s->count; i++) {
        const defined_body *b = &bodies[i];
        const int64_t most = s->carries && (b->sum[0] || b->sum[1]) ? b->radius * grain : 0;
        for (int axis = 0; axis < 2; axis++) {
            const int64_t step = (b->at[axis] - b->start[axis]) * grain;
            at[axis][i] += (sr_coord)step;
            carry[axis][i] = (sr_coord)(7 * held_within(carry[axis][i] + step, -most, most) / 8);
        }
    }
}

/* ---- Tests ---- */

static void separate_scene(crowd_scene *scene, const crowd_kernel *kernel) {
    const sr_crowd crowd = crowd_of(scene);
    sr_arena scratch = scratch_of(CROWD_SCENE_SCRATCH_BYTES);
    assert_true(sr_crowd_separate_with(&crowd, &scratch, kernel));
    assert_int_equal(scratch.used, 0);
}

static void assert_follows_the_definition(const crowd_kernel *kernel) {
    static const int modes[] = {FE_TONEAREST, FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO};
    for (uint64_t seed = 0; seed < 120; seed++) {
        static crowd_scene actual, expected;
        make_crowd_scene(&actual, seed);
        expected = actual;
        for (size_t tick = 0; tick < COUNT_OF(modes); tick++) {
            separate_by_definition(&expected);
            fesetround(modes[tick]);
            separate_scene(&actual, kernel);
            fesetround(FE_TONEAREST);
            if (memcmp(actual.x, expected.x, 5 * sizeof actual.x) != 0) {
                fail_msg("%s differs in scene %d, tick %d", kernel->name, (int)seed, (int)tick);
            }
        }
    }
}

TEST(each_kernel_of_this_cpu_follows_the_definition_in_every_rounding_mode) {
    for (const crowd_kernel *const *kernel = sr_crowd_kernels(); *kernel; kernel++) {
        print_message("%s\n", (*kernel)->name);
        assert_follows_the_definition(*kernel);
    }
}

/* Each root is tried just under a square, and each divisor with the largest numerator that falls
 * just short of a multiple: where rounding up would come nearest to the next integer. */
TEST(float_roots_and_quotients_are_exact_even_when_rounded_up) {
    fesetround(FE_UPWARD);
    int wrong = 0;
    for (int32_t n = 1; n <= 2048; n++) {
        volatile float square = (float)(n * n - 1);
        int32_t multiple = (1 << 23) / n;
        volatile float numerator = (float)(multiple * n - 1);
        wrong += (int32_t)sqrtf(square) != n - 1;
        wrong += (int32_t)(numerator / (float)n) != multiple - 1;
    }
    /* The twin: past the bounds, the same sum goes wrong. */
    volatile float too_large = 4096.0f * 4096.0f - 1;
    int32_t naive = (int32_t)sqrtf(too_large);
    fesetround(FE_TONEAREST);
    assert_int_equal(wrong, 0);
    assert_int_equal(naive, 4096);
}

static crowd_scene pair_of(sr_coord first_radius, sr_coord second_radius, sr_coord distance) {
    return (crowd_scene){.count = 2,
                         .passes = 1,
                         .cell = SR_COORD(1),
                         .area = {{SR_FX(-8), SR_FX(-8)}, {SR_FX(8), SR_FX(8)}},
                         .x = {0, distance},
                         .radius = {first_radius, second_radius}};
}

TEST(equal_bodies_each_yield_a_quarter_of_their_overlap) {
    crowd_scene scene = pair_of(SR_COORD(0.5), SR_COORD(0.5), SR_COORD(0.5));
    separate_scene(&scene, &sr_crowd_scalar);
    assert_int_equal(scene.x[0], SR_COORD(-0.125));
    assert_int_equal(scene.x[1], SR_COORD(0.625));
}

TEST(a_body_four_times_as_wide_yields_a_quarter_as_much) {
    crowd_scene scene = pair_of(SR_COORD(2), SR_COORD(0.5), SR_COORD(2));
    separate_scene(&scene, &sr_crowd_scalar);
    assert_int_equal(scene.x[0], SR_COORD(-0.03125));
    assert_int_equal(scene.x[1], SR_COORD(2.125));
}

/* The twin: moving each pair at once, as is usual, gives another result in another order. */
static void separate_in_place(crowd_scene *s) {
    for (uint32_t i = 0; i < s->count; i++) {
        for (uint32_t j = i + 1; j < s->count; j++) {
            int64_t dx = s->x[i] - s->x[j];
            int64_t dy = s->y[i] - s->y[j];
            int64_t length = greater(root_of(dx * dx + dy * dy), 1);
            int64_t overlap = greater(s->radius[i] + s->radius[j] - length, 0);
            s->x[i] += (sr_coord)(dx * overlap / (2 * length));
            s->x[j] -= (sr_coord)(dx * overlap / (2 * length));
        }
    }
}

static bool order_matters(bool in_place) {
    static crowd_scene forward, backward;
    sr_rng rng = sr_rng_stream(1, "order");
    forward = backward = pair_of(0, 0, 0);
    forward.count = backward.count = SCENE_BODIES;
    for (uint32_t i = 0, j = SCENE_BODIES - 1; i < SCENE_BODIES; i++, j--) {
        forward.x[i] = backward.x[j] = sr_rng_range(&rng, SR_COORD(-7), SR_COORD(7));
        forward.y[i] = backward.y[j] = sr_rng_range(&rng, SR_COORD(-7), SR_COORD(7));
        forward.radius[i] = backward.radius[j] = sr_rng_range(&rng, SR_COORD(0.2), SR_COORD(0.7));
    }
    if (in_place) {
        separate_in_place(&forward);
        separate_in_place(&backward);
    } else {
        separate_scene(&forward, &sr_crowd_scalar);
        separate_scene(&backward, &sr_crowd_scalar);
    }
    bool differs = false;
    for (uint32_t i = 0, j = SCENE_BODIES - 1; i < SCENE_BODIES; i++, j--) {
        differs |= forward.x[i] != backward.x[j] || forward.y[i] != backward.y[j];
    }
    return differs;
}

TEST(the_order_of_bodies_changes_nothing) {
    assert_false(order_matters(false));
    assert_true(order_matters(true));
}

enum {
    PILE = 20000,
    PILE_SIDE_CELLS = 301
};

static uint64_t pairs_tried;

/* Counts the pairs that a pass looks at, in place of timing it. */
static void counting_sum(const crowd_slots *slots) {
    for (uint32_t i = 0; i < slots->count; i++) {
        const uint32_t *here = slots->first + slots->at.cell[i];
        pairs_tried += here[2] - (i + 1) + here[slots->columns + 2] - here[slots->columns - 1];
    }
    sr_crowd_kernels()[0]->sum(slots);
}

TEST(a_crowd_on_one_point_spreads_out_in_linear_time) {
    static sr_coord x[PILE], y[PILE], radius[PILE];
    for (int i = 0; i < PILE; i++) {
        radius[i] = SR_COORD(0.5);
    }
    const sr_crowd crowd = {.count = PILE,
                            .x = x,
                            .y = y,
                            .radius = radius,
                            .area = {{SR_FX(-150), SR_FX(-150)}, {SR_FX(150), SR_FX(150)}},
                            .cell = SR_COORD(1),
                            .passes = 1};
    crowd_kernel counting = sr_crowd_scalar;
    counting.sum = counting_sum;
    for (int tick = 0; tick < 60; tick++) {
        sr_arena scratch =
            scratch_of(SR_CROWD_SCRATCH_BYTES(PILE, PILE_SIDE_CELLS, PILE_SIDE_CELLS));
        pairs_tried = 0;
        assert_true(sr_crowd_separate_with(&crowd, &scratch, &counting));
        assert_in_range(pairs_tried, 1, 5 * SR_CROWD_CELL_LIMIT * PILE);
    }
    int still_there = 0;
    for (int i = 0; i < PILE; i++) {
        still_there += abs(x[i]) < SR_COORD(1) && abs(y[i]) < SR_COORD(1);
    }
    assert_in_range(still_there, 0, 4 * 2 * SR_CROWD_CELL_LIMIT);
}

TEST(bodies_on_one_centre_part_and_come_to_rest) {
    crowd_scene scene = pair_of(SR_COORD(0.5), SR_COORD(0.5), 0);
    scene.carries = true;
    for (int tick = 0; tick < 30; tick++) {
        separate_scene(&scene, &sr_crowd_scalar);
    }
    sr_fx distance = sr_vec_distance(sr_coord_to_vec(scene.x[0], scene.y[0]),
                                     sr_coord_to_vec(scene.x[1], scene.y[1]));
    assert_in_range(distance, SR_FX(0.99), SR_FX(1.5));
    assert_int_equal(scene.carry_x[0] | scene.carry_y[0] | scene.carry_x[1] | scene.carry_y[1], 0);
}

TEST(a_call_that_cannot_be_served_changes_nothing) {
    for (int fault = 0; fault < 6; fault++) {
        crowd_scene scene = pair_of(SR_COORD(0.5), SR_COORD(0.5), 1);
        scene.carries = true;
        scene.carry_x[0] = 5;
        sr_crowd crowd = crowd_of(&scene);
        sr_arena scratch = scratch_of(fault == 0 ? 256 : 1 << 20);
        crowd.cell = fault == 1 ? 0 : crowd.cell;
        crowd.passes = fault == 2 ? SR_CROWD_MAX_PASSES + 1 : 0;
        crowd.area.max.x = fault == 3 ? SR_FX_MAX : fault == 4 ? SR_FX(-9) : crowd.area.max.x;
        crowd.carry_y = fault == 5 ? NULL : crowd.carry_y;
        assert_false(sr_crowd_separate(&crowd, &scratch));
        assert_true(scene.x[0] == 0 && scene.x[1] == 1 && scene.carry_x[0] == 5);
        assert_int_equal(scratch.wanted > 0, fault == 0);
    }
}

TEST(coords_round_alike_as_literals_and_at_run_time) {
    static const sr_coord literals[] = {SR_COORD(0.3), SR_COORD(-0.3), SR_COORD(-500000)};
    assert_true(literals[0] == 1229 && literals[1] == -1229 && literals[2] == -2048000000);
    assert_true(sr_coord_from_fx(SR_FX(-0.3)) == -1229);
    assert_true(sr_coord_from_fx(-SR_FX_PER_COORD / 2) == -1);
    assert_true(sr_coord_from_fx(SR_FX_MIN) == -INT32_MAX);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_kernel_of_this_cpu_follows_the_definition_in_every_rounding_mode),
        cmocka_unit_test(float_roots_and_quotients_are_exact_even_when_rounded_up),
        cmocka_unit_test(equal_bodies_each_yield_a_quarter_of_their_overlap),
        cmocka_unit_test(a_body_four_times_as_wide_yields_a_quarter_as_much),
        cmocka_unit_test(the_order_of_bodies_changes_nothing),
        cmocka_unit_test(a_crowd_on_one_point_spreads_out_in_linear_time),
        cmocka_unit_test(bodies_on_one_centre_part_and_come_to_rest),
        cmocka_unit_test(a_call_that_cannot_be_served_changes_nothing),
        cmocka_unit_test(coords_round_alike_as_literals_and_at_run_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
