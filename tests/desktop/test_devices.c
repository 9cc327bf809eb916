#include "test.h"

#include "desktop/devices.h"
#include "desktop/window.h"

enum {
    FIRE,
    STEER,
    MAX_CHANGES = 16
};

static const sr_game game = {
    .name = "pads",
    .players = 2,
    .inputs = {{.name = "fire", .controls = "KeyZ Digit0 Numpad7 Comma ShiftLeft Tab PadX PadR2"},
               {.name = "steer",
                .steps = 10,
                .controls = "ArrowRight StickRight",
                .negative_controls = "StickLeft"}}};

static struct change {
    int64_t time_ns;
    int channel, value;
} changes[MAX_CHANGES];
static int change_count;

static void note(void *user, int64_t time_ns, int channel, int value) {
    (void)user;
    changes[change_count++ % MAX_CHANGES] = (struct change){time_ns, channel, value};
}

static void assert_one_change(int64_t time_ns, int channel, int value) {
    assert_int_equal(change_count, 1);
    assert_int_equal(changes[0].time_ns, time_ns);
    assert_int_equal(changes[0].channel, channel);
    assert_int_equal(changes[0].value, value);
    change_count = 0;
}

TEST(keys_go_by_their_place) {
    const SDL_Scancode keys[] = {SDL_SCANCODE_Z,     SDL_SCANCODE_0,      SDL_SCANCODE_KP_7,
                                 SDL_SCANCODE_COMMA, SDL_SCANCODE_LSHIFT, SDL_SCANCODE_TAB,
                                 SDL_SCANCODE_RIGHT};
    sr_controls *controls = sr_controls_create(&game, note, NULL, NULL);
    for (size_t i = 0; i < 2 * COUNT_OF(keys); i++) {
        bool down = i % 2 == 0;
        bool steers = keys[i / 2] == SDL_SCANCODE_RIGHT;
        SDL_Event event = {
            .key = {.type = down ? SDL_KEYDOWN : SDL_KEYUP, .keysym = {keys[i / 2]}}};
        devices_handle(&(devices){0}, &event, (int64_t)i, controls, &(pointer_space){0});
        assert_one_change((int64_t)i, steers ? STEER : FIRE, down * (steers ? 10 : 1));
    }
    sr_controls_destroy(controls);
}

static void deliver(devices *all, sr_controls *controls, int64_t time_ns) {
    for (SDL_Event event; SDL_PollEvent(&event);) {
        devices_handle(all, &event, time_ns, controls, &(pointer_space){0});
    }
}

TEST(the_second_gamepad_is_the_second_players) {
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    assert_int_equal(SDL_Init(SDL_INIT_GAMECONTROLLER), 0);
    if (SDL_NumJoysticks() > 0) {
        print_message("a real gamepad is plugged in\n");
        skip();
    }
    sr_controls *controls = sr_controls_create(&game, note, NULL, NULL);
    devices all = {0};
    for (int i = 0; i < 2; i++) {
        SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX,
                                  SDL_CONTROLLER_BUTTON_MAX, 0);
    }
    deliver(&all, controls, 0);
    SDL_Joystick *second = SDL_GameControllerGetJoystick(all.controllers[1]);
    assert_non_null(second);

    SDL_JoystickSetVirtualAxis(second, SDL_CONTROLLER_AXIS_LEFTX, SDL_JOYSTICK_AXIS_MIN);
    deliver(&all, controls, 5);
    assert_one_change(5, SR_PLAYER(1, STEER), -10);
    SDL_JoystickSetVirtualAxis(second, SDL_CONTROLLER_AXIS_LEFTX, 100);
    deliver(&all, controls, 6);
    assert_one_change(6, SR_PLAYER(1, STEER), 0);
    SDL_JoystickSetVirtualButton(second, SDL_CONTROLLER_BUTTON_X, 1);
    deliver(&all, controls, 7);
    assert_one_change(7, SR_PLAYER(1, FIRE), 1);
    SDL_JoystickDetachVirtual(1);
    deliver(&all, controls, 8);
    assert_one_change(8, SR_PLAYER(1, FIRE), 0);

    devices_close(&all);
    sr_controls_destroy(controls);
    SDL_Quit();
}

/* SDL's database has two mappings for such a pad, and takes the one that suits its hint. */
TEST(the_bottom_button_of_a_nintendo_pad_is_a_as_in_a_browser) {
    static const char *const mappings[] = {
        "a:b0,b:b1,hint:!SDL_GAMECONTROLLER_USE_BUTTON_LABELS:=1,",
        "a:b1,b:b0,hint:SDL_GAMECONTROLLER_USE_BUTTON_LABELS:=1,"};
    SDL_setenv("SDL_VIDEODRIVER", "dummy", 1);
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    window view = {0};
    assert_true(window_open(&view, false, NULL));
    int index = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, 0, 2, 0);
    char guid[33];
    SDL_JoystickGetGUIDString(SDL_JoystickGetDeviceGUID(index), guid, sizeof guid);
    for (size_t i = 0; i < COUNT_OF(mappings); i++) {
        char line[128];
        snprintf(line, sizeof line, "%s,Nintendo,%s", guid, mappings[i]);
        assert_true(SDL_GameControllerAddMapping(line) >= 0);
    }
    SDL_GameController *pad = SDL_GameControllerOpen(index);
    SDL_JoystickSetVirtualButton(SDL_GameControllerGetJoystick(pad), 0, 1);
    SDL_Event event;
    while (SDL_PollEvent(&event) && event.type != SDL_CONTROLLERBUTTONDOWN) {
    }
    assert_string_equal(devices_pressed(&event), "PadA");
    SDL_GameControllerClose(pad);
    window_close(&view);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keys_go_by_their_place),
        cmocka_unit_test(the_second_gamepad_is_the_second_players),
        cmocka_unit_test(the_bottom_button_of_a_nintendo_pad_is_a_as_in_a_browser),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
