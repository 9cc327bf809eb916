/* Spawning: places, stragglers, and the queue with its schedules. */
#include "scenes.h"
#include "test.h"

static const sr_vec centre = {SR_FX(100), SR_FX(-40)};

static sr_spawn spawn_at(int64_t width, int64_t height) {
    sr_vec half = sr_spawn_half_view(SR_FX_RATIO(width, height), SR_FX(576));
    return (sr_spawn){.view = sr_box_around(centre, half), .radius = SR_FX(0.4)};
}

static bool is_above_or_below(const sr_spawn *spawn, sr_vec at) {
    return at.y < spawn->view.min.y || at.y > spawn->view.max.y;
}

static sr_fx gap_to_view(const sr_spawn *spawn, sr_vec at) {
    const sr_collider view = sr_collider_box(spawn->view);
    const sr_collider body = sr_collider_circle(at, spawn->radius);
    return sr_collide_gap(&body, &view);
}

TEST(the_chance_of_top_or_bottom_is_aspect_over_aspect_plus_one) {
    static const int cases[][3] = {{1, 1, 500}, {4, 3, 571}, {16, 9, 640}, {21, 9, 700}};
    for (size_t n = 0; n < COUNT_OF(cases); n++) {
        const sr_spawn spawn = spawn_at(cases[n][0], cases[n][1]);
        sr_spawn_dice dice = {.axis = SR_FX_RATIO(2 * cases[n][2] - 1, 2000)};
        assert_true(is_above_or_below(&spawn, sr_spawn_point(&spawn, dice)));
        dice.axis += SR_FX(0.001);
        assert_false(is_above_or_below(&spawn, sr_spawn_point(&spawn, dice)));

        sr_rng places = sr_rng_stream(n, "places");
        int level = 0;
        for (int i = 0; i < 20000; i++) {
            sr_vec at;
            assert_true(sr_spawn_place(&spawn, &places, NULL, &at));
            assert_in_range(gap_to_view(&spawn, at), SR_FX(0.5), SR_FX(0.7));
            level += is_above_or_below(&spawn, at);
        }
        assert_in_range(level / 20, cases[n][2] - 12, cases[n][2] + 12);
    }
}

TEST(a_draw_of_six_tenths_picks_a_side_at_4_3_and_top_or_bottom_at_16_9) {
    const sr_spawn_dice dice = {SR_FX(0.5), SR_FX(0.6), SR_FX(0.7), SR_FX(0.25)};
    const sr_spawn narrow = spawn_at(4, 3);
    const sr_spawn wide = spawn_at(16, 9);
    assert_true(sr_spawn_point(&narrow, dice).x > narrow.view.max.x);
    const sr_vec expected = {SR_FX(92), SR_FX(-30)}; /* 8 left of the middle; 9 + 0.4 + 0.6 below */
    assert_true(sr_vec_distance(sr_spawn_point(&wide, dice), expected) < SR_FX(0.000001));
}

/* Always makes all ten attempts; or, as the twin, stops drawing at the first valid one. */
static bool place_by_hand(const sr_spawn *spawn, sr_rng *rng, bool stops_early, sr_vec *at) {
    bool is_placed = false;
    for (int attempt = 0; attempt < 10 && !(is_placed && stops_early); attempt++) {
        sr_fx draws[4];
        for (int i = 0; i < 4; i++) {
            draws[i] = sr_rng_fx(rng);
        }
        sr_vec place =
            sr_spawn_point(spawn, (sr_spawn_dice){draws[0], draws[1], draws[2], draws[3]});
        const sr_collider body = sr_collider_circle(place, spawn->radius);
        bool is_valid =
            spawn->obstacle_count == 0 || !sr_collide_overlap(&body, spawn->obstacles, NULL);
        *at = is_valid && !is_placed ? place : *at;
        is_placed |= is_valid;
    }
    return is_placed;
}

TEST(each_spawn_takes_40_draws_and_keeps_the_first_valid_place_among_obstacles) {
    /* It covers two thirds of the edge, so that some spawns fail altogether. */
    const sr_collider lake = sr_collider_box((sr_box){{0, SR_FX(-99)}, {SR_FX(112), 0}});
    sr_spawn spawn = spawn_at(16, 9);
    spawn.obstacles = &lake;
    spawn.obstacle_count = 1;
    sr_rng places = sr_rng_stream(7, "places");
    sr_rng by_hand = places;
    sr_rng naive = places;
    int failures = 0;
    for (uint64_t n = 1; n <= 100; n++) {
        sr_vec actual = {0, 0};
        sr_vec expected = {0, 0};
        bool is_placed = sr_spawn_place(&spawn, &places, NULL, &actual);
        assert_int_equal(is_placed, place_by_hand(&spawn, &by_hand, false, &expected));
        assert_memory_equal(&actual, &expected, sizeof actual);
        assert_int_equal(places.draws, 40 * n);
        failures += !is_placed;
        place_by_hand(&spawn, &naive, true, &expected);
    }
    assert_in_range(failures, 1, 20);
    assert_true(naive.draws < places.draws);
}

static bool allows_none(void *attempts, sr_vec at) {
    (void)at;
    ++*(int *)attempts;
    return false;
}

TEST(jitter_has_its_own_stream_and_never_reaches_the_view) {
    sr_spawn spawn = spawn_at(9, 21);
    spawn.jitter = SR_FX(3);
    sr_rng places = sr_rng_stream(1, "places");
    sr_rng plain_places = places;
    sr_rng jitter = sr_rng_stream(1, "jitter");
    sr_vec at, plain;
    for (int n = 0; n < 1000; n++) {
        sr_spawn_place(&spawn, &places, &jitter, &at);
        sr_spawn_place(&spawn, &plain_places, NULL, &plain);
        assert_true(gap_to_view(&spawn, at) >= SR_FX(0.5));
        assert_in_range(sr_vec_distance(at, plain), 1, SR_FX(4.25));
    }
    int attempts = 0;
    spawn.allows = allows_none;
    spawn.user = &attempts;
    assert_false(sr_spawn_place(&spawn, &places, &jitter, &at));
    assert_true(attempts == 10 && places.draws == 40 * 1001 && jitter.draws == 2 * 1001);
}

TEST(stragglers_move_ahead_a_subset_a_tick) {
    enum {
        COUNT = 100,
        PERIOD = 8
    };
    sr_coord x[COUNT], y[COUNT], radius[COUNT];
    for (int i = 0; i < COUNT; i++) {
        x[i] = i % 5 == 0 ? SR_COORD(100) : SR_COORD(900);
        y[i] = SR_COORD(-40);
        radius[i] = i * SR_COORD(0.02);
    }
    sr_spawn spawn = spawn_at(16, 9);
    spawn.heading = sr_vec_make(SR_FX(-3), 0);
    const sr_stragglers bodies = {COUNT, x, y, radius, sr_box_grow(spawn.view, SR_FX(6)), PERIOD};
    const sr_rng stream = sr_rng_stream(1, "stragglers");
    uint32_t moved = 0;
    for (uint32_t tick = 800; tick < 800 + PERIOD; tick++) {
        moved += sr_spawn_stragglers(&spawn, &bodies, &stream, tick);
        for (uint32_t i = 0; i < COUNT; i++) {
            bool is_ahead = sr_coord_to_fx(x[i] + radius[i]) < spawn.view.min.x;
            assert_int_equal(is_ahead, i % 5 != 0 && i % PERIOD <= tick % PERIOD);
        }
    }
    assert_int_equal(moved, 80);
}

TEST(waves_fill_the_queue_on_their_ticks_and_it_drains_in_order) {
    static const sr_queue_wave waves[] = {{2, 8, 3, 'a', 2}, {5, 0, 0, 'b', 1}, {9, 0, 2, 'c', 1}};
    sr_queue queue = {0};
    sr_order orders[2] = {{0}};
    char spawned[15] = {0};
    for (uint32_t tick = 0; tick < 14; tick++) {
        uint32_t kind = '.';
        sr_queue_schedule(&queue, orders, 2, waves, COUNT_OF(waves), tick);
        sr_queue_pop(&queue, orders, 2, &kind);
        spawned[tick] = (char)kind;
    }
    assert_string_equal(spawned, "..aa.aab.c.c.c");
    assert_int_equal(queue.dropped, 0);
    assert_memory_equal(orders, (sr_order[2]){{0}}, sizeof orders);
}

TEST(a_full_queue_counts_what_it_drops_and_keeps_what_it_has) {
    sr_queue queue = {0};
    sr_order orders[1] = {{0}};
    uint32_t kind;
    assert_true(sr_queue_push(&queue, orders, 1, 7, 1));
    assert_true(sr_queue_push(&queue, orders, 1, 8, 0));
    assert_false(sr_queue_push(&queue, orders, 1, 9, 30));
    assert_true(sr_queue_pop(&queue, orders, 1, &kind) && kind == 7 && queue.dropped == 30);
    assert_false(sr_queue_pop(&queue, orders, 1, &kind));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_chance_of_top_or_bottom_is_aspect_over_aspect_plus_one),
        cmocka_unit_test(a_draw_of_six_tenths_picks_a_side_at_4_3_and_top_or_bottom_at_16_9),
        cmocka_unit_test(each_spawn_takes_40_draws_and_keeps_the_first_valid_place_among_obstacles),
        cmocka_unit_test(jitter_has_its_own_stream_and_never_reaches_the_view),
        cmocka_unit_test(stragglers_move_ahead_a_subset_a_tick),
        cmocka_unit_test(waves_fill_the_queue_on_their_ticks_and_it_drains_in_order),
        cmocka_unit_test(a_full_queue_counts_what_it_drops_and_keeps_what_it_has),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
