#include "scenes.h"
#include "test.h"

#include <math.h>

/* ---- Another way to the gap, in doubles: the widest slab that fits between the two cores ---- */

typedef struct point {
    double x, y;
} point;

static point point_of(sr_vec v) {
    return (point){sr_fx_to_double(v.x), sr_fx_to_double(v.y)};
}

static void corners_of(const sr_collider *shape, point offset, point corners[4]) {
    const point a = point_of(shape->a);
    const point b = point_of(shape->b);
    const bool is_box = shape->kind == SR_COLLIDER_BOX;
    const point all[] = {a, b, is_box ? (point){a.x, b.y} : a, is_box ? (point){b.x, a.y} : b};
    for (int i = 0; i < 4; i++) {
        corners[i] = (point){all[i].x + offset.x, all[i].y + offset.y};
    }
}

static double slab(const point first[4], const point second[4], double x, double y) {
    const double length = sqrt(x * x + y * y);
    double low = INFINITY;
    double high = -INFINITY;
    for (int i = 0; i < 4; i++) {
        low = fmin(low, first[i].x * x + first[i].y * y);
        high = fmax(high, second[i].x * x + second[i].y * y);
    }
    return length == 0 ? -INFINITY : (low - high) / length;
}

static double true_gap(const sr_collider *first, sr_vec motion, double time,
                       const sr_collider *second) {
    point a[4], b[4];
    corners_of(first, (point){point_of(motion).x * time, point_of(motion).y * time}, a);
    corners_of(second, (point){0, 0}, b);
    const point sides[] = {
        {1, 0}, {0, 1}, {a[1].y - a[0].y, a[0].x - a[1].x}, {b[1].y - b[0].y, b[0].x - b[1].x}};
    double widest = -INFINITY;
    for (int i = 0; i < 4; i++) {
        widest = fmax(widest, slab(a, b, sides[i].x, sides[i].y));
        widest = fmax(widest, slab(a, b, -sides[i].x, -sides[i].y));
        for (int j = 0; j < 4; j++) {
            widest = fmax(widest, slab(a, b, a[i].x - b[j].x, a[i].y - b[j].y));
        }
    }
    return widest - sr_fx_to_double(first->radius + second->radius);
}

/* The gap is convex in time, so thirds find its least up to `end`. */
static double least_gap(const sr_collider *body, sr_vec motion, double end,
                        const sr_collider *other) {
    double start = 0;
    while (end - start > 1e-10) {
        const double third = (end - start) / 3;
        if (true_gap(body, motion, start + third, other) <
            true_gap(body, motion, end - third, other)) {
            end -= third;
        } else {
            start += third;
        }
    }
    return true_gap(body, motion, start, other);
}

#define TOLERANCE 1e-6
#define STILL sr_vec_make(0, 0)

TEST(gaps_and_contacts_match_the_other_way_for_every_pair_of_shapes) {
    sr_rng rng = sr_rng_stream(1, "gaps");
    int overlaps = 0;
    for (int trial = 0; trial < 20000; trial++) {
        const sr_fx scale = trial % 2 ? SR_FX(3) : SR_FX(350);
        const sr_collider first = any_collider(&rng, scale, 2 * scale);
        const sr_collider second = any_collider(&rng, scale, 2 * scale);
        const sr_fx gap = sr_collide_gap(&first, &second);
        assert_true(fabs(sr_fx_to_double(gap) - true_gap(&first, STILL, 0, &second)) < TOLERANCE);
        sr_contact contact;
        if (sr_collide_overlap(&first, &second, &contact)) {
            overlaps++;
            assert_int_equal(contact.depth, -gap);
            sr_vec way_out = sr_vec_scale(contact.normal, contact.depth);
            assert_true(fabs(true_gap(&first, way_out, 1, &second)) < TOLERANCE);
        } else {
            assert_true(gap >= 0);
        }
    }
    assert_in_range(overlaps, 5000, 15000);
}

TEST(a_sweep_stops_at_the_first_touch_and_misses_none) {
    sr_rng rng = sr_rng_stream(1, "sweeps");
    int later_hits = 0;
    for (int trial = 0; trial < 4000; trial++) {
        const sr_collider body = any_collider(&rng, SR_FX(5), SR_FX(3));
        const sr_collider other = any_collider(&rng, SR_FX(3), SR_FX(4));
        const sr_vec motion = any_point(&rng, SR_FX(12));
        sr_hit hit;
        if (!sr_collide_sweep(&body, motion, &other, &hit)) {
            assert_true(least_gap(&body, motion, 1, &other) > -TOLERANCE);
        } else if (hit.time > 0) {
            later_hits++;
            const double time = sr_fx_to_double(hit.time);
            assert_true(hit.time <= SR_FX_ONE && sr_vec_dot(hit.normal, motion) <= 0);
            assert_true(fabs(true_gap(&body, motion, time, &other)) < TOLERANCE);
            assert_true(least_gap(&body, motion, time, &other) > -TOLERANCE);
        } else {
            assert_true(true_gap(&body, motion, 0, &other) < TOLERANCE);
        }
    }
    assert_in_range(later_hits, 400, 4000);
}

TEST(known_answers) {
    const sr_collider box = sr_collider_box((sr_box){{SR_FX(2), SR_FX(-1)}, {SR_FX(4), SR_FX(1)}});
    sr_hit hit;
    assert_true(sr_collide_ray(STILL, sr_vec_make(SR_FX(8), 0), &box, &hit));
    assert_true(hit.time == SR_FX(0.25) && hit.normal.x == -SR_FX_ONE && hit.normal.y == 0);
    assert_false(sr_collide_ray(STILL, sr_vec_make(SR_FX(1.9), 0), &box, NULL));
    assert_true(sr_collide_ray(sr_vec_make(SR_FX(1), SR_FX(-2)), sr_vec_make(SR_FX(4), SR_FX(1)),
                               &box, NULL));

    const sr_collider touching = sr_collider_circle(sr_vec_make(SR_FX(7), SR_FX(5)), SR_FX(5));
    assert_int_equal(sr_collide_gap(&touching, &box), 0);
    assert_false(sr_collide_overlap(&touching, &box, NULL));

    sr_contact contact;
    assert_true(sr_collide_overlap(&touching, &touching, &contact));
    assert_true(contact.depth == SR_FX(10) && contact.normal.x == 0 &&
                contact.normal.y == -SR_FX_ONE);
}

static const sr_collider thin_wall = {
    {SR_FX(10), SR_FX(-900)}, {SR_FX(10), SR_FX(900)}, 0, SR_COLLIDER_SEGMENT};

TEST(a_metre_wide_body_at_60_metres_a_second_is_swept_and_never_passes_a_thin_wall) {
    const sr_vec step = {SR_FX(60) / 60, 0};
    sr_collider body = sr_collider_circle(sr_vec_make(SR_FX(0.5), 0), SR_FX(0.5));
    assert_true(sr_collide_is_fast(&body, step));
    int swept_hits = 0;
    int naive_hits = 0;
    for (int tick = 0; tick < 20; tick++) {
        swept_hits += sr_collide_step(&body, step, &thin_wall, NULL);
        body = sr_collider_moved(&body, step);
        naive_hits += sr_collide_overlap(&body, &thin_wall, NULL);
    }
    assert_true(swept_hits > 0);
    assert_int_equal(naive_hits, 0);
}

TEST(no_shape_moves_through_a_thin_wall_at_any_speed_or_angle) {
    sr_rng rng = sr_rng_stream(1, "walls");
    for (int trial = 0; trial < 1500; trial++) {
        const sr_vec turn = trial % 2 ? sr_rng_unit_vec(&rng) : sr_vec_make(SR_FX_ONE, 0);
        const sr_collider wall = sr_collider_segment(sr_vec_rotate_by(thin_wall.a, turn),
                                                     sr_vec_rotate_by(thin_wall.b, turn), 0);
        sr_collider body = any_collider(&rng, SR_FX(1), SR_FX(2));
        body = sr_collider_moved(&body, sr_vec_scale(turn, SR_FX(5)));
        sr_vec step = {sr_rng_fx_range(&rng, SR_FX(0.2), trial % 3 ? SR_FX(1) : SR_FX(50)), 0};
        step.y = sr_rng_fx_range(&rng, -step.x / 2, step.x / 2);
        for (int tick = 0; tick < 35; tick++) {
            body = sr_collider_moved(
                &body, sr_collide_move(&body, sr_vec_rotate_by(step, turn), &wall, 1));
        }
        assert_true(sr_vec_dot(sr_vec_lerp(body.a, body.b, SR_FX_HALF), turn) <= SR_FX(10));
        assert_true(fabs(sr_fx_to_double(sr_collide_gap(&body, &wall))) < 1e-3);
    }
}

TEST(a_body_slides_along_a_wall_and_stops_in_a_corner) {
    const sr_collider walls[] = {
        thin_wall, sr_collider_box((sr_box){{SR_FX(-20), SR_FX(8)}, {SR_FX(20), SR_FX(9)}})};
    const sr_collider body = sr_collider_circle(STILL, SR_FX(1));
    sr_vec made = sr_collide_move(&body, sr_vec_make(SR_FX(20), SR_FX(5)), walls, 2);
    assert_in_range(made.x, SR_FX(8.9999), SR_FX(9));
    assert_in_range(made.y, SR_FX(4.9999), SR_FX(5.0001));
    made = sr_collide_move(&body, sr_vec_make(SR_FX(40), SR_FX(20)), walls, 2);
    assert_in_range(made.x, SR_FX(8.9999), SR_FX(9));
    assert_in_range(made.y, SR_FX(6.9999), SR_FX(7));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(gaps_and_contacts_match_the_other_way_for_every_pair_of_shapes),
        cmocka_unit_test(a_sweep_stops_at_the_first_touch_and_misses_none),
        cmocka_unit_test(known_answers),
        cmocka_unit_test(
            a_metre_wide_body_at_60_metres_a_second_is_swept_and_never_passes_a_thin_wall),
        cmocka_unit_test(no_shape_moves_through_a_thin_wall_at_any_speed_or_angle),
        cmocka_unit_test(a_body_slides_along_a_wall_and_stops_in_a_corner),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
