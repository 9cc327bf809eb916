/* Raw input from a host's controls, through a replay, to the game's reader. */
#include "view/sketch.h"

#include "game/game.h"
#include "input/raw.h"

#include <samerun/controls.h>

#include <stdio.h>

static const sr_game game = {
    .name = "raw", .rules = 1, .rate = 60, .players = 1, .inputs = {SR_RAW_INPUTS(NULL)}};

static sr_recorder *recorder;
static sr_controls *controls;
static sketch drawn;
static sr_raw_state state;
static char seen[2048];

DRAWER(view) {
    sr_frame_view(frame, 400, 300, 0);
}

static void record(void *user, int64_t time_ns, int channel, int value) {
    (void)user;
    assert_true(sr_recorder_input(recorder, time_ns, channel, value));
}

static void note(void *user, const sr_raw_event *event) {
    (void)user;
    char *end = seen + strlen(seen);
    size_t room = sizeof seen - strlen(seen);
    if (event->kind == SR_RAW_KEY && event->down) {
        snprintf(end, room, "%s%s=%x ", event->repeat ? "*" : "+", event->name, event->character);
    } else if (event->kind == SR_RAW_KEY || event->kind == SR_RAW_PAD_BUTTON) {
        snprintf(end, room, "%c%s ", "-+"[event->down], event -> name);
    } else if (event->name) {
        snprintf(end, room, "%c%s@%d,%d ", "-+"[event->down], event -> name, event -> x,
                 event -> y);
    } else if (event->kind == SR_RAW_TEXT) {
        snprintf(end, room, "text=%x ", event->character);
    } else {
        const char *what = event->kind == SR_RAW_MOVE     ? "move"
                           : event->kind == SR_RAW_MOTION ? "motion"
                                                          : "stick";
        snprintf(end, room, "%s%d@%d,%d ", what, event->index, event->x, event->y);
    }
}

static const char *tick(void) {
    seen[0] = '\0';
    sr_raw_read(&state, sr_recorder_next(recorder), game.rate, note, NULL);
    sr_recorder_commit(recorder, 0);
    return seen;
}

static int set_up(void **fixture) {
    (void)fixture;
    sr_header header;
    sr_game_header(&game, &header);
    recorder = sr_recorder_create(&(sr_recorder_desc){.header = &header}, NULL);
    controls = sr_controls_create(&game, record, NULL, NULL);
    state = (sr_raw_state){0};
    return !recorder || !controls;
}

static int tear_down(void **fixture) {
    (void)fixture;
    sr_controls_destroy(controls);
    sr_recorder_destroy(recorder);
    return 0;
}

static void key(const char *code, bool down) {
    assert_true(sr_controls_key(controls, SR_NOW, code, down));
}

static void touch(int32_t id, sr_touch_phase phase, float x_px, float y_px) {
    sr_controls_touch(controls, SR_NOW, &(sr_touch){id, phase, {x_px, y_px}}, drawn.list);
}

TEST(a_tick_keeps_its_events_in_order) {
    key("KeyB", true);
    key("ShiftLeft", true);
    key("KeyA", true);
    key("KeyB", false);
    key("KeyB", true);
    key("F12", true);
    sr_controls_type(controls, SR_NOW, "", 0x1f600);
    sr_controls_pad(controls, SR_NOW, 0, &(sr_pad){1 << 9, {0, -1, 0.1f, 0}});
    assert_string_equal(tick(), "stick1@-32,0 +KeyB=62 +ShiftLeft=0 +KeyA=41 -KeyB +KeyB=42 +F12=0 "
                                "text=1f600 +PadStart ");
    assert_true(sr_raw_held(&state, "F12"));
    assert_false(sr_controls_key(controls, SR_NOW, "NoSuchKey", true));
}

TEST(presses_keep_their_places_when_the_pointer_moves_on) {
    sketch_open(&drawn);
    sketch_draw(&drawn, view);
    touch(SR_MOUSE_ID, SR_TOUCH_MOVE, 2, 2);
    touch(SR_MOUSE_ID, SR_TOUCH_DOWN, 20, 40);
    touch(SR_MOUSE_ID, SR_TOUCH_UP, 60, 40);
    touch(SR_MOUSE_ID, SR_TOUCH_MOVE, -8, 100);
    key("WheelUp", true);
    assert_string_equal(tick(), "move0@10,20 +MouseLeft@10,20 move0@30,20 -MouseLeft@30,20 "
                                "move0@-4,50 +WheelUp@0,-1 ");
    touch(77, SR_TOUCH_DOWN, 2, 4);
    touch(5, SR_TOUCH_DOWN, 6, 8);
    touch(77, SR_TOUCH_UP, 2, 4);
    touch(5, SR_TOUCH_MOVE, 10, 8);
    assert_string_equal(tick(), "+Touch1@1,2 +Touch2@3,4 -Touch1@1,2 move2@5,4 ");
    sketch_close(&drawn);
}

TEST(motion_adds_up_past_the_range_of_an_axis) {
    for (int i = 0; i < 20; i++) {
        sr_controls_motion(controls, SR_NOW, 5000.5f, -1);
        sr_controls_motion(controls, SR_NOW, 4999.5f, -1);
        assert_string_equal(tick(), "motion0@10000,-2 ");
    }
    assert_string_equal(tick(), "");
}

TEST(another_layout_costs_bytes_once) {
    size_t sizes[2];
    for (int i = 0; i < 2; i++) {
        sr_controls_type(controls, SR_NOW, "KeyQ", 0xe9);
        key("KeyQ", false);
        sizes[i] = sr_inputs_command(sr_recorder_next(recorder), 0).size;
        assert_string_equal(tick(), "+KeyQ=e9 -KeyQ ");
    }
    assert_true(sizes[0] > 2 && sizes[1] == 2);
}

TEST(a_flood_waits_in_order_and_loses_nothing) {
    char all[sizeof seen] = "";
    char expected[sizeof seen] = "";
    for (int i = 0; i < 60; i++) {
        key("Space", i % 2 == 0);
        strcat(expected, i % 2 == 0 ? "+Space=20 " : "-Space "); // NOLINT: it fits
    }
    strcat(all, tick()); // NOLINT
    assert_int_equal(strlen(all), 14 * strlen("+Space=20 ") + 13 * strlen("-Space "));
    strcat(all, tick()); // NOLINT
    strcat(all, tick()); // NOLINT
    assert_string_equal(all, expected);
}

TEST(a_held_key_repeats_after_half_a_second) {
    key("KeyA", true);
    tick();
    int repeats = 0;
    for (int i = 1; i < 60; i++) {
        repeats += strcmp(tick(), "*KeyA=61 ") == 0;
        assert_true(i >= 30 || repeats == 0);
    }
    assert_int_equal(repeats, 15);
}

static void count(void *user, const sr_raw_event *event) {
    *(int *)user += event->kind == SR_RAW_KEY;
}

/* Eight presses a second is about what the fastest players keep up. */
TEST(a_minute_of_hard_keyboard_play_takes_under_4_kb) {
    const char *keys[] = {"ArrowUp", "ArrowLeft", "ArrowRight", "ControlLeft", "Space", "KeyW"};
    bool down[COUNT_OF(keys)] = {0};
    sr_rng rng = sr_rng_stream(1, "keys");
    int sent = 0;
    for (int i = 0; i < 3600; i++) {
        for (; sent < i * 16 / 60; sent++) {
            size_t which = sr_rng_next(&rng) % COUNT_OF(keys);
            down[which] = !down[which];
            key(keys[which], down[which]);
        }
        tick();
    }
    assert_true(sr_recorder_finish(recorder, &(sr_result){0}, NULL));
    sr_bytes replay = sr_recorder_bytes(recorder);
    assert_in_range(replay.size, 1000, 4000);

    int read = 0;
    state = (sr_raw_state){0};
    sr_player *player = sr_player_create(replay.data, replay.size, NULL);
    for (const sr_inputs *inputs; (inputs = sr_player_next(player));) {
        sr_raw_read(&state, inputs, 0, count, &read);
    }
    sr_player_destroy(player);
    assert_int_equal(read, sent);
}

static void check_sane(void *user, const sr_raw_event *event) {
    bool *held = user;
    assert_true(event->character <= SR_MAX_CHARACTER);
    if (event->name && event->kind != SR_RAW_WHEEL && !event->repeat) {
        assert_int_not_equal(held[sr_raw_find(event->name)], event->down);
        held[sr_raw_find(event->name)] = event->down;
    }
}

TEST(any_bytes_give_presses_and_releases_in_turn) {
    sr_inputs inputs = *sr_recorder_next(recorder);
    bool held[SR_RAW_BUTTONS] = {0};
    sr_rng rng = sr_rng_stream(2, "bytes");
    for (int i = 0; i < 20000; i++) {
        inputs.commands[0].size = (uint8_t)(sr_rng_next(&rng) % (SR_MAX_COMMAND_BYTES + 1));
        for (int at = 0; at < SR_MAX_COMMAND_BYTES; at++) {
            inputs.commands[0].bytes[at] = (uint8_t)(sr_rng_next(&rng) % 0x84);
        }
        inputs.channels[sr_rng_next(&rng) % SR_RAW_INPUT_COUNT].value = (int16_t)sr_rng_next(&rng);
        inputs.channels[SR_RAW_EVENTS].presses = (uint8_t)sr_rng_next(&rng);
        sr_raw_read(&state, &inputs, 60, check_sane, held);
    }
}

#define RAW_TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        RAW_TEST(a_tick_keeps_its_events_in_order),
        RAW_TEST(presses_keep_their_places_when_the_pointer_moves_on),
        RAW_TEST(motion_adds_up_past_the_range_of_an_axis),
        RAW_TEST(another_layout_costs_bytes_once),
        RAW_TEST(a_flood_waits_in_order_and_loses_nothing),
        RAW_TEST(a_held_key_repeats_after_half_a_second),
        RAW_TEST(a_minute_of_hard_keyboard_play_takes_under_4_kb),
        RAW_TEST(any_bytes_give_presses_and_releases_in_turn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
