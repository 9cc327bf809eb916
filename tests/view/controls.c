#include "view/sketch.h"

#include <samerun/controls.h>

#include <math.h>
#include <string.h>

enum {
    FIRE,
    MOVE_X,
    MOVE_Y,
    CARD,
    AIM,
    LEFT_FLIPPER
};
enum {
    PAD_A = 1 << 0,
    PAD_RIGHT = 1 << 15,
    STEPS = 16
};

static const sr_game game = {
    .players = 2,
    .inputs =
        {
            {"fire", 0, "Space KeyZ Pointer PadA RightStickUp", NULL},
            {"x", STEPS, "KeyD StickRight DragRight PadRight", "KeyA StickLeft DragLeft"},
            {"y", STEPS, "StickDown DragDown", "StickUp DragUp"},
            {"card", 3, NULL, NULL},
            {"aim", 100, "PointerX", NULL},
            {"flipper", 0, "KeyQ PointerLeft | KeyP", NULL},
        },
};

static sr_controls *controls;
static sketch drawn;
static int values[SR_MAX_PLAYERS * SR_MAX_INPUTS];
static int changes;
static int64_t last_time_ns;

static void take(void *user, int64_t time_ns, int channel, int value) {
    (void)user;
    values[channel] = value;
    last_time_ns = time_ns;
    changes++;
}

/* On the 800 × 600 screen this view starts at y = 100, and a unit is 2 pixels. */
DRAWER(cards) {
    sr_frame_view(frame, 400, 200, 0);
    sr_draw_translate(frame, 300, 0);
    sr_draw_region(frame, 0, 0, 100, 50, CARD, 1);
    sr_draw_region(frame, 50, 0, 50, 50, CARD, 2);
}

static int set_up(void **fixture) {
    (void)fixture;
    memset(values, 0, sizeof values);
    changes = 0;
    controls = sr_controls_create(&game, take, NULL, NULL);
    sketch_open(&drawn);
    sketch_draw(&drawn, cards);
    return controls == NULL;
}

static int tear_down(void **fixture) {
    (void)fixture;
    sr_controls_destroy(controls);
    sketch_close(&drawn);
    return 0;
}

static void touch(int id, sr_touch_phase phase, float x_px, float y_px) {
    sr_controls_touch(controls, 0, &(sr_touch){id, phase, {x_px, y_px}}, drawn.list);
}

static void stick(float x, float y) {
    sr_controls_pad(controls, 0, 0, &(sr_pad){.axes = {x, y}});
}

TEST(a_button_is_down_while_any_of_its_controls_is) {
    assert_true(sr_controls_key(controls, 105, "Space", true));
    assert_true(values[FIRE] == 1 && last_time_ns == 105);
    sr_controls_key(controls, 106, "Space", true);
    sr_controls_key(controls, 107, "KeyZ", true);
    sr_controls_key(controls, 108, "Space", false);
    assert_int_equal(changes, 1);
    sr_controls_key(controls, 110, "KeyZ", false);
    assert_true(values[FIRE] == 0 && last_time_ns == 110);
    assert_false(sr_controls_key(controls, 111, "KeyM", true));
}

TEST(opposite_keys_cancel) {
    sr_controls_key(controls, 0, "KeyA", true);
    assert_int_equal(values[MOVE_X], -STEPS);
    sr_controls_key(controls, 0, "KeyD", true);
    assert_int_equal(values[MOVE_X], 0);
    sr_controls_key(controls, 0, "KeyA", false);
    assert_int_equal(values[MOVE_X], STEPS);
}

TEST(a_stick_reaches_rest_its_rim_and_diagonals) {
    stick(0.96f, 0);
    assert_true(values[MOVE_X] == STEPS && values[MOVE_Y] == 0);
    stick(-1, -1);
    assert_true(values[MOVE_X] == -11 && values[MOVE_Y] == -11);
    stick(0.1f, -0.15f);
    assert_true(values[MOVE_X] == 0 && values[MOVE_Y] == 0);
    stick(NAN, INFINITY);
    assert_true(values[MOVE_X] == 0 && values[MOVE_Y] == 0);
}

TEST(a_trembling_stick_settles_wherever_it_is_held) {
    int naive_changes = 0;
    for (int place = 0; place <= 100; place++) {
        stick(0, 0);
        changes = 0;
        long naive = 0;
        for (int poll = 0; poll < 200; poll++) {
            float x = (float)place / 100 + 0.04f * (sr_draw_noise((uint32_t)place, poll) - 0.5f);
            stick(x, 0);
            naive_changes += lroundf(x * STEPS) != naive;
            naive = lroundf(x * STEPS);
        }
        assert_in_range(changes, 0, 2);
    }
    /* The twin: plain rounding sends an event every few polls. */
    assert_true(naive_changes > 3000);
}

TEST(a_stick_on_a_button_does_not_chatter) {
    for (int poll = 0; poll < 100; poll++) {
        sr_controls_pad(controls, 0, 0, &(sr_pad){.axes = {0, 0, 0, poll % 2 ? -0.55f : -0.6f}});
    }
    assert_true(values[FIRE] == 1 && changes == 1);
}

TEST(players_have_their_own_pads_and_keys) {
    sr_controls_pad(controls, 0, 1, &(sr_pad){.buttons = PAD_A | PAD_RIGHT});
    assert_true(values[SR_PLAYER(1, FIRE)] == 1 && values[SR_PLAYER(1, MOVE_X)] == STEPS);
    sr_controls_key(controls, 0, "KeyP", true);
    assert_int_equal(values[SR_PLAYER(1, LEFT_FLIPPER)], 1);
    sr_controls_pad(controls, 0, 5, &(sr_pad){.buttons = PAD_A});
    assert_int_equal(changes, 3);
}

TEST(the_top_region_takes_a_touch_and_nothing_else_does) {
    touch(7, SR_TOUCH_DOWN, 750, 150);
    assert_true(values[CARD] == 2 && changes == 1);
    touch(7, SR_TOUCH_MOVE, 100, 400);
    touch(7, SR_TOUCH_UP, 100, 400);
    assert_true(values[CARD] == 0 && changes == 2);
    touch(8, SR_TOUCH_DOWN, 650, 150);
    assert_int_equal(values[CARD], 1);
    touch(9, SR_TOUCH_DOWN, 650, 50);
    assert_true(values[CARD] == 1 && values[FIRE] == 1 && values[LEFT_FLIPPER] == 0);
}

TEST(the_drag_stick_follows_its_first_finger) {
    sr_drag_stick shown;
    assert_false(sr_controls_drag_stick(controls, &shown));
    touch(1, SR_TOUCH_DOWN, 200, 400);
    assert_true(values[MOVE_X] == 0 && values[LEFT_FLIPPER] == 1);
    touch(2, SR_TOUCH_DOWN, 500, 400);
    touch(2, SR_TOUCH_MOVE, 500, 100);
    touch(1, SR_TOUCH_MOVE, 600, 400);
    assert_true(values[MOVE_X] == STEPS && values[MOVE_Y] == 0);
    assert_true(sr_controls_drag_stick(controls, &shown));
    touch(1, SR_TOUCH_MOVE, 600 - 2 * shown.radius_px, 400);
    assert_int_equal(values[MOVE_X], -STEPS);
    touch(1, SR_TOUCH_UP, 0, 0);
    assert_true(values[MOVE_X] == 0 && values[FIRE] == 1);
}

TEST(the_drag_stick_stays_under_its_finger_when_the_picture_gets_coarser) {
    touch(1, SR_TOUCH_DOWN, 200, 400);
    sketch_draw_on(&drawn, cards, (sr_screen){.width = 400, .height = 300, .blend = 1});
    touch(1, SR_TOUCH_MOVE, 100, 200);
    assert_true(values[MOVE_X] == 0 && values[MOVE_Y] == 0);
    touch(1, SR_TOUCH_MOVE, 175, 200);
    assert_true(values[MOVE_X] == STEPS && values[MOVE_Y] == 0);
}

TEST(a_pointer_aims_within_the_view) {
    touch(0, SR_TOUCH_MOVE, 600, 300);
    assert_true(values[AIM] == 50 && changes == 1);
    touch(0, SR_TOUCH_MOVE, 604, 300);
    assert_int_equal(values[AIM], 51);
    touch(0, SR_TOUCH_MOVE, -50, 300);
    assert_int_equal(values[AIM], -100);
}

TEST(held_controls_reach_a_new_run_and_losing_focus_lets_go) {
    sr_controls_key(controls, 0, "KeyQ", true);
    touch(1, SR_TOUCH_DOWN, 750, 150);
    memset(values, 0, sizeof values);
    sr_controls_resend(controls, 0);
    assert_true(values[LEFT_FLIPPER] == 1 && values[CARD] == 2);
    sr_controls_release(controls, 0);
    assert_true(values[LEFT_FLIPPER] == 0 && values[CARD] == 0);
}

TEST(a_lone_button_needs_no_names) {
    sr_controls *plain = sr_controls_create(&(sr_game){.inputs = {{"flap"}}}, take, NULL, NULL);
    assert_true(sr_controls_key(plain, 0, "Space", true));
    assert_int_equal(values[0], 1);
    sr_controls_destroy(plain);
}

TEST(a_wrong_name_gets_the_right_ones) {
    sr_error error;
    sr_game wrong = {.inputs = {{"jump", 0, "Space Spacebar"}}};
    assert_null(sr_controls_create(&wrong, take, NULL, &error));
    assert_non_null(strstr(error.message, "\"jump\": \"Spacebar\""));
    assert_non_null(strstr(error.message, "RightStickDown"));
    wrong.inputs[0].controls = "KeyA | KeyB";
    assert_null(sr_controls_create(&wrong, take, NULL, &error));
    assert_non_null(strstr(error.message, "player 2"));
}

#define CASE(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(a_button_is_down_while_any_of_its_controls_is),
        CASE(opposite_keys_cancel),
        CASE(a_stick_reaches_rest_its_rim_and_diagonals),
        CASE(a_trembling_stick_settles_wherever_it_is_held),
        CASE(a_stick_on_a_button_does_not_chatter),
        CASE(players_have_their_own_pads_and_keys),
        CASE(the_top_region_takes_a_touch_and_nothing_else_does),
        CASE(the_drag_stick_follows_its_first_finger),
        CASE(the_drag_stick_stays_under_its_finger_when_the_picture_gets_coarser),
        CASE(a_pointer_aims_within_the_view),
        CASE(held_controls_reach_a_new_run_and_losing_focus_lets_go),
        CASE(a_lone_button_needs_no_names),
        CASE(a_wrong_name_gets_the_right_ones),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
