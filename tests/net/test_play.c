/* A play that follows a match. */
#include "table.h"
#include "tapper.h"
#include "test.h"

#include "run/run.h"

typedef struct scene {
    sr_game game;
    table table;
    sr_run *backdrop;
    sr_play *play;
} scene;

static void (*step_tapper)(void *state, sr_ctx *ctx);

static void step_and_score(void *state, sr_ctx *ctx) {
    step_tapper(state, ctx);
    sr_ctx_set_score(ctx, ((const tapper *)state)->players[1].presses);
}

/* The play is the second player's, whose keys are still those of a first one. */
static void scene_open(scene *s) {
    s->game = tapper_game(TAPPER_SCHEMA, 2);
    s->game.rate = 60;
    step_tapper = s->game.step;
    s->game.step = step_and_score;
    s->game.inputs[TAPPER_TAP].controls = "Space | Enter";
    table_open(&s->table, (sr_referee_desc){.game = &s->game, .players = 2}, NULL);
    s->backdrop = sr_run_create(&(sr_run_desc){.game = &s->game}, NULL);
    s->play = s->table.guests[1].play = sr_play_create(&(sr_play_desc){.game = &s->game}, NULL);
    sr_play_follow(s->play, s->table.guests[1].match, s->backdrop);
    table_run(&s->table, 1000);
}

static void scene_close(scene *s) {
    sr_play_destroy(s->play);
    sr_run_destroy(s->backdrop);
    table_close(&s->table);
}

static int32_t presses_on_show(const scene *s) {
    return (int32_t)sr_play_run(s->play)->instance.score;
}

TEST(a_press_at_any_moment_is_in_the_next_picture_and_counts_once) {
    scene s;
    scene_open(&s);
    for (int32_t presses = 1; presses <= 16; presses++) {
        int64_t time_ns = s.table.now_ns - (int64_t)presses * 1000000;
        sr_controls_key(sr_play_controls(s.play), time_ns, "Space", true);
        table_run(&s.table, 17);
        assert_int_equal(presses_on_show(&s), presses);
        sr_controls_key(sr_play_controls(s.play), s.table.now_ns, "Space", false);
        table_run(&s.table, 100);
    }
    table_run(&s.table, 5000);
    assert_int_equal(sr_play_phase(s.play), SR_PLAY_OVER);
    const sr_match_result *result = sr_referee_result(s.table.referee);
    assert_true(result->placings[0].score == 0 && result->placings[1].score == 16);
    assert_true(sr_run_digest(sr_play_run(s.play)) == result->digest);
    assert_int_equal(sr_play_press(s.play, s.table.now_ns, "Space"), SR_PRESS_STARTS);
    scene_close(&s);
}

TEST(nothing_pauses_a_match_but_losing_the_focus_lets_go_of_the_keys) {
    scene s;
    scene_open(&s);
    sr_controls_key(sr_play_controls(s.play), s.table.now_ns, "Space", true);
    assert_int_equal(sr_play_press(s.play, s.table.now_ns, "Escape"), SR_PRESS_PASSES);
    table_run(&s.table, 100);
    uint32_t tick = sr_play_tick(s.play);
    sr_play_pause(s.play, s.table.now_ns);
    table_run(&s.table, 1000);
    assert_int_equal(sr_play_phase(s.play), SR_PLAY_PLAYING);
    assert_in_range(sr_play_tick(s.play), tick + 59, tick + 61);
    assert_false(sr_inputs_held(sr_run_inputs(sr_play_run(s.play)), SR_PLAYER(1, TAPPER_TAP)));
    scene_close(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_press_at_any_moment_is_in_the_next_picture_and_counts_once),
        cmocka_unit_test(nothing_pauses_a_match_but_losing_the_focus_lets_go_of_the_keys),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
