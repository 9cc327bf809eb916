/* Whole nights, played by the pilots. */
#include "night.h"

#include <sys/resource.h>

enum {
    MOST_SLOTS = 1024
};

#define LONGEST_STEP SR_FX(3) /* further than anything walks or is pushed in a tick */

/* Counts the enemies that are new or have been moved, and those of them that show in a view. */
typedef struct lookout {
    sr_id ids[MOST_SLOTS];
    sr_vec places[MOST_SLOTS];
    int arrivals, returns, in_view, in_wider_view;
} lookout;

static bool shows_in(const horde_state *s, uint32_t i, sr_vec half_view) {
    const sr_collider view = sr_collider_box(sr_box_around(s->hero.at, half_view));
    const sr_collider body =
        sr_collider_circle(enemy_at(s, i), sr_coord_to_fx(s->enemies.radius[i]));
    return sr_collide_overlap(&body, &view, NULL);
}

static void look_out(lookout *l, const horde_state *s, sr_vec half_view) {
    assert_true(s->enemies.slot_count <= MOST_SLOTS);
    for (uint32_t i = 0; i < s->enemies.count; i++) {
        const uint32_t slot = (uint32_t)s->enemies.ids[i];
        const bool is_new = l->ids[slot] != s->enemies.ids[i];
        if (is_new || sr_vec_distance(l->places[slot], enemy_at(s, i)) > LONGEST_STEP) {
            l->arrivals += is_new;
            l->returns += !is_new;
            l->in_view += shows_in(s, i, half_view);
            l->in_wider_view += shows_in(s, i, sr_vec_make(half_view.x * 5 / 4, half_view.y));
        }
        l->ids[slot] = s->enemies.ids[i];
        l->places[slot] = enemy_at(s, i);
    }
}

static void assert_nothing_overflows_and_the_hero_is_in_no_rock(const horde_state *s) {
    const sr_collider hero = sr_collider_circle(s->hero.at, HERO_RADIUS - SR_FX(0.001));
    for (uint32_t i = 0; i < s->rock_count; i++) {
        assert_false(sr_collide_overlap(&hero, &s->rocks[i], NULL));
    }
    assert_true(s->stage.dropped == 0 && s->queue.dropped == 0 && s->flow.is_solved);
}

/* The twin: a screen wider than the recorded view would see them appear. */
TEST(no_enemy_appears_inside_the_view_of_any_aspect) {
    static const char *const aspects[] = {"aspect=1:1",  "aspect=4:3",  "aspect=16:9",
                                          "aspect=21:9", "aspect=9:21", "aspect=32:9"};
    for (size_t n = 0; n < COUNT_OF(aspects); n++) {
        const sr_run_desc desc = {.seed = n, .pilot = "expert", .cheats = {"invulnerable"}};
        sr_run *run = start_night(desc, aspects[n]);
        const horde_state *s = sr_run_state(run);
        const sr_fx aspect = sr_run_header(run)->params[PARAM_ASPECT].value;
        assert_in_range(sr_fx_div(s->half_view.x, s->half_view.y), aspect - 4, aspect + 4);
        lookout l = {0};
        while (s->clock < CLOCK(5, 5)) {
            assert_true(sr_run_step(run));
            look_out(&l, s, s->half_view);
            assert_nothing_overflows_and_the_hero_is_in_no_rock(s);
        }
        assert_int_equal(l.in_view, 0);
        assert_true(l.arrivals > 4000 && l.returns > 0 && l.in_wider_view > 100 && s->lich.id != 0);
        sr_run_destroy(run);
    }
}

static int32_t seconds_lasted(uint64_t seed, const char *pilot, int32_t expected_end) {
    sr_run *run = start_night((sr_run_desc){.seed = seed, .pilot = pilot}, NULL);
    const horde_state *s = sr_run_state(run);
    play_to_the_end(run);
    assert_int_equal(s->phase.state, expected_end);
    const int32_t seconds = s->seconds;
    sr_run_destroy(run);
    return seconds;
}

TEST(skill_decides_how_long_a_night_lasts) {
    int32_t idle = 0;
    int32_t novice = 0;
    for (uint64_t seed = 1; seed <= 6; seed++) {
        idle += seconds_lasted(seed, NULL, FALLEN);
        novice += seconds_lasted(seed, "novice", FALLEN);
    }
    assert_in_range(idle / 6, 10, 90);
    assert_in_range(novice / 6, 2 * idle / 6, 360);
    assert_int_equal(seconds_lasted(3, "expert", SAVED), 600);
}

TEST(the_cheat_keeps_a_hero_alive_and_the_run_from_verifying) {
    sr_error error;
    sr_verdict verdict;
    sr_run *run = start_night((sr_run_desc){.seed = 1, .cheats = {"invulnerable"}}, NULL);
    const horde_state *s = sr_run_state(run);
    int jostled_ticks = 0;
    while (s->seconds < 100) {
        assert_true(sr_run_step(run));
        jostled_ticks += s->hero.is_jostled;
    }
    assert_true(jostled_ticks > 0 && s->hero.health == hero_full_health(s));
    const sr_bytes replay = sr_run_finish(run, &error);
    assert_false(sr_run_verify(&horde_game, replay.data, replay.size, &verdict));
    sr_run_destroy(run);
}

static long peak_mb(void) {
    struct rusage used;
    getrusage(RUSAGE_SELF, &used);
    return used.ru_maxrss / 1024;
}

/* It comes first, since a peak never falls. */
TEST(an_ordinary_run_does_not_pay_for_the_largest_crowd_which_fits_64_mb) {
    sr_error error;
    const long before = peak_mb();
    sr_run *run = start_night((sr_run_desc){.seed = 3, .pilot = "expert"}, NULL);
    while (sr_run_tick(run) < CLOCK(2, 0)) {
        assert_true(sr_run_step(run));
    }
    assert_in_range(sr_run_save(run, &error).size, 1, 20000);
    assert_in_range(peak_mb() - before, 0, 3);
    sr_run_destroy(run);

    run = start_night((sr_run_desc){.seed = 3}, "crowd=100000");
    while (sr_run_tick(run) < 30) {
        assert_true(sr_run_step(run));
    }
    /* `before` starts at the peak of whichever program ran this one, and so hides some growth. */
    assert_in_range(peak_mb(), before + 4, 63);
    sr_run_destroy(run);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_ordinary_run_does_not_pay_for_the_largest_crowd_which_fits_64_mb),
        cmocka_unit_test(no_enemy_appears_inside_the_view_of_any_aspect),
        cmocka_unit_test(skill_decides_how_long_a_night_lasts),
        cmocka_unit_test(the_cheat_keeps_a_hero_alive_and_the_run_from_verifying),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
