/* What a player sees of a round, and when. */
#include "lob/round.h"

#include <string.h>

#define NS_A_FRAME INT64_C(16666667)
#define MAGENTA 0xff00ff

static const sr_screen desktop = {.width = 1280, .height = 720, .blend = 1};

static sr_bytes picture_of(sr_frame *frame, sr_run *run, const sr_screen *screen) {
    sr_bytes list = sr_frame_draw(frame, run, screen, NULL);
    assert_true(list.size > 0);
    return list;
}

static bool look_alike(sr_bytes a, sr_bytes b) {
    return a.size == b.size && memcmp(a.data, b.data, a.size) == 0;
}

/* Plays a round beside a twin whose plan has no hazard. Returns the phase that parted them. */
static int phase_of_first_difference(uint64_t seed) {
    sr_run *run = start_round(seed, DEFAULT_EDGE, SR_FX(8));
    sr_run *twin = start_round(seed, DEFAULT_EDGE, SR_FX(8));
    sr_frame *frame = sr_frame_create();
    sr_frame *twin_frame = sr_frame_create();
    lob_plan *safe = &((lob_state *)sr_run_state(twin))->plan;
    safe->crash_point = LOB_CAP;
    safe->weak_pad = LOB_NEVER;
    safe->strike_tick = LOB_NEVER;
    while (look_alike(picture_of(frame, run, &desktop), picture_of(twin_frame, twin, &desktop)) &&
           sr_run_step(run)) {
        sr_run_step(twin);
    }
    int phase = ((const lob_state *)sr_run_state(run))->phase.state;
    sr_frame_destroy(twin_frame);
    sr_frame_destroy(frame);
    sr_run_destroy(twin);
    sr_run_destroy(run);
    return phase;
}

TEST(nothing_on_the_screen_gives_the_crash_away_in_time_to_cash_out) {
    int endings[PHASE_PAID + 1] = {0};
    for (uint64_t seed = 0; seed < 24; seed++) {
        int phase = phase_of_first_difference(seed);
        assert_true(phase >= PHASE_FALL);
        endings[phase]++;
    }
    assert_true(endings[PHASE_FALL] > 0 && endings[PHASE_SUNK] > 0);
}

static void assert_ball_in_view(sr_frame *frame, const lob_state *s) {
    const sr_camera *camera = &((const lob_view *)sr_frame_memory(frame))->camera;
    sr_point at = sr_camera_to_view(camera, lob_ball(s));
    assert_true(at.x > LOB_BALL_RADIUS && at.x < camera->scene.size.x - LOB_BALL_RADIUS);
    assert_true(at.y > LOB_BALL_RADIUS && at.y < camera->scene.size.y - LOB_BALL_RADIUS);
}

static void assert_no_sprite_is_missing(sr_bytes list) {
    sr_picture picture;
    sr_shape shape;
    assert_true(sr_picture_open(&picture, list));
    while (sr_picture_next(&picture, &shape)) {
        assert_false(shape.kind == SR_SHAPE_RECT && shape.color == MAGENTA);
    }
    assert_false(picture.damaged || picture.cut);
}

TEST(the_ball_stays_in_view_on_every_screen) {
    const uint32_t sizes[][2] = {{390, 844}, {667, 375}, {1024, 768}, {3440, 1440}, {1, 1}};
    int cruises = 0;
    for (uint64_t seed = 0; seed < 4 * COUNT_OF(sizes); seed++) {
        const uint32_t *size = sizes[seed % COUNT_OF(sizes)];
        const sr_screen screen = {.width = size[0], .height = size[1], .blend = 1};
        sr_run *run = start_round(seed, 0, SR_FX(20));
        sr_frame *frame = sr_frame_create();
        const lob_state *s = sr_run_state(run);
        while (sr_run_step(run)) {
            assert_no_sprite_is_missing(picture_of(frame, run, &screen));
            assert_ball_in_view(frame, s);
        }
        cruises += s->cruised;
        sr_frame_destroy(frame);
        sr_run_destroy(run);
    }
    assert_true(cruises > 0);
}

static bool shows_text(sr_bytes list, const char *words) {
    return memmem(list.data, list.size, words, strlen(words)) != NULL;
}

TEST(only_the_x_ray_shows_the_crash_point_and_the_balls_chain) {
    for (int cheating = 0; cheating <= 1; cheating++) {
        sr_run_desc desc = {.game = &lob_game, .cheats = {cheating ? "x-ray" : NULL}};
        sr_run *run = sr_run_create(&desc, NULL);
        sr_frame *frame = sr_frame_create();
        sr_bytes list = picture_of(frame, run, &desktop);
        assert_int_equal(shows_text(list, "crash point"), cheating);
        assert_int_equal(shows_text(list, "      ball.png at "), cheating);
        sr_frame_destroy(frame);
        sr_run_destroy(run);
    }
}

/* The fuse is a timeout of 10 s. It must outlast a tween of 7 s however slowly the game runs. */
TEST(the_fuse_and_tweens_both_count_game_time) {
    const sr_tween animation = {.to = 1, .seconds = 7};
    const uint32_t percents[] = {100, 50, 25};
    for (size_t i = 0; i < COUNT_OF(percents); i++) {
        sr_run *run = start_round(1, DEFAULT_EDGE, 0);
        sr_frame *frame = sr_frame_create();
        const lob_state *s = sr_run_state(run);
        int64_t now_ns = 0;
        sr_run_advance(run, now_ns);
        sr_clock_set_speed(sr_run_clock(run), now_ns, percents[i]);
        double animation_ended = 0;
        while (s->phase.state == PHASE_READY) {
            now_ns += 6 * NS_A_FRAME;
            sr_run_advance(run, now_ns);
            picture_of(frame, run, &desktop);
            if (!sr_tween_is_done(animation, sr_frame_seconds(frame))) {
                animation_ended = (double)now_ns / 1e9;
            }
        }
        assert_float_equal(animation_ended, 700.0 / percents[i], 0.2);
        assert_float_equal((double)now_ns / 1e9, 1000.0 / percents[i], 0.2);
        sr_frame_destroy(frame);
        sr_run_destroy(run);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nothing_on_the_screen_gives_the_crash_away_in_time_to_cash_out),
        cmocka_unit_test(the_ball_stays_in_view_on_every_screen),
        cmocka_unit_test(only_the_x_ray_shows_the_crash_point_and_the_balls_chain),
        cmocka_unit_test(the_fuse_and_tweens_both_count_game_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
